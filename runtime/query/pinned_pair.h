/* The walk of a lone pair with an end pinned. It goes by that entity's own links, and needs no table. */
#ifndef EG_QUERY_PINNED_PAIR_H
#define EG_QUERY_PINNED_PAIR_H

#include "query/walk.h"
#include "relations/views.h"

/* The cache is refreshed; `from` and `to` are living or 0. */
void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to);

size_t eg_fill_from_links(eg_cursor *cursor);
size_t eg_fill_from_view(eg_cursor *cursor);

/* Has the walk of a run's links go by its view, which is made if need be, where that is possible. */
void eg_walk_view(eg_walk *walk, eg_link_run *run);

/* eg_walk_pinned_pair for one end of a query that `follows_links`. It is inline because a program may
 * start such a loop for every entity, with only a few rows in each. Views are not for threads. */
EG_INLINE void eg_walk_links(eg_walk *walk, eg_side side, uint32_t entity, bool by_view) {
    const eg_query_cache *cache = walk->cache;
    eg_relation *relation = cache->lone_pair;
    eg_place place = eg_record_at(relation->storage, entity)->place;
    eg_link_run *run = eg_run_of(relation, side, entity);
    if (!run || !eg_cache_matches(cache, side, place, walk->since)) return;
    const eg_link *links = eg_links_of(run);
    walk->links = (eg_links_position){links, links + run->count, place, side};
    walk->cursor.fill = eg_fill_from_links;
    if (!by_view || !run->capacity) return;

    if (EG_UNLIKELY(eg_views_are_behind(relation))) eg_views_catch_up(relation);
    eg_view view = eg_view_in(run);
    if (view.epoch == relation->views.epoch + side &&
        eg_cache_verdict(cache, eg_other_side(side), view.archetype) == EG_ALL_ROWS) {
        walk->cursor.places = view.rows->at;
        walk->cursor.mixed = false;
        walk->cursor.fill = eg_fill_from_view;
    } else {
        eg_walk_view(walk, run);
    }
}

#endif
