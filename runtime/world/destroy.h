/* Destroying entities. */
#ifndef EG_WORLD_DESTROY_H
#define EG_WORLD_DESTROY_H

#include "world/errors.h"
#include "world/state.h"

/* Finding what hangs on an entity: itself and all that would cascade from it. Entities are indices here. */

/* Lists them in world->dying, each after one that it hangs on and siblings in order, and sets EG_FLAG_DYING
 * on each. With `tree`, the root's subtree counts too. Needs no memory. Returns the union of their flags. */
uint32_t eg_mark_dying(eg_world *world, uint32_t root, const eg_relation *tree);

/* Clears the flags again. */
void eg_unmark_dying(eg_world *world);

/* Lists the dying again at the start of world->scratch, children before parents.
 * False if memory runs out. */
bool eg_order_dying(eg_world *world, const eg_relation *tree);

/* Applies the destruction of a living entity, by its index, and of all that cascades from it; with `tree`, of
 * its subtree too. */
eg_status eg_destroy_now(eg_world *world, eg_call call, uint32_t root, const eg_relation *tree);

#endif
