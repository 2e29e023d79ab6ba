/* A sparse array: items by index, in zeroed pages that are made on demand and never move. */
#ifndef EG_BASE_PAGES_H
#define EG_BASE_PAGES_H

#include "base/allocator.h"
#include "base/assert.h"

enum { EG_PAGE_ITEMS = 256 };

typedef struct {
    char **pages; /* NULL where no item was reserved */
    uint32_t count;
    size_t item_size, alignment;
} eg_pages;

static inline eg_pages eg_pages_of(size_t item_size, size_t alignment) {
    return (eg_pages){.item_size = item_size, .alignment = alignment};
}

static inline bool eg_pages_hold(const eg_pages *pages, uint32_t index) {
    return index / EG_PAGE_ITEMS < pages->count && pages->pages[index / EG_PAGE_ITEMS];
}

/* The page that holds a reserved item; the item is at index % EG_PAGE_ITEMS. */
static inline void *eg_page_of(const eg_pages *pages, uint32_t index) {
    EG_ASSERT(eg_pages_hold(pages, index));
    return pages->pages[index / EG_PAGE_ITEMS];
}

static inline void *eg_pages_item(const eg_pages *pages, uint32_t index) {
    EG_ASSERT(eg_pages_hold(pages, index));
    return pages->pages[index / EG_PAGE_ITEMS] + index % EG_PAGE_ITEMS * pages->item_size;
}

/* For an item that will be written, if it has a page. */
EG_INLINE void eg_prefetch_item(const eg_pages *pages, uint32_t index) {
    if (EG_LIKELY(eg_pages_hold(pages, index))) EG_PREFETCH_TO_WRITE(eg_pages_item(pages, index));
}

bool eg_pages_add(const eg_allocator *allocator, eg_pages *pages, uint32_t index);

static inline bool eg_pages_reserve(const eg_allocator *allocator, eg_pages *pages, uint32_t index) {
    return EG_LIKELY(eg_pages_hold(pages, index)) || eg_pages_add(allocator, pages, index);
}

/* Makes every page that `from` has; and then copies them, and clears the others. */
bool eg_pages_reserve_copy(const eg_allocator *allocator, eg_pages *to, const eg_pages *from);
void eg_pages_copy(eg_pages *to, const eg_pages *from);

/* Gives back the page with this number. */
void eg_pages_release(const eg_allocator *allocator, eg_pages *pages, uint32_t page);

void eg_pages_free(const eg_allocator *allocator, eg_pages *pages);
size_t eg_pages_bytes(const eg_pages *pages);

#endif
