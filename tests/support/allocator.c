#include "allocator.h"

#include <stdlib.h>
#include <string.h>

/* Stands just before each block. */
typedef struct {
    void *base;
    size_t size;
} header;

/* Larger blocks are left untouched, so that they cost nothing until they are used. */
enum { GARBAGE_LIMIT = 1 << 16 };

/* More than any test needs. The sanitizers end a program that asks malloc for an absurd size. */
#define LARGEST_BLOCK (SIZE_MAX > UINT32_MAX ? (size_t)UINT32_MAX : SIZE_MAX / 2)

static bool must_refuse(test_allocator *allocator, size_t size, size_t alignment, size_t returned) {
    size_t call = ++allocator->calls;
    if (!alignment || alignment & (alignment - 1)) allocator->misuses++;
    if (size > LARGEST_BLOCK || alignment > LARGEST_BLOCK) return true;
    if (allocator->cap && allocator->bytes - returned + size > allocator->cap) return true;
    if (!allocator->fail_at) return false;
    return allocator->keep_failing ? call >= allocator->fail_at : call == allocator->fail_at;
}

static void *new_block(test_allocator *allocator, size_t size, size_t alignment) {
    char *base = malloc(sizeof(header) + 2 * alignment + size);
    if (!base) return NULL;
    char *block = base + sizeof(header);
    block += (alignment - (uintptr_t)block) & (2 * alignment - 1); /* an odd multiple of the alignment */
    memcpy(block - sizeof(header), &(header){base, size}, sizeof(header));
    if (size <= GARBAGE_LIMIT) memset(block, 0xa5, size);
    allocator->bytes += size;
    return block;
}

static void release(void *memory, size_t size, void *context) {
    test_allocator *allocator = context;
    header found = {NULL, 0};
    if (memory) memcpy(&found, (char *)memory - sizeof found, sizeof found);
    if (found.size != size) allocator->misuses++;
    allocator->bytes -= found.size;
    free(found.base);
}

/* Always moves the block, so that a stale pointer shows. */
static void *reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    test_allocator *allocator = context;
    bool refused = must_refuse(allocator, size, alignment, old_size);
    void *block = refused ? NULL : new_block(allocator, size, alignment);
    if (!block) {
        allocator->refusals++;
    } else if (memory) {
        memcpy(block, memory, old_size < size ? old_size : size);
        release(memory, old_size, allocator);
    }
    return block;
}

static void *allocate(size_t size, size_t alignment, void *context) {
    return reallocate(NULL, 0, size, alignment, context);
}

eg_world_options test_allocator_options(test_allocator *allocator) {
    return (eg_world_options){
        .allocate = allocate, .release = release, .reallocate = reallocate, .context = allocator};
}
