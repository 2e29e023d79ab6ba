#include "game.ecs.h"

void heal(eg_world *world) {
    (void)world;
}

void regrow(eg_world *world) {
    (void)world;
}
