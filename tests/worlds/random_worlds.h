/* Random worlds, and two ways to tell whether worlds are alike, through the public calls alone. */
#ifndef TESTS_WORLDS_RANDOM_WORLDS_H
#define TESTS_WORLDS_RANDOM_WORLDS_H

#include "common.h"

enum { MOST_INDICES = 4096 };

/* Makes random changes, loops and runs of systems. They depend on the seed, and on all that the world shows,
 * so two worlds stay alike only if they are exactly alike. No change fails. */
void play(eg_world *world, uint64_t seed, int steps);

/* Makes about `count` entities in trees, enough to fill pages,
 * with gaps and with indices free in no order. */
void plant(eg_world *world, uint64_t seed, size_t count);

/* A world with the allocator and the error handler of `t`, for the caller to free. */
eg_world *open_sibling(test_world *t);

/* A digest of all that a program can see: each kind of loop in its order, values, names and changes. Tokens
 * are left out, since every copy has its own. It writes nothing and consumes nothing. */
uint64_t observe(eg_world *world);

/* Which entities of one world have become which of another, or of the same. */
typedef struct {
    eg_world *source, *receiver;
    bool keeps_inactivity;
    eg_entity was[MOST_INDICES], now[MOST_INDICES]; /* by the index in `was` */
} mapping;

/* A `moved` callback whose context is a mapping. */
void map_entity(eg_entity was, eg_entity now, void *context);

/* Fails the test unless each new entity has just what its original has, with every id rewritten. */
void assert_preserved(const mapping *map);

#endif
