/* A world of the program, with a type and a system from a shared library. */
#include "stock.ecs.h"

#include <stdio.h>

eg_status plant_orchard(eg_world *world, eg_entity farm);

int main(void) {
    eg_world *world = eg_world_new(&(eg_world_options){.threads = 2});
    eg_entity farm = eg_create(world);
    if (stock_register(world) || plant_orchard(world, farm)) return 1;
    for (int day = 0; day < 4; day++)
        if (eg_run(world)) return 1;
    printf("%d apples\n", Apples_get(world, farm)->count);
    eg_world_free(world);
    return 0;
}
