#include "base/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool eg_map_reserve(const eg_allocator *allocator, eg_map *map, size_t extra) {
    if (extra > (UINT32_C(1) << 30) - map->count) return false;
    size_t needed = 2 * (map->count + extra);
    if (needed <= map->capacity) return true;

    eg_map larger = {.capacity = map->capacity ? map->capacity : FIRST_CAPACITY};
    while (larger.capacity < needed) larger.capacity *= 2;
    larger.entries = eg_allocate_zeroed(allocator, eg_map_bytes(&larger));
    if (!larger.entries) return false;

    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key) *eg_map_put(&larger, map->entries[i].key) = map->entries[i];
    eg_map_free(allocator, map);
    *map = larger;
    return true;
}

eg_map_entry *eg_map_put(eg_map *map, uint64_t key) {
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
