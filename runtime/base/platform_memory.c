#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>

void *eg_heap_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    return _aligned_malloc(size, alignment);
}

void eg_heap_release(void *memory, size_t size, void *context) {
    (void)size, (void)context;
    _aligned_free(memory);
}

void *eg_heap_reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    (void)old_size, (void)context;
    return _aligned_realloc(memory, size, alignment);
}

#else
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif

enum { HUGE_PAGE = 2 << 20, MALLOC_ALIGNMENT = sizeof(void *) == 8 ? 16 : 8 };

#if defined(__SANITIZE_ADDRESS__) || defined(UNDER_ASAN)
enum { STAGGER = 0 }; /* slack would hide an overrun */
#else
enum { STAGGER = 100 << 10 };
#endif

/* Large blocks lie side by side, and doubling gives them round sizes. Without some slack, two columns would
 * lie a round distance apart, where they compete for the same places in a cache. */
static size_t staggered(size_t size) {
    return size >= HUGE_PAGE && size <= SIZE_MAX - STAGGER ? size + STAGGER : size;
}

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

void *eg_heap_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    size = staggered(size);
    if (alignment <= MALLOC_ALIGNMENT && size >= alignment) return with_huge_pages(malloc(size), size);
#if defined(__unix__) || defined(__APPLE__) /* older macOS and Android lack aligned_alloc */
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? with_huge_pages(memory, size) : NULL;
#else
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
#endif
}

void eg_heap_release(void *memory, size_t size, void *context) {
    (void)size, (void)context;
    free(memory);
}

/* realloc moves a large block's pages without copying or faulting them again. */
void *eg_heap_reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    if (alignment <= MALLOC_ALIGNMENT && size >= alignment)
        return with_huge_pages(realloc(memory, staggered(size)), staggered(size));
    void *larger = eg_heap_allocate(size, alignment, context);
    if (!larger) return NULL;
    memcpy(larger, memory, old_size);
    free(memory);
    return larger;
}

#endif

void eg_will_write(void *memory, size_t size) {
#ifdef MADV_POPULATE_WRITE
    enum { WORTH_A_CALL = 32 << 10 };
    if (size >= WORTH_A_CALL) {
        size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - offset, offset + size, MADV_POPULATE_WRITE);
    }
#endif
    (void)memory, (void)size;
}
