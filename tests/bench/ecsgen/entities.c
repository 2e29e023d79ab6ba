/* Entities and components. */
#include "driver.h"

static inline Mover mover(uint32_t i) {
    return (Mover){VEC3(i, 0), VEC3(i, 3), {VALUE(i, 6)}};
}

void spawn_movers(eg_world *world) {
    eg_entity *entities = batch.entities;
    for (uint32_t i = batch.begin, end = batch.end; i < end; i++) entities[i] = Mover_spawn(world, mover(i));
}

static void spawn_into(eg_world *world, eg_entity *entities, uint32_t count) {
    batch = (Batch){.entities = entities, .end = count};
    spawn_movers(world);
}

static eg_entity *movers(eg_world *world, uint32_t count) {
    eg_entity *entities = ARRAY(eg_entity, count);
    spawn_into(world, entities, count);
    return entities;
}

static eg_entity *shuffled(const eg_entity *entities, uint32_t count) {
    uint32_t *order = input_shuffle(count);
    eg_entity *result = ARRAY(eg_entity, count);
    for (uint32_t i = 0; i < count; i++) result[i] = entities[order[i]];
    return result;
}

void integrate(eg_world *world) {
    float dt = time_step;
    Movers_each(world, m) INTEGRATE(*m.pos, *m.vel, dt);
}

static Result iterate(uint32_t size, int tags) {
    eg_world *world = game_world();
    eg_entity *entities = movers(world, size);
    if (tags) scatter(world, entities, size, tags);
    TIMED_PASSES RUN(world, integrate);
    return per_operation(size, hash_all(world, Position_id()));
}

static Result spawn(uint32_t size, int in_bulk) {
    eg_world *world = game_world();
    eg_entity *entities = batch.entities = ARRAY(eg_entity, size);
    Mover *values = ARRAY(Mover, size);
    for (uint32_t i = 0; i < size; i++) values[i] = mover(i);
    timer_start();
    if (in_bulk) {
        Mover_spawn_many(world, size, values, entities);
    } else {
        RUN_IN_BATCHES(world, spawn_movers, size, CHANGES_A_RUN);
    }
    timer_stop();
    return per_operation(size, hash_all(world, Position_id()) + hash_all(world, Velocity_id()));
}

void destroy_listed(eg_world *world) {
    const eg_entity *entities = batch.entities;
    for (uint32_t i = batch.begin, end = batch.end; i < end; i++) eg_destroy(world, entities[i]);
}

static Result destroy(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    batch.entities = shuffled(movers(world, size), size);
    uint64_t before = hash_all(world, Position_id());
    timer_start();
    RUN_IN_BATCHES(world, destroy_listed, size, CHANGES_A_RUN);
    timer_stop();
    return per_operation(size, before + eg_count(world));
}

void give_health(eg_world *world) {
    const eg_entity *entities = batch.entities;
    for (uint32_t i = batch.begin, end = batch.end; i < end; i++)
        Health_set(world, entities[i], (Health){VALUE(i, 0)});
}

void take_health(eg_world *world) {
    const eg_entity *entities = batch.entities;
    for (uint32_t i = batch.begin, end = batch.end; i < end; i++) Health_remove(world, entities[i]);
}

static void count_health(eg_world *world, const Health_event *event, void *context) {
    (void)world, (void)event, (void)context;
    events++;
}

static Result add_remove(uint32_t size, int how) {
    eg_world *world = game_world();
    if (how & CROWDED) add_other_types(world);
    if (how & OBSERVED) Health_observe(world, count_health, NULL);
    eg_entity *entities = movers(world, size);
    uint64_t sum = 0;
    TIMED_PASSES {
        RUN_IN_BATCHES(world, give_health, size, CHANGES_A_RUN);
        sum += (uint64_t)Health_get(world, entities[pass % size])->value;
        if (how & CROWDED) RUN(world, integrate);
        RUN_IN_BATCHES(world, take_health, size, CHANGES_A_RUN);
    }
    return per_operation(2 * size, sum + events + Mortals_count(world) + hash_all(world, Position_id()));
}

static Result loop_changes(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1);
    movers(world, size);
    uint64_t sum = 0;
    TIMED_PASSES {
        Located_each(world, row) Health_set(world, row.self, (Health){row.pos->x});
        Mortals_each(world, row) {
            sum += (uint64_t)row.health->value;
            Health_remove(world, row.self);
        }
    }
    return per_operation(2 * size, sum + Mortals_count(world));
}

static Result get_random(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1);
    eg_entity *entities = shuffled(movers(world, size), size);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++) {
            const Position *pos = Position_get(world, entities[i]);
            sum += READ3(*pos);
        }
    }
    return per_operation(size, sum);
}

static const uint32_t *picked;

static inline void switch_picked(eg_world *world, bool on) {
    const eg_entity *entities = batch.entities;
    for (const uint32_t *pick = picked, *end = pick + TOGGLED; pick < end; pick++)
        Drift_enable(world, entities[*pick], on);
}

void stop_drifting(eg_world *world) {
    switch_picked(world, false);
}

void start_drifting(eg_world *world) {
    switch_picked(world, true);
}

void drift(eg_world *world) {
    float dt = time_step;
    Drifters_each(world, d) INTEGRATE(*d.pos, *d.drift, dt);
}

static Result toggle(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    eg_entity *entities = batch.entities = ARRAY(eg_entity, size);
    for (uint32_t i = 0; i < size; i++)
        entities[i] = Drifter_spawn(world, (Drifter){VEC3(i, 0), VEC3(i, 3), {VALUE(i, 6)}});
    uint32_t *picks = input_samples(size, TOGGLED, passes + 1);
    TIMED_PASSES {
        picked = picks + pass * TOGGLED;
        RUN(world, stop_drifting);
        RUN(world, drift);
        RUN(world, start_drifting);
    }
    return per_operation(size, hash_all(world, Position_id()));
}

static Result empty_world(uint32_t size, int how) {
    (void)size, (void)how;
    TIMED_PASSES eg_world_free(eg_world_new(NULL));
    return per_operation(1, 0);
}

static Result memory_empty(uint32_t size, int how) {
    (void)size, (void)how;
    double before = heap_bytes();
    escaped = eg_world_new(NULL);
    return in_bytes(heap_bytes() - before);
}

static Result memory_spawn(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1);
    eg_entity *entities = ARRAY(eg_entity, size);
    double before = heap_bytes();
    spawn_into(world, entities, size);
    integrate(world);
    return in_bytes((heap_bytes() - before) / size);
}

static const Case cases[] = {
    {"iterate_hot", "each", iterate, 0},         {"iterate_1m", "each", iterate, 0},
    {"iterate_frag", "each", iterate, TAGS},     {"spawn", "bundle", spawn, false},
    {"spawn_bulk", "spawn_many", spawn, true},   {"destroy", "destroy", destroy, 0},
    {"add_remove", "set", add_remove, 0},        {"observed_changes", "set", add_remove, OBSERVED},
    {"many_types", "set", add_remove, CROWDED},  {"loop_changes", "queued", loop_changes, 0},
    {"get_random", "get", get_random, 0},        {"toggle", "enable", toggle, 0},
    {"empty_world", "new", empty_world, 0},      {"memory_empty", "new", memory_empty, 0},
    {"memory_spawn", "bundle", memory_spawn, 0},
};
OFFER(cases)
