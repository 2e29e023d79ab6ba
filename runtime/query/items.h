/* Walks that hand out plain items, entities or pairs, and need no query. Entities are living indices. */
#ifndef EG_QUERY_ITEMS_H
#define EG_QUERY_ITEMS_H

#include "query/walk.h"

void eg_walk_targets(eg_walk *walk, const eg_relation *relation, uint32_t entity);
void eg_walk_sources(eg_walk *walk, const eg_relation *relation, uint32_t entity);
void eg_walk_ancestors(eg_walk *walk, const eg_relation *tree, uint32_t entity);
void eg_walk_descendants(eg_walk *walk, const eg_relation *tree, uint32_t entity);

/* Of eg_pair. */
void eg_walk_pairs(eg_walk *walk, eg_match_walk matches);

/* In order of index. */
void eg_walk_entities(eg_walk *walk);

void eg_walk_components(eg_walk *walk, uint32_t entity);

#endif
