#include "base/index_map.h"

#include <string.h>

enum {
    DENSE = EG_PAGE_ITEMS / 4, /* so many neighbouring items get a page */
    FIRST_CAPACITY = 4,
    SLOTS_A_TALLY = 4,
    SAMPLE_STEP = 15
};

static uint32_t *indices_of(const eg_index_map *map) {
    return (uint32_t *)(map->hashed + map->capacity);
}

/* How many hashed items the index's page has. Several pages may share a counter, so at worst a page is made
 * too early. */
static uint32_t *tally_of(const eg_index_map *map, uint32_t index) {
    return indices_of(map) + map->capacity + (index / EG_PAGE_ITEMS & (map->capacity / SLOTS_A_TALLY - 1));
}

static size_t table_bytes(size_t capacity) {
    return capacity * (sizeof(void *) + sizeof(uint32_t)) + capacity / SLOTS_A_TALLY * sizeof(uint32_t);
}

static size_t hashed_item_bytes(const eg_index_map *map) {
    return map->pages.item_size < sizeof(void *) ? sizeof(void *) : map->pages.item_size;
}

static uint32_t home_of(const eg_index_map *map, uint32_t index) {
    return (uint32_t)((uint64_t)(uint32_t)(index * UINT32_C(0x9e3779b9)) * map->capacity >> 32);
}

/* The slot that holds the index, or else the empty one where it belongs. */
static uint32_t slot_of(const eg_index_map *map, uint32_t index) {
    const uint32_t *indices = indices_of(map);
    uint32_t slot = home_of(map, index);
    while (indices[slot] != index && indices[slot]) slot = (slot + 1) & (map->capacity - 1);
    return slot;
}

void *eg_index_map_hashed(const eg_index_map *map, uint32_t index) {
    return map->count ? map->hashed[slot_of(map, index)] : NULL;
}

static void put(eg_index_map *map, uint32_t index, void *item) {
    uint32_t slot = slot_of(map, index);
    indices_of(map)[slot] = index;
    map->hashed[slot] = item;
    map->count++;
    ++*tally_of(map, index);
}

/* Later entries move back into the hole, so that there are no tombstones. */
static void *take(eg_index_map *map, uint32_t hole) {
    uint32_t *indices = indices_of(map);
    uint32_t mask = map->capacity - 1;
    void *item = map->hashed[hole];
    map->count--;
    --*tally_of(map, indices[hole]);
    for (uint32_t slot = (hole + 1) & mask; indices[slot]; slot = (slot + 1) & mask) {
        if (((slot - home_of(map, indices[slot])) & mask) < ((slot - hole) & mask)) continue;
        indices[hole] = indices[slot];
        map->hashed[hole] = map->hashed[slot];
        hole = slot;
    }
    indices[hole] = 0;
    map->hashed[hole] = NULL;
    return item;
}

static bool rehash(const eg_allocator *allocator, eg_index_map *map, uint32_t capacity) {
    eg_index_map old = *map;
    void **table = eg_allocate_zeroed(allocator, table_bytes(capacity));
    if (!table) return false;
    map->hashed = table;
    map->capacity = capacity;
    map->count = 0;
    for (uint32_t slot = 0; slot < old.capacity; slot++)
        if (old.hashed[slot]) put(map, indices_of(&old)[slot], old.hashed[slot]);
    eg_release(allocator, old.hashed, table_bytes(old.capacity));
    return true;
}

bool eg_index_map_reserve_page(const eg_allocator *allocator, eg_index_map *map, uint32_t index) {
    if (eg_pages_hold(&map->pages, index)) return true;
    if (map->capacity > EG_PAGE_ITEMS && map->count < map->capacity / 8 &&
        !rehash(allocator, map, map->capacity / 4))
        return false;
    if (!eg_pages_add(allocator, &map->pages, index)) return false;
    for (uint32_t i = 0; i < EG_PAGE_ITEMS && map->count && *tally_of(map, index); i++) {
        uint32_t neighbour = index - index % EG_PAGE_ITEMS + i;
        uint32_t slot = slot_of(map, neighbour);
        if (!map->hashed[slot]) continue;
        void *item = take(map, slot);
        memcpy(eg_pages_item(&map->pages, neighbour), item, map->pages.item_size);
        eg_release(allocator, item, hashed_item_bytes(map));
    }
    return true;
}

/* Whether the index has a page in which many items are in use, judged by a sample of them. */
static bool is_dense_page(const eg_index_map *map, uint32_t index) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < EG_PAGE_ITEMS && eg_pages_hold(&map->pages, index); i += SAMPLE_STEP) {
        uint32_t sample = index - index % EG_PAGE_ITEMS + i;
        used += map->in_use(map->owner, sample, eg_pages_item(&map->pages, sample));
    }
    return used * SAMPLE_STEP >= DENSE;
}

/* A page is made once enough of its items are hashed. Indices mostly come in order, so next to a dense page
 * one is made at once. */
static bool deserves_page(const eg_index_map *map, uint32_t index) {
    uint32_t tally = map->count ? *tally_of(map, index) : 0;
    return tally >= DENSE || is_dense_page(map, index - EG_PAGE_ITEMS) ||
           is_dense_page(map, index + EG_PAGE_ITEMS);
}

static void *take_pooled(eg_index_map *map) {
    void *item = map->pooled;
    memcpy(&map->pooled, item, sizeof map->pooled);
    return item;
}

bool eg_index_map_add(const eg_allocator *allocator, eg_index_map *map, uint32_t index) {
    EG_ASSERT(index != 0);
    if (eg_index_map_find(map, index)) return true;
    if (deserves_page(map, index)) return eg_index_map_reserve_page(allocator, map, index);
    if (map->count >= map->capacity / 4 * 3 &&
        !rehash(allocator, map, map->capacity ? 2 * map->capacity : FIRST_CAPACITY))
        return false;
    void *item =
        map->pooled ? take_pooled(map) : eg_allocate(allocator, hashed_item_bytes(map), map->pages.alignment);
    if (item) put(map, index, memset(item, 0, hashed_item_bytes(map)));
    return item != NULL;
}

void eg_index_map_sweep_now(eg_index_map *map) {
    for (uint32_t slot = 0; slot < map->capacity; slot++) {
        while (map->hashed[slot] && !map->in_use(map->owner, indices_of(map)[slot], map->hashed[slot])) {
            void *item = take(map, slot);
            memcpy(item, &map->pooled, sizeof map->pooled);
            map->pooled = item;
        }
    }
    map->sweep_at = 2 * map->count > map->capacity / 2 ? 2 * map->count : map->capacity / 2;
}

bool eg_index_map_next(const eg_index_map *map, eg_index_walk *walk) {
    size_t paged = (size_t)map->pages.count * EG_PAGE_ITEMS;
    for (; walk->position < paged; walk->position += EG_PAGE_ITEMS) {
        if (!eg_pages_hold(&map->pages, (uint32_t)walk->position)) continue;
        walk->index = (uint32_t)walk->position++;
        walk->item = eg_pages_item(&map->pages, walk->index);
        return true;
    }
    for (size_t slot; (slot = walk->position++ - paged) < map->capacity;) {
        walk->index = indices_of(map)[slot];
        walk->item = map->hashed[slot];
        if (walk->item) return true;
    }
    return false;
}

static eg_index_walk hashed_items(const eg_index_map *map) {
    return (eg_index_walk){.position = (size_t)map->pages.count * EG_PAGE_ITEMS};
}

bool eg_index_map_reserve_copy(const eg_allocator *allocator, eg_index_map *to, const eg_index_map *from) {
    eg_index_map_sweep(to);
    for (uint32_t page = 0; page < from->pages.count; page++)
        if (from->pages.pages[page] && !eg_index_map_reserve_page(allocator, to, page * EG_PAGE_ITEMS))
            return false;
    for (eg_index_walk walk = hashed_items(from); eg_index_map_next(from, &walk);)
        if (from->in_use(from->owner, walk.index, walk.item) && !eg_index_map_add(allocator, to, walk.index))
            return false;
    return true;
}

void eg_index_map_copy(eg_index_map *to, const eg_index_map *from) {
    eg_pages_copy(&to->pages, &from->pages);
    for (eg_index_walk walk = hashed_items(to); eg_index_map_next(to, &walk);)
        memset(walk.item, 0, to->pages.item_size);
    for (eg_index_walk walk = hashed_items(from); eg_index_map_next(from, &walk);) {
        void *item = eg_index_map_find(to, walk.index);
        if (item) memcpy(item, walk.item, to->pages.item_size);
    }
}

void eg_index_map_trim(const eg_allocator *allocator, eg_index_map *map) {
    eg_index_map kept = eg_index_map_of(map->pages.item_size, map->pages.alignment, map->in_use, map->owner);
    for (eg_index_walk walk = {0}; eg_index_map_next(map, &walk);) {
        if (!map->in_use(map->owner, walk.index, walk.item)) continue;
        if (!eg_index_map_reserve(allocator, &kept, walk.index)) {
            eg_index_map_free(allocator, &kept);
            return;
        }
        memcpy(eg_index_map_find(&kept, walk.index), walk.item, map->pages.item_size);
    }
    eg_index_map_free(allocator, map);
    *map = kept;
}

EG_COLD void eg_index_map_free(const eg_allocator *allocator, eg_index_map *map) {
    for (uint32_t slot = 0; slot < map->capacity; slot++)
        eg_release(allocator, map->hashed[slot], hashed_item_bytes(map));
    while (map->pooled) eg_release(allocator, take_pooled(map), hashed_item_bytes(map));
    eg_release(allocator, map->hashed, table_bytes(map->capacity));
    eg_pages_free(allocator, &map->pages);
    *map = eg_index_map_of(map->pages.item_size, map->pages.alignment, map->in_use, map->owner);
}

size_t eg_index_map_bytes(const eg_index_map *map) {
    size_t items = map->count;
    for (void *item = map->pooled; item; memcpy(&item, item, sizeof item)) items++;
    return eg_pages_bytes(&map->pages) + table_bytes(map->capacity) + items * hashed_item_bytes(map);
}
