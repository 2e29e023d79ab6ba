/* Items by index, in memory that follows how many there are and not how far apart their indices lie.
 *
 * Where many neighbouring indices have items, they share a page and are found directly. The others are
 * allocated one by one and hashed. An item starts as zeros. It is never removed: its owner stops using it,
 * and a later sweep recycles it. So one that is not in use must mean the same as none.
 *
 * Adding an item may move others. The order of a walk depends on history, so no result may follow it. */
#ifndef EG_BASE_INDEX_MAP_H
#define EG_BASE_INDEX_MAP_H

#include "base/pages.h"

typedef bool eg_in_use(const void *owner, uint32_t index, const void *item);

typedef struct {
    eg_pages pages;
    void **hashed;            /* `capacity` items, then their indices, then how many each page has here */
    uint32_t count, capacity; /* of the hash table */
    uint32_t sweep_at;        /* the count from which a sweep is worth its time */
    void *pooled;             /* swept items, chained */
    eg_in_use *in_use;
    const void *owner;
} eg_index_map;

static inline eg_index_map eg_index_map_of(size_t item_size, size_t alignment, eg_in_use *in_use,
                                           const void *owner) {
    return (eg_index_map){.pages = eg_pages_of(item_size, alignment), .in_use = in_use, .owner = owner};
}

void *eg_index_map_hashed(const eg_index_map *map, uint32_t index);

/* The item, or NULL. `size` is the map's item size, which the caller may know as a constant. */
EG_INLINE void *eg_index_map_sized(const eg_index_map *map, uint32_t index, size_t size) {
    if (EG_UNLIKELY(!eg_pages_hold(&map->pages, index))) return eg_index_map_hashed(map, index);
    return (char *)eg_page_of(&map->pages, index) + index % EG_PAGE_ITEMS * size;
}

EG_INLINE void *eg_index_map_find(const eg_index_map *map, uint32_t index) {
    return eg_index_map_sized(map, index, map->pages.item_size);
}

/* eg_index_map_find, given a copy of the map's pages that a loop can keep in registers. */
EG_INLINE void *eg_item_in(const eg_index_map *map, eg_pages pages, uint32_t index) {
    return EG_LIKELY(eg_pages_hold(&pages, index)) ? eg_pages_item(&pages, index)
                                                   : eg_index_map_hashed(map, index);
}

/* Sees that the index, which is not 0, has an item. False if memory runs out. */
bool eg_index_map_add(const eg_allocator *allocator, eg_index_map *map, uint32_t index);

static inline bool eg_index_map_reserve(const eg_allocator *allocator, eg_index_map *map, uint32_t index) {
    return EG_LIKELY(eg_pages_hold(&map->pages, index)) || eg_index_map_add(allocator, map, index);
}

/* The same for a caller who knows that the neighbours will have items too. */
bool eg_index_map_reserve_page(const eg_allocator *allocator, eg_index_map *map, uint32_t index);

/* Recycles the hashed items that are not in use, reserved ones too: now, or if there may be many. */
void eg_index_map_sweep_now(eg_index_map *map);

static inline void eg_index_map_sweep(eg_index_map *map) {
    if (EG_UNLIKELY(map->count > map->sweep_at)) eg_index_map_sweep_now(map);
}

/* Visits every item, in use or not. Start from all zeros. */
typedef struct {
    size_t position;
    uint32_t index;
    void *item;
} eg_index_walk;

bool eg_index_map_next(const eg_index_map *map, eg_index_walk *walk);

/* Makes room for the items that `from` uses; and then copies their bytes, and zeroes the rest. */
bool eg_index_map_reserve_copy(const eg_allocator *allocator, eg_index_map *to, const eg_index_map *from);
void eg_index_map_copy(eg_index_map *to, const eg_index_map *from);

/* Keeps only the items in use. If memory runs out, it stays as it is. */
void eg_index_map_trim(const eg_allocator *allocator, eg_index_map *map);

void eg_index_map_free(const eg_allocator *allocator, eg_index_map *map);
size_t eg_index_map_bytes(const eg_index_map *map);

#endif
