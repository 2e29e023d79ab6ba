/* The parts of the unpinned walk of a lone pair: selection.c chooses the keys whose archetypes match, sieve.c
 * tests single rows where archetypes do not settle it, lone_pair.c makes the batches, and read_ahead.c
 * warms the cache for those to come. */
#ifndef EG_QUERY_LONE_PAIR_H
#define EG_QUERY_LONE_PAIR_H

#include "query/walk.h"

static inline unsigned eg_pair_options(const eg_query_cache *cache) {
    return cache->query->pair_options;
}

static inline bool eg_needs_order(const eg_query_cache *cache) {
    return eg_pair_options(cache) & EG_PAIR_CHILDREN_FIRST ||
           (eg_pair_options(cache) & EG_PAIR_PARENTS_FIRST && !cache->lone_pair->tree.in_index_order);
}

/* Keeps those of the walk's first `count` rows that match, and returns how many they are. */
size_t eg_sieve(eg_walk *walk, size_t count, bool is_second_way);

/* Asks the cache for what is likely to follow the batch that was just made. */
void eg_read_ahead(const eg_walk *walk, size_t count);

#endif
