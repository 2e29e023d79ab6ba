#include "game.ecs.h"

#include <cstdio>

static int calls;

void tick(eg_world *) {
    calls++;
}

void move(eg_world *) {
    calls++;
}

void forget(Place *) {}

int main() {
    eg_world *world = eg_world_new(nullptr);
    if (game_register(world) != EG_OK || eg_run(world) != EG_OK) return 1;
    std::printf("%d\n", twice(calls));
    eg_world_free(world);
}
