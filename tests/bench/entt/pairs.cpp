// Pairs with data, as an entity each. Contacts are found through a map; box-sphere pairs have a pool of
// their own, box first.
#include "driver.hpp"
#include "harness/pair_map.h"

namespace {

struct Sphere {
    float radius;
};

struct Touching {
    entity a, b;
    struct {
        float x, y, z, depth;
    } contact;
};

struct Link {
    entity a, b;
    struct {
        float rest, stiffness;
    } spring;
};

struct Bodies {
    entt::storage_for_t<Box> &boxes = world.storage<Box>();
    entt::storage_for_t<Sphere> &spheres = world.storage<Sphere>();
    entt::storage_for_t<Touching> *pools[2] = {&world.storage<Touching>(0), &world.storage<Touching>(1)};
    Slot *map = nullptr;
    Entities entities = Entities(BODIES);

    Bodies() {
        for (uint32_t i = 0; i < BODIES; i++) {
            entities[i] = world.create();
            if (IS_BOX(i)) {
                boxes.emplace(entities[i], Box VEC3(i, 1));
            } else {
                spheres.emplace(entities[i], VALUE(i, 1));
            }
        }
    }

    void fill(const Pair *pairs, uint32_t count) {
        map = map_new();
        for (uint32_t i = 0; i < count; i++) add(pairs[i]);
    }

    void add(Pair p) {
        entity e = world.create();
        Touching touching{entities[IS_BOX(p.a) ? p.a : p.b], entities[IS_BOX(p.a) ? p.b : p.a],
                          CONTACT(p.a, p.b)};
        pools[IS_MIXED(p)]->emplace(e, touching);
        map_put(map, p, entt::to_integral(e));
    }

    void drop(Pair p) {
        entity e = entity(map_take(map, p));
        pools[IS_MIXED(p)]->erase(e);
        world.storage<entity>().erase(e);
    }
};

Result contacts(uint32_t size, int how) {
    Contacts input = input_contacts();
    if (how & AGED) age_ids(BODIES);
    Bodies bodies;
    if (how & AGED) age_rows<Box, Sphere>();
    if (how & OBSERVED) observe(*bodies.pools[0]), observe(*bodies.pools[1]);
    bodies.fill(input.initial, size);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (int i = 0; i < CHURN; i++) bodies.drop(*input.drop++);
        for (int i = 0; i < CHURN; i++) bodies.add(*input.add++);
        for (const Touching &t : *bodies.pools[1]) {
            const Box &box = bodies.boxes.get(t.a);
            sum += TOUCH(box, bodies.spheres.get(t.b), t.contact);
        }
    }
    return per_operation(size, sum + events);
}

Result memory_contacts(uint32_t size, int) {
    Contacts input = input_contacts();
    Bodies bodies;
    double before = heap_bytes();
    bodies.fill(input.initial, size);
    return in_bytes((heap_bytes() - before) / size);
}

Result springs(uint32_t size, int how) {
    if (how & AGED) age_ids(PARTICLES);
    auto &positions = world.storage<Position>();
    auto &forces = world.storage<Force>();
    auto &links = world.storage<Link>();
    Entities particles(PARTICLES);
    for (uint32_t i = 0; i < PARTICLES; i++) {
        particles[i] = world.create();
        positions.emplace(particles[i], Position VEC3(i, 0));
        forces.emplace(particles[i]);
    }
    if (how & AGED) age_rows<Position, Force>();
    const Pair *ends = input_springs();
    for (const Pair *p = ends; p < ends + size; p++)
        links.emplace(world.create(), Link{particles[p->a], particles[p->b], SPRING(p->a, p->b)});
    TIMED_PASSES {
        for (const Link &link : links) {
            const Position &pa = positions.get(link.a), &pb = positions.get(link.b);
            Force &fa = forces.get(link.a), &fb = forces.get(link.b);
            PULL(link.spring, pa, pb, fa, fb);
        }
    }
    return per_operation(size, hash_all<Force>());
}

const Case cases[] = {
    {"contacts", "by_hand", contacts, 0},
    {"memory_contacts", "by_hand", memory_contacts, 0},
    {"springs", "by_hand", springs, 0},
    {"aged_contacts", "by_hand", contacts, AGED},
    {"observed_contacts", "signals", contacts, OBSERVED},
    {"aged_springs", "by_hand", springs, AGED},
};
OFFER(cases)

} // namespace
