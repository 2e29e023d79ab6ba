#include "base/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

static uint32_t capacity_for(size_t count) {
    uint32_t capacity = FIRST_CAPACITY;
    while (capacity < 2 * count) capacity *= 2;
    return capacity;
}

static bool rehash(const eg_allocator *allocator, eg_map *map, uint32_t capacity) {
    eg_map moved = {.capacity = capacity};
    moved.entries = eg_allocate_zeroed(allocator, eg_map_bytes(&moved));
    if (!moved.entries) return false;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key) *eg_map_put(&moved, map->entries[i].key) = map->entries[i];
    eg_map_free(allocator, map);
    *map = moved;
    return true;
}

bool eg_map_reserve(const eg_allocator *allocator, eg_map *map, size_t extra) {
    if (extra > (UINT32_C(1) << 30) - map->count) return false;
    return 2 * (map->count + extra) <= map->capacity ||
           rehash(allocator, map, capacity_for(map->count + extra));
}

void eg_map_trim(const eg_allocator *allocator, eg_map *map) {
    if (!map->count)
        eg_map_free(allocator, map);
    else if (capacity_for(map->count) < map->capacity)
        rehash(allocator, map, capacity_for(map->count));
}

eg_map_entry *eg_map_put(eg_map *map, uint64_t key) {
    EG_ASSERT(key && (map->count < map->capacity / 2 || eg_map_find(map, key)));
    uint32_t at = eg_map_home(map, key);
    while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
    if (!map->entries[at].key) {
        map->entries[at] = (eg_map_entry){.key = key, .number = 0};
        map->count++;
    }
    return &map->entries[at];
}

/* Later entries move back into the hole, so that there are no tombstones. */
void eg_map_remove(eg_map *map, uint64_t key) {
    eg_map_entry *entry = eg_map_find(map, key);
    if (!entry) return;
    uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(entry - map->entries);
    for (uint32_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        uint32_t distance_from_home = (at - eg_map_home(map, map->entries[at].key)) & mask;
        if (distance_from_home < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole].key = 0;
    map->count--;
}

void eg_map_clear(eg_map *map) {
    if (map->count) memset(map->entries, 0, eg_map_bytes(map));
    map->count = 0;
}

void eg_map_free(const eg_allocator *allocator, eg_map *map) {
    eg_release(allocator, map->entries, eg_map_bytes(map));
    *map = (eg_map){0};
}

bool eg_map_reserve_copy(const eg_allocator *allocator, eg_map *to, const eg_map *from) {
    return from->count <= to->count || eg_map_reserve(allocator, to, from->count - to->count);
}

void eg_map_copy(eg_map *to, const eg_map *from) {
    if (from->count && to->capacity == from->capacity) {
        memcpy(to->entries, from->entries, eg_map_bytes(from));
        to->count = from->count;
        return;
    }
    eg_map_clear(to);
    for (uint32_t i = 0; from->count && i < from->capacity; i++)
        if (from->entries[i].key) *eg_map_put(to, from->entries[i].key) = from->entries[i];
}
