/* Runs one loop on the real world. Between them the loops are left by `break`, `return` and `goto`. */
#include "driver.h"

/* With their places in `queries`. */
#define SINGLE_QUERIES(X) \
    X(0, Everyone) X(1, Unmarked) X(2, Shining) X(3, Dark) X(4, Admirers) X(5, Leaves) X(6, Heirs)
#define PAIR_QUERIES(X) \
    X(7, Liking) X(8, Owing) X(9, Touching) X(10, Spouses) X(11, Downward) X(12, Upward) X(13, Neighbours)

#define LOOP_PARAMETERS driver *d, entry *loop, eg_world *world, const call *c

static bool on_pair(driver *d, entry *loop, eg_entity from, eg_entity to, const void *bytes) {
    return on_row(d, loop, (fact){.type = loop->call.type, .from = from, .to = to}, bytes);
}

static bool on_entity(driver *d, entry *loop, eg_entity entity) {
    return on_row(d, loop, (fact){.from = entity}, NULL);
}

#define DEFINE_SINGLE_LOOP(index, Q)                                                                   \
    static void loop_##Q(LOOP_PARAMETERS) {                                                            \
        if (c->a != EG_ANY) {                                                                          \
            Q##_where(world, row, .self = c->a) if (!on_pair(d, loop, row.self, 0, row.value)) break;  \
        } else if (c->on) {                                                                            \
            Q##_each(world, row) if (!on_pair(d, loop, row.self, 0, row.value)) break;                 \
        } else {                                                                                       \
            Q##_batches(world, batch) for (size_t i = 0; i < batch.count; i++) {                       \
                if (!on_pair(d, loop, batch.self[i], 0, batch.value ? &batch.value[i] : NULL)) return; \
            }                                                                                          \
        }                                                                                              \
    }
SINGLE_QUERIES(DEFINE_SINGLE_LOOP)

#define DEFINE_PAIR_LOOP(index, Q)                                                           \
    static void loop_##Q(LOOP_PARAMETERS) {                                                  \
        if (c->a != EG_ANY || c->b != EG_ANY) {                                              \
            Q##_where(world, row, .a = c->a, .b = c->b) {                                    \
                if (!on_pair(d, loop, row.a, row.b, row.value)) return;                      \
            }                                                                                \
        } else if (c->on) {                                                                  \
            Q##_each(world, row) if (!on_pair(d, loop, row.a, row.b, row.value)) break;      \
        } else {                                                                             \
            Q##_iter iterator = Q##_begin(world);                                            \
            Q row;                                                                           \
            while (Q##_next(&iterator, &row) && on_pair(d, loop, row.a, row.b, row.value)) { \
            }                                                                                \
            Q##_end(&iterator);                                                              \
        }                                                                                    \
    }
PAIR_QUERIES(DEFINE_PAIR_LOOP)

#define DEFINE_END_LOOP(R)                                                                      \
    static void ends_##R(LOOP_PARAMETERS) {                                                     \
        if (c->verb == EACH_TARGET) {                                                           \
            R##_each_target(world, c->a, to) if (!on_pair(d, loop, c->a, to, NULL)) break;      \
        } else {                                                                                \
            R##_each_source(world, c->b, from) if (!on_pair(d, loop, from, c->b, NULL)) return; \
        }                                                                                       \
    }
DATA_RELATIONS(DEFINE_END_LOOP)
RELATION_TAGS(DEFINE_END_LOOP)

#define DEFINE_TREE_LOOP(R)                                                                     \
    static void tree_##R(LOOP_PARAMETERS) {                                                     \
        if (c->verb == EACH_CHILD) {                                                            \
            R##_each_child(world, c->b, child) if (!on_pair(d, loop, child, c->b, NULL)) break; \
        } else if (c->verb == EACH_ANCESTOR) {                                                  \
            R##_each_ancestor(world, c->a, node) if (!on_entity(d, loop, node)) return;         \
        } else {                                                                                \
            R##_each_descendant(world, c->a, node) if (!on_entity(d, loop, node)) break;        \
        }                                                                                       \
    }
DEFINE_TREE_LOOP(Bone)
DEFINE_TREE_LOOP(ChildOf)

static fact fact_with_id(eg_entity from, eg_entity id, eg_entity to, type_index otherwise) {
    type_index type = type_with_id(id, otherwise);
    return (fact){.type = type, .from = from, .kind = type == otherwise ? id : EG_NONE, .to = to};
}

static void loop_by_id(LOOP_PARAMETERS) {
    if (c->verb == EACH_ENTITY) {
        eg_each_entity(world, entity) if (!on_entity(d, loop, entity)) goto out;
    } else if (c->verb == EACH_COMPONENT) {
        eg_each_component(world, c->a, id) {
            if (!on_row(d, loop, fact_with_id(c->a, id, EG_NONE, T_TAG), NULL)) goto out;
        }
    } else {
        eg_entity relation = c->type < T_KIND ? calls_of[c->type].id() : c->kind;
        eg_each_pair(world, pair, c->a, c->type == T_ANY ? EG_ANY : relation, c->b) {
            if (!on_row(d, loop, fact_with_id(pair.from, pair.relation, pair.to, T_KIND), pair.value))
                goto out;
        }
    }
out:;
}

#define QUERY_LOOP(index, Q) [index] = loop_##Q,
#define END_LOOP(R) [T_##R] = ends_##R,
static void (*const query_loops[])(LOOP_PARAMETERS) = {SINGLE_QUERIES(QUERY_LOOP) PAIR_QUERIES(QUERY_LOOP)};
static void (*const end_loops[])(LOOP_PARAMETERS) = {DATA_RELATIONS(END_LOOP) RELATION_TAGS(END_LOOP)};

void perform_loop(driver *d, entry *loop) {
    const call *c = &loop->call;
    void (*run)(LOOP_PARAMETERS) = c->type == T_Bone ? tree_Bone : tree_ChildOf;
    if (c->verb <= EACH_PAIR) run = loop_by_id;
    if (c->verb == EACH_TARGET || c->verb == EACH_SOURCE) run = end_loops[c->type];
    if (c->verb == EACH_ROW) run = query_loops[c->choice];
    run(d, loop, d->here->world, c);
}

#define COUNT_SINGLE(index, Q) \
    if (c->choice == (index)) return c->a == EG_ANY ? Q##_count(world) : Q##_count_where(world, .self = c->a);
#define COUNT_PAIRS(index, Q) \
    if (c->choice == (index)) return Q##_count_where(world, .a = c->a, .b = c->b);

size_t count_rows(eg_world *world, const call *c) {
    SINGLE_QUERIES(COUNT_SINGLE)
    PAIR_QUERIES(COUNT_PAIRS)
    return 0;
}
