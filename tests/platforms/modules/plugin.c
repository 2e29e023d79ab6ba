#include "plugin.ecs.h"

#ifdef _WIN32
__declspec(dllexport)
#endif
    eg_status plant_orchard(eg_world *world, eg_entity farm);

void harvest(eg_world *world) {
    Farms_each(world, farm) farm.apples->count += farm.orchard->a_day;
}

eg_status plant_orchard(eg_world *world, eg_entity farm) {
    eg_status status = plugin_register(world);
    return status ? status : Orchard_add(world, farm);
}
