/* What the standard schema should give, worked out from each node's ancestors. */
#ifndef TESTS_SPATIAL_NAIVE_H
#define TESTS_SPATIAL_NAIVE_H

#include "spatial.ecs.h"
#include "support/runner.h"
#include "watcher.ecs.h"

eg_status register_both(eg_world *world);

/* A node with a Transform and a Visibility, `x` along from its parent, which may be EG_NONE. */
eg_entity node_at(eg_world *world, eg_entity parent, float x);

float x_of(eg_world *world, eg_entity node);

/* Fails the test unless every active node is right. */
void assert_propagated(eg_world *world);

#endif
