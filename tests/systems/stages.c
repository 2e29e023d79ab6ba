/* Prints the stages of the maze. Each system queues a spawn, so the count of entities shows when a stage has
 * ended. */
#include "probes.h"

#include <stdio.h>

static void print_place(eg_world *world, const char *system, eg_share share) {
    (void)share;
    static size_t seen = SIZE_MAX;
    if (eg_count(world) != seen) puts("stage");
    seen = eg_count(world);
    puts(system);
    Lump_spawn_many(world, 1, &(Lump){{0}}, NULL);
}

int main(void) {
    eg_world *world = eg_world_new(NULL);
    bool failed = crew_register(world) || run_with(world, "maze", print_place);
    eg_world_free(world);
    return failed;
}
