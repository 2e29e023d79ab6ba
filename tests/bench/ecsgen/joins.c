/* Joins, each as one query and as the loops and look-ups that it stands for. */
#include "driver.h"

enum { BY_HAND = 1 };

static eg_entity placed(eg_world *world, uint32_t i) {
    eg_entity entity = eg_create(world);
    Position_set(world, entity, (Position)VEC3(i, 0));
    return entity;
}

void sum_supplies(eg_world *world) {
    uint64_t sum = 0;
    Supplies_each(world, row) sum += SUPPLY(*row.pos, *row.food.calories, *row.farm.mass);
    batch.sum += sum;
}

static uint64_t sum_supplies_by_hand(eg_world *world) {
    uint64_t sum = 0;
    Located_each(world, row) {
        eg_entity food = Eats_target(world, row.self);
        const Calories *calories = Calories_get(world, food);
        const Mass *mass = Mass_get(world, PartOf_parent(world, food));
        if (calories && mass) sum += SUPPLY(*row.pos, *calories, *mass);
    }
    return sum;
}

static Result chain(uint32_t foods, int how) {
    eg_world *world = game_world();
    eg_entity *farm = ARRAY(eg_entity, FARMS), *food = ARRAY(eg_entity, foods);
    uint32_t *choice = input_choices(foods);
    for (uint32_t f = 0; f < FARMS; f++) Mass_set(world, farm[f] = eg_create(world), (Mass){VALUE(f, 0)});
    for (uint32_t f = 0; f < foods; f++) {
        Calories_set(world, food[f] = eg_create(world), (Calories){VALUE(f, 0)});
        PartOf_relate(world, food[f], farm[f % FARMS]);
    }
    for (uint32_t i = 0; i < MANY; i++) Eats_relate(world, placed(world, i), food[choice[i]]);
    TIMED_PASSES {
        if (how & BY_HAND) {
            batch.sum += sum_supplies_by_hand(world);
        } else {
            RUN(world, sum_supplies);
        }
    }
    return per_operation(MANY, batch.sum);
}

void sum_cells(eg_world *world) {
    uint64_t sum = 0;
    Cells_each(world, cell) sum += READ3(*cell.a.pos) + READ3(*cell.d.pos);
    batch.sum += sum;
}

static uint64_t sum_cells_by_hand(eg_world *world) {
    uint64_t sum = 0;
    Located_each(world, a) Spring_each_target(world, a.self, b) Spring_each_target(world, a.self, c) {
        if (b == c) continue;
        Spring_each_target(world, b, d) {
            if (Spring_has(world, c, d)) sum += READ3(*a.pos) + READ3(*Position_get(world, d));
        }
    }
    return sum;
}

static Result diamond(uint32_t particles, int how) {
    eg_world *world = game_world();
    eg_entity *particle = ARRAY(eg_entity, particles);
    Pair *springs = input_springs();
    for (uint32_t i = 0; i < particles; i++) particle[i] = placed(world, i);
    for (uint32_t i = 0; i < SPRINGS; i++)
        Spring_relate(world, particle[springs[i].a], particle[springs[i].b], (Spring){0});
    TIMED_PASSES {
        if (how & BY_HAND) {
            batch.sum += sum_cells_by_hand(world);
        } else {
            RUN(world, sum_cells);
        }
    }
    return per_operation(DIAMONDS, batch.sum);
}

static uint64_t sum_lights(eg_world *world, eg_entity scene) {
    uint64_t sum = 0;
    Lights_where(world, light, .scene = scene) sum += READ3(*light.pos);
    return sum;
}

static Result tag(uint32_t scenes, int how) {
    (void)how;
    eg_world *world = new_world(1);
    eg_entity *scene = ARRAY(eg_entity, scenes);
    uint32_t *choice = input_choices(scenes);
    for (uint32_t s = 0; s < scenes; s++) scene[s] = eg_create(world);
    for (uint32_t i = 0; i < MANY; i++) {
        eg_entity light = placed(world, i);
        eg_add(world, light, scene[choice[i]]);
        if (IS_STATIC(i)) Marked_add(world, light);
    }
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t s = 0; s < scenes; s++) sum += (s + 1) * sum_lights(world, scene[s]);
    }
    return per_operation(MOVING_LIGHTS, sum);
}

static uint64_t sum_owned(eg_world *world) {
    uint64_t sum = 0;
    Owned_each(world, row) sum += EAT(*row.pos, *row.owner.calories);
    return sum;
}

static uint64_t sum_owned_by_hand(eg_world *world) {
    uint64_t sum = 0;
    Located_each(world, row) {
        eg_entity above = PartOf_parent(world, row.self);
        while (above && !Calories_has(world, above)) above = PartOf_parent(world, above);
        if (above) sum += EAT(*row.pos, *Calories_get(world, above));
    }
    return sum;
}

static Result nearest(uint32_t count, int how) {
    eg_world *world = new_world(1);
    eg_entity *nodes = ARRAY(eg_entity, count);
    uint32_t *parents = input_parents(count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = placed(world, i);
        if (IS_OWNER(i)) Calories_set(world, nodes[i], (Calories){VALUE(i, 2)});
        if (!IS_ROOT(i)) PartOf_relate(world, nodes[i], nodes[parents[i]]);
    }
    uint64_t sum = 0;
    TIMED_PASSES sum += how & BY_HAND ? sum_owned_by_hand(world) : sum_owned(world);
    return per_operation(LINKS, sum);
}

static const Case cases[] = {
    {"join_chain", "query", chain, 0},     {"join_chain", "by_hand", chain, BY_HAND},
    {"join_diamond", "query", diamond, 0}, {"join_diamond", "by_hand", diamond, BY_HAND},
    {"join_nearest", "query", nearest, 0}, {"join_nearest", "by_hand", nearest, BY_HAND},
    {"join_tag", "query", tag, 0},
};
OFFER(cases)
