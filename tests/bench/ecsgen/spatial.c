/* The standard schema's systems over a forest in which nothing, one leaf or everything moves. */
#include "driver.h"
#include "spatial.ecs.h"

static eg_entity *spatial_forest(eg_world *world, uint32_t count) {
    eg_entity *nodes = ARRAY(eg_entity, count);
    uint32_t *parents = input_parents(count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = eg_create(world);
        Transform_add(world, nodes[i]);
        Visibility_add(world, nodes[i]);
        if (!IS_ROOT(i)) ChildOf_relate(world, nodes[i], nodes[parents[i]]);
    }
    return nodes;
}

/* Moves the last `moving` nodes. The very last is a leaf. */
static Result spatial(uint32_t size, int moving) {
    eg_world *world = new_world(1);
    require(spatial_register(world) == EG_OK, "spatial_register failed");
    eg_entity *nodes = spatial_forest(world, size), leaf = nodes[size - 1];
    TIMED_PASSES {
        for (uint32_t i = size - moving; i < size; i++)
            Transform_mut(world, nodes[i])->translation.raw[0] += 1;
        eg_run(world);
    }
    size_t moved_levels = moving > 1 ? ChildOf_depth(world, leaf) + 1 : (size_t)moving;
    size_t reached = (size_t)GlobalTransform_get(world, leaf)->matrix.raw[3][0];
    require(reached == moved_levels * (passes + 1), "the leaf is in the wrong place");
    return per_operation(size, reached);
}

static const Case cases[] = {
    {"spatial_still", "run", spatial, 0},
    {"spatial_leaf", "run", spatial, 1},
    {"spatial_all", "run", spatial, NODES},
};
OFFER(cases)
