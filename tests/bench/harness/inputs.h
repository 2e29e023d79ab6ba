/* The workloads' inputs, as indices in creation order. Each is seeded, so every driver gets the same. */
#ifndef BENCH_INPUTS_H
#define BENCH_INPUTS_H

#include "harness.h"
#include "kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HOT = 10000,
    MANY = 100000,
    MILLION = 1000000,
    TAGS = 10,
    TOGGLED = MANY / 10,
    OTHER_TYPES = 500,
    TREES = 2000,
    TREE_SIZE = 100,
    TREE_TAGS = 5,
    NODES = TREES * TREE_SIZE,
    LINKS = NODES - TREES,
    MOVES = LINKS / 100,
    BODIES = 50000,
    CONTACTS = 100000,
    CHURN = CONTACTS / 5,
    GRID = 316,
    PARTICLES = GRID * GRID,
    SPRINGS = 2 * GRID * (GRID - 1),
    FOODS = 10000,
    FEW_FOODS = 8,
    FARMS = 100,
    DIAMONDS = 2 * (GRID - 1) * (GRID - 1),
    SCENES = 8,
    MOVING_LIGHTS = MANY / 4 * 3
};

/* Variants of a workload. They share a case's `how` with the driver's own flags, which are lower. */
enum {
    MIXED = 1 << 16,      /* nodes are spread over the archetypes of TREE_TAGS tags */
    AGED = 1 << 17,       /* churn has shuffled the ids, and then the rows */
    REVERSED = 1 << 18,   /* children are made, and linked, before their parents */
    ANY_PARENT = 1 << 19, /* nodes move under any node, not only under roots */
    CROWDED = 1 << 20,    /* the world also holds much that the workload does not touch */
    OBSERVED = 1 << 22,   /* an observer counts what is added to, and removed from, the changing type */
    PEAK = 1 << 21        /* report peak memory in place of time */
};

#define NONE UINT32_MAX
#define IS_BOX(body) ((body) % 2 == 0)
#define IS_MIXED(pair) (IS_BOX((pair).a) != IS_BOX((pair).b))
#define IS_STATIC(light) ((light) % 4 == 0)
#define IS_OWNER(node) ((node) % 10 == 0)
#define IS_ROOT(node) ((node) % TREE_SIZE == 0)

typedef struct {
    uint32_t a, b;
} Pair;

typedef struct {
    Pair *initial;    /* CONTACTS of them */
    Pair *drop, *add; /* CHURN for each pass */
} Contacts;

/* `rounds` lists, back to back, each of `take` distinct indices below `limit`. */
uint32_t *input_samples(uint32_t limit, uint32_t take, int rounds);
uint32_t *input_shuffle(uint32_t count);

/* The order in which `count` entities are destroyed to age a world. */
uint32_t *input_churn(uint32_t count);

/* A choice below `options` for each of NODES entities: its food, or its set of tags. */
uint32_t *input_choices(uint32_t options);

/* Each node's parent, an earlier node of its tree, or NONE. */
uint32_t *input_parents(uint32_t nodes);

/* MOVES for each pass: node a, which is no root, goes under b. None closes a cycle. */
Pair *input_moves(bool any_parent);

Contacts input_contacts(void);

/* From each particle to its right and its lower neighbour, row by row. */
Pair *input_springs(void);

#ifdef __cplusplus
}
#endif

#endif
