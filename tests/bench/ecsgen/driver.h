/* The workloads in ecsgen, through public and generated calls alone. */
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include "bench.ecs.h"
#include "harness/inputs.h"

/* With the module registered. Any error in it ends the run. */
eg_world *new_world(int threads);

/* A world for a workload in play: it has an observer, on a type that the workload leaves alone. */
eg_world *game_world(void);

/* Runs a system of steps.h by its schedule, or with --direct as a plain function. */
#define RUN(world, step) (direct ? step(world) : (void)eg_run_schedule(world, #step))

/* Runs it for `count` items, at most `most` at a time. It finds its items in `batch`. */
#define RUN_IN_BATCHES(world, step, count, most)                               \
    for (batch.end = 0; (batch.begin = batch.end) < (count); RUN(world, step)) \
    batch.end = (count)-batch.begin < (most) ? (count) : batch.begin + (most)

/* The entities that a game makes, changes or destroys in one run of a system. */
enum { CHANGES_A_RUN = 10000 };

/* What a step works on, and what it found. */
typedef struct {
    eg_entity *entities;
    uint32_t begin, end;
    uint64_t sum;
} Batch;
extern Batch batch;

/* Makes and destroys `count` entities, so that the next ones get their ids in random order. */
void age_ids(eg_world *world, uint32_t count);
void age_rows(eg_world *world, const eg_entity *entities, uint32_t count);

/* Registers OTHER_TYPES more components, each with an entity and so an archetype of its own. */
void add_other_types(eg_world *world);

/* Gives each entity a random set of `tags` new tags. */
void scatter(eg_world *world, const eg_entity *entities, uint32_t count, int tags);

/* The sum of a hash of each value of a component that is three floats. */
uint64_t hash_all(eg_world *world, eg_entity component);

void grow_forest(eg_world *world, eg_entity *nodes, const uint32_t *parents, uint32_t count);
eg_entity *forest(eg_world *world, uint32_t count);

/* Propagates, and hashes the result: equal for equal forests. */
uint64_t hash_forest(eg_world *world);

#endif
