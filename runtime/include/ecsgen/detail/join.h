/* Internal: the plans of a join, as the generator made them. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_JOIN_H
#define ECSGEN_DETAIL_JOIN_H

#include <ecsgen/detail/descriptors.h>
#include <ecsgen/detail/sort_keys.h>

EG_BEGIN_C

/* In the place of a variable: the word `any`. */
#define EG_ANY_VARIABLE UINT8_MAX

/* The T or R of a clause: a type, or with NULL the variable of a tag field or a relation field. */
typedef struct {
    const eg_type *type;
    uint8_t variable;
} eg_term;

typedef enum {
    EG_STEP_BIND,      /* each entity that the variable `index` can be, unless it is bound */
    EG_STEP_CLAUSE,    /* binds what clause `index` has unbound, in each way that satisfies it */
    EG_STEP_MAYBE,     /* opens the steps that match the b of clause `index` */
    EG_STEP_END_MAYBE, /* closes them */
    EG_STEP_ONCE       /* drops a turned pair of clause `index` that also matches as it was related */
} eg_step_kind;

typedef struct {
    uint8_t kind; /* eg_step_kind */
    uint8_t index;
} eg_step;

/* A step works with whatever pins have bound besides, so one plan serves any set of pins. */
typedef struct {
    uint32_t step_count;
    const eg_step *steps;
    bool needs_pin; /* it starts at a variable that a `maybe` can leave empty, so it misses those rows */
} eg_plan;

typedef enum {
    EG_CLAUSE_HAS, /* any of its terms */
    EG_CLAUSE_LACKS,
    EG_CLAUSE_PAIR,
    EG_CLAUSE_NEAREST,
    EG_CLAUSE_DEEP,
    EG_CLAUSE_NOT_PAIR,
    EG_CLAUSE_DISTINCT
} eg_clause_kind;

/* A clause that is not one of a subject's own tests. */
typedef struct {
    eg_clause_kind kind;
    uint8_t from, to;
    uint32_t term_count;
    const eg_term *terms; /* for a pair, its relation */
    bool has_value;
    uint8_t value;     /* the place of its pair's data among a row's values */
    uint32_t optional; /* with `maybe`: a bit for each variable that is empty when `to` is */
    eg_plan matching;  /* with `nearest`: what an ancestor must satisfy beyond its own tests */
} eg_clause;

typedef enum { EG_ORDER_ANY, EG_ORDER_PARENTS_FIRST, EG_ORDER_CHILDREN_FIRST } eg_order;

struct eg_compiler;
struct eg_pipeline;
struct eg_start;

/* The runtime's code for a join; as in eg_query, only what it needs. */
typedef struct {
    bool (*prepare)(struct eg_query_cache *cache);
    bool (*order)(struct eg_query_cache *cache, size_t rows, struct eg_start *start); /* by a tree */
    bool (*sample)(struct eg_pipeline *pipeline, struct eg_start *start); /* neither that nor a single pair */
    void (*graph)(struct eg_compiler *compiler,
                  const eg_clause *clause); /* these three: direct pairs, by store */
    void (*tree)(struct eg_compiler *compiler, const eg_clause *clause);
    void (*fragmenting)(struct eg_compiler *compiler, const eg_clause *clause);
    void (*fields)(struct eg_compiler *compiler, eg_step step); /* tag fields and relation fields */
    void (*reach)(struct eg_compiler *compiler, eg_step step);  /* `deep` and `nearest` */
    void (*maybe)(struct eg_compiler *compiler, eg_step step);
    void (*once)(struct eg_compiler *compiler, eg_step step);
    void (*sort)(struct eg_compiler *compiler);
    void (*sparse)(struct eg_compiler *compiler, uint32_t subject, const eg_type *type);
} eg_join_code;

EG_API bool eg_join_walk(struct eg_walk *walk, eg_shape shape, const eg_entity *pins);
EG_API bool eg_join_prepare(struct eg_query_cache *cache);
EG_API bool eg_prefer_tree_order(struct eg_query_cache *cache, size_t rows, struct eg_start *start);
EG_API bool eg_prefer_stored_order(struct eg_pipeline *pipeline, struct eg_start *start);
EG_API void eg_compile_graph_pair(struct eg_compiler *compiler, const eg_clause *clause);
EG_API void eg_compile_tree_pair(struct eg_compiler *compiler, const eg_clause *clause);
EG_API void eg_compile_fragmenting_pair(struct eg_compiler *compiler, const eg_clause *clause);
EG_API void eg_compile_fields(struct eg_compiler *compiler, eg_step step);
EG_API void eg_compile_reach(struct eg_compiler *compiler, eg_step step);
EG_API void eg_compile_maybe(struct eg_compiler *compiler, eg_step step);
EG_API void eg_compile_once(struct eg_compiler *compiler, eg_step step);
EG_API void eg_compile_sparse_scan(struct eg_compiler *compiler, uint32_t subject, const eg_type *type);
EG_API eg_locator eg_locate_sparse;
EG_API void eg_compile_tree_sort(struct eg_compiler *compiler);
EG_API void eg_compile_order_by(struct eg_compiler *compiler);

typedef struct eg_join {
    eg_join_code code;
    uint32_t clause_count;
    const eg_clause *clauses;
    /* By the variable that they start at. A field that hangs on a `maybe` has one without steps. */
    const eg_plan *plans;

    eg_order order;
    const eg_type *order_tree;
    uint8_t order_subject;
    bool orders_roots; /* that subject may have no parent */

    /* With `order by`: writes `key_count` words for each of the cursor's rows, `stride` words apart. */
    uint32_t key_count;
    void (*read_keys)(eg_cursor *cursor, uint64_t *keys, size_t stride);
} eg_join;

EG_END_C

#endif
