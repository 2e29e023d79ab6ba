/* A case is a query, and a condition on its variables that says by brute force which rows it has. */
#ifndef TESTS_QUERY_CASE_H
#define TESTS_QUERY_CASE_H

#include "facts.h"

enum { MOST_VARIABLES = 4 };

typedef struct query_case {
    const char *name;
    const eg_query *declared;
    /* A letter for each variable: an entity (e), one that may be empty (m), a tag field (t), a relation field
     * (k), or one that may be empty (K). */
    const char *sorts;
    bool once; /* governs `a Touches b` */
    int order; /* of a along Under: 1 for parents first, -1 for children first */
    bool (*holds)(int a, int b, int c, int d);

    /* Each of these passes rows to case_record. */
    void (*where)(const eg_entity *pins);
    void (*share)(eg_share share);
    void (*by_hand)(void);
    void (*collect)(void);
    void (*get)(eg_entity entity);
    size_t (*count)(const eg_entity *pins);

    struct query_case *next;
} query_case;

void case_list(query_case *listed);
void case_record(const eg_entity ids[MOST_VARIABLES], bool pointers_are_right);

/* Records the rows of the same query from text. */
void case_run_as_text(const query_case *tested, const eg_entity *pins);
bool is_pinned(int variable);

static inline const Lamp *lit_lamp(eg_entity entity) {
    return Lamp_enabled(facts.world, entity) ? Lamp_get(facts.world, entity) : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are names, and some are lists. */

/* Whether some active entity meets the condition. */
#define SOME(x, condition)                                                                            \
    __extension__({                                                                                   \
        bool some_##x = false;                                                                        \
        for (int x = 0; x < facts.count && !some_##x; x++) some_##x = facts.active[x] && (condition); \
        some_##x;                                                                                     \
    })

#define WITH(x, value, condition) \
    __extension__({               \
        int x = (value);          \
        (condition);              \
    })

/* The condition speaks of x, or of x and y. They meet it, or nothing does and they are empty. */
#define MAYBE(b, condition) (b == EMPTY ? !SOME(x, condition) : WITH(x, b, condition))
#define MAYBE_BOTH(b, c, condition)                          \
    (b == EMPTY ? c == EMPTY && !SOME(x, SOME(y, condition)) \
                : c != EMPTY && WITH(x, b, WITH(y, c, condition)))

#define FIRST_ABOVE(a, tree, condition)                                                    \
    __extension__({                                                                        \
        int x = facts.parent[tree][a];                                                     \
        while (x != EMPTY && !(facts.active[x] && (condition))) x = facts.parent[tree][x]; \
        x;                                                                                 \
    })
#define NEAREST(a, tree, b, condition) (b == FIRST_ABOVE(a, tree, condition))

#define LIST_OF(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)

/* In `pins` the values are p[0] and on. In `ids` and `pointers` the row is r, and the world w. */
#define CASE_WITH_POINTERS(Q, pins, ids, pointers, condition, ...)                             \
    static bool holds_##Q(int a, int b, int c, int d) {                                        \
        (void)a, (void)b, (void)c, (void)d;                                                    \
        return condition;                                                                      \
    }                                                                                          \
    static void record_##Q(eg_world *w, const Q *r) {                                          \
        (void)w;                                                                               \
        case_record((eg_entity[MOST_VARIABLES]){LIST_OF ids}, pointers);                       \
    }                                                                                          \
    static void where_##Q(const eg_entity *p) {                                                \
        APPLY(Q##_where, facts.world, row, LIST_OF pins) record_##Q(facts.world, &row);        \
    }                                                                                          \
    static void share_##Q(eg_share share) {                                                    \
        Q##_share(facts.world, row, share) record_##Q(facts.world, &row);                      \
    }                                                                                          \
    static void by_hand_##Q(void) {                                                            \
        Q##_iter it = Q##_begin(facts.world);                                                  \
        for (Q row; Q##_next(&it, &row);) record_##Q(facts.world, &row);                       \
        Q##_end(&it);                                                                          \
    }                                                                                          \
    static void collect_##Q(void) {                                                            \
        size_t count = 0;                                                                      \
        const Q *rows = Q##_collect(facts.world, &count);                                      \
        for (size_t i = 0; i < count; i++) record_##Q(facts.world, &rows[i]);                  \
    }                                                                                          \
    static void get_##Q(eg_entity entity) {                                                    \
        Q row;                                                                                 \
        if (Q##_get(facts.world, entity, &row)) record_##Q(facts.world, &row);                 \
    }                                                                                          \
    static size_t count_##Q(const eg_entity *p) {                                              \
        return p ? APPLY(Q##_count_where, facts.world, LIST_OF pins) : Q##_count(facts.world); \
    }                                                                                          \
    static query_case case_##Q;                                                                \
    __attribute__((constructor)) static void list_##Q(void) {                                  \
        case_list(&case_##Q);                                                                  \
    }                                                                                          \
    static query_case case_##Q = {.name = #Q,                                                  \
                                  .declared = &ecsgen_query_queries_##Q,                       \
                                  .holds = holds_##Q,                                          \
                                  .where = where_##Q,                                          \
                                  .share = share_##Q,                                          \
                                  .by_hand = by_hand_##Q,                                      \
                                  .collect = collect_##Q,                                      \
                                  .get = get_##Q,                                              \
                                  .count = count_##Q,                                          \
                                  __VA_ARGS__}

/* For a row of `count` ids alone, named a, b, c and d. */
#define CASE(Q, count, condition, ...) \
    CASE_WITH_POINTERS(Q, (PINS_##count), (IDS_##count), true, condition, __VA_ARGS__)

#define PINS_1 .a = p[0]
#define PINS_2 PINS_1, .b = p[1]
#define PINS_3 PINS_2, .c = p[2]
#define PINS_4 PINS_3, .d = p[3]
#define IDS_1 r->a
#define IDS_2 IDS_1, r->b
#define IDS_3 IDS_2, r->c
#define IDS_4 IDS_3, r->d

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
