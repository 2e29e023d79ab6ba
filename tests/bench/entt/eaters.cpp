// Many eaters, each with one food. A food knows its eaters both as a vector and as a list.
#include "driver.hpp"

namespace {

struct Eats {
    entity food, next;
};
struct FirstEater {
    entity first = none;
};
struct Eaters {
    Entities all;
};

// Returns the foods.
Entities feed(uint32_t count) {
    Entities foods(count);
    uint32_t *choice = input_choices(count);
    for (uint32_t f = 0; f < count; f++) {
        foods[f] = world.create();
        world.emplace<Calories>(foods[f], VALUE(f, 0));
        world.emplace<FirstEater>(foods[f]);
        world.emplace<Eaters>(foods[f]);
    }
    for (uint32_t i = 0; i < MANY; i++) {
        entity eater = world.create(), food = foods[choice[i]];
        world.emplace<Position>(eater, Position VEC3(i, 0));
        world.emplace<Eats>(eater, food, std::exchange(world.get<FirstEater>(food).first, eater));
        world.get<Eaters>(food).all.push_back(eater);
    }
    return foods;
}

template <How how> Result by_target(uint32_t count, int) {
    Entities foods = feed(count);
    auto &positions = world.storage<Position>();
    auto &eats = world.storage<Eats>();
    auto &heads = world.storage<FirstEater>();
    auto &eaters = world.storage<Eaters>();
    auto read = [&](entity e) {
        const Position &pos = positions.get(e);
        return READ3(pos);
    };
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t f = 0; f < count; f++) {
            uint64_t part = 0;
            if (how == VECTOR) {
                for (entity e : eaters.get(foods[f]).all) part += read(e);
            } else {
                for (entity e = heads.get(foods[f]).first; e != none; e = eats.get(e).next) part += read(e);
            }
            sum += (f + 1) * part;
        }
    }
    return per_operation(int{MANY}, sum);
}

Result wildcard(uint32_t count, int) {
    feed(count);
    auto &calories = world.storage<Calories>();
    uint64_t sum = 0;
    TIMED_PASSES {
        uint64_t part = 0;
        auto eat = [&](const Position &pos, const Eats &eats) { part += EAT(pos, calories.get(eats.food)); };
        world.group<Position, Eats>().each(eat);
        sum += part;
    }
    return per_operation(int{MANY}, sum);
}

Result hub_move(uint32_t count, int) {
    entity hub = feed(count)[0];
    auto &tag = world.storage<Tag>();
    uint64_t sum = 0;
    TIMED_PASSES {
        tag.emplace(hub);
        sum += tag.contains(hub);
        tag.erase(hub);
    }
    return per_operation(2, sum + tag.contains(hub) + hash_all<Position>());
}

const Case cases[] = {
    {"by_target", "vector", by_target<VECTOR>, 0},
    {"by_target", "linked", by_target<LINKED>, 0},
    {"by_target_few", "vector", by_target<VECTOR>, 0},
    {"wildcard", "group", wildcard, 0},
    {"hub_move", "pools", hub_move, 0},
};
OFFER(cases)

} // namespace
