/* What the tests of deltas share. */
#ifndef TESTS_DELTA_COMMON_H
#define TESTS_DELTA_COMMON_H

#include "arena.ecs.h"

#include <ecsgen/delta.h>

#include <stdlib.h>

enum { EMPTY_DELTA_SIZE = 20 };

typedef struct {
    void *bytes;
    size_t size;
} Delta;

/* With the module registered, and silent about errors. */
eg_world *quiet_arena(void);

/* Makes random changes of every kind. Some are refused. */
void play(eg_world *world, uint64_t seed, int steps);

/* Gives changed bytes the checksum that a forger would. */
void forge_checksum(Delta delta);

#endif
