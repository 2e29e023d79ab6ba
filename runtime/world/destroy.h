/* Destroying entities. */
#ifndef EG_WORLD_DESTROY_H
#define EG_WORLD_DESTROY_H

#include "world/errors.h"

/* Applies the destruction of a living entity, by its index, and of all that cascades from it; with `tree`, of
 * its subtree too. */
eg_status eg_destroy_now(eg_world *world, eg_call call, uint32_t root, const eg_relation *tree);

#endif
