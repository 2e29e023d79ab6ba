/* Internal: how generated code describes a module to the runtime. Not for programs; may change in any
 * release. The id of a type, bundle or query is a hash of module and name, with EG_TYPE_BIT set. A
 * fingerprint is a hash of the declaration, which tells its versions apart; a bundle's id takes that in too.
 */
#ifndef ECSGEN_DETAIL_DESCRIPTORS_H
#define ECSGEN_DETAIL_DESCRIPTORS_H

#include <ecsgen/reflect.h>

EG_BEGIN_C

/* Generated code and the runtime must agree on this. Raise it with any change to the headers in detail/. */
#define EG_ABI_VERSION 4

#define EG_TYPE_BIT (UINT64_C(1) << 63)

#define EG_MAX_VARIABLES 32     /* subjects, tag fields and relation fields of one query */
#define EG_MAX_QUERY_FIELDS 256 /* entries of eg_query.fields */

/* Neighbours in a typed event lie apart here. A compiler would copy two with one load, which must wait until
 * both stores, and all before them, have reached the cache. */
typedef struct eg_event {
    eg_entity from; /* for a component or tag, its entity */
    eg_event_kind kind;
    eg_entity to;
    const void *value;
    eg_entity previous;
    eg_entity type;
} eg_event;

/* A relation's descriptor names the code of its own store, so that a program links no other. */
typedef eg_status eg_relater(eg_world *world, const struct eg_change_kind *kind, struct eg_relation *relation,
                             eg_entity from, eg_entity to, const void *value);

EG_API eg_relater eg_graph_relate;
EG_API eg_relater eg_tree_relate;
EG_API eg_relater eg_fragmenting_relate;
EG_API void eg_graph_store(struct eg_relation *relation);
EG_API void eg_tree_store(struct eg_relation *relation);
EG_API void eg_fragmenting_store(struct eg_relation *relation);

#define EG_NO_OFFSET SIZE_MAX

typedef struct {
    const eg_type *type;
    size_t offset; /* EG_NO_OFFSET for `has T`: a tag, or a component that gets its default if it is new */
} eg_bundle_member;

typedef struct {
    const char *name;
    eg_entity id;
    size_t size, alignment;
    size_t member_count; /* values and tags, without what they require */
    const eg_bundle_member *members;
    uint64_t fingerprint;
} eg_bundle;

/* What can be asked of one subject without looking at another. */
typedef enum {
    EG_TEST_HAS,
    EG_TEST_LACKS,
    EG_TEST_CHANGED,      /* a component, tag or relation */
    EG_TEST_HAS_TARGET,   /* a R any */
    EG_TEST_LACKS_TARGET, /* a not R any */
    EG_TEST_HAS_SOURCE,   /* any R a */
    EG_TEST_LACKS_SOURCE, /* any not R a */
    EG_TEST_INHERITS      /* has a shared component, or inherits it */
} eg_test_kind;

typedef struct {
    eg_test_kind kind;
    const eg_type *type;
    bool or_next; /* this test or the next one must hold */
} eg_test;

typedef struct {
    const char *name;
    uint32_t test_count; /* with an EG_TEST_HAS for each pointer that is not optional */
    const eg_test *tests;
    bool may_be_inactive;
} eg_subject;

typedef enum {
    EG_FIELD_IDS,       /* the subject's eg_entity column */
    EG_FIELD_COMPONENT, /* the subject's column of `type`, or NULL */
    EG_FIELD_SWITCHES,  /* its enabled bits, a uint64_t for 64 rows, or NULL; for EG_SHAPE_JOINED only */
    EG_FIELD_RESOURCE,
    EG_FIELD_PAIR_DATA, /* of the relation `type` */
    EG_FIELD_VARIABLE,  /* a tag field or a relation field */
    EG_FIELD_LOCATED /* a component of the subject that `locate` finds row by row; for EG_SHAPE_JOINED only */
} eg_field_source;

struct eg_walk;
struct eg_query_field;
union eg_value;

/* Writes the field's pointer, or NULL, for each of `count` places. An empty subject is in archetype 0. */
typedef void eg_locator(const struct eg_walk *walk, const struct eg_query_field *field,
                        const union eg_value *places, union eg_value *pointers, uint32_t count);

EG_API eg_locator eg_locate_inherited;

typedef struct eg_query_field {
    eg_field_source source;
    const eg_type *type;
    uint8_t subject;
    uint8_t value; /* pair data, variables and what is located: the place among a joined row's values */
    bool writes;
    eg_locator *locate;
} eg_query_field;

/* How the rows of a batch are laid out; see eg_cursor. */
typedef enum {
    /* No subject; one subject; or a single pair of a fragmenting relation with no optional toggled field.
     * Subject 0 and the pair's data step through arrays. Subject 1 and resources are one value. */
    EG_SHAPE_SLICES,
    /* One subject, whose tests pick out rows (toggles, pairs with `any`), and no optional toggled field. */
    EG_SHAPE_MASKED,
    /* Everything else. */
    EG_SHAPE_JOINED
} eg_shape;

enum {
    EG_PAIR_ONCE = 1 << 0,
    EG_PAIR_DISTINCT = 1 << 1, /* a is not b */
    EG_PAIR_MAYBE = 1 << 2     /* only with a tree */
};

struct eg_join;
struct eg_query_cache;

EG_API bool eg_slices_walk(struct eg_walk *walk, eg_shape shape, const eg_entity *pins);
EG_API const struct eg_row_filter *eg_row_tests(void);
EG_API bool eg_query_keep_ticks(eg_world *world, struct eg_query_cache *cache);

typedef struct eg_query {
    const char *name;
    eg_entity id;
    eg_shape shape;
    uint32_t subject_count;
    const eg_subject *subjects;
    uint32_t variable_count; /* the subjects, then tag fields and relation fields; pins come in this order */
    uint32_t field_count;
    const eg_query_field *fields;
    uint32_t value_count; /* values in each joined row */

    /* A single pair: the query has two subjects and no other variable, and all that joins them is one pair
     * of this relation, from subject 0 to subject 1, with at most one field for its data. Else NULL. */
    const eg_type *single_pair;
    unsigned pair_options;

    const struct eg_join *join; /* for EG_SHAPE_JOINED */
    uint64_t fingerprint;

    bool watched;

    /* The runtime's code for it. A query names only what it needs, so that a program links no more. */
    bool (*walk)(struct eg_walk *walk, eg_shape shape, const eg_entity *pins);
    const struct eg_row_filter *(*row_tests)(void); /* if a test may tell apart the rows of one archetype */
    bool (*keep_ticks)(eg_world *world, struct eg_query_cache *cache); /* with `changed` or `watched` */
} eg_query;

enum {
    EG_SYSTEM_DECLARES_ACCESS = 1 << 0,
    EG_SYSTEM_PARALLEL = 1 << 1,
    EG_SYSTEM_MAIN_THREAD = 1 << 2,
    EG_SYSTEM_CREATES = 1 << 3
};

typedef struct {
    const char *module, *name;
} eg_system_name;

typedef struct eg_system {
    const char *name;
    const char *full_name;        /* "module.function" */
    const char *const *schedules; /* names and then NULL; NULL for eg_run's */
    bool (*when)(eg_world *world);
    unsigned options;
    void (*run)(eg_world *world);
    void (*run_share)(eg_world *world, eg_share share); /* in place of `run`, if parallel */
    size_t query_count;
    const eg_query *const *queries;
    /* All its access, that of its queries included. A type that is written is not listed as read. */
    size_t read_count, write_count;
    const eg_type *const *reads, *const *writes;
    size_t send_count, receive_count; /* what it receives is listed as read too */
    const eg_type *const *sends, *const *receives;
    size_t after_count, before_count;
    const eg_system_name *after, *before;
    uint64_t fingerprint;
} eg_system;

/* Another module's type or query, as this module saw it. The descriptor that is linked may be from another
 * version of that header. */
typedef struct {
    const eg_type *type; /* one of these two is NULL */
    const eg_query *query;
    uint64_t fingerprint; /* of a type, its layout_fingerprint */
    size_t size;          /* of a type */
} eg_import;

typedef struct {
    int abi_version;
    const char *name;
    bool checks_access; /* compiled without NDEBUG */
    size_t type_count;  /* its own types, and all that it names or requires of other modules */
    const eg_type *const *types;
    size_t query_count; /* its own queries, and those of other modules that its systems use */
    const eg_query *const *queries;
    size_t system_count;
    const eg_system *systems;
    size_t bundle_count; /* its own */
    const eg_bundle *const *bundles;
    size_t import_count;
    const eg_import *imports;
} eg_module;

EG_END_C

#endif
