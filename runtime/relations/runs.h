/* A run: the links of one entity on one side of a graph, packed and in no set order. A short run holds its
 * links itself, so that one cache line has it all. A longer one points to a block. */
#ifndef EG_RELATIONS_RUNS_H
#define EG_RELATIONS_RUNS_H

#include "relations/relation.h"

typedef struct {
    uint32_t count;
    uint32_t capacity; /* 0 while the links lie here; else the address of the links lies in their place */
    eg_link links[];
} eg_link_run;

enum { EG_SCANNED_LINKS = 32 }; /* a run with room for more than these is long, until it is empty */

/* A map of runs that hold `inline_links` links themselves, and have `extra` bytes after those. */
eg_runs eg_runs_of(uint32_t inline_links, size_t extra);

static inline eg_link *eg_links_of(eg_link_run *run) {
    eg_link *links = run->links;
    if (run->capacity) memcpy(&links, run->links, sizeof(eg_link *));
    return links;
}

static inline bool eg_run_is_long(const eg_link_run *run) {
    return run->capacity > EG_SCANNED_LINKS;
}

static inline bool eg_run_is_full(const eg_runs *runs, const eg_link_run *run) {
    return run->count == (run->capacity ? run->capacity : runs->inline_links);
}

static inline eg_side eg_stored_side(const eg_relation *relation, eg_side side) {
    return eg_is_symmetric(relation) ? EG_SOURCE : side;
}

/* NULL is as good as empty. */
EG_INLINE eg_link_run *eg_run_of(const eg_relation *relation, eg_side side, uint32_t entity) {
    return eg_index_map_find(&relation->graph.sides[side]->map, entity);
}

/* Moves the links to a block of twice the room. */
bool eg_run_grow(eg_relations *relations, eg_link_run *run);

/* After links are taken out of a run that has a block: gives back what it no longer needs, but leaves room
 * for one link, which may have been reserved. Blocks are kept for other runs, so it calls no allocator. */
void eg_run_settle(eg_relations *relations, const eg_runs *runs, eg_link_run *run);

/* How many spare blocks a copy will take, by the logarithm of their capacity. */
typedef struct {
    uint32_t counts[32];
} eg_block_needs;

/* The three steps of copying: the first for each map of runs, the second once, and the third for each. */
bool eg_runs_reserve_copy(eg_relations *relations, eg_runs *to, const eg_runs *from, eg_block_needs *needs);
bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs);
void eg_runs_copy(eg_relations *relations, eg_runs *to, const eg_runs *from);

void eg_runs_trim(eg_relations *relations, eg_runs *runs);
void eg_runs_free(eg_relations *relations, eg_runs *runs);
size_t eg_runs_bytes(const eg_runs *runs);

void eg_spare_blocks_free(eg_relations *relations);
size_t eg_spare_blocks_bytes(const eg_relations *relations);

#endif
