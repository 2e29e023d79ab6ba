#ifndef PREFABS_H
#define PREFABS_H

#include "horde.ecs.h"
#include "support/runner.h"

/* An inactive, named entity with Stats, and a Body that it owns itself. */
eg_entity make_prefab(eg_world *world, const char *name, int speed);

/* 0 without Stats. */
int speed_of(const eg_world *world, eg_entity entity);

#endif
