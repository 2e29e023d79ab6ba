/* The walk of a lone pair with an end pinned. It goes by that entity's own links, and needs no table. */
#ifndef EG_QUERY_PINNED_PAIR_H
#define EG_QUERY_PINNED_PAIR_H

#include "query/walk.h"
#include "relations/views.h"

/* The cache is refreshed; `from` and `to` are living or 0. */
void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to);

/* The same for one end of a query that `follows_links`. Views are not for threads. */
void eg_walk_links(eg_walk *walk, eg_side side, uint32_t entity, bool by_view);

size_t eg_fill_from_view(eg_cursor *cursor);

/* eg_walk_links where the entity's view is ready and all its rows match; else it does nothing and returns
 * false. It is inline because a program may start such a loop for every entity, with only a few rows in each.
 */
EG_INLINE bool eg_walk_ready_view(eg_walk *walk, const eg_query_cache *cache, eg_side side, uint32_t entity,
                                  uint32_t archetype) {
    const eg_relation *relation = cache->lone_pair;
    const eg_pages *runs = &relation->graph.runs[eg_stored_side(relation, side)];
    if (!eg_pages_hold(runs, entity)) return false;
    eg_link_run *run = eg_pages_item(runs, entity);
    if (!run->capacity || eg_views_are_behind(relation)) return false;
    eg_view view = eg_view_in(run);
    const eg_matches *matches = cache->matches.items;
    if (view.epoch != relation->views.epoch + side ||
        !(matches[archetype].all >> side & matches[view.archetype].all >> eg_other_side(side) & 1))
        return false;
    walk->links.next = eg_links_of(run);
    walk->links.end = walk->links.next + run->count;
    walk->cursor.places = view.rows->at;
    walk->cursor.mixed = false;
    walk->cursor.fill = eg_fill_from_view;
    return true;
}

#endif
