/* main.c */
#include "game.ecs.h"

int main(void) {
    eg_world *world = eg_world_new(NULL);
    game_register(world);

    eg_entity car = eg_create(world), wheel = eg_create(world);
    Velocity_set(world, car, (Velocity){3, 0}); /* brings Position along */
    Position_add(world, wheel);
    PartOf_relate(world, wheel, car);

    Movers_each(world, m) {
        m.pos->x += m.vel->x;
        if (m.pos->x > 100) eg_destroy(world, m.self); /* safe: applied when the loop ends */
    }
    Wheels_where(world, w, .car = car) w.wheel.pos->x += w.car.vel->x;

    eg_world_free(world);
}
