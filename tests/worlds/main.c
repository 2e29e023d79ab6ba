#include "common.h"

#include <string.h>

static eg_status register_both(eg_world *world) {
    eg_status status = town_register(world);
    return status ? status : extra_register(world);
}

eg_status register_backwards(eg_world *world) {
    eg_status status = extra_register(world);
    return status ? status : town_register(world);
}

eg_entity part_named(eg_world *world, eg_entity whole, const char *name) {
    PartOf_each_child(world, whole, part) if (strcmp(eg_name(world, part), name) == 0) return part;
    return EG_NONE;
}

size_t consume_moved(eg_world *world) {
    size_t count = 0;
    Moved_each(world, row) count += row.self != EG_NONE;
    return count;
}

int main(int argc, char **argv) {
    return run_world_tests(register_both, argc, argv);
}
