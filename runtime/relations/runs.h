/* A run: the links of one entity on one side of a graph, packed and in no set order. A short run lies in its
 * page, so that one cache line holds it all. */
#ifndef EG_RELATIONS_RUNS_H
#define EG_RELATIONS_RUNS_H

#include "relations/relation.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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
    EG_DIRECTED_RUN_SIZE = 32,
    EG_SYMMETRIC_RUN_SIZE = 64 /* it holds the links of both sides */
};

static inline uint32_t eg_inline_capacity(size_t run_size) {
    return (uint32_t)((run_size - sizeof(eg_link_run)) / sizeof(eg_link));
}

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

/* Where the link to `other` is in a run that holds its links itself, or else at least its count. It looks at
 * all `count` places, in use or not, because where a search would stop cannot be predicted. They are 3 or 7,
 * so that with the run's header they fill whole vectors. */
EG_INLINE uint32_t eg_inline_position(const eg_link_run *run, uint32_t count, uint32_t other) {
    uint32_t matches = 0; /* bit 0 stands for the header */
#ifdef __SSE2__
    const float *lanes = (const float *)run;
    for (uint32_t i = 0; i < count; i += 4) {
        __m128 others = _mm_shuffle_ps(_mm_loadu_ps(lanes + 2 * i), _mm_loadu_ps(lanes + 2 * i + 4),
                                       _MM_SHUFFLE(2, 0, 2, 0));
        __m128i equal = _mm_cmpeq_epi32(_mm_castps_si128(others), _mm_set1_epi32((int)other));
        matches |= (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(equal)) << i;
    }
#else
    for (uint32_t i = 0; i < count; i++) matches |= (uint32_t)(run->links[i].other == other) << (i + 1);
#endif
    return eg_lowest_bit(matches >> 1 | UINT32_C(1) << count);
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

static inline void eg_run_clear(eg_relation *relation, eg_link_run *run) {
    run->count = 0;
    eg_run_shrink(relation, run);
}

static inline bool eg_run_is_full(const eg_graph *graph, eg_side side, const eg_link_run *run) {
    return run->count == (run->capacity ? run->capacity : graph->inline_capacity[side]);
}

/* After a link is taken out. A run goes back inline only with room to spare, so that a link that was reserved
 * still fits. */
static inline void eg_run_settle(eg_relation *relation, eg_side side, eg_link_run *run) {
    if (EG_UNLIKELY(run->capacity) &&
        (!run->count || (!eg_run_is_long(run) && run->count < relation->graph.inline_capacity[side])))
        eg_run_shrink(relation, run);
}

/* Sees that at least `count` blocks of this capacity are spare. */
bool eg_spare_blocks_reserve(eg_relations *relations, size_t capacity, size_t count);

void eg_spare_blocks_free(eg_relations *relations);
size_t eg_spare_blocks_bytes(const eg_relations *relations);

/* For a kind: frees the entity's runs if both are empty. */
void eg_kind_runs_trim(eg_relation *relation, uint32_t entity);

void eg_runs_free(eg_relation *relation);
size_t eg_runs_bytes(const eg_relation *relation);

#endif
