/* Trees. Propagation is one query with `maybe`, or one for the roots and one for the rest. */
#include "driver.h"

enum { MAYBE = 1 };
enum { CHAIN_DOWN, CHAIN_UP, WIDE };

#define NODE(i) ((Node){.local = VEC3(i, 0)})

static const uint32_t *parent_of;
static const Pair *next_move;

void spawn_nodes(eg_world *world) {
    eg_entity *nodes = batch.entities;
    const uint32_t *parents = parent_of;
    for (uint32_t i = batch.begin, end = batch.end; i < end; i++)
        nodes[i] = IS_ROOT(i) ? Node_spawn(world, NODE(i))
                              : Node_spawn_child(world, PartOf_id(), nodes[parents[i]], NODE(i));
}

void grow_forest(eg_world *world, eg_entity *nodes, const uint32_t *parents, uint32_t count) {
    batch = (Batch){.entities = nodes, .end = count};
    parent_of = parents;
    spawn_nodes(world);
}

eg_entity *forest(eg_world *world, uint32_t count) {
    eg_entity *nodes = ARRAY(eg_entity, count);
    grow_forest(world, nodes, input_parents(count), count);
    return nodes;
}

static eg_entity *reversed_forest(eg_world *world, uint32_t count) {
    eg_entity *nodes = ARRAY(eg_entity, count);
    uint32_t *parents = input_parents(count);
    for (uint32_t i = count; i--;) nodes[i] = Node_spawn(world, NODE(i));
    for (uint32_t i = count; i--;)
        if (!IS_ROOT(i)) PartOf_relate(world, nodes[i], nodes[parents[i]]);
    return nodes;
}

static eg_entity *shaped_forest(eg_world *world, uint32_t count, int how) {
    if (how & AGED) age_ids(world, count);
    eg_entity *nodes = how & REVERSED ? reversed_forest(world, count) : forest(world, count);
    if (how & MIXED) scatter(world, nodes, count, TREE_TAGS);
    if (how & AGED) age_rows(world, nodes, count);
    return nodes;
}

void place_roots(eg_world *world) {
    Roots_each(world, n) {
        *n.global = (Global)COPY3(*n.local);
    }
}

void place_nodes(eg_world *world) {
    Nodes_each(world, n) {
        *n.global = n.parent.global ? (Global)ADD3(*n.parent.global, *n.local) : (Global)COPY3(*n.local);
    }
}

void place_children(eg_world *world) {
    Children_each(world, n) {
        *n.global = (Global)ADD3(*n.parent.global, *n.local);
    }
}

static void propagate(eg_world *world, int how) {
    if (how & MAYBE) {
        RUN(world, place_nodes);
    } else {
        RUN(world, place_roots);
        RUN(world, place_children);
    }
}

uint64_t hash_forest(eg_world *world) {
    propagate(world, 0);
    return hash_all(world, Global_id());
}

static Result tree_build(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    batch.entities = ARRAY(eg_entity, size);
    parent_of = input_parents(size);
    timer_start();
    RUN_IN_BATCHES(world, spawn_nodes, size, CHANGES_A_RUN);
    timer_stop();
    return per_operation(size, hash_forest(world));
}

static Result tree_propagate(uint32_t size, int how) {
    eg_world *world = game_world();
    shaped_forest(world, size, how);
    TIMED_PASSES propagate(world, how);
    return per_operation(size, hash_all(world, Global_id()));
}

void move_nodes(eg_world *world) {
    const eg_entity *nodes = batch.entities;
    for (const Pair *move = next_move, *end = move + MOVES; move < end; move++)
        PartOf_relate(world, nodes[move->a], nodes[move->b]);
    next_move += MOVES;
}

static Result tree_reparent(uint32_t size, int how) {
    eg_world *world = game_world();
    batch.entities = shaped_forest(world, size, how);
    next_move = input_moves(how & ANY_PARENT);
    TIMED_PASSES {
        RUN(world, move_nodes);
        propagate(world, how);
    }
    return per_operation(size, hash_all(world, Global_id()));
}

static Result tree_destroy(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    const eg_entity *nodes = forest(world, size);
    batch.entities = ARRAY(eg_entity, TREES);
    for (uint32_t i = 0; i < TREES; i++) batch.entities[i] = nodes[i * TREE_SIZE];
    uint64_t before = hash_all(world, Local_id());
    timer_start();
    RUN_IN_BATCHES(world, destroy_listed, TREES, CHANGES_A_RUN / TREE_SIZE);
    timer_stop();
    return per_operation(size, before + eg_count(world));
}

/* Builds one tree of an extreme shape, propagates through it, and destroys it by its root. */
static Result extreme_tree(uint32_t size, int shape) {
    eg_world *world = new_world(1);
    const Node step = {.local = {1, 0, 0}};
    timer_start();
    eg_entity root = Node_spawn(world, step), leaf = root;
    for (uint32_t i = 1; i < size; i++) {
        eg_entity added = Node_spawn(world, step);
        if (shape == CHAIN_UP) {
            PartOf_relate(world, root, added);
            root = added;
        } else {
            PartOf_relate(world, added, shape == WIDE ? root : leaf);
            leaf = added;
        }
    }
    propagate(world, 0);
    uint64_t levels = (uint64_t)Global_get(world, leaf)->x;
    eg_destroy(world, root);
    timer_stop();
    require(levels == (shape == WIDE ? 2 : size) && eg_count(world) == 0, "the tree came out wrong");
    return per_operation(size, levels);
}

/* A linked forest, once walked, less the same nodes without links. */
static Result memory_tree(uint32_t size, int how) {
    eg_world *linked = new_world(1), *loose = new_world(1);
    eg_entity *nodes = ARRAY(eg_entity, size);
    uint32_t *parents = input_parents(size);
    double start = heap_bytes();
    for (uint32_t i = 0; i < size; i++) Node_spawn(loose, NODE(i));
    double middle = heap_bytes();
    grow_forest(linked, nodes, parents, size);
    propagate(linked, how);
    return in_bytes((heap_bytes() - middle - (middle - start)) / LINKS);
}

static const Case cases[] = {
    {"tree_build", "spawn_child", tree_build, 0},
    {"tree_propagate", "two_queries", tree_propagate, 0},
    {"tree_propagate", "maybe", tree_propagate, MAYBE},
    {"tree_mixed", "two_queries", tree_propagate, MIXED},
    {"aged_propagate", "two_queries", tree_propagate, AGED},
    {"tree_reversed", "two_queries", tree_propagate, REVERSED},
    {"tree_reparent", "two_queries", tree_reparent, 0},
    {"tree_reparent", "maybe", tree_reparent, MAYBE},
    {"aged_reparent", "two_queries", tree_reparent, AGED | ANY_PARENT},
    {"tree_destroy", "cascade", tree_destroy, 0},
    {"chain_down_100k", "relate", extreme_tree, CHAIN_DOWN},
    {"chain_down_1m", "relate", extreme_tree, CHAIN_DOWN},
    {"chain_up_100k", "relate", extreme_tree, CHAIN_UP},
    {"chain_up_1m", "relate", extreme_tree, CHAIN_UP},
    {"wide_100k", "relate", extreme_tree, WIDE},
    {"wide_1m", "relate", extreme_tree, WIDE},
    {"memory_tree", "two_queries", memory_tree, 0},
};
OFFER(cases)
