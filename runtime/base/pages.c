#include "base/pages.h"

#include "base/array.h"

#include <string.h>

static size_t page_bytes(const eg_pages *pages) {
    return EG_PAGE_ITEMS * pages->item_size;
}

static bool cover(const eg_allocator *allocator, eg_pages *pages, uint32_t page) {
    uint32_t old_count = pages->count;
    if (page < old_count) return true;
    if (!eg_array_grow(allocator, &pages->pages, &pages->count, (size_t)page + 1, sizeof(char *)))
        return false;
    for (uint32_t i = old_count; i < pages->count; i++) pages->pages[i] = NULL;
    return true;
}

bool eg_pages_add(const eg_allocator *allocator, eg_pages *pages, uint32_t index) {
    uint32_t page = index / EG_PAGE_ITEMS;
    size_t size;
    if (!eg_size_of(EG_PAGE_ITEMS, pages->item_size, &size) || !cover(allocator, pages, page)) return false;
    char *memory = eg_allocate(allocator, size, pages->alignment);
    if (!memory) return false;
    pages->pages[page] = memset(memory, 0, size);
    return true;
}

bool eg_pages_reserve_copy(const eg_allocator *allocator, eg_pages *to, const eg_pages *from) {
    for (uint32_t i = 0; i < from->count; i++)
        if (from->pages[i] && !eg_pages_reserve(allocator, to, i * EG_PAGE_ITEMS)) return false;
    return true;
}

void eg_pages_copy(eg_pages *to, const eg_pages *from) {
    for (uint32_t i = 0; i < to->count; i++) {
        if (!to->pages[i]) continue;
        if (i < from->count && from->pages[i])
            memcpy(to->pages[i], from->pages[i], page_bytes(to));
        else
            memset(to->pages[i], 0, page_bytes(to));
    }
}

void eg_pages_release(const eg_allocator *allocator, eg_pages *pages, uint32_t page) {
    eg_release(allocator, pages->pages[page], page_bytes(pages));
    pages->pages[page] = NULL;
}

EG_COLD void eg_pages_free(const eg_allocator *allocator, eg_pages *pages) {
    for (uint32_t i = 0; i < pages->count; i++) eg_release(allocator, pages->pages[i], page_bytes(pages));
    eg_release(allocator, pages->pages, pages->count * sizeof(char *));
    pages->pages = NULL;
    pages->count = 0;
}

size_t eg_pages_bytes(const eg_pages *pages) {
    size_t bytes = pages->count * sizeof(char *);
    for (uint32_t i = 0; i < pages->count; i++)
        if (pages->pages[i]) bytes += page_bytes(pages);
    return bytes;
}
