/* Every system of the crew, the annex and the yard calls the probe that a test has set. */
#ifndef TESTS_SYSTEMS_PROBES_H
#define TESTS_SYSTEMS_PROBES_H

#include "annex.ecs.h"
#include "crew.ecs.h"
#include "support/runner.h"
#include "yard.ecs.h"

#include <string.h>

/* A system that is not parallel gets share 0 of 1. */
typedef void probe(eg_world *world, const char *system, eg_share share);

#define PROBE(name)                                                               \
    static void name(eg_world *world, const char *system __attribute__((unused)), \
                     eg_share share __attribute__((unused)))

/* Runs a schedule, or with NULL eg_run's. */
eg_status run_with(eg_world *world, const char *schedule, probe *body);

/* Runs it, and returns the names of the systems that ran, each with a space after it. */
const char *trace_of(eg_world *world, const char *schedule);

/* Replaces the test's world by one with threads and the crew. */
eg_world *with_threads(test_world *t, int threads);

/* Entities with an Ore each, which counts from 0. */
void spawn_ores(eg_world *world, eg_entity *ids, int count);

static inline bool is(const char *system, const char *name) {
    return strcmp(system, name) == 0;
}

#endif
