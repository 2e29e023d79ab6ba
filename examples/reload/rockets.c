#include "rockets.ecs.h"

#include <stdio.h>

void fly(eg_world *world) {
    Rockets_each(world, row) {
        Rocket *rocket = row.rocket;
#if VERSION == 1
        rocket->height += ++rocket->speed;
        printf("%s is at %d.\n", eg_name(world, row.self), rocket->height);
#else
        rocket->speed += rocket->fuel ? 0.5F : -2.0F;
        rocket->fuel -= rocket->fuel > 0;
        rocket->height += rocket->speed;
        printf("%s is at %.1f, with %d fuel.\n", eg_name(world, row.self), rocket->height, rocket->fuel);
#endif
    }
}
