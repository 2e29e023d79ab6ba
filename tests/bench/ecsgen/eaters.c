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

void read_eaters(eg_world *world) {
    for (uint32_t f = 0; f < batch.end; f++) {
        uint64_t part = 0;
        Eaters_where(world, eater, .food = batch.entities[f]) part += READ3(*eater.pos);
        batch.sum += (f + 1) * part;
    }
}

void read_fans(eg_world *world) {
    for (uint32_t f = 0; f < batch.end; f++) {
        uint64_t part = 0;
        Fans_where(world, fan, .food = batch.entities[f]) part += READ3(*fan.pos);
        batch.sum += (f + 1) * part;
    }
}

/* When crowded, a million more pairs of the same relation lead to foods that nobody asks about. */
static Result by_target(uint32_t foods, int how) {
    eg_world *world = game_world();
    batch = (Batch){.entities = feed(world, foods, how), .end = foods};
    for (int added = 0; how & CROWDED && added < MILLION; added += MANY) feed(world, foods, how);
    TIMED_PASSES {
        if (how & FRAGMENTING) {
            RUN(world, read_fans);
        } else {
            RUN(world, read_eaters);
        }
    }
    return per_operation(MANY, batch.sum);
}

void eat_meals(eg_world *world) {
    uint64_t sum = 0;
    Meals_each(world, meal) sum += EAT(*meal.pos, *meal.food.calories);
    batch.sum += sum;
}

void eat_treats(eg_world *world) {
    uint64_t sum = 0;
    Treats_each(world, meal) sum += EAT(*meal.pos, *meal.food.calories);
    batch.sum += sum;
}

static void eat(eg_world *world, int how) {
    if (how & FRAGMENTING) {
        RUN(world, eat_treats);
    } else {
        RUN(world, eat_meals);
    }
}

static Result wildcard(uint32_t foods, int how) {
    eg_world *world = game_world();
    feed(world, foods, how);
    TIMED_PASSES eat(world, how);
    return per_operation(MANY, batch.sum);
}

static Result hub_move(uint32_t foods, int how) {
    eg_world *world = new_world(1);
    eg_entity hub = feed(world, foods, how)[0];
    Calories_set(world, hub, (Calories){3});
    uint64_t sum = 0;
    TIMED_PASSES {
        Marked_add(world, hub);
        if (how & WALK) {
            eat(world, how);
        } else {
            sum += Marked_has(world, hub);
        }
        Marked_remove(world, hub);
        if (how & WALK) eat(world, how);
    }
    sum += batch.sum + Marked_has(world, hub) + hash_all(world, Position_id());
    return per_operation(how & WALK ? 2 * MANY : 2, sum);
}

static const Case cases[] = {
    {"by_target", "pinned", by_target, 0},     {"by_target_few", "fragmenting", by_target, FRAGMENTING},
    {"pinned_crowded", "alone", by_target, 0}, {"pinned_crowded", "crowded", by_target, CROWDED},
    {"wildcard", "each", wildcard, 0},         {"hub_move", "tag", hub_move, 0},
    {"hub_walk", "sparse", hub_move, WALK},    {"hub_walk", "fragmenting", hub_move, WALK | FRAGMENTING},
};
OFFER(cases)
