/* A simulation that goes on while its code and its struct are replaced. The host knows the plugin's types
 * only by name. Give it the paths of your own builds, each under a new name, to try other edits. */
#include <ecsgen/runtime.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* Returns the library that the world now uses. A build that cannot be taken leaves the old one running. */
static void *switch_to(eg_world *world, void *old, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "rockets_register") : NULL;
    if (!symbol) fprintf(stderr, "%s\n", dlerror());
    eg_status (*register_rockets)(eg_world *);
    memcpy(&register_rockets, &symbol, sizeof symbol);
    bool taken = symbol && eg_reload(world, register_rockets) == EG_OK;
    void *unused = taken ? old : library;
    if (unused) dlclose(unused);
    return taken ? library : old;
}

int main(int argc, char **argv) {
    const char *usual[] = {FIRST_BUILD, SECOND_BUILD};
    eg_world *world = eg_world_new(NULL);
    eg_entity rocket = eg_create(world);
    eg_set_name(world, rocket, "Vega");
    void *library = NULL;
    for (int build = 0; build < (argc > 1 ? argc - 1 : 2); build++) {
        printf("Loading build %d.\n", build + 1);
        library = switch_to(world, library, argc > 1 ? argv[build + 1] : usual[build]);
        const eg_type *type = eg_type_named(world, "Rocket");
        if (type) eg_add(world, rocket, type->id); /* which keeps a value that is there */
        for (int frame = 0; frame < 3; frame++) eg_run(world);
    }
    eg_world_free(world);
    return !library || dlclose(library);
}
