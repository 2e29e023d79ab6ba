#include "rival_calls.h"
#include "rival_games.ecs.h"

double rival_health(eg_world *world, eg_entity entity) {
    if (rival_games_register(world) || Health_add(world, entity)) return -1;
    return Health_get(world, entity)->fraction;
}
