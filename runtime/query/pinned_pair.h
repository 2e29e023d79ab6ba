/* The walk of a lone pair with an end pinned. It goes by that entity's own links, and needs no table. */
#ifndef EG_QUERY_PINNED_PAIR_H
#define EG_QUERY_PINNED_PAIR_H

#include "query/walk.h"
#include "relations/runs.h"

/* The cache is refreshed; `from` and `to` are living or 0. */
void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to);

size_t eg_fill_from_links(eg_cursor *cursor);

/* The part of that for one pinned end of a query that `follows_links`. It is inline because a program may
 * start such a loop for every entity, with only a few rows in each. */
EG_INLINE void eg_walk_links(eg_walk *walk, eg_side side, uint32_t entity) {
    const eg_query_cache *cache = walk->cache;
    const eg_relation *relation = cache->lone_pair;
    eg_place place = eg_record_at(relation->storage, entity)->place;
    eg_link_run *run = eg_run_of(relation, side, entity);
    if (!run || !eg_cache_matches(cache, side, place, walk->since)) return;
    const eg_link *links = eg_links_of(run);
    __builtin_prefetch(links);
    __builtin_prefetch(links + run->count);
    walk->links = (eg_links_position){links, links + run->count, place, side};
    walk->cursor.fill = eg_fill_from_links;
}

#endif
