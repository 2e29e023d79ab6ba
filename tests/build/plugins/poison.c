#include "poison.ecs.h"

void hurt(eg_world *world) {
    Bitten_each(world, victim) victim.health->value -= (int)victim.dose->strength;
}

eg_status start(eg_world *world, eg_entity hero) {
    eg_status status = poison_register(world);
    return status ? status : Dose_relate(world, eg_create(world), hero, (Dose){3});
}
