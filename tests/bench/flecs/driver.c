#include "driver.h"

#define DEFINE_ID(T) ECS_COMPONENT_DECLARE(T);
EACH_COMPONENT(DEFINE_ID)

ecs_world_t *world;

static ecs_entity_t define(const char *name, ecs_size_t size, ecs_size_t alignment) {
    ecs_entity_t entity = ecs_entity(world, {.name = name, .symbol = name, .use_low_id = true});
    return ecs_component(world, {.entity = entity, .type = {.size = size, .alignment = alignment}});
}

void use_world(ecs_world_t *fresh) {
    world = fresh;
#define DEFINE(T) ecs_id(T) = define(#T, ECS_SIZEOF(T), ECS_ALIGNOF(T));
    EACH_COMPONENT(DEFINE)
}

void set_traits(ecs_entity_t id, int how) {
    if (how & DONT_FRAGMENT) ecs_add_id(world, id, EcsDontFragment);
    if (how & CAN_TOGGLE) ecs_add_id(world, id, EcsCanToggle);
}

ecs_table_t *table_of(ecs_id_t a, ecs_id_t b, ecs_id_t c) {
    ecs_table_t *table = ecs_table_add_id(world, ecs_table_add_id(world, NULL, a), b);
    return c ? ecs_table_add_id(world, table, c) : table;
}

void delete_empty_tables(void) {
    ecs_delete_empty_tables(world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
}

void age_ids(uint32_t count) {
    ecs_entity_t *entities = ARRAY(ecs_entity_t, count);
    uint32_t *order = input_churn(count);
    for (uint32_t i = 0; i < count; i++) entities[i] = ecs_new(world);
    for (uint32_t i = 0; i < count; i++) ecs_delete(world, entities[order[i]]);
}

void age_rows(const ecs_entity_t *entities, uint32_t count) {
    ecs_entity_t tag = ecs_new_low_id(world);
    uint32_t *order = input_shuffle(count);
    for (uint32_t i = 0; i < count; i++) ecs_add_id(world, entities[i], tag);
    for (uint32_t i = 0; i < count; i++) ecs_remove_id(world, entities[order[i]], tag);
}

static void count_events(ecs_iter_t *it) {
    events += (uint64_t)it->count;
}

void observe(ecs_id_t id) {
    ecs_observer(world, {.query.terms = {{id}}, .events = {EcsOnAdd, EcsOnRemove}, .callback = count_events});
}

void scatter(const ecs_entity_t *entities, uint32_t count, int tags) {
    uint32_t *sets = input_choices(1u << tags);
    ecs_entity_t *tag = ARRAY(ecs_entity_t, tags);
    for (int t = 0; t < tags; t++) tag[t] = ecs_new_low_id(world);
    for (uint32_t i = 0; i < count; i++)
        for (int t = 0; t < tags; t++)
            if (sets[i] >> t & 1) ecs_add_id(world, entities[i], tag[t]);
}

uint64_t hash_all(ecs_id_t component) {
    uint64_t sum = 0;
    for (ecs_iter_t it = ecs_each_id(world, component); ecs_each_next(&it);) {
        for (int i = 0; i < it.count; i++) {
            const Position *value = ecs_get_id(world, it.entities[i], component);
            sum += HASH3(*value);
        }
    }
    return sum;
}

void integrate(ecs_query_t *query) {
    float dt = time_step;
    EACH(it, query) {
        Position *restrict pos = ecs_field(&it, Position, 0);
        const Velocity *restrict vel = ecs_field(&it, Velocity, 1);
        for (int i = 0, count = it.count; i < count; i++) INTEGRATE(pos[i], vel[i], dt);
    }
}
