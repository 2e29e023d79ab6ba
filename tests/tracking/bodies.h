/* What the systems of the army do is up to each test. */
#ifndef TESTS_TRACKING_BODIES_H
#define TESTS_TRACKING_BODIES_H

#include "army.ecs.h"
#include "support/runner.h"

/* Every test also runs with sparse types, which cannot be switched off. */
#ifdef ARMY_IS_SPARSE
enum { CAN_DISABLE = 0 };
#define Health_enabled Health_has
static inline eg_status Health_enable(eg_world *world EG_UNUSED, eg_entity entity EG_UNUSED,
                                      bool on EG_UNUSED) {
    return EG_OK;
}
#else
enum { CAN_DISABLE = 1 };
#endif

typedef enum { OUTSIDE, FIRST_SCOUT, SECOND_SCOUT, IN_SHARES, HEAL, MARCH, ALONE } caller;

/* A system that is not parallel gets share 0 of 1. */
typedef void body(eg_world *world, caller who, eg_share share);

#define BODY(name) static void name(eg_world *world, caller who EG_UNUSED, eg_share share EG_UNUSED)

eg_status run_with(eg_world *world, const char *schedule, body *of_systems);

/* Soldiers with ids from 0, and 100 points each. */
void enlist(eg_world *world, eg_entity *ids, int count);

#endif
