#include "counter.ecs.h"

#include <stdio.h>

int main(void) {
    eg_world *world = eg_world_new(NULL);
    counter_register(world);
    for (int i = 0; i < 3; i++) Counter_add(world, eg_create(world));
    printf("%zu counters\n", Counters_count(world));
    eg_world_free(world);
}
