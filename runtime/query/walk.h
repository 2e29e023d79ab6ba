/* A walk is the inside of a cursor: its position, and the buffers that its batches lie in. Walks are reused,
 * so that a warm loop allocates nothing. A function that starts one sets cursor.fill, to NULL if there are no
 * rows. */
#ifndef EG_QUERY_WALK_H
#define EG_QUERY_WALK_H

#include "query/scan.h"
#include "relations/pairs.h"
#include "storage/values.h"

#include <ecsgen/entities.h>

enum { EG_BATCH_ROWS = 256, EG_BATCH_PAIRS = 64 };

/* slices.c: a place among an archetype's pairs, counted column after column. */
typedef struct {
    const eg_archetype *archetype;
    size_t at;
} eg_pair_bound;

/* slices.c */
typedef struct {
    eg_scan scan;
    bool scans_list; /* the subject's own, and not what a pin leads to */
    uint32_t row;
    uint32_t open_begin, open_end; /* the rows that were last stamped */
    uint32_t mask_begin, mask_end; /* the words of the range whose matches are in `mask` */
    /* For a fragmenting pair: */
    uint32_t pinned_target;
    eg_column *pair_column;
    uint32_t pair_columns_left;
    eg_place target;
    eg_pair_bound share_begin, share_end;
} eg_slice_position;

/* For the loops that need no query. */
typedef struct {
    eg_match_walk matches;
    eg_component_walk components;
    uint32_t entity, at;
} eg_items_position;

typedef struct eg_walk {
    eg_cursor cursor;
    eg_relations *relations;
    eg_query_cache *cache;
    eg_last_run since;
    uint64_t tick; /* what its writes are stamped with */
    eg_share share;
    bool stamps;
    bool only_counts;
    uint32_t most_rows; /* with `stamps`: of a slice or a mask, 1 or 64; or 0 for any number */
    bool failed;        /* it ended early for want of memory */

    union {
        eg_slice_position slices;
        eg_items_position items;
    };

    /* Kept from one use to the next. */
    eg_index_array scratch;
    struct eg_pipeline *pipeline; /* NULL until its first pair or join */

    union {
        struct {
            void *columns[EG_MAX_QUERY_FIELDS];
            uint64_t mask[EG_FILTER_WORDS];
        };
        eg_entity entities[EG_BATCH_ROWS];
        eg_pair pairs[EG_BATCH_PAIRS];
    };
} eg_walk;

static inline eg_walk *eg_walk_of(eg_cursor *cursor) {
    return (eg_walk *)cursor;
}

/* Frees what the walk keeps between uses. */
void eg_walk_free(eg_walk *walk);

/* Starts a walk of `cache`, with `since`, `tick`, `share` and `stamps` set. `pins` is NULL if nothing is
 * pinned. False if memory runs out. */
static inline bool eg_walk_query(eg_walk *walk, eg_shape shape, const eg_entity *pins) {
    walk->cursor.fill = NULL;
    return eg_cache_refresh(walk->cache) && walk->cache->query->walk(walk, shape, pins);
}

/* Does all the repair that any walk of the query could need, so that until the next change its walks only
 * read shared state, and may run on several threads. False if memory runs out. */
bool eg_query_prepare(eg_query_cache *cache);

/* Has the relations' tables keep the paired rows that the query reads. Call it as the query is registered. */
void eg_query_want_paired_rows(const eg_query_cache *cache);

/* Notes the writes that a joined batch lays open. */
void eg_stamp_joined(const eg_walk *walk, size_t count);

/* `pipeline` may be NULL. */
void eg_pipeline_free(const eg_allocator *allocator, struct eg_pipeline *pipeline);

#endif
