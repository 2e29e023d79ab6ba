/* Trees, as a parent index and sibling links for each node. */
#include "arrays.h"

typedef struct {
    uint32_t first, next, previous;
} Siblings;

static Vec3 *local, *global;
static Siblings *kin;
static uint32_t *parent;

static inline void attach(uint32_t node, uint32_t up) {
    parent[node] = up;
    kin[node].previous = NONE;
    kin[node].next = kin[up].first;
    if (kin[node].next != NONE) kin[kin[node].next].previous = node;
    kin[up].first = node;
}

static inline void detach(uint32_t node) {
    Siblings links = kin[node];
    *(links.previous == NONE ? &kin[parent[node]].first : &kin[links.previous].next) = links.next;
    if (links.next != NONE) kin[links.next].previous = links.previous;
}

static void grow_forest(const uint32_t *parents) {
    for (uint32_t i = 0, capacity = 0; i < NODES; i++) {
        if (i == capacity) {
            capacity = i ? 2 * i : 16;
            RESIZE(local, capacity);
            RESIZE(global, capacity);
            RESIZE(parent, capacity);
            RESIZE(kin, capacity);
        }
        local[i] = (Vec3)VEC3(i, 0);
        global[i] = (Vec3){0};
        parent[i] = NONE;
        kin[i] = (Siblings){NONE, NONE, NONE};
        if (parents[i] != NONE) attach(i, parents[i]);
    }
}

/* Roots, then creation order: right only as long as nodes move under roots. */
static void propagate_linear(void) {
    for (uint32_t i = 0; i < NODES; i += TREE_SIZE) global[i] = local[i];
    for (uint32_t i = 0; i < NODES; i++)
        if (parent[i] != NONE) global[i] = (Vec3)ADD3(global[parent[i]], local[i]);
}

/* In any order: a parent that has not been done in this frame is done first. */
static void settle(uint32_t node, uint32_t *stamps, uint32_t frame) {
    uint32_t up = parent[node];
    if (up != NONE && stamps[up] != frame) settle(up, stamps, frame);
    global[node] = up == NONE ? local[node] : (Vec3)ADD3(global[up], local[node]);
    stamps[node] = frame;
}

static Result tree_build(uint32_t size, int how) {
    (void)how;
    uint32_t *parents = input_parents(size);
    timer_start();
    grow_forest(parents);
    timer_stop();
    propagate_linear();
    return per_operation(size, hash_all(global, size));
}

static Result tree_propagate(uint32_t size, int how) {
    (void)how;
    grow_forest(input_parents(size));
    TIMED_PASSES propagate_linear();
    return per_operation(size, hash_all(global, size));
}

static Result tree_reparent(uint32_t size, int how) {
    grow_forest(input_parents(size));
    Pair *move = input_moves(how & ANY_PARENT);
    uint32_t *stamps = ARRAY(uint32_t, size);
    TIMED_PASSES {
        for (int i = 0; i < MOVES; i++, move++) {
            detach(move->a);
            attach(move->a, move->b);
        }
        if (how & ANY_PARENT) {
            for (uint32_t i = 0; i < size; i++) settle(i, stamps, pass + 1);
        } else {
            propagate_linear();
        }
    }
    return per_operation(size, hash_all(global, size));
}

static uint32_t free_list = NONE, freed;

static void release(uint32_t node) {
    for (uint32_t child = kin[node].first; child != NONE; child = kin[child].next) release(child);
    parent[node] = free_list;
    free_list = node;
    freed++;
}

static Result tree_destroy(uint32_t size, int how) {
    (void)how;
    grow_forest(input_parents(size));
    uint64_t before = hash_all(local, size);
    timer_start();
    for (uint32_t i = 0; i < size; i += TREE_SIZE) release(i);
    timer_stop();
    return per_operation(size, before + size - freed);
}

static Result memory_tree(uint32_t size, int how) {
    (void)how;
    grow_forest(input_parents(size));
    double before = heap_bytes();
    free(parent);
    free(kin);
    return in_bytes((before - heap_bytes()) / LINKS);
}

static const Case cases[] = {
    {"tree_build", "siblings", tree_build, 0},      {"tree_propagate", "linear", tree_propagate, 0},
    {"tree_reparent", "linear", tree_reparent, 0},  {"aged_reparent", "stamped", tree_reparent, ANY_PARENT},
    {"tree_destroy", "free_list", tree_destroy, 0}, {"memory_tree", "siblings", memory_tree, 0},
};
OFFER(cases)
