// Every kind of call and loop, from C++17.
#include "farm.ecs.h"

#ifdef WITH_OPTIONAL_LIBRARIES
#include "spatial.ecs.h"
#include <ecsgen/scene.h>
#endif

#include <cassert>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

void feed(eg_world *world, eg_share share) {
    Eaters_share(world, eater, share) eater.weight->kilos += eater.appetite->kilos;
}

void next_day(eg_world *world) {
    Calendar_mut(world)->day++;
}

namespace {

using Entities = std::vector<eg_entity>;
using World = std::unique_ptr<eg_world, decltype(&eg_world_free)>;

World new_world() {
    eg_world_options options{};
    options.threads = 2;
    World world(eg_world_new(&options), eg_world_free);
    assert(farm_register(world.get()) == EG_OK);
    return world;
}

struct Farm {
    World owner = new_world();
    eg_world *world = owner.get();
    eg_entity barn = eg_create(world);
    eg_entity cow = Animal_spawn_child(world, In_id(), barn, {{500}, {20}});
    eg_entity hen = Animal_spawn_child(world, In_id(), barn, {{2}, {1}});
    eg_status befriended = Friend_relate(world, cow, hen, {3});

    void components() const {
        assert(Weight_default().kilos == 10 && Weight_set(world, cow, {600}) == EG_OK);
        assert(Weight_get(world, cow)->kilos == 600);
        Appetite_enable(world, cow, false);
        Asleep_add(world, hen);
        assert(!Appetite_enabled(world, cow) && Asleep_has(world, hen) && Eaters_count(world) == 0);
        std::vector<Animal> herd(5, Animal_default());
        assert(Animal_spawn_many(world, herd.size(), herd.data(), nullptr) == EG_OK && eg_count(world) == 8);
    }

    void queries() const {
        int kilos = 0;
        Eaters_each(world, eater) kilos += eater.weight->kilos;
        Eaters_batches(world, batch) {
            for (size_t i = 0; i < batch.count; i++) kilos += batch.weight[i].kilos;
        }
        Housed_where(world, animal, .barn = barn) kilos += animal.weight->kilos;
        Housed_where(world, animal, .self = hen, .barn = barn) kilos += animal.weight->kilos;
        Housed_where(world, animal, .barn = barn, .self = hen) kilos += animal.weight->kilos;
        assert(kilos == 3 * 502 + 2 * 2 && Housed_count_where(world, .barn = cow) == 0);

        Eaters row;
        assert(Eaters_get(world, hen, &row) && row.self == hen);
        size_t count = 0;
        assert(Friends_collect(world, &count)[0].bond->years == 3 && count == 1);
        Eaters_iter it = Eaters_begin(world);
        while (Eaters_next(&it, &row)) count++;
        Eaters_end(&it);
        assert(count == 3);
        eg_frame_end(world);
    }

    void relations() const {
        Entities seen;
        In_each_child(world, barn, child) seen.push_back(child);
        In_each_descendant(world, barn, node) seen.push_back(node);
        In_each_ancestor(world, hen, ancestor) seen.push_back(ancestor);
        Friend_each_target(world, hen, other) seen.push_back(other);
        Friend_each_source(world, cow, other) seen.push_back(other);
        eg_each_pair(world, pair, cow, Friend_id(), EG_ANY) seen.push_back(pair.to);
        assert((seen == Entities{cow, hen, cow, hen, barn, cow, hen, hen}));
        assert(In_replace_children(world, barn, &hen, 1) == EG_OK && In_parent(world, cow) == EG_NONE);
    }

    void an_exception_ends_a_loop() const {
        try {
            Eaters_each(world, eater) {
                eg_destroy(world, eater.self);
                throw eater.self;
            }
        } catch (eg_entity destroyed) {
            assert(!eg_alive(world, destroyed));
        }
        assert(eg_count(world) == 2);
    }

    void observers_and_systems() const {
        Entities added;
        auto note = [](eg_world *, const Asleep_event *event, void *list) {
            static_cast<Entities *>(list)->push_back(event->entity);
        };
        Asleep_observe(world, note, &added);
        Asleep_add(world, hen);
        Asleep_unobserve(world, note, &added);
        assert(added == Entities{hen} && eg_run(world) == EG_OK);
        assert(Weight_get(world, cow)->kilos == 520 && Calendar_get(world)->day == 2);
    }

    void whole_worlds() const {
        World other = new_world();
        assert(eg_world_copy(other.get(), world) == EG_OK &&
               eg_world_hash(other.get()) == eg_world_hash(world));
        assert(eg_world_merge(world, other.get(), nullptr, nullptr) == EG_OK);
        assert(eg_set_active(world, barn, false) == EG_OK && eg_clone(world, world, barn) != EG_NONE);
        size_t count = 0;
        eg_each_entity(world, entity) count += eg_alive(world, entity);
        assert(count == 9 && eg_world_stats(world).entities == 9);
        std::string names;
        eg_each_component(world, cow, type) names += eg_type_of(world, type)->name;
        assert(names == "WeightAppetite" || names == "AppetiteWeight");
    }

    void optional_libraries() const {
#ifdef WITH_OPTIONAL_LIBRARIES
        assert(spatial_register(world) == EG_OK && Transform_add(world, barn) == EG_OK);
        Transform_mut(world, barn)->translation.raw[1] = 4;
        assert(eg_run(world) == EG_OK && GlobalTransform_get(world, barn)->matrix.raw[3][1] == 4);
        char *text = nullptr;
        size_t size = 0;
        assert(eg_scene_write(world, &text, &size, nullptr) == EG_OK);
        assert(eg_scene_read(world, text, size, nullptr) == EG_OK && eg_count(world) == 6);
        std::free(text);
#endif
    }
};

} // namespace

int main() {
    Farm().components();
    Farm().queries();
    Farm().relations();
    Farm().an_exception_ends_a_loop();
    Farm().observers_and_systems();
    Farm().whole_worlds();
    Farm().optional_libraries();
}
