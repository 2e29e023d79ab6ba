/* Destroying entities. */
#ifndef EG_WORLD_DESTROY_H
#define EG_WORLD_DESTROY_H

#include "world/errors.h"
#include "world/state.h"

/* Finding what hangs on an entity: itself and all that would cascade from it. Entities are indices here. */

/* Lists them in world->dying, each after one that it hangs on and siblings in order, and sets EG_FLAG_DYING
 * on each. With `tree`, the root's subtree counts too. Needs no memory. Returns the union of their flags. */
uint32_t eg_mark_dying(eg_world *world, uint32_t root, const eg_relation *tree);

/* The same for several living roots, by id. world->dying must have room for them, beyond its usual. */
uint32_t eg_mark_all_dying(eg_world *world, const eg_entity *roots, size_t count);

/* Clears the flags again. */
void eg_unmark_dying(eg_world *world);

/* List the dying, or every entity, in world->scratch: children before parents. False if memory runs out. */
bool eg_order_dying(eg_world *world, const eg_relation *tree);
bool eg_order_all(eg_world *world);

/* Sends EG_REMOVED for the pairs that have the entity on this side. A pair is told at its source, or at its
 * target if the source is not dying. */
void eg_notify_lost_pairs(eg_world *world, uint32_t entity, eg_side side);

/* Applies the destruction of a living entity, by its index, and of all that cascades from it; with `tree`, of
 * its subtree too. */
eg_status eg_destroy_now(eg_world *world, eg_call call, uint32_t root, const eg_relation *tree);

/* Its second half, for those that have been marked. `flags` is what marking them returned. */
eg_status eg_destroy_marked(eg_world *world, eg_call call, uint32_t flags, const eg_relation *tree);

#endif
