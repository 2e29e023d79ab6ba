/* Many eaters, each with one food. */
#include "driver.h"

enum { FRAGMENTING = 1, WALK = 2 };

/* Returns the foods. */
static eg_entity *feed(eg_world *world, uint32_t foods, int how) {
    eg_entity *food = ARRAY(eg_entity, foods);
    uint32_t *choice = input_choices(foods);
    for (uint32_t f = 0; f < foods; f++) {
        food[f] = eg_create(world);
        Calories_set(world, food[f], (Calories){VALUE(f, 0)});
    }
    for (uint32_t i = 0; i < MANY; i++) {
        eg_entity eater = eg_create(world);
        Position_set(world, eater, (Position)VEC3(i, 0));
        if (how & FRAGMENTING) {
            Prefers_relate(world, eater, food[choice[i]]);
        } else {
            Eats_relate(world, eater, food[choice[i]]);
        }
    }
    return food;
}

static uint64_t read_eaters(eg_world *world, const eg_entity *food, uint32_t foods) {
    uint64_t sum = 0;
    for (uint32_t f = 0; f < foods; f++) {
        uint64_t part = 0;
        Eaters_where(world, eater, .food = food[f]) part += READ3(*eater.pos);
        sum += (f + 1) * part;
    }
    return sum;
}

static uint64_t read_fans(eg_world *world, const eg_entity *food, uint32_t foods) {
    uint64_t sum = 0;
    for (uint32_t f = 0; f < foods; f++) {
        uint64_t part = 0;
        Fans_where(world, fan, .food = food[f]) part += READ3(*fan.pos);
        sum += (f + 1) * part;
    }
    return sum;
}

/* When crowded, a million more pairs of the same relation lead to foods that nobody asks about. */
static Result by_target(uint32_t foods, int how) {
    eg_world *world = new_world(1);
    eg_entity *food = feed(world, foods, how);
    for (int added = 0; how & CROWDED && added < MILLION; added += MANY) feed(world, foods, how);
    uint64_t sum = 0;
    TIMED_PASSES sum += how & FRAGMENTING ? read_fans(world, food, foods) : read_eaters(world, food, foods);
    return per_operation(MANY, sum);
}

static uint64_t eat(eg_world *world, int how) {
    uint64_t sum = 0;
    if (how & FRAGMENTING) {
        Treats_each(world, meal) sum += EAT(*meal.pos, *meal.food.calories);
    } else {
        Meals_each(world, meal) sum += EAT(*meal.pos, *meal.food.calories);
    }
    return sum;
}

static Result wildcard(uint32_t foods, int how) {
    eg_world *world = new_world(1);
    feed(world, foods, how);
    uint64_t sum = 0;
    TIMED_PASSES sum += eat(world, how);
    return per_operation(MANY, sum);
}

static Result hub_move(uint32_t foods, int how) {
    eg_world *world = new_world(1);
    eg_entity hub = feed(world, foods, how)[0];
    Calories_set(world, hub, (Calories){3});
    uint64_t sum = 0;
    TIMED_PASSES {
        Marked_add(world, hub);
        sum += how & WALK ? eat(world, how) : Marked_has(world, hub);
        Marked_remove(world, hub);
        if (how & WALK) sum += eat(world, how);
    }
    sum += Marked_has(world, hub) + hash_all(world, Position_id());
    return per_operation(how & WALK ? 2 * MANY : 2, sum);
}

static const Case cases[] = {
    {"by_target", "pinned", by_target, 0},     {"by_target_few", "fragmenting", by_target, FRAGMENTING},
    {"pinned_crowded", "alone", by_target, 0}, {"pinned_crowded", "crowded", by_target, CROWDED},
    {"wildcard", "each", wildcard, 0},         {"hub_move", "tag", hub_move, 0},
    {"hub_walk", "sparse", hub_move, WALK},    {"hub_walk", "fragmenting", hub_move, WALK | FRAGMENTING},
};
OFFER(cases)
