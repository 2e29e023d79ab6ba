/* Cars with wheels drive along a road, until each runs into something. */
#include "road.ecs.h"

#include <math.h>
#include <stdio.h>

#define STEP 0.25F /* seconds */
#define WRECKING_SPEED 15

static eg_entity add_car(eg_world *world, const char *name, float x, float speed) {
    Car car = Car_default();
    car.body.name = name;
    car.pos.x = x;
    car.vel.x = speed;
    eg_entity entity = Car_spawn(world, car);

    for (int i = 0; i < 4; i++) {
        eg_entity wheel = eg_create(world);
        Wheel_add(world, wheel);
        PartOf_relate(world, wheel, entity);
    }
    return entity;
}

static void drive(eg_world *world) {
    Movers_each(world, m) m.pos->x += m.vel->x * STEP;
    Rolling_each(world, r) r.part.wheel->turns += r.car.vel->x * STEP / r.part.wheel->circumference;
}

static void find_touches(eg_world *world) {
    Touches_unrelate(world, EG_ANY, EG_ANY);
    Bodies_each(world, a) Bodies_each(world, b) {
        float depth = a.body->radius + b.body->radius - fabsf(a.pos->x - b.pos->x);
        if (a.self < b.self && depth > 0) Touches_relate(world, a.self, b.self, (Touches){depth});
    }
}

/* Changes inside a loop are safe: they are applied when it ends. */
static void crash(eg_world *world, float now) {
    Crashes_each(world, c) {
        bool wrecked = c.car.vel->x > WRECKING_SPEED;
        printf("%5.2f s: the %s goes %.1f m into the %s, and %s\n", now, c.car.body->name, c.touch->depth,
               c.other.body->name, wrecked ? "is wrecked with its wheels" : "stops");
        if (wrecked)
            eg_destroy(world, c.car.id);
        else
            Parked_add(world, c.car.id);
    }
}

static void report(eg_world *world, eg_entity car) {
    printf("The %s stands at %.1f m and touches %zu. Its wheels turned", Body_get(world, car)->name,
           Position_get(world, car)->x, Touches_target_count(world, car));
    PartOf_each_child(world, car, part) printf(" %.2f", Wheel_get(world, part)->turns);
    printf(" times.\n");
}

int main(void) {
    eg_world *world = eg_world_new(NULL);
    if (!world || road_register(world) != EG_OK) return 1;

    eg_entity wall = eg_create(world);
    Body_set(world, wall, (Body){"wall", 1}); /* brings a Position along */
    Position_mut(world, wall)->x = 100;

    eg_entity van = add_car(world, "van", 80, 6), taxi = add_car(world, "taxi", 50, 10);
    add_car(world, "racer", -23, 20);
    printf("A wall, and three cars with four wheels each: %zu entities.\n", eg_count(world));

    for (int frame = 1; Movers_count(world) > 0; frame++) {
        drive(world);
        find_touches(world);
        crash(world, (float)frame * STEP);
    }

    report(world, van);
    report(world, taxi);
    printf("%zu entities are left.\n", eg_count(world));
    eg_world_free(world);
    return 0;
}
