/* What happened in the real world during one step, in order. The driver records; the checker replays. */
#ifndef MODEL_TRACE_H
#define MODEL_TRACE_H

#include "facts.h"

/* clang-format off */
#define VERBS(X) \
    X(CREATE) X(SPAWN) X(SPAWN_CHILD) X(SPAWN_MANY) X(CLONE) \
    X(DESTROY) X(DESTROY_SUBTREE) X(INSERT) X(ADD) X(SET) X(REMOVE) X(ENABLE) \
    X(ADD_CHILDREN) X(INSERT_CHILDREN) X(REPLACE_CHILDREN) X(REMOVE_CHILDREN) X(CLEAR_CHILDREN) \
    X(SET_ACTIVE) X(SET_NAME) X(SET_RESOURCE) X(SEND) X(WRITE) \
    X(ASK_ALIVE) X(ASK_COUNT) X(ASK_HAS) X(ASK_VALUE) X(ASK_ENABLED) X(ASK_TARGET) X(ASK_TARGET_COUNT) \
    X(ASK_SOURCE_COUNT) X(ASK_FLIPPED) X(ASK_ROOT) X(ASK_DEPTH) X(ASK_NAME) X(ASK_LOOKUP) X(ASK_RESOURCE) \
    X(ASK_MESSAGES) X(ASK_QUERY_COUNT) \
    X(EACH_ENTITY) X(EACH_COMPONENT) X(EACH_PAIR) X(EACH_TARGET) X(EACH_SOURCE) X(EACH_CHILD) \
    X(EACH_ANCESTOR) X(EACH_DESCENDANT) X(EACH_ROW) X(DEFER)
/* clang-format on */

/* The order matters: the functions below test for ranges. */
#define VERB_NAME(verb) verb,
typedef enum { VERBS(VERB_NAME) VERB_COUNT } verb;

enum { MAX_LIST = 5 };

/* One call. For a relation ADD, SET and REMOVE relate a to b and unrelate them. */
typedef struct {
    verb verb;
    type_index type;
    eg_entity a, kind, b; /* `kind` goes with T_KIND and T_TAG */
    value value;
    bool on;         /* for ENABLE and SET_ACTIVE; elsewhere it picks another way to make the same call */
    unsigned choice; /* the bundle, the query, the name, or the index among children */
    size_t count;
    eg_entity list[MAX_LIST]; /* children, or the ids that the call made */
} call;

static inline bool makes_entities(verb v) {
    return v <= CLONE;
}

static inline bool lists_children(verb v) {
    return v >= ADD_CHILDREN && v <= CLEAR_CHILDREN;
}

static inline bool adopts(const call *c) {
    return c->verb == ADD_CHILDREN || c->verb == INSERT_CHILDREN || c->verb == REPLACE_CHILDREN;
}

static inline bool is_question(verb v) {
    return v >= ASK_ALIVE && v < EACH_ENTITY;
}

static inline bool is_loop(verb v) {
    return v >= EACH_ENTITY && v < DEFER;
}

typedef enum { CALLED, ROW, EVENT, ERROR } entry_kind;

/* The entries of a body follow their ROW, EVENT or DEFER, up to `end`. Rows follow their loop. */
typedef struct {
    entry_kind kind;
    size_t end;
    call call;       /* CALLED */
    uint64_t answer; /* CALLED: the status or the answer; for a loop, its rows. ERROR: the status */
    bool left_early; /* a loop */
    fact fact;       /* ROW, EVENT */
    value value;     /* ROW, EVENT */
} entry;

enum { MAX_ENTRIES = 1 << 18 };

typedef struct {
    entry entries[MAX_ENTRIES];
    size_t count;
} trace;

void print_call(const call *c);
void print_fact(const char *what, const fact *f);

/* Ends the process, as the real world cannot be trusted any more. */
__attribute__((format(printf, 1, 2))) _Noreturn void differ(const char *format, ...);

#define expect(condition, ...) ((condition) ? (void)0 : differ(__VA_ARGS__))

#endif
