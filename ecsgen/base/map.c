#include "base/map.h"

#include <stdint.h>

#include "base/text.h"

static size_t hash(const char *key) {
    uint64_t value = string_hash(key);
    return (size_t)(value ^ value >> 32U);
}

static MapSlot *find_slot(const Map *map, const char *key) {
    size_t mask = map->capacity - 1, at = hash(key) & mask;
    while (map->slots[at].key && !string_equal(map->slots[at].key, key)) at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->slots = NEW_ARRAY(MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *find_slot(map, old.slots[i].key) = old.slots[i];
}

void *map_get(const Map *map, const char *key) {
    return map->count ? find_slot(map, key)->value : NULL;
}

void map_put(Map *map, const char *key, void *value) {
    if (2 * map->count >= map->capacity) grow(map);
    MapSlot *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (MapSlot){key, value};
}

bool map_add(Map *map, const char *key) {
    if (map_get(map, key)) return false;
    map_put(map, key, map);
    return true;
}

bool map_add_address(Map *map, const void *address) {
    return map_add(map, string_format("%p", address));
}
