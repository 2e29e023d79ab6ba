/* The types of toy.h as a table: what each one means, stated apart from the generator, and its typed calls
 * behind one set of signatures. */
#ifndef MODEL_TYPES_H
#define MODEL_TYPES_H

#include "toy.ecs.h"

/* The lists are X-macros: X(Name) for each. */
#define DATA_COMPONENTS(X) X(Plain) X(Wide) X(Needy) X(Switch) X(Owned) X(Link)
#define TAGS(X) X(Mark) X(Lit) X(Greedy)
#define DATA_RELATIONS(X) X(Likes) X(Touches) X(Near) X(Married) X(Bone) X(Owes) X(Inside)
#define RELATION_TAGS(X) X(ChildOf) X(Aims) X(Follows) X(Feeds) X(Haunts)

#define TYPE_NAME(Name) T_##Name,
typedef enum {
    DATA_COMPONENTS(TYPE_NAME) TAGS(TYPE_NAME) T_Origin,
    DATA_RELATIONS(TYPE_NAME) RELATION_TAGS(TYPE_NAME) T_KIND, /* an entity that serves as a relation */
    T_TAG,                                                     /* an entity that serves as a tag */
    T_ANY,                                                     /* every relation */
    TYPE_COUNT,
    COMPONENT_COUNT = T_Origin + 1
} type_index;

#define BIT(index) (1U << (index))

/* Numbers below this are defaults, and have no echo. */
enum { FIRST_NUMBER = 16, TORN = -1 };

typedef struct {
    int32_t number; /* TORN if the bytes make no sense */
    eg_entity link;
    bool seen; /* the `changed` query has run since this was stored */
} value;

/* Room for a value of any type. */
typedef struct {
    _Alignas(64) unsigned char bytes[64];
} value_bytes;

typedef struct {
    unsigned options;  /* EG_OPTION_ */
    uint32_t required; /* a bit for each component, direct or not */
    int32_t initial;
    bool linked, owned;
} type_rules;

/* A component's calls ignore `b`. */
typedef struct {
    const char *name;
    size_t size, alignment;
    eg_entity (*id)(void);
    eg_status (*add)(eg_world *world, eg_entity a, eg_entity b);
    eg_status (*set)(eg_world *world, eg_entity a, eg_entity b, const void *bytes);
    eg_status (*remove)(eg_world *world, eg_entity a, eg_entity b);
    bool (*has)(eg_world *world, eg_entity a, eg_entity b);
    const void *(*get)(eg_world *world, eg_entity a, eg_entity b);
    void *(*mut)(eg_world *world, eg_entity a, eg_entity b);
    eg_status (*observe)(eg_world *world, bool on, void *context);
} type_calls;

extern const type_rules rules_of[TYPE_COUNT];
extern const type_calls calls_of[TYPE_COUNT];

typedef struct {
    type_index first, second;
    uint32_t tags;
} bundle_rules;

/* Body, then Actor. */
extern const bundle_rules bundles[2];

static inline bool is_component(type_index type) {
    return type < COMPONENT_COUNT;
}

static inline bool has_option(type_index type, unsigned option) {
    return (rules_of[type].options & option) != 0;
}

/* T_KIND or T_TAG, as given, for an id that is no type's. */
type_index type_with_id(eg_entity id, type_index otherwise);

/* What is left of a value once it is stored as this type. */
value stored_as(type_index type, value given);
void encode(type_index type, value given, void *bytes);
/* NULL gives zeros. */
value decode(type_index type, const void *bytes);

/* The hashes of the numbers that the runtime has copied, less those of the numbers that it has dropped. */
extern uint64_t real_balance;

#endif
