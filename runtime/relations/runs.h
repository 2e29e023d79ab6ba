/* A run: the links of one entity on one side of a graph, packed and in no set order. A short run lies in its
 * page, so that one cache line holds it all. */
#ifndef EG_RELATIONS_RUNS_H
#define EG_RELATIONS_RUNS_H

#include "relations/relation.h"

typedef struct {
    uint32_t other; /* the entity at the far end */
    uint32_t key;
} eg_link;

typedef struct {
    uint32_t count;
    uint32_t capacity; /* 0 while the links lie here; else the address of the links lies in their place */
    eg_link links[];
} eg_link_run;

enum {
    EG_SCANNED_LINKS = 32, /* a run with room for more than these is long, until it is empty */
    EG_KIND_RUN_SIZE = 32
};

/* Both runs of an entity in the relation of one kind. There may be any number of kinds, each with few pairs,
 * so these are made one by one and chained by entity. The two runs follow the struct. */
typedef struct eg_kind_runs {
    eg_relation *relation;
    struct eg_kind_runs *next, *previous;
    uint32_t entity;
} eg_kind_runs;

static inline eg_link *eg_links_of(eg_link_run *run) {
    eg_link *links = run->links;
    if (run->capacity) memcpy(&links, run->links, sizeof(eg_link *));
    return links;
}

static inline bool eg_run_is_long(const eg_link_run *run) {
    return run->capacity > EG_SCANNED_LINKS;
}

EG_INLINE uint32_t eg_position_among(const eg_link *links, uint32_t count, uint32_t other) {
    uint32_t matches = UINT32_C(1) << count;
#pragma GCC unroll 7
    for (uint32_t i = 0; i < count; i++) matches |= (uint32_t)(links[i].other == other) << i;
    return (uint32_t)__builtin_ctz(matches);
}

/* Where the link to `other` is in a run that holds its links itself, or else at least its count. It looks at
 * every place, in use or not, because where a search would stop cannot be predicted. */
EG_INLINE uint32_t eg_inline_position(const eg_link_run *run, uint32_t inline_capacity, uint32_t other) {
    if (inline_capacity == 7) return eg_position_among(run->links, 7, other);
    return inline_capacity == 3 ? eg_position_among(run->links, 3, other) : run->links[0].other != other;
}

static inline eg_side eg_stored_side(const eg_relation *relation, eg_side side) {
    return eg_is_symmetric(relation) ? EG_SOURCE : side;
}

eg_link_run *eg_kind_run_of(const eg_relation *relation, eg_side side, uint32_t entity);

/* NULL if it was never made, which is as good as empty. */
static inline eg_link_run *eg_run_of(const eg_relation *relation, eg_side side, uint32_t entity) {
    const eg_pages *pages = &relation->graph.runs[eg_stored_side(relation, side)];
    if (EG_LIKELY(eg_pages_hold(pages, entity))) return eg_pages_item(pages, entity);
    return relation->type ? NULL : eg_kind_run_of(relation, side, entity);
}

/* Makes a run that eg_run_of does not find. NULL if memory runs out. */
eg_link_run *eg_run_new(eg_relation *relation, eg_side side, uint32_t entity);

/* Moves the links to a block with room for `capacity`, a power of two. */
bool eg_run_rehouse(eg_relation *relation, eg_link_run *run, size_t capacity);

/* Moves the links back into the run, where they fit. The block is kept for another run, so that pairs that
 * come and go do not call the allocator. */
void eg_run_shrink(eg_relation *relation, eg_link_run *run);

/* Sees that at least `count` blocks of this capacity are spare. */
bool eg_spare_blocks_reserve(eg_relations *relations, size_t capacity, size_t count);

void eg_spare_blocks_free(eg_relations *relations);
size_t eg_spare_blocks_bytes(const eg_relations *relations);

/* For a kind: frees the entity's runs if both are empty. */
void eg_kind_runs_trim(eg_relation *relation, uint32_t entity);

void eg_runs_free(eg_relation *relation);
size_t eg_runs_bytes(const eg_relation *relation);

#endif
