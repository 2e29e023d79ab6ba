/* host PLUGIN...: loads the plugins in that order into one world, and registers its own module last. */
#include "life.ecs.h"

#include <dlfcn.h>
#include <stdio.h>

typedef eg_status Start(eg_world *world, eg_entity hero);

int main(int argc, char **argv) {
    eg_world *world = eg_world_new(NULL);
    eg_entity hero = eg_create(world);
    for (int i = 1; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        if (!plugin) return fprintf(stderr, "%s\n", dlerror()), 1;
        if (((Start *)dlsym(plugin, "start"))(world, hero) != EG_OK) return 1;
    }
    if (life_register(world) || eg_run_schedule(world, "heal")) return 1;
    printf("healed to %d, ", Health_get(world, hero)->value);
    if (eg_run_schedule(world, "hurt") || !eg_world_validate(world)) return 1;
    printf("then hurt to %d\n", Health_get(world, hero)->value);
    eg_world_free(world);
}
