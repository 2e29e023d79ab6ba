/* All of a world's memory comes through its allocator. Blocks are released with the size they were given. */
#ifndef EG_BASE_ALLOCATOR_H
#define EG_BASE_ALLOCATOR_H

#include "base/platform.h"

#include <ecsgen/world.h>

enum { EG_DEFAULT_ALIGNMENT = 16 };

typedef struct {
    void *(*allocate)(size_t size, size_t alignment, void *context);
    void (*release)(void *memory, size_t size, void *context);
    void *(*reallocate)(void *memory, size_t old_size, size_t size, size_t alignment, void *context);
    void *context;
    size_t *held; /* counts the bytes that are out, atomically; may be NULL */
} eg_allocator;

/* The hooks of `options`, or the C library where there are none. */
eg_allocator eg_allocator_from(const eg_world_options *options);

/* `size` is never 0. */
void *eg_allocate(const eg_allocator *allocator, size_t size, size_t alignment);
void *eg_allocate_zeroed(const eg_allocator *allocator, size_t size);

/* `memory` may be NULL. */
void eg_release(const eg_allocator *allocator, void *memory, size_t size);

/* `memory` may be NULL. On failure it stays as it was. */
void *eg_resize(const eg_allocator *allocator, void *memory, size_t old_size, size_t size, size_t alignment);

/* Moves the block whose address is at `pointer` to a smaller one, or with a size of 0 releases it. False if
 * it stays as it was: it is no larger than that, or memory has run out. */
bool eg_shrink(const eg_allocator *allocator, void *pointer, size_t old_size, size_t size, size_t alignment);

static inline size_t eg_align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

/* False if the product is more than any allocator could give. */
static inline bool eg_size_of(size_t count, size_t item_size, size_t *size) {
    *size = count * item_size;
    return !item_size || count <= PTRDIFF_MAX / 2 / item_size;
}

#endif
