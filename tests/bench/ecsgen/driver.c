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

Batch batch;

static void never_told(eg_world *world, const Bystander_event *event, void *context) {
    (void)world, (void)event, (void)context;
    require(false, "a workload changed the type that it should leave alone");
}

eg_world *game_world(void) {
    eg_world *world = new_world(1);
    if (!direct) Bystander_observe(world, never_told, NULL);
    return world;
}

void age_ids(eg_world *world, uint32_t count) {
    eg_entity *entities = ARRAY(eg_entity, count);
    uint32_t *order = input_churn(count);
    for (uint32_t i = 0; i < count; i++) entities[i] = eg_create(world);
    for (uint32_t i = 0; i < count; i++) eg_destroy(world, entities[order[i]]);
}

void age_rows(eg_world *world, const eg_entity *entities, uint32_t count) {
    uint32_t *order = input_shuffle(count);
    for (uint32_t i = 0; i < count; i++) Marked_add(world, entities[i]);
    for (uint32_t i = 0; i < count; i++) Marked_remove(world, entities[order[i]]);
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
