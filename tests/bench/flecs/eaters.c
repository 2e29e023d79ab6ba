/* Many eaters, each with one food. */
#include "driver.h"

static ecs_entity_t eats;

/* Returns the foods. */
static ecs_entity_t *feed(uint32_t foods, int how) {
    use_world(ecs_mini());
    eats = ecs_new_w_id(world, EcsExclusive);
    ecs_entity_t *food = ARRAY(ecs_entity_t, foods);
    uint32_t *choice = input_choices(foods);
    for (uint32_t f = 0; f < foods; f++) food[f] = ecs_insert(world, ecs_value(Calories, {VALUE(f, 0)}));
    for (uint32_t i = 0; i < MANY; i++) {
        ecs_entity_t eater = ecs_insert(world, ecs_value(Position, VEC3(i, 0)));
        if (how & BY_HAND) {
            ecs_set(world, eater, Target, {food[choice[i]]});
        } else if (how & PARENT) {
            set_parent(eater, food[choice[i]], how);
        } else {
            ecs_add_pair(world, eater, eats, food[choice[i]]);
        }
    }
    return food;
}

static uint64_t read_all(const Position *pos, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) sum += READ3(pos[i]);
    return sum;
}

static uint64_t read_eaters(ecs_query_t *query, ecs_entity_t food, int how) {
    uint64_t sum = 0;
    if (query) {
        ecs_iter_t it = ecs_query_iter(world, query);
        if (how & GROUPS) ecs_iter_set_group(&it, food);
        while (ecs_query_next(&it)) sum += read_all(ecs_field(&it, Position, 1), it.count);
    } else if (how & PARENT) {
        ecs_entities_t children = ecs_get_ordered_children(world, food);
        for (int i = 0; i < children.count; i++)
            sum += read_all(ecs_get(world, children.ids[i], Position), 1);
    } else {
        for (ecs_iter_t it = ecs_each_pair(world, eats, food); ecs_each_next(&it);)
            sum += read_all(ecs_table_get(world, it.table, Position, it.offset), it.count);
    }
    return sum;
}

static Result by_target(uint32_t foods, int how) {
    ecs_entity_t *food = feed(foods, how);
    ecs_term_t position = {ecs_id(Position), .inout = EcsIn};
    ecs_query_t *grouped = NULL, **queries = ARRAY(ecs_query_t *, foods);
    if (how & GROUPS)
        grouped = ecs_query(world, {.terms = {{ecs_pair(eats, EcsWildcard)}, position},
                                    .group_by = eats,
                                    .cache_kind = EcsQueryCacheAuto});
    for (uint32_t f = 0; f < foods; f++) {
        if (how & PARENT) ecs_add_id(world, food[f], EcsOrderedChildren);
        queries[f] = how & QUERY_EACH ? QUERY({ecs_pair(eats, food[f])}, position) : grouped;
    }
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t f = 0; f < foods; f++) sum += (f + 1) * read_eaters(queries[f], food[f], how);
    }
    return per_operation(MANY, sum);
}

static ecs_query_t *meals_query(int how) {
    return QUERY({how & BY_HAND ? ecs_id(Target) : ecs_pair(eats, EcsWildcard)},
                 {ecs_id(Position), .inout = EcsIn});
}

static uint64_t eat(ecs_query_t *meals, int how) {
    uint64_t sum = 0;
    EACH(it, meals) {
        const Position *pos = ecs_field(&it, Position, 1);
        if (how & BY_HAND) {
            const Target *food = ecs_field(&it, Target, 0);
            for (int i = 0; i < it.count; i++) sum += EAT(pos[i], *ecs_get(world, food[i].entity, Calories));
        } else {
            const Calories *calories = ecs_get(world, ecs_pair_second(world, ecs_field_id(&it, 0)), Calories);
            for (int i = 0; i < it.count; i++) sum += EAT(pos[i], *calories);
        }
    }
    return sum;
}

static Result wildcard(uint32_t foods, int how) {
    feed(foods, how);
    ecs_query_t *meals = meals_query(how);
    uint64_t sum = 0;
    TIMED_PASSES sum += eat(meals, how);
    return per_operation(MANY, sum);
}

static Result hub_move(uint32_t foods, int how) {
    ecs_entity_t hub = feed(foods, how)[0], tag = ecs_new_low_id(world);
    set_traits(tag, how);
    ecs_set(world, hub, Calories, {3});
    ecs_query_t *meals = how & WALK ? meals_query(how) : NULL;
    uint64_t sum = 0;
    TIMED_PASSES {
        ecs_add_id(world, hub, tag);
        sum += meals ? eat(meals, how) : ecs_has_id(world, hub, tag);
        ecs_remove_id(world, hub, tag);
        if (meals) sum += eat(meals, how);
    }
    sum += ecs_has_id(world, hub, tag) + hash_all(ecs_id(Position));
    return per_operation(meals ? 2 * MANY : 2, sum);
}

static const Case cases[] = {
    {"by_target", "each_pair", by_target, 0},
    {"by_target", "groups", by_target, GROUPS},
    {"by_target", "parent", by_target, PARENT},
    {"by_target_few", "each_pair", by_target, 0},
    {"by_target_few", "query_each", by_target, QUERY_EACH},
    {"wildcard", "by_hand", wildcard, BY_HAND},
    {"wildcard", "pairs", wildcard, 0},
    {"hub_move", "pairs", hub_move, 0},
    {"hub_move", "dont_fragment_tag", hub_move, DONT_FRAGMENT},
    {"hub_walk", "pairs", hub_move, WALK},
};
OFFER(cases)
