/* A flat hash map from nonzero 64-bit keys, with linear probing. All zeros is an empty one.
 * Its order depends on its history, so nothing that a program can see may follow that order. */
#ifndef EG_BASE_MAP_H
#define EG_BASE_MAP_H

#include "base/allocator.h"
#include "base/assert.h"

typedef struct {
    uint64_t key; /* 0 if the entry is empty */
    union {
        void *pointer;
        uint64_t number;
    };
} eg_map_entry;

typedef struct {
    eg_map_entry *entries;
    uint32_t count, capacity; /* a power of two, and at most half full */
} eg_map;

static inline uint32_t eg_map_home(const eg_map *map, uint64_t key) {
    return (uint32_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (map->capacity - 1);
}

static inline eg_map_entry *eg_map_find(const eg_map *map, uint64_t key) {
    if (!map->count) return NULL;
    for (uint32_t at = eg_map_home(map, key); map->entries[at].key; at = (at + 1) & (map->capacity - 1))
        if (map->entries[at].key == key) return &map->entries[at];
    return NULL;
}

static inline void *eg_map_pointer(const eg_map *map, uint64_t key) {
    const eg_map_entry *entry = eg_map_find(map, key);
    return entry ? entry->pointer : NULL;
}

/* Makes room for `extra` more keys. */
bool eg_map_reserve(const eg_allocator *allocator, eg_map *map, size_t extra);

/* Gives back unused room, if it can. */
void eg_map_trim(const eg_allocator *allocator, eg_map *map);

/* The key's entry, zeroed if it is new. There must be room. */
eg_map_entry *eg_map_put(eg_map *map, uint64_t key);

void eg_map_remove(eg_map *map, uint64_t key);
void eg_map_clear(eg_map *map);
void eg_map_free(const eg_allocator *allocator, eg_map *map);

/* Makes room for the entries of `from`; and then replaces the map's with them. */
bool eg_map_reserve_copy(const eg_allocator *allocator, eg_map *to, const eg_map *from);
void eg_map_copy(eg_map *to, const eg_map *from);

static inline size_t eg_map_bytes(const eg_map *map) {
    return map->capacity * sizeof(eg_map_entry);
}

#endif
