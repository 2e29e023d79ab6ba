// The workloads in EnTT. It has no relations, so those are kept by hand, the way its users keep them,
// and nothing cleans up after a destroyed target.
#pragma once

#include "harness/inputs.h"

#include <entt/entity/registry.hpp>
#include <vector>

using entt::entity;
using Entities = std::vector<entity>;
inline constexpr entity none = entt::null;

template <int> struct Vec3 { float x, y, z; };
template <int> struct Scalar { float value; };
struct Tag {};

using Position = Vec3<0>;
using Velocity = Vec3<1>;
using Local = Vec3<2>;
using Global = Vec3<3>;
using Force = Vec3<4>;
using Box = Vec3<5>;
using Mass = Scalar<0>;
using Health = Scalar<1>;
using Calories = Scalar<2>;

// POOLS means storages that are looked up once, outside the loop.
enum How { POOLS, REGISTRY, VIEW, PAGES, SORTED, STAMPED, WALK, VECTOR, LINKED };

inline entt::registry world;

// Makes and destroys `count` entities, so that the next ones get their ids in random order.
inline void age_ids(uint32_t count) {
    Entities entities(count);
    world.create(entities.begin(), entities.end());
    const uint32_t *order = input_churn(count);
    for (uint32_t i = 0; i < count; i++) world.destroy(entities[order[i]]);
}

// Puts the pools in one random order.
template <class... T> void age_rows() {
    auto shuffled = [](entity a, entity b) { return mix(entt::to_integral(a)) < mix(entt::to_integral(b)); };
    (world.storage<T>().sort(shuffled), ...);
}

inline void count_event() {
    events++;
}

template <class Pool> void observe(Pool &pool) {
    pool.on_construct().template connect<&count_event>();
    pool.on_destroy().template connect<&count_event>();
}

template <class T> uint64_t hash_all() {
    uint64_t sum = 0;
    for (const T &value : world.storage<T>()) sum += HASH3(value);
    return sum;
}
