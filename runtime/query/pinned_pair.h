/* The walk of a lone pair with an end pinned. It goes by that entity's own links, and needs no table. */
#ifndef EG_QUERY_PINNED_PAIR_H
#define EG_QUERY_PINNED_PAIR_H

#include "query/walk.h"
#include "relations/runs.h"

/* The cache is refreshed; `from` and `to` are living or 0. */
void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to);

/* The same for one end of a query that `follows_links`. */
void eg_walk_links(eg_walk *walk, eg_side side, uint32_t entity);

#endif
