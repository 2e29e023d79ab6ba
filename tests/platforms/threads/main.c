/* Any number of threads gives the same world, whatever the platform's threads are, or if it has none. */
#include "swarm.ecs.h"

#include <stdio.h>

enum { BEES = 20000, FRAMES = 30 };

void work(eg_world *world, eg_share share) {
    Workers_share(world, bee, share) {
        bee.energy->value = bee.energy->value * 1664525U + 1013904223U;
        if (bee.energy->value >> 24 == 0) Tired_add(world, bee.self);
    }
}

void grow_older(eg_world *world) {
    Ageing_each(world, bee) bee.age->frames++;
}

int main(void) {
    uint64_t first_hash = 0;
    for (int threads = 1; threads <= 4; threads *= 2) {
        eg_world *world = eg_world_new(&(eg_world_options){.threads = threads});
        if (swarm_register(world)) return 1;
        for (uint32_t i = 0; i < BEES; i++) Bee_spawn(world, (Bee){{i}, {0}});
        for (int frame = 0; frame < FRAMES; frame++)
            if (eg_run(world)) return 1;
        if (threads == 1) first_hash = eg_world_hash(world);
        printf("%d: %u tired, %s\n", threads, (unsigned)Resting_count(world),
               eg_world_hash(world) == first_hash && eg_world_validate(world) ? "the same world"
                                                                              : "ANOTHER WORLD");
        eg_world_free(world);
    }
    return 0;
}
