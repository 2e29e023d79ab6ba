/* What the generator knows of a type, down to each field. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_REFLECT_H
#define ECSGEN_REFLECT_H

#include <ecsgen/world.h>

EG_BEGIN_C

typedef enum {
    EG_KIND_BOOL,
    EG_KIND_CHAR, /* plain char; an array of them is text */
    EG_KIND_INT,
    EG_KIND_UINT,
    EG_KIND_FLOAT, /* float, double or long double, by size */
    EG_KIND_ENUM,
    EG_KIND_ENTITY,
    EG_KIND_POINTER, /* to data or to a function */
    EG_KIND_ARRAY,
    EG_KIND_STRUCT,
    EG_KIND_UNION,
    EG_KIND_BYTES /* anything else, such as a vector or complex type */
} eg_kind;

typedef struct {
    const char *name;
    int64_t value;
    const char *const *was; /* EG_WAS: NULL, or earlier names and then NULL */
} eg_enumerator;

/* A member of a struct, or the element of an array. The members of an anonymous struct count as members of
 * the struct around it. In `fields` an anonymous union counts as its first member that fills it, or else as
 * bytes under the name of its first member. */
typedef struct eg_field {
    const char *name; /* NULL for an array's element, and for an anonymous member */
    eg_kind kind;
    size_t offset; /* from the start of the struct that holds it; 0 for a bit-field */
    size_t size;   /* for a bit-field, of its declared type */

    /* A struct: its members. An array: its element. A union: its first member that fills it, if any. */
    size_t field_count;
    const struct eg_field *fields;
    size_t length; /* of an array */

    bool is_signed; /* of an enum's integer type */
    size_t enumerator_count;
    const eg_enumerator *enumerators;

    /* A bit-field has a width, and is reached through the struct that holds it.
     * Signed values are extended. */
    unsigned bit_width;
    uint64_t (*read_bits)(const void *holder);
    void (*write_bits)(void *holder, uint64_t value);

    bool transient;         /* EG_TRANSIENT */
    const char *const *was; /* EG_WAS: NULL, or earlier names and then NULL */

    const char *doc; /* the comment beside it or above it, or NULL */

    /* A struct or a union: every member, as declared. Those of a union overlap, which `fields` never do. */
    size_t member_count;
    const struct eg_field *members;
    /* In `members`: a union without a name, or a struct without one in a union. The offsets of its members
     * count from the same holder as its own. Its own offset and size are 0 where C cannot tell them. */
    bool anonymous;

    /* EG_SWITCH, EG_COUNT: the field of the same holder that tells the live member, or the length. */
    const struct eg_field *selector;
    bool is_count; /* some EG_COUNT names it */
    /* EG_CASE: the selector's values for which this member is live. */
    size_t case_count;
    const int64_t *cases;
    /* EG_COUNT, EG_TEXT: what a pointer owns an array of; without a selector, up to a NUL. A type may own an
     * array of itself, so this may lead in a circle. */
    const struct eg_field *element;
} eg_field;

/* A tag is a component of size 0, and a relation tag a relation of size 0. */
typedef enum { EG_ROLE_COMPONENT, EG_ROLE_RELATION, EG_ROLE_RESOURCE, EG_ROLE_MESSAGE } eg_role;

/* The options of an annotation. A tree also has EG_OPTION_EXCLUSIVE and EG_OPTION_ACYCLIC. */
enum {
    EG_OPTION_TOGGLE = 1 << 0,
    EG_OPTION_TRANSIENT = 1 << 1,
    EG_OPTION_SYMMETRIC = 1 << 2,
    EG_OPTION_EXCLUSIVE = 1 << 3,
    EG_OPTION_ACYCLIC = 1 << 4,
    EG_OPTION_TREE = 1 << 5,
    EG_OPTION_CASCADE = 1 << 6,
    EG_OPTION_FRAGMENTING = 1 << 7,
    EG_OPTION_INHERITS = 1 << 8,
    EG_OPTION_SHARED = 1 << 9,
    EG_OPTION_TRACKED = 1 << 10,
    EG_OPTION_SPARSE = 1 << 11
};

struct eg_change_kind;
struct eg_event;
struct eg_relation;
struct eg_sparse_calls;
struct eg_key;
struct eg_tracked_runs;

/* from(OldStruct, fn): what a type may be in older scenes. */
typedef struct {
    const eg_field *layout;
    size_t alignment;
    void (*convert)(void *to, const void *from);
} eg_older_form;

typedef struct eg_type {
    const char *name;
    const char *module;
    eg_entity id;
    eg_role role;
    unsigned options;
    size_t size, alignment;

    size_t field_count; /* 0 unless the type is a struct */
    const eg_field *fields;
    const eg_field *layout; /* the type as a whole, whatever it is; NULL without data */

    const char *const *was; /* NULL, or earlier names and then NULL */
    size_t required_count;  /* all that it requires, directly or not */
    const struct eg_type *const *required;

    /* Internal: not for programs; may change in any release. Each may be NULL. */
    struct {
        void (*initialize)(void *value); /* writes the default; without it, zeros */
        void (*drop)(void *value);
        void (*copy)(void *to, const void *from);
        /* Casts `observer` back to its own type, and calls it with a typed event. */
        void (*notify)(void (*observer)(void), eg_world *world, const struct eg_event *event, void *context);
        const struct eg_key *key;
        const struct eg_tracked_runs *(*tracked)(void);
        const struct eg_sparse_calls *(*sparse)(void); /* eg_sparse_store, exactly if it is sparse */
        /* Of a relation: the code of its store. */
        void (*init_store)(struct eg_relation *relation);
        eg_status (*relate)(eg_world *world, const struct eg_change_kind *kind, struct eg_relation *relation,
                            eg_entity from, eg_entity to, const void *value);
        uint32_t keep;               /* of a message: for how many frames it waits for a receiver */
        uint64_t fingerprint;        /* of its declaration; 0 for a type that is made at run time */
        uint64_t layout_fingerprint; /* of what other modules rely on; see eg_import */
    } internal;

    size_t older_count;
    const eg_older_form *older_forms;
} eg_type;

EG_END_C

#endif
