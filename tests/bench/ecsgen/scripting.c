/* Deltas beside a plain copy, and a query from text beside the declared one. */
#include "driver.h"

#include <ecsgen/delta.h>
#include <ecsgen/search.h>

#include <stdlib.h>
#include <string.h>

enum { WRITE, APPLY, MEMCPY, BYTES, VALUES };
enum { DECLARED, TEXT };

static Result delta(uint32_t size, int how) {
    eg_world *now = new_world(1), *base = new_world(1), *replica = new_world(1);
    eg_entity *entities = ARRAY(eg_entity, size);
    uint32_t changed = size / 100, *picks = input_samples(size, changed, passes);
    for (uint32_t i = 0; i < size; i++)
        entities[i] = Mover_spawn(now, (Mover){VEC3(i, 0), VEC3(i, 3), {VALUE(i, 6)}});
    eg_world_copy(replica, now);
    size_t world_bytes = eg_world_stats(replica).bytes, delta_bytes = 0;
    char *from = ARRAY(char, world_bytes), *to = ARRAY(char, world_bytes);
    for (int pass = 0; pass < passes; pass++) {
        void *bytes;
        eg_world_copy(base, now);
        for (uint32_t i = 0; i < changed; i++) {
            Position *moved = Position_mut(now, entities[*picks++]);
            moved->x += 1, moved->y += 2, moved->z += 3;
        }
        if (how == WRITE) timer_start();
        eg_delta_write(now, base, &bytes, &delta_bytes);
        if (how == WRITE) timer_stop();
        if (how == APPLY) timer_start();
        eg_delta_apply(replica, bytes, delta_bytes);
        if (how == APPLY) timer_stop();
        free(bytes);
        if (how != MEMCPY) continue;
        timer_start();
        escaped = memcpy(to, from, world_bytes);
        timer_stop();
    }
    require(eg_world_hash(replica) == eg_world_hash(now), "the replica differs");
    if (how == BYTES || how == VALUES)
        return in_bytes(how == BYTES ? (double)delta_bytes / changed : sizeof(Position));
    return per_operation(size, hash_all(replica, Position_id()));
}

static Result search(uint32_t size, int how) {
    eg_world *world = new_world(1);
    eg_entity *foods = ARRAY(eg_entity, FOODS);
    uint32_t *choice = input_choices(FOODS);
    for (uint32_t i = 0; i < FOODS; i++) foods[i] = eg_create(world);
    for (uint32_t i = 0; i < size; i++) {
        eg_entity eater = eg_create(world);
        Position_add(world, eater);
        Eats_relate(world, eater, foods[choice[i]]);
    }
    eg_search *text = eg_search_new(world, "has Position, self Eats food");
    uint64_t sum = 0;
    TIMED_PASSES {
        if (how == TEXT) {
            eg_search_each(text, ids, NULL) sum += mix(ids[1]);
        } else {
            Eaters_each(world, eater) sum += mix(eater.food);
        }
    }
    return per_operation(size, sum);
}

static const Case cases[] = {
    {"delta_write", "delta", delta, WRITE},    {"delta_write", "memcpy", delta, MEMCPY},
    {"delta_write_1m", "delta", delta, WRITE}, {"delta_write_1m", "memcpy", delta, MEMCPY},
    {"delta_apply", "delta", delta, APPLY},    {"delta_apply", "memcpy", delta, MEMCPY},
    {"delta_bytes", "delta", delta, BYTES},    {"delta_bytes", "values", delta, VALUES},
    {"search", "text", search, TEXT},          {"search", "declared", search, DECLARED},
};
OFFER(cases)
