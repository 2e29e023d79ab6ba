/* Types across worlds. */
#ifndef EG_WORLD_REGISTER_H
#define EG_WORLD_REGISTER_H

#include "world/state.h"

/* Whether two descriptors, perhaps from two libraries, are of one type with one layout. */
bool eg_same_type(const eg_type *a, const eg_type *b);

/* Registers the model's types with a new world. If memory runs out it returns false, and the world is fit
 * only to be freed. */
bool eg_register_types_of(eg_world *world, const eg_world *model);

#endif
