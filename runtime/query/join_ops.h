/* The machine that runs a join.
 *
 * As a walk starts, its plan is compiled into a row of ops, each chosen for what is bound by then. An op
 * binds its variables in each way that it can, and for each calls the next op; the last op writes the row.
 * When the batch is full every op returns true, having saved its position. The next batch resumes them,
 * from the last to the first.
 *
 * A probe is a row of ops that only asks whether any row exists: its last op returns true at once. */
#ifndef EG_QUERY_JOIN_OPS_H
#define EG_QUERY_JOIN_OPS_H

#include "query/join.h"
#include "relations/runs.h"

typedef struct eg_search eg_search;
typedef struct eg_op eg_op;

/* True if the search is to stop for now; false if the op has nothing more. */
typedef bool eg_op_run(eg_search *search, eg_op *op);

typedef struct {
    eg_place place;
    eg_value value; /* a subject's index, or a field's id; 0 if it is empty */
} eg_binding;

struct eg_op {
    eg_op_run *start;
    eg_op_run *resume; /* NULL if it has one result at most */
    const eg_clause *clause;
    const eg_relation *relation; /* for a relation field, the one that it held when the op last started */
    eg_op *partner;              /* the other end of a `maybe`; or the first op of a probe, if it needs one */
    eg_share share;
    uint8_t known, sought; /* variables: the one that it goes from, and the one that it binds */
    eg_side side;          /* of `known`, or where nothing is known of `sought`, in the clause's pair */
    bool wants_data;
    bool settles_once; /* a walk over all pairs that gives each one way round only */
    bool writes_rows;  /* a scan that fills the batch by itself, and makes the tests of the ops after it */
    uint32_t bound;    /* for the start of a `maybe`: the variables that were bound before it */

    eg_value data; /* of the pair last found */

    /* Its position. */
    uint32_t at, end, base, limit;
    bool flag;
    uint64_t bits;
    union {
        struct {
            eg_scan scan;
            uint64_t scanned_key;    /* that its archetypes all have, or 0 */
            const eg_column *column; /* of that key */
        };
        const eg_link *links;
        eg_pair_walk pairs;
        eg_relation_walk kinds;
    };
};

struct eg_search {
    eg_walk *walk;
    const eg_query_cache *cache;
    const eg_storage *storage;
    const eg_record *records; /* they may move between batches */
    const eg_matches *matches;
    uint32_t subject_count, value_count;
    uint32_t pinned;

    uint32_t count, capacity; /* rows of the batch */
    uint64_t earlier_rows;
    eg_op *writer; /* the last op of the plan; the ops of probes come after it */
    eg_binding bindings[EG_MAX_VARIABLES];
    const eg_value *value_sources[EG_BATCH_ROWS];
    /* The entities in use as tags, if an op needs them, lie first in the walk's scratch. */
    uint32_t tag_count;

    /* Kept from one use to the next. */
    EG_ARRAY(eg_op) ops;
    eg_words visited; /* by entity; all clear between uses */
    struct {
        EG_ARRAY(eg_place) places;
        EG_ARRAY(eg_value) values;
        uint32_t at, end; /* in the walk's scratch, which holds the numbers of the rows in order */
    } sorted;
};

EG_INLINE uint32_t eg_variable_bit(uint32_t variable) {
    return variable == EG_ANY_VARIABLE ? 0 : UINT32_C(1) << variable;
}

EG_INLINE bool eg_go_on(eg_search *search, eg_op *op) {
    return op[1].start(search, op + 1);
}

EG_INLINE uint32_t eg_bound_entity(const eg_search *search, uint32_t subject) {
    return (uint32_t)search->bindings[subject].value.id;
}

/* What a tag field or a relation field holds. It may be a subject too. */
EG_INLINE eg_entity eg_bound_id(const eg_search *search, uint32_t variable) {
    eg_entity id = search->bindings[variable].value.id;
    return variable < search->subject_count ? eg_entity_at(search->storage, (uint32_t)id) : id;
}

EG_INLINE bool eg_place_matches(const eg_search *search, uint32_t subject, eg_place place) {
    eg_matches matches = search->matches[place.archetype];
    return EG_LIKELY(matches.all >> subject & 1) ||
           (matches.some >> subject & 1 &&
            eg_filter_row(search->cache->relations, &search->cache->query->subjects[subject], place,
                          search->walk->since));
}

/* The place is written whole. Written in halves, it would stall the op that reads it back at once. */
EG_INLINE void eg_set_binding(eg_search *search, uint32_t subject, uint32_t entity, const eg_place *place) {
    uint64_t whole = 0;
    memcpy(&whole, place, sizeof whole);
    memcpy(&search->bindings[subject].place, &whole, sizeof whole);
    search->bindings[subject].value.id = entity;
}

/* Binds the subject, and says whether the entity passes its tests. */
EG_INLINE bool eg_bind(eg_search *search, uint32_t subject, uint32_t entity) {
    const eg_place *place = &search->records[entity].place;
    eg_set_binding(search, subject, entity, place);
    return eg_place_matches(search, subject, *place);
}

/* Goes on if the entity in `sought` passes the tests that its archetype does not settle. */
eg_op_run eg_filter_and_go_on;

/* Binds `sought`, and goes on if it matches. Each way out is a tail call,
 * so a short op saves no registers. */
EG_INLINE bool eg_offer(eg_search *search, eg_op *op, uint32_t entity) {
    uint32_t subject = op->sought;
    const eg_matches *matches = &search->matches[search->records[entity].place.archetype];
    eg_set_binding(search, subject, entity, &search->records[entity].place);
    if (EG_LIKELY(matches->all >> subject & 1)) return eg_go_on(search, op);
    return matches->some >> subject & 1 ? eg_filter_and_go_on(search, op) : false;
}

/* The same for a variable of any sort. */
static inline bool eg_bind_id(eg_search *search, uint32_t variable, eg_entity id) {
    if (variable < search->subject_count)
        return !eg_is_type_id(id) && eg_bind(search, variable, eg_index_of(id));
    search->bindings[variable].value.id = id;
    return true;
}

/* Stops the search for want of memory. */
static inline bool eg_search_fail(eg_search *search) {
    return search->walk->failed = true;
}

/* What the ops have in common is above. Each comment below says what must be bound, and what the op binds. */

/* join_scans.c: `sought` is each entity ... */
eg_op_run eg_op_scan;            /* that passes its tests */
eg_op_run eg_op_scan_in_order;   /* the same, along the tree `relation` */
eg_op_run eg_op_holders;         /* that has the tag in `known` */
eg_op_run eg_op_archetype_pairs; /* that is related to `known`, or to anything, by a fragmenting relation */

/* join_pairs.c */
eg_op_run eg_op_all_pairs; /* binds the ends of the clause, but for `any` */
eg_op_run eg_op_follow;    /* from `known` to `sought` */
eg_op_run eg_op_test_pair; /* for `not` and `any` too */
eg_op_run eg_op_test_link; /* the same, for a declared relation that is stored as a graph */

/* eg_op_follow, if the store is known. */
eg_op_run *eg_op_follow_in(const eg_relation *relation, eg_side side);

/* join_reach.c: the first two go from `known` to `sought` */
eg_op_run eg_op_deep, eg_op_nearest, eg_op_test_deep, eg_op_test_nearest;

/* join_fields.c: `sought` is each ... */
eg_op_run eg_op_tags_of;  /* entity that `known` has as a tag */
eg_op_run eg_op_all_tags; /* entity in use as a tag, after eg_list_tags */
eg_op_run eg_op_kinds;    /* relation that `known` may be in; with EG_ANY_VARIABLE, that has pairs */
eg_op_run eg_op_test_tags;
bool eg_list_tags(eg_search *search);

/* The rows from 64 * word on that satisfy a `has` or `lacks` clause whose fields are bound. */
uint64_t eg_rows_passing_tags(const eg_search *search, const eg_clause *clause, const eg_archetype *archetype,
                              uint32_t word);

/* join_control.c */
eg_op_run eg_op_distinct, eg_op_maybe, eg_op_end_maybe, eg_op_once, eg_op_found;
eg_op_run *eg_op_write_row(const eg_query *query);

/* Runs a probe with `subject` bound to an entity, and `other` too unless it is EG_ANY_VARIABLE. It leaves the
 * bindings as they were. It is also true if the search has failed. */
bool eg_probe(eg_search *search, eg_op *first, uint32_t subject, uint32_t entity, uint32_t other,
              uint32_t other_entity);

/* join_start.c: how a walk begins. */
typedef enum { EG_START_AS_PLANNED, EG_START_AT_PAIRS, EG_START_IN_ORDER } eg_start_kind;

typedef struct {
    const eg_plan *plan;
    eg_start_kind kind;
    bool sorts; /* the rows must be put in order afterwards */
} eg_start;

/* The pins are bound. These four return false if memory runs out. */
bool eg_choose_start(eg_search *search, eg_start *start);

/* join_compile.c */
bool eg_compile(eg_search *search, eg_start start);
bool eg_compile_probe(eg_search *search, const eg_plan *plan, uint32_t bound); /* in place of any other ops */

/* join_sort.c: runs the whole search through `fill`, and has the cursor hand out its rows in order. */
bool eg_sort_rows(eg_search *search, size_t (*fill)(eg_cursor *cursor));

/* The variables that a clause names. */
uint32_t eg_clause_variables(const eg_clause *clause);

#endif
