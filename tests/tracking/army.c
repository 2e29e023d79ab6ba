#include "bodies.h"

static body *current;

eg_status run_with(eg_world *world, const char *schedule, body *of_systems) {
    current = of_systems;
    return eg_run_schedule(world, schedule);
}

void enlist(eg_world *world, eg_entity *ids, int count) {
    for (int i = 0; i < count; i++) ids[i] = Soldier_spawn(world, (Soldier){{.points = 100}, {.id = i}});
}

void march(eg_world *world, eg_share share) {
    current(world, MARCH, share);
}

void heal(eg_world *world, eg_share share) {
    current(world, HEAL, share);
}

void in_shares(eg_world *world, eg_share share) {
    current(world, IN_SHARES, share);
}

void alone(eg_world *world) {
    current(world, ALONE, (eg_share){0, 1});
}

void first_scout(eg_world *world) {
    current(world, FIRST_SCOUT, (eg_share){0, 1});
}

void second_scout(eg_world *world) {
    current(world, SECOND_SCOUT, (eg_share){0, 1});
}
