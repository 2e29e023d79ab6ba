/* host PLUGIN...: registers each in one world, and prints what came of it. */
#include <ecsgen/runtime.h>

#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    eg_world *world = eg_world_new(NULL);
    for (int i = 1; i < argc; i++) {
        union {
            void *symbol;
            eg_status (*function)(eg_world *);
        } entry = {dlsym(dlopen(argv[i], RTLD_NOW | RTLD_LOCAL), "game_register")};
        eg_status status = entry.function(world);
        puts(status == EG_OK ? "registered" : status == EG_ERR_INVALID ? "refused" : "failed");
    }
    eg_world_free(world);
    return 0;
}
