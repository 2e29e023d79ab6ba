#include "base/allocator.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>

static void *system_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    return _aligned_malloc(size, alignment);
}

static void system_release(void *memory, size_t size, void *context) {
    (void)size, (void)context;
    _aligned_free(memory);
}

static void *system_reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    (void)old_size, (void)context;
    return _aligned_realloc(memory, size, alignment);
}

#else
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, MALLOC_ALIGNMENT = sizeof(void *) == 8 ? 16 : 8 };

/* Asks for huge pages under a large block. Growing it then takes one fault where it took 512, and scattered
 * reads miss the TLB less. The advice covers every page that the block touches, so as not to split the
 * mapping that realloc moves. */
static void *with_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    if (memory && size >= HUGE_PAGE) {
        size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - offset, offset + size, MADV_HUGEPAGE);
    }
#endif
    (void)size;
    return memory;
}

static void *system_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    if (alignment <= MALLOC_ALIGNMENT && size >= alignment) return with_huge_pages(malloc(size), size);
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? with_huge_pages(memory, size) : NULL;
}

static void system_release(void *memory, size_t size, void *context) {
    (void)size, (void)context;
    free(memory);
}

/* realloc moves a large block's pages without copying or faulting them again. */
static void *system_reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    if (alignment <= MALLOC_ALIGNMENT && size >= alignment) {
        char *grown = with_huge_pages(realloc(memory, size), size);
        /* Below the size at which huge pages take over, one call is cheaper than a fault for each page. */
        if (grown && size < 2 * (size_t)HUGE_PAGE) eg_will_write(grown + old_size, size - old_size);
        return grown;
    }
    void *larger = system_allocate(size, alignment, context);
    if (!larger) return NULL;
    memcpy(larger, memory, old_size);
    free(memory);
    return larger;
}

#endif

void eg_will_write(void *memory, size_t size) {
#ifdef MADV_POPULATE_WRITE
    enum { WORTH_A_CALL = 64 << 10 };
    if (size >= WORTH_A_CALL) {
        size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - offset, offset + size, MADV_POPULATE_WRITE);
    }
#endif
    (void)memory, (void)size;
}

eg_allocator eg_allocator_from(const eg_world_options *options) {
    if (options->allocate)
        return (eg_allocator){options->allocate, options->release, options->reallocate, options->context,
                              NULL};
    return (eg_allocator){system_allocate, system_release, system_reallocate, NULL, NULL};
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
