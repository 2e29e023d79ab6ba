#include "base/allocator.h"

#include <string.h>

eg_allocator eg_allocator_from(const eg_world_options *options) {
    if (options->allocate)
        return (eg_allocator){options->allocate, options->release, options->reallocate, options->context,
                              NULL};
    return (eg_allocator){eg_heap_allocate, eg_heap_release, eg_heap_reallocate, NULL, NULL};
}

static size_t at_least_default(size_t alignment) {
    return alignment < EG_DEFAULT_ALIGNMENT ? EG_DEFAULT_ALIGNMENT : alignment;
}

static void count_resize(const eg_allocator *allocator, size_t old_size, size_t size) {
    if (allocator->held) eg_atomic_add_size(allocator->held, size - old_size);
}

void *eg_allocate(const eg_allocator *allocator, size_t size, size_t alignment) {
    void *memory = allocator->allocate(size, at_least_default(alignment), allocator->context);
    if (memory) count_resize(allocator, 0, size);
    return memory;
}

void *eg_allocate_zeroed(const eg_allocator *allocator, size_t size) {
    void *memory = eg_allocate(allocator, size, EG_DEFAULT_ALIGNMENT);
    return memory ? memset(memory, 0, size) : NULL;
}

void eg_release(const eg_allocator *allocator, void *memory, size_t size) {
    if (!memory) return;
    count_resize(allocator, size, 0);
    allocator->release(memory, size, allocator->context);
}

void *eg_resize(const eg_allocator *allocator, void *memory, size_t old_size, size_t size, size_t alignment) {
    if (!memory) return eg_allocate(allocator, size, alignment);
    if (allocator->reallocate && size > old_size) {
        memory =
            allocator->reallocate(memory, old_size, size, at_least_default(alignment), allocator->context);
        if (memory) count_resize(allocator, old_size, size);
        return memory;
    }
    void *moved = eg_allocate(allocator, size, alignment);
    if (!moved) return NULL;
    memcpy(moved, memory, old_size < size ? old_size : size);
    eg_release(allocator, memory, old_size);
    return moved;
}

bool eg_shrink(const eg_allocator *allocator, void *pointer, size_t old_size, size_t size, size_t alignment) {
    if (size >= old_size) return false;
    void *memory = NULL;
    memcpy(&memory, pointer, sizeof memory);
    void *smaller = size ? eg_resize(allocator, memory, old_size, size, alignment) : NULL;
    if (size && !smaller) return false;
    if (!size) eg_release(allocator, memory, old_size);
    memcpy(pointer, &smaller, sizeof smaller);
    return true;
}
