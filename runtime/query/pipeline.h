/* The pipeline that gives the rows of a pair or a join.
 *
 * A plan is compiled into a chain of ops. Each pulls a batch from the op before it, and hands on one of its
 * own. A batch has a column for each slot that is still needed: a subject's place, a variable's id, a pair's
 * data. The chain starts at a seed, whose one row holds the pins.
 *
 * A filter drops rows from its input where they lie, and may add columns. An expander gives any number of
 * rows for each input row, and the other columns are copied after them. Both keep the order of their input,
 * so the order of the rows does not depend on where batches end.
 *
 * A probe is a chain that is only asked which of its seed's rows lead to any row. */
#ifndef EG_QUERY_PIPELINE_H
#define EG_QUERY_PIPELINE_H

#include "base/arena.h"
#include "query/walk.h"

#include <ecsgen/detail/join.h>

enum { EG_OP_ROWS = 256, EG_MAX_SLOTS = 255, EG_NO_SLOT = EG_MAX_SLOTS, EG_SCAN_WORDS = 16 };

typedef struct eg_pipeline eg_pipeline;
typedef struct eg_op eg_op;

/* Makes the op's next batch and returns its count, which is 0 only at the end. */
typedef uint32_t eg_op_run(eg_pipeline *pipeline, eg_op *op);

/* A filter's gets the count of its input, and lists in `picks` the rows that stay, unless all do.
 * An expander's appends to a batch that has `count` rows. It moves `row` on past the input rows that it
 * finishes, and notes in `picks` the input row of each new one. Both return the count. */
typedef uint32_t eg_op_work(eg_pipeline *pipeline, eg_op *op, uint32_t count);

/* Which pairs of a relation's tables an op gives. */
typedef struct {
    eg_relation *relation;
    uint32_t selection;   /* among the cache's */
    uint8_t from, to;     /* `to` is EG_ANY_VARIABLE if the target does not matter */
    bool optional_target; /* one that does not match is left empty */
    bool once;            /* a symmetric pair comes one way round only */
    bool with_roots;      /* the sources without a parent come too */
    eg_order order;
} eg_table_source;

/* A scan of archetypes. Its range of rows is tested some words at a time, with a bit for each row. */
typedef struct {
    eg_scan rows;
    uint64_t key;                  /* that the scanned archetypes all have, or 0 */
    uint32_t next_word, end_word;  /* of the range */
    uint32_t first_word;           /* the one that is words[0] */
    uint64_t bits;                 /* the rows of the word before `next_word` that are still to come */
    uint64_t words[EG_SCAN_WORDS]; /* the rows that match */
} eg_scan_state;

/* A walk through a relation's tables; see op_tables.c. */
typedef struct {
    eg_table_source source;
    uint8_t target_slot;
    int part;
    uint32_t at, end; /* of the part: words of pair ids, or positions in the tree's order */
    uint32_t word;    /* of pair ids, the one in hand */
    uint64_t bits;    /* its pairs that are still to come */
} eg_table_state;

/* A scan of a sparse store. */
typedef struct {
    uint32_t at, end; /* slots */
    /* Where the walk starts with it: */
    eg_entity type;
    bool tests_rows, only_recent; /* see op_sparse.c */
} eg_sparse_state;

/* A walk through the link lists of a graph. */
typedef struct {
    uint32_t next; /* of the list in hand */
    /* The variable that `sought` must differ from or, with `tested`, have a pair with; or EG_ANY_VARIABLE. */
    uint8_t other;
    const eg_relation *tested;
    eg_side other_side; /* in that pair */
} eg_links_state;

typedef struct {
    eg_pair_walk walk;
    uint32_t from, to;   /* the pair last given */
    bool turned_is_next; /* it is symmetric, and is still to come the other way round */
} eg_all_pairs_state;

/* Positions in the walk's scratch, which lists what the input row reaches. */
typedef struct {
    uint32_t first, next;
} eg_deep_state;

typedef struct {
    eg_op *start;     /* of the end of a `maybe`: its start */
    eg_op *outer;     /* of a start: the start of the `maybe` around it, or NULL */
    uint32_t at, end; /* of an end: the rows of its input's batch that are still to come */
} eg_maybe_state;

typedef struct {
    uint32_t width;        /* of a row in the pipeline's `sorting`, in words */
    uint32_t order_index;  /* for `order by`: among the pipeline's `orders` */
    const uint32_t *order; /* the numbers of the rows, sorted */
    uint32_t at, end;      /* the part of that still to come */
} eg_sort_state;

struct eg_op {
    eg_op_run *run;
    eg_op_work *work;
    eg_op *input;
    eg_op *probe; /* for `nearest` and `once`: the last op of the chain that it asks, or NULL */
    const eg_clause *clause;
    const eg_relation *relation; /* NULL for a relation field */
    uint8_t known, sought;       /* variables: the one that it goes from, and the one that it binds */
    uint8_t data;                /* the slot that it fills with pair data, or another of its own */
    eg_side side;                /* of `known` in the clause's pair */
    bool copies;                 /* it has columns of its own for all slots, as an expander does */
    bool can_test;               /* it follows links, and has not yet been given a clause to test them by */
    bool is_shared_out;          /* it gives only the walk's share of its rows */

    /* By slot; a filter shares both with its input. A column is in its buffer, unless it is read where it
     * lies in a table. */
    eg_value **columns, **buffers;
    uint8_t *live;                   /* the slots that later ops need: first the input's, then the op's own */
    uint32_t live_count, kept_count; /* all of them; and the input's */
    uint32_t mixed;                  /* the subjects that may be in several archetypes in this batch */

    /* Its position. `under_way` is set while input row `row` has given some of its rows. */
    uint32_t row, input_count;
    bool under_way;
    bool is_drained; /* it is known that no batch follows this one */

    /* What only some kinds of op need. */
    union {
        uint32_t seed_pins; /* a bit for each variable that the seed writes */
        uint32_t field;     /* whose pointers eg_locate_field finds */
        uint32_t next_tag;
        uint32_t node; /* where a walk through a tree has got to */
        eg_links_state links;
        eg_pair_walk pairs;
        eg_relation_walk kinds;
        eg_all_pairs_state all_pairs;
        eg_deep_state deep;
        eg_maybe_state maybe;
        eg_sparse_state sparse;
        eg_sort_state sort;
        struct {
            eg_scan_state scan;
            eg_table_state table; /* scans too, for the roots of a tree */
        };
    };
    uint16_t picks[EG_OP_ROWS];
};

typedef enum { EG_START_AS_PLANNED, EG_START_AT_PAIRS, EG_START_IN_ORDER, EG_START_AS_PROBE } eg_start_kind;

/* How a walk begins. */
typedef struct eg_start {
    uint32_t plan; /* the variable that it starts at */
    eg_start_kind kind;
    uint32_t sparse_test; /* 1 + the test of the subject `plan` whose sparse type it goes through; or 0 */
    bool sorts;           /* the rows must be put in order afterwards */
    bool takes_parents;   /* in a tree's order, where each parent is the `nearest` match */
    bool is_settled;      /* by which variables are pinned, whatever the world holds */
} eg_start;

/* A compiled plan. */
typedef struct {
    uint64_t cache, key; /* the serial of its query's cache; and its start and pins */
    eg_op *last;
    uint32_t outputs;          /* the subjects whose places are handed out */
    uint32_t scanned, by_word; /* the subjects for eg_cache_prepare_scan, and eg_cache_prepare_words */
    const eg_table_source *table;
    bool sorts;
    uint8_t id_slots[EG_MAX_VARIABLES];
} eg_program;

struct eg_pipeline {
    eg_walk *walk;
    eg_query_cache *cache;
    const eg_storage *storage;
    uint32_t subject_count;
    const eg_program *program;
    uint32_t pinned;
    uint64_t settled_for; /* the kind of walk for which `program` is always the one, or 0; see eg_join_walk */
    eg_entity pins[EG_MAX_VARIABLES]; /* as id columns hold them */

    /* Kept from one use to the next. One program runs at a time, so all use the same columns. */
    eg_map programs;
    eg_arena arena;
    EG_ARRAY(eg_value *) columns;
    eg_map memo;          /* of climbs in trees; see eg_memo_key */
    uint32_t walk_number; /* wraps at EG_MEMO_WALKS */
    eg_words visited;     /* by entity; all clear between uses */
    eg_index_array tags;  /* the entities in use as tags, if `knows_tags` */
    bool knows_tags;
    eg_word_array sorting;           /* all the rows, for an op that sorts them */
    EG_ARRAY(eg_index_array) orders; /* for each program with `order by`, the one that it last gave */
    uint32_t orders_used;
};

EG_INLINE uint32_t eg_variable_bit(uint32_t variable) {
    return variable == EG_ANY_VARIABLE ? 0 : UINT32_C(1) << variable;
}

EG_INLINE uint32_t eg_pull(eg_pipeline *pipeline, eg_op *op) {
    return op->run(pipeline, op);
}

/* A subject's places are in the slot of its number. Its ids are indices, and 0 if it is empty. */
EG_INLINE eg_value *eg_ids_in(const eg_pipeline *pipeline, const eg_op *op, uint32_t variable) {
    return op->columns[pipeline->program->id_slots[variable]];
}

EG_INLINE uint32_t eg_entity_in(const eg_pipeline *pipeline, const eg_op *op, uint32_t subject,
                                uint32_t row) {
    return subject == EG_ANY_VARIABLE ? 0 : (uint32_t)eg_ids_in(pipeline, op, subject)[row].id;
}

/* What a tag field or a relation field holds. It may be a subject too. */
EG_INLINE eg_entity eg_field_in(const eg_pipeline *pipeline, const eg_op *op, uint32_t variable,
                                uint32_t row) {
    eg_entity id = eg_ids_in(pipeline, op, variable)[row].id;
    return variable < pipeline->subject_count ? eg_entity_at(pipeline->storage, (uint32_t)id) : id;
}

/* An id as the variable's column holds it. A type is no subject. */
EG_INLINE eg_entity eg_id_for(const eg_pipeline *pipeline, uint32_t variable, eg_entity id) {
    if (variable >= pipeline->subject_count) return id;
    return eg_is_type_id(id) ? 0 : eg_index_of(id);
}

EG_INLINE bool eg_place_matches(const eg_pipeline *pipeline, uint32_t subject, eg_place place) {
    return eg_cache_matches(pipeline->cache, subject, place, pipeline->walk->since);
}

/* For an expander's work: appends a row that binds `sought`. */
EG_INLINE uint32_t eg_append_id(const eg_pipeline *pipeline, eg_op *op, uint32_t count, eg_entity id) {
    EG_ASSERT(count < EG_OP_ROWS);
    eg_ids_in(pipeline, op, op->sought)[count].id = id;
    op->picks[count] = (uint16_t)op->row;
    return count + 1;
}

/* Ends an expander's work on one input row, which is finished unless the batch is full. */
EG_INLINE uint32_t eg_leave_row(eg_op *op, uint32_t count) {
    op->under_way = count == EG_OP_ROWS;
    op->row += !op->under_way;
    return count;
}

/* pipeline.c */
eg_op_run eg_run_filter, eg_run_expander, eg_run_seed;
eg_op_work eg_find_places, eg_find_ids, eg_keep_distinct, eg_locate_field;

/* Readies the chain that ends at `last`, and returns its seed, which will give `count` rows. */
eg_op *eg_restart(eg_op *last, uint32_t count);

/* Runs a restarted probe, once the ids of its seed are written. Sets found[i] for each of the `count` rows
 * that leads to a row, and returns how many do. */
uint32_t eg_probe(eg_pipeline *pipeline, eg_op *last, uint32_t count, bool *found);

/* start.c, once the pins are bound. False if memory runs out. */
bool eg_choose_start(eg_pipeline *pipeline, eg_start *start, bool *has_rows);

/* The tables that a start at pairs, or in order, goes through. */
eg_table_source eg_source_of(const eg_query_cache *cache, eg_start start);

/* The variables that a clause names. */
uint32_t eg_clause_variables(const eg_clause *clause);

/* compile.c: makes this the pipeline's program, ready to run. False if memory runs out. */
bool eg_load_program(eg_pipeline *pipeline, eg_start start);

/* Brings up to date what the pipeline's program reads. False if memory runs out. */
bool eg_prepare_program(const eg_pipeline *pipeline);

/* selection.c: the source's keys, up to date; or NULL if memory runs out. */
const eg_selection *eg_select(eg_query_cache *cache, const eg_table_source *source);

enum { EG_MEMO_WALKS = 1 << 23, EG_MEMO_DEPTH = UINT8_MAX + 1 };

/* `topic` is the index of a `nearest` clause, or EG_MEMO_DEPTH. Keys differ from walk to walk, so that a
 * small walk need not clear a memo that a large one has grown. */
static inline uint64_t eg_memo_key(const eg_pipeline *pipeline, uint32_t topic, uint32_t node) {
    return (uint64_t)pipeline->walk_number << 41 | (uint64_t)topic << 32 | node;
}

/* A climb in a tree leaves its answer in the memo at about every eighth node, where later climbs stop.
 * Otherwise a deep chain would cost its depth for each node. */
static inline bool eg_is_checkpoint(uint32_t node) {
    return node * UINT32_C(0x9e3779b1) >> 29 == 0;
}

#endif
