/* Entities and components. */
#include "driver.h"

static void spawn_into(ecs_entity_t *entities, uint32_t count, int how) {
    ecs_table_t *table = table_of(ecs_id(Position), ecs_id(Velocity), ecs_id(Mass));
    for (uint32_t i = 0; i < count; i++) {
        Position pos = VEC3(i, 0);
        Velocity vel = VEC3(i, 3);
        Mass mass = {VALUE(i, 6)};
        entities[i] = ecs_new_w_table(world, table);
        if (how & RECORD) {
            ecs_record_t *record = ecs_record_find(world, entities[i]);
            *COLUMN(record, Position, 0) = pos;
            *COLUMN(record, Velocity, 1) = vel;
            *COLUMN(record, Mass, 2) = mass;
        } else {
            ecs_set_ptr(world, entities[i], Position, &pos);
            ecs_set_ptr(world, entities[i], Velocity, &vel);
            ecs_set_ptr(world, entities[i], Mass, &mass);
        }
    }
}

static ecs_entity_t *movers(uint32_t count) {
    ecs_entity_t *entities = ARRAY(ecs_entity_t, count);
    spawn_into(entities, count, 0);
    return entities;
}

static ecs_entity_t *shuffled(const ecs_entity_t *entities, uint32_t count) {
    uint32_t *order = input_shuffle(count);
    ecs_entity_t *result = ARRAY(ecs_entity_t, count);
    for (uint32_t i = 0; i < count; i++) result[i] = entities[order[i]];
    return result;
}

static ecs_query_t *movers_query(void) {
    return QUERY({ecs_id(Position)}, {ecs_id(Velocity), .inout = EcsIn});
}

static Result iterate(uint32_t size, int tags) {
    use_world(ecs_mini());
    ecs_entity_t *entities = movers(size);
    if (tags) scatter(entities, size, tags);
    ecs_query_t *query = movers_query();
    TIMED_PASSES integrate(query);
    return per_operation(size, hash_all(ecs_id(Position)));
}

static Result spawn(uint32_t size, int how) {
    use_world(ecs_mini());
    ecs_entity_t *entities = ARRAY(ecs_entity_t, size);
    timer_start();
    spawn_into(entities, size, how);
    timer_stop();
    return per_operation(size, hash_all(ecs_id(Position)) + hash_all(ecs_id(Velocity)));
}

static Result spawn_bulk(uint32_t size, int how) {
    (void)how;
    use_world(ecs_mini());
    Position *pos = ARRAY(Position, size);
    Velocity *vel = ARRAY(Velocity, size);
    Mass *mass = ARRAY(Mass, size);
    for (uint32_t i = 0; i < size; i++) {
        pos[i] = (Position)VEC3(i, 0);
        vel[i] = (Velocity)VEC3(i, 3);
        mass[i].value = VALUE(i, 6);
    }
    timer_start();
    ecs_bulk_init(world, &(ecs_bulk_desc_t){.count = (int32_t)size,
                                            .ids = {ecs_id(Position), ecs_id(Velocity), ecs_id(Mass)},
                                            .data = (void *[]){pos, vel, mass}});
    timer_stop();
    return per_operation(size, hash_all(ecs_id(Position)) + hash_all(ecs_id(Velocity)));
}

static Result destroy(uint32_t size, int how) {
    (void)how;
    use_world(ecs_mini());
    ecs_entity_t *entities = shuffled(movers(size), size);
    uint64_t before = hash_all(ecs_id(Position));
    timer_start();
    for (uint32_t i = 0; i < size; i++) ecs_delete(world, entities[i]);
    timer_stop();
    return per_operation(size, before + ecs_count(world, Position));
}

static void add_other_types(void) {
    for (int i = 0; i < OTHER_TYPES; i++)
        ecs_new_w_id(world,
                     ecs_component(world, {.type = {.size = sizeof(float), .alignment = sizeof(float)}}));
}

static Result add_remove(uint32_t size, int how) {
    use_world(ecs_mini());
    set_traits(ecs_id(Health), how);
    if (how & CROWDED) add_other_types();
    if (how & OBSERVED) observe(ecs_id(Health));
    ecs_entity_t *entities = movers(size);
    ecs_query_t *query = how & CROWDED ? movers_query() : NULL;
    uint64_t sum = 0;
    TIMED_PASSES {
        bool is_new;
        for (uint32_t i = 0; i < size; i++)
            ecs_emplace(world, entities[i], Health, &is_new)->value = VALUE(i, 0);
        sum += (uint64_t)ecs_get(world, entities[pass % size], Health)->value;
        if (query) integrate(query);
        for (uint32_t i = 0; i < size; i++) ecs_remove(world, entities[i], Health);
    }
    for (uint32_t i = 0; i < size; i++) sum += ecs_has(world, entities[i], Health);
    return per_operation(2 * size, sum + events + hash_all(ecs_id(Position)));
}

static Result loop_changes(uint32_t size, int how) {
    (void)how;
    use_world(ecs_mini());
    movers(size);
    ecs_query_t *located = QUERY({ecs_id(Position), .inout = EcsIn});
    ecs_query_t *mortals = QUERY({ecs_id(Health), .inout = EcsIn});
    uint64_t sum = 0;
    TIMED_PASSES {
        ecs_defer_begin(world);
        EACH(it, located) {
            const Position *pos = ecs_field(&it, Position, 0);
            for (int i = 0; i < it.count; i++) ecs_set(world, it.entities[i], Health, {pos[i].x});
        }
        ecs_defer_end(world);
        ecs_defer_begin(world);
        EACH(it, mortals) {
            const Health *health = ecs_field(&it, Health, 0);
            for (int i = 0; i < it.count; i++) {
                sum += (uint64_t)health[i].value;
                ecs_remove(world, it.entities[i], Health);
            }
        }
        ecs_defer_end(world);
    }
    return per_operation(2 * size, sum + ecs_count(world, Health));
}

static Result get_random(uint32_t size, int how) {
    use_world(ecs_mini());
    ecs_entity_t *entities = shuffled(movers(size), size);
    ecs_ref_t *refs = ARRAY(ecs_ref_t, size);
    for (uint32_t i = 0; how & REFS && i < size; i++) refs[i] = ecs_ref_init(world, entities[i], Position);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++) {
            const Position *pos =
                how & REFS ? ecs_ref_get(world, &refs[i], Position) : ecs_get(world, entities[i], Position);
            sum += READ3(*pos);
        }
    }
    return per_operation(size, sum);
}

/* By the toggle bit of Velocity if `off` is 0, else by that tag. */
static void switch_picked(const ecs_entity_t *entities, const uint32_t *picks, ecs_entity_t off, bool on) {
    for (int i = 0; i < TOGGLED; i++) {
        if (!off) {
            ecs_enable_component(world, entities[picks[i]], Velocity, on);
        } else if (on) {
            ecs_remove_id(world, entities[picks[i]], off);
        } else {
            ecs_add_id(world, entities[picks[i]], off);
        }
    }
}

static Result toggle(uint32_t size, int how) {
    use_world(ecs_mini());
    set_traits(ecs_id(Velocity), how);
    ecs_entity_t off = how & CAN_TOGGLE ? 0 : ecs_new_low_id(world);
    ecs_entity_t *entities = movers(size);
    uint32_t *picks = input_samples(size, TOGGLED, passes + 1);
    for (uint32_t i = 0; !off && i < size; i++) ecs_enable_component(world, entities[i], Velocity, true);
    ecs_query_t *query =
        off ? QUERY({ecs_id(Position)}, {ecs_id(Velocity), .inout = EcsIn}, {off, .oper = EcsNot})
            : movers_query();
    TIMED_PASSES {
        switch_picked(entities, picks + pass * TOGGLED, off, false);
        integrate(query);
        switch_picked(entities, picks + pass * TOGGLED, off, true);
    }
    return per_operation(size, hash_all(ecs_id(Position)));
}

static Result empty_world(uint32_t size, int how) {
    (void)size, (void)how;
    TIMED_PASSES ecs_fini(ecs_mini());
    return per_operation(1, 0);
}

static Result memory_empty(uint32_t size, int how) {
    (void)size, (void)how;
    double before = heap_bytes();
    world = ecs_mini();
    return in_bytes(heap_bytes() - before);
}

static Result memory_spawn(uint32_t size, int how) {
    use_world(ecs_mini());
    ecs_entity_t *entities = ARRAY(ecs_entity_t, size);
    double before = heap_bytes();
    spawn_into(entities, size, how);
    return in_bytes((heap_bytes() - before) / size);
}

static Result instantiate(uint32_t size, int how) {
    (void)how;
    use_world(ecs_mini());
    ecs_add_pair(world, ecs_id(Mass), EcsOnInstantiate, EcsInherit);
    ecs_entity_t prefab = ecs_new_w_id(world, EcsPrefab);
    ecs_set(world, prefab, Position, {1, 2, 3});
    ecs_set(world, prefab, Velocity, {4, 5, 6});
    ecs_set(world, prefab, Health, {7});
    ecs_set(world, prefab, Mass, {8});
    ecs_entity_t *made = ARRAY(ecs_entity_t, size);
    timer_start();
    for (uint32_t i = 0; i < size; i++) made[i] = ecs_new_w_pair(world, EcsIsA, prefab);
    timer_stop();
    uint64_t sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += (uint64_t)(ecs_get(world, made[i], Position)->z + ecs_get(world, made[i], Mass)->value);
    return per_operation(size, sum);
}

static const Case cases[] = {
    {"instantiate", "is_a", instantiate, 0},
    {"instantiate_1m", "is_a", instantiate, 0},
    {"iterate_hot", "cached", iterate, 0},
    {"iterate_1m", "cached", iterate, 0},
    {"iterate_frag", "cached", iterate, TAGS},
    {"spawn", "table_record", spawn, RECORD},
    {"spawn", "table_set", spawn, 0},
    {"spawn_bulk", "bulk_init", spawn_bulk, 0},
    {"destroy", "delete", destroy, 0},
    {"add_remove", "dont_fragment", add_remove, DONT_FRAGMENT},
    {"add_remove", "table", add_remove, 0},
    {"observed_changes", "dont_fragment", add_remove, OBSERVED | DONT_FRAGMENT},
    {"observed_changes", "table", add_remove, OBSERVED},
    {"many_types", "dont_fragment", add_remove, CROWDED | DONT_FRAGMENT},
    {"many_types", "table", add_remove, CROWDED},
    {"loop_changes", "deferred", loop_changes, 0},
    {"get_random", "get", get_random, 0},
    {"get_random", "refs", get_random, REFS},
    {"toggle", "can_toggle", toggle, CAN_TOGGLE},
    {"toggle", "tag", toggle, 0},
    {"empty_world", "mini", empty_world, 0},
    {"memory_empty", "mini", memory_empty, 0},
    {"memory_spawn", "table", memory_spawn, RECORD},
};
OFFER(cases)
