/* The workloads in ecsgen, through public and generated calls alone. */
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include "bench.ecs.h"
#include "harness/inputs.h"

/* With the module registered. Any error in it ends the run. */
eg_world *new_world(int threads);

/* Registers OTHER_TYPES more components, each with an entity and so an archetype of its own. */
void add_other_types(eg_world *world);

/* Gives each entity a random set of `tags` new tags. */
void scatter(eg_world *world, const eg_entity *entities, uint32_t count, int tags);

/* The sum of a hash of each value of a component that is three floats. */
uint64_t hash_all(eg_world *world, eg_entity component);

void grow_forest(eg_world *world, eg_entity *nodes, const uint32_t *parents, uint32_t count);
eg_entity *forest(eg_world *world, uint32_t count);
void place_children(eg_world *world);

/* Propagates, and hashes the result: equal for equal forests. */
uint64_t hash_forest(eg_world *world);

#endif
