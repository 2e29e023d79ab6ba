// Entities and components.
#include "driver.hpp"

namespace {

void spawn_into(Entities &entities) {
    auto &pos = world.storage<Position>();
    auto &vel = world.storage<Velocity>();
    auto &mass = world.storage<Mass>();
    for (uint32_t i = 0; i < entities.size(); i++) {
        entity e = entities[i] = world.create();
        pos.emplace(e, Position VEC3(i, 0));
        vel.emplace(e, Velocity VEC3(i, 3));
        mass.emplace(e, VALUE(i, 6));
    }
}

Entities movers(uint32_t count) {
    Entities entities(count);
    spawn_into(entities);
    return entities;
}

Entities shuffled(const Entities &entities) {
    uint32_t *order = input_shuffle(entities.size());
    Entities result(entities.size());
    for (size_t i = 0; i < entities.size(); i++) result[i] = entities[order[i]];
    return result;
}

// An owning group keeps its members first in both pools, in the same order.
void integrate_pages(size_t count, float dt) {
    constexpr size_t page = entt::component_traits<Position>::page_size;
    auto positions = world.storage<Position>().raw();
    auto velocities = world.storage<Velocity>().raw();
    for (size_t at = 0; at < count; at += page) {
        Position *__restrict pos = positions[at / page];
        const Velocity *__restrict vel = velocities[at / page];
        for (size_t i = 0, n = std::min(page, count - at); i < n; i++) INTEGRATE(pos[i], vel[i], dt);
    }
}

template <class... Off> void integrate(int how) {
    float dt = time_step;
    if (how == PAGES) {
        integrate_pages(world.group<Position, Velocity>(entt::get<>, entt::exclude<Off...>).size(), dt);
    } else {
        auto step = [dt](Position &pos, const Velocity &vel) { INTEGRATE(pos, vel, dt); };
        world.view<Position, Velocity>(entt::exclude<Off...>).each(step);
    }
}

Result iterate(uint32_t size, int tags) {
    Entities entities = movers(size);
    uint32_t *sets = input_choices(1u << tags);
    for (int t = 0; t < tags; t++)
        for (uint32_t i = 0; i < size; i++)
            if (sets[i] >> t & 1) world.storage<Tag>(t).emplace(entities[i]);
    TIMED_PASSES integrate(PAGES);
    return per_operation(size, hash_all<Position>());
}

Result spawn(uint32_t size, int) {
    Entities entities(size, none);
    timer_start();
    spawn_into(entities);
    timer_stop();
    return per_operation(size, hash_all<Position>() + hash_all<Velocity>());
}

Result spawn_bulk(uint32_t size, int) {
    Entities entities(size, none);
    Position *pos = ARRAY(Position, size);
    Velocity *vel = ARRAY(Velocity, size);
    Mass *mass = ARRAY(Mass, size);
    for (uint32_t i = 0; i < size; i++) {
        pos[i] = VEC3(i, 0);
        vel[i] = VEC3(i, 3);
        mass[i] = {VALUE(i, 6)};
    }
    timer_start();
    world.create(entities.begin(), entities.end());
    world.insert<Position>(entities.begin(), entities.end(), pos);
    world.insert<Velocity>(entities.begin(), entities.end(), vel);
    world.insert<Mass>(entities.begin(), entities.end(), mass);
    timer_stop();
    return per_operation(size, hash_all<Position>() + hash_all<Velocity>());
}

Result destroy(uint32_t size, int how) {
    Entities order = shuffled(movers(size));
    auto &pos = world.storage<Position>();
    auto &vel = world.storage<Velocity>();
    auto &mass = world.storage<Mass>();
    auto &ids = world.storage<entity>();
    uint64_t before = hash_all<Position>();
    timer_start();
    for (entity e : order) {
        if (how == REGISTRY) {
            world.destroy(e);
        } else {
            pos.erase(e), vel.erase(e), mass.erase(e), ids.erase(e);
        }
    }
    timer_stop();
    return per_operation(size, before + pos.size());
}

Result add_remove(uint32_t size, int how) {
    Entities entities = movers(size);
    auto &health = world.storage<Health>();
    if (how & OBSERVED) observe(health);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++) health.emplace(entities[i], VALUE(i, 0));
        sum += uint64_t(health.get(entities[pass % size]).value);
        for (entity e : entities) health.erase(e);
    }
    return per_operation(2 * size, sum + events + health.size() + hash_all<Position>());
}

Result sparse_loop(uint32_t size, int) {
    Entities order = shuffled(movers(size));
    uint32_t count = size / 10;
    for (uint32_t i = 0; i < count; i++) world.emplace<Health>(order[i], VALUE(i, 0));
    auto view = world.view<Position, const Velocity, const Health>();
    TIMED_PASSES {
        view.each([](Position &pos, const Velocity &vel, const Health &boost) {
            INTEGRATE(pos, vel, boost.value);
        });
    }
    return per_operation(count, hash_all<Position>());
}

template <How how> Result get_random(uint32_t size, int) {
    Entities order = shuffled(movers(size));
    auto &positions = world.storage<Position>();
    uint64_t sum = 0;
    TIMED_PASSES {
        for (entity e : order) {
            const Position &pos = how == REGISTRY ? world.get<Position>(e) : positions.get(e);
            sum += READ3(pos);
        }
    }
    return per_operation(size, sum);
}

Result toggle(uint32_t size, int how) {
    Entities entities = movers(size);
    auto &off = world.storage<Tag>();
    uint32_t *picks = input_samples(size, TOGGLED, passes + 1);
    TIMED_PASSES {
        const uint32_t *pick = picks + pass * TOGGLED;
        for (int i = 0; i < TOGGLED; i++) off.emplace(entities[pick[i]]);
        integrate<Tag>(how);
        for (int i = 0; i < TOGGLED; i++) off.erase(entities[pick[i]]);
    }
    return per_operation(size, hash_all<Position>());
}

Result empty_world(uint32_t, int) {
    TIMED_PASSES {
        auto *registry = new entt::registry;
        escaped = registry;
        delete registry;
    }
    return per_operation(1, 0);
}

Result memory_empty(uint32_t, int) {
    double before = heap_bytes();
    escaped = new entt::registry;
    return in_bytes(heap_bytes() - before);
}

Result memory_spawn(uint32_t size, int) {
    Entities entities(size);
    double before = heap_bytes();
    spawn_into(entities);
    return in_bytes((heap_bytes() - before) / size);
}

const Case cases[] = {
    {"iterate_hot", "group_pages", iterate, 0},
    {"iterate_1m", "group_pages", iterate, 0},
    {"iterate_frag", "group_pages", iterate, TAGS},
    {"spawn", "pools", spawn, 0},
    {"spawn_bulk", "insert", spawn_bulk, 0},
    {"destroy", "pools", destroy, POOLS},
    {"destroy", "registry", destroy, REGISTRY},
    {"add_remove", "pools", add_remove, 0},
    {"sparse_changes", "pools", add_remove, 0},
    {"sparse_loop", "view", sparse_loop, 0},
    {"observed_changes", "signals", add_remove, OBSERVED},
    {"get_random", "pools", get_random<POOLS>, 0},
    {"get_random", "registry", get_random<REGISTRY>, 0},
    {"toggle", "view", toggle, VIEW},
    {"toggle", "group_pages", toggle, PAGES},
    {"empty_world", "registry", empty_world, 0},
    {"memory_empty", "registry", memory_empty, 0},
    {"memory_spawn", "pools", memory_spawn, 0},
};
OFFER(cases)

} // namespace
