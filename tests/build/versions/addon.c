#include "addon.ecs.h"

#include <stdio.h>

void bless(eg_world *world) {
    (void)world;
}

int main(void) {
    eg_world *world = eg_world_new(NULL);
    eg_status status = addon_register(world);
    puts(status == EG_OK ? "registered" : status == EG_ERR_INVALID ? "refused" : "failed");
    eg_world_free(world);
    return 0;
}
