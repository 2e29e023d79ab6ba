#include <ecsgen/schema.h>

/* Gives the entity the rival's Health, and returns its value. */
double rival_health(eg_world *world, eg_entity entity);
