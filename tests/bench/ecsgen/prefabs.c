/* Instances of a prefab with four components, one of them shared. */
#include "driver.h"
#include "horde.ecs.h"

static eg_entity prefab;

void make_instances(eg_world *world) {
    for (uint32_t i = batch.begin; i < batch.end; i++) IsA_instantiate(world, prefab);
}

static Result instantiate(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    require(horde_register(world) == EG_OK, "horde_register failed");
    prefab = eg_create(world);
    Place_set(world, prefab, (Place){1, 2, 3});
    Heading_set(world, prefab, (Heading){4, 5, 6});
    Vigour_set(world, prefab, (Vigour){7});
    Weight_set(world, prefab, (Weight){8});
    eg_set_active(world, prefab, false);
    timer_start();
    RUN_IN_BATCHES(world, make_instances, size, CHANGES_A_RUN);
    timer_stop();
    uint64_t sum = 0;
    IsA_each_child(world, prefab, e) sum +=
        (uint64_t)(Place_get(world, e)->z + Weight_inherited(world, e)->value);
    return per_operation(size, sum);
}

static const Case cases[] = {{"instantiate", "is_a", instantiate, 0},
                             {"instantiate_1m", "is_a", instantiate, 0}};
OFFER(cases)
