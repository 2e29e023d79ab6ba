/* A link list: the links of one entity on one side of a graph, packed and in no set order. A short list holds
 * its links itself, so that one cache line has it all. A longer one points to a block. */
#ifndef EG_RELATIONS_ADJACENCY_H
#define EG_RELATIONS_ADJACENCY_H

#include "relations/relation.h"

typedef struct {
    uint32_t count;
    uint32_t capacity; /* 0 while the links lie here; else the address of the links lies in their place */
    eg_link links[];
} eg_link_list;

enum { EG_SCANNED_LINKS = 32 }; /* a list with room for more than these is long, until it is empty */

/* A map of lists that hold `inline_links` links themselves, and have `extra` bytes after those. */
eg_adjacency eg_adjacency_of(uint32_t inline_links, size_t extra);

static inline eg_link *eg_links_of(eg_link_list *list) {
    eg_link *links = list->links;
    if (list->capacity) memcpy(&links, list->links, sizeof(eg_link *));
    return links;
}

static inline bool eg_list_is_long(const eg_link_list *list) {
    return list->capacity > EG_SCANNED_LINKS;
}

static inline bool eg_list_is_full(const eg_adjacency *adjacency, const eg_link_list *list) {
    return list->count == (list->capacity ? list->capacity : adjacency->inline_links);
}

/* NULL is as good as empty. */
EG_INLINE eg_link_list *eg_list_of(const eg_relation *relation, eg_side side, uint32_t entity) {
    return eg_index_map_find(&relation->graph.sides[side]->map, entity);
}

/* Moves the links to a block of twice the room. */
bool eg_link_list_grow(eg_relations *relations, eg_link_list *list);

/* After links are taken out of a list that has a block: gives back what it no longer needs, but leaves room
 * for one link, which may have been reserved. Blocks are kept for other lists, so it calls no allocator. */
void eg_list_shrink(eg_relations *relations, const eg_adjacency *adjacency, eg_link_list *list);

/* How many pooled blocks a copy will take, by the logarithm of their capacity. */
typedef struct {
    uint32_t counts[32];
} eg_block_needs;

/* The three steps of copying: the first for each map of lists, the second once, and the third for each. */
bool eg_adjacency_reserve_copy(eg_relations *relations, eg_adjacency *to, const eg_adjacency *from,
                               eg_block_needs *needs);
bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs);
void eg_adjacency_copy(eg_relations *relations, eg_adjacency *to, const eg_adjacency *from);

void eg_adjacency_trim(eg_relations *relations, eg_adjacency *adjacency);
void eg_adjacency_free(eg_relations *relations, eg_adjacency *adjacency);
size_t eg_adjacency_bytes(const eg_adjacency *adjacency);

void eg_pooled_blocks_free(eg_relations *relations);
size_t eg_pooled_blocks_bytes(const eg_relations *relations);

#endif
