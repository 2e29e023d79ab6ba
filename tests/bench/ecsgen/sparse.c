/* Sparse components, and the same work with one in archetypes and one that toggles. */
#include "driver.h"
#include "sparse.ecs.h"

enum { SWITCHED = 2 * OBSERVED };

/* With `switched`, each has a Switched that is off. */
static eg_world *world_of_movers(uint32_t count, bool switched) {
    eg_world *world = game_world();
    require(sparse_register(world) == EG_OK, "registering");
    batch = (Batch){.entities = ARRAY(eg_entity, count), .end = count};
    for (uint32_t i = 0; i < count; i++)
        batch.entities[i] = Voyager_spawn(world, (Voyager){VEC3(i, 0), VEC3(i, 3)});
    for (uint32_t i = 0; switched && i < count; i++) {
        Switched_set(world, batch.entities[i], (Switched){VALUE(i, 0)});
        Switched_enable(world, batch.entities[i], false);
    }
    return world;
}

#define DEFINE_CASES(T, on, off)                                                                         \
    void give_##T(eg_world *world) {                                                                     \
        const eg_entity *entities = batch.entities;                                                      \
        for (uint32_t i = batch.begin, end = batch.end; i < end; i++) on;                                \
    }                                                                                                    \
    void take_##T(eg_world *world) {                                                                     \
        const eg_entity *entities = batch.entities;                                                      \
        for (uint32_t i = batch.begin, end = batch.end; i < end; i++) off;                               \
    }                                                                                                    \
    void move_##T(eg_world *world) {                                                                     \
        With##T##_each(world, row) INTEGRATE(*row.pos, *row.vel, row.boost->value);                      \
    }                                                                                                    \
    static void count_##T(eg_world *world, const T##_event *event, void *context) {                      \
        (void)world, (void)event, (void)context;                                                         \
        events++;                                                                                        \
    }                                                                                                    \
    static Result change_##T(uint32_t size, int how) {                                                   \
        eg_world *world = world_of_movers(size, how & SWITCHED);                                         \
        if (how & OBSERVED) T##_observe(world, count_##T, NULL);                                         \
        uint64_t sum = 0;                                                                                \
        TIMED_PASSES {                                                                                   \
            RUN_IN_BATCHES(world, give_##T, size, CHANGES_A_RUN);                                        \
            sum += (uint64_t)T##_get(world, batch.entities[pass % size])->value;                         \
            RUN_IN_BATCHES(world, take_##T, size, CHANGES_A_RUN);                                        \
        }                                                                                                \
        return per_operation(2 * size,                                                                   \
                             sum + events + With##T##_count(world) + hash_all(world, Whereabouts_id())); \
    }                                                                                                    \
    static Result loop_##T(uint32_t size, int switched) {                                                \
        eg_world *world = world_of_movers(size, switched);                                               \
        const uint32_t *order = input_shuffle(size);                                                     \
        uint32_t count = size / 10;                                                                      \
        for (uint32_t i = 0; i < count; i++) {                                                           \
            T##_set(world, batch.entities[order[i]], (T){VALUE(i, 0)});                                  \
            if (switched) Switched_enable(world, batch.entities[order[i]], true);                        \
        }                                                                                                \
        TIMED_PASSES RUN(world, move_##T);                                                               \
        return per_operation(count, hash_all(world, Whereabouts_id()));                                  \
    }

DEFINE_CASES(Apart, Apart_set(world, entities[i], (Apart){VALUE(i, 0)}), Apart_remove(world, entities[i]))
DEFINE_CASES(InRow, InRow_set(world, entities[i], (InRow){VALUE(i, 0)}), InRow_remove(world, entities[i]))
DEFINE_CASES(Switched, Switched_enable(world, entities[i], true), Switched_enable(world, entities[i], false))

static const Case cases[] = {
    {"sparse_changes", "sparse", change_Apart, false},       {"sparse_loop", "sparse", loop_Apart, false},
    {"sparse_changes", "archetype", change_InRow, false},    {"sparse_loop", "archetype", loop_InRow, false},
    {"sparse_changes", "toggle", change_Switched, SWITCHED}, {"sparse_loop", "toggle", loop_Switched, true},
    {"observed_changes", "sparse", change_Apart, OBSERVED},
};
OFFER(cases)
