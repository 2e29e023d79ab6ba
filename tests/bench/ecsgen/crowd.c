#include "crowd.ecs.h"
#include "driver.h"

void add_other_types(eg_world *world) {
    require(crowd_register(world) == EG_OK, "crowd_register failed");
#define ID(Name) Name##_id(),
    const eg_entity types[] = {EACH_OTHER_TYPE(ID)};
    for (size_t i = 0; i < COUNT(types); i++) eg_add(world, eg_create(world), types[i]);
}
