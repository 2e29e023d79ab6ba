/* Copying and merging a world that holds a forest, each beside the plain way to get the same. */
#include "driver.h"

#include <string.h>

static Result world_copy(uint32_t size, int how) {
    (void)how;
    eg_world *from = new_world(1), *to = new_world(1);
    forest(from, size);
    hash_forest(from);
    TIMED_PASSES eg_world_copy(to, from);
    return per_operation(size, hash_forest(to));
}

/* As many bytes as a fresh copy holds. The original also has spare room and caches, which are not copied. */
static Result world_memcpy(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1), *copy = new_world(1);
    forest(world, size);
    uint64_t checksum = hash_forest(world);
    eg_world_copy(copy, world);
    size_t bytes = eg_world_stats(copy).bytes;
    char *from = touched(bytes), *to = touched(bytes);
    TIMED_PASSES memcpy(to, from, bytes);
    return per_operation(size, checksum);
}

/* The receiving world already has a tree, so that ids must be rewritten. */
static Result world_merge(uint32_t size, int create_anew) {
    eg_world *from = new_world(1), *to = new_world(1);
    forest(to, TREE_SIZE);
    eg_entity *nodes = forest(from, size);
    uint32_t *parents = input_parents(size);
    timer_start();
    if (create_anew) {
        grow_forest(to, nodes, parents, size);
    } else {
        eg_world_merge(to, from, NULL, NULL);
    }
    timer_stop();
    return per_operation(size, hash_forest(to));
}

static const Case cases[] = {
    {"world_copy", "copy", world_copy, 0},
    {"world_copy", "memcpy", world_memcpy, 0},
    {"world_merge", "merge", world_merge, false},
    {"world_merge", "create", world_merge, true},
};
OFFER(cases)
