#include "game.ecs.h"

#include <stdio.h>

int main(void) {
    eg_world *world = eg_world_new(NULL);
    game_register(world);

    eg_entity car = eg_create(world), wheel = eg_create(world);
    Velocity_set(world, car, (Velocity){3, 0});
    Titled_add(world, car);
    Position_add(world, wheel);
    PartOf_relate(world, wheel, car);
    Wheels_where(world, w, .car = car) w.wheel.pos->x += w.car.vel->x;

    printf("wheel at %g, ", Position_get(world, wheel)->x);
#ifdef WITH_FUEL
    Fuel_add(world, car);
    printf("fuel %d\n", Fuel_get(world, car)->litres);
#else
    puts("no fuel");
#endif
    eg_world_free(world);
}
