/* The map that a user would write to find a contact by its two ends: linear probing, sized in advance.
 * Every driver that keeps contacts by hand gets this one. */
#ifndef BENCH_PAIR_MAP_H
#define BENCH_PAIR_MAP_H

#include "inputs.h"

enum { MAP_BITS = 18, MAP_MASK = (1 << MAP_BITS) - 1 };

typedef struct {
    uint64_t key, value;
} Slot;

static inline Slot *map_new(void) {
    return ARRAY(Slot, MAP_MASK + 1);
}

static inline uint64_t map_key(Pair p) {
    return p.a < p.b ? (uint64_t)p.a << 32 | p.b : (uint64_t)p.b << 32 | p.a;
}

static inline uint32_t map_home(uint64_t key) {
    return (uint32_t)(key * 0x9e3779b97f4a7c15u >> (64 - MAP_BITS));
}

/* The slot that holds the pair, or the empty one where it belongs. */
static inline Slot *map_find(Slot *map, Pair pair) {
    uint64_t key = map_key(pair);
    uint32_t i = map_home(key);
    while (map[i].key && map[i].key != key) i = (i + 1) & MAP_MASK;
    return &map[i];
}

static inline void map_put(Slot *map, Pair pair, uint64_t value) {
    Slot *slot = map_find(map, pair);
    slot->key = map_key(pair);
    slot->value = value;
}

static inline uint64_t map_take(Slot *map, Pair pair) {
    uint32_t hole = (uint32_t)(map_find(map, pair) - map);
    uint64_t value = map[hole].value;
    for (uint32_t i = (hole + 1) & MAP_MASK; map[i].key; i = (i + 1) & MAP_MASK) {
        if (((i - map_home(map[i].key)) & MAP_MASK) < ((i - hole) & MAP_MASK)) continue;
        map[hole] = map[i];
        hole = i;
    }
    map[hole].key = 0;
    return value;
}

#endif
