/* The general walk: any number of subjects, by the plans that the generator made. */
#ifndef EG_QUERY_JOIN_H
#define EG_QUERY_JOIN_H

#include "query/walk.h"

#include <ecsgen/detail/join.h>

/* As eg_walk_query and eg_query_prepare, after the cache is refreshed. */
bool eg_walk_join(eg_walk *walk, const eg_entity *pins);
bool eg_join_prepare(eg_query_cache *cache);

/* `search` may be NULL. */
void eg_search_free(const eg_allocator *allocator, struct eg_search *search);

#endif
