#include "driver.h"

static void stop(eg_status status, const char *message, void *context) {
    (void)context;
    require(status == EG_OK, message);
}

eg_world *new_world(int threads) {
    eg_world *world = eg_world_new(&(eg_world_options){.threads = threads, .on_error = stop});
    require(world && bench_register(world) == EG_OK, "cannot make a world");
    return world;
}

void scatter(eg_world *world, const eg_entity *entities, uint32_t count, int tags) {
    uint32_t *sets = input_choices(1u << tags);
    eg_entity *tag = ARRAY(eg_entity, tags);
    for (int t = 0; t < tags; t++) tag[t] = eg_create(world);
    for (uint32_t i = 0; i < count; i++)
        for (int t = 0; t < tags; t++)
            if (sets[i] >> t & 1) eg_add(world, entities[i], tag[t]);
}

uint64_t hash_all(eg_world *world, eg_entity component) {
    uint64_t sum = 0;
    eg_each_entity(world, entity) {
        const Position *value = eg_get(world, entity, component);
        if (value) sum += HASH3(*value);
    }
    return sum;
}
