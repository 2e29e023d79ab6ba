#include "audio.ecs.h"
#include "combat.ecs.h"
#include "physics.ecs.h"

#include <stdio.h>

int main(void) {
    eg_world *world = eg_world_new(NULL);
    if (combat_register(world) || audio_register(world) || physics_register(world)) return 1;
    eg_entity tank = eg_create(world);
    if (Armour_add(world, tank) || Ammo_add(world, tank) || Loudness_add(world, tank) ||
        Muted_add(world, tank))
        return 1;
    printf("mass %d, armour %d, ammo %d, loudness %d\n", Mass_get(world, tank)->value,
           Armour_get(world, tank)->value, Ammo_get(world, tank)->value, Loudness_get(world, tank)->value);
    eg_world_free(world);
}
