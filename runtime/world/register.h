/* Types across worlds. */
#ifndef EG_WORLD_REGISTER_H
#define EG_WORLD_REGISTER_H

#include "world/errors.h"

/* Whether two descriptors, perhaps from two libraries, are of one type with one layout. */
bool eg_same_type(const eg_type *a, const eg_type *b);

/* Registers the model's types with a new world. If memory runs out it returns false, and the world is fit
 * only to be freed. */
bool eg_register_types_of(eg_world *world, const eg_world *model, bool with_resources);

/* Registers a type that requires none, and takes over the block of `size` bytes that its descriptor starts.
 */
eg_status eg_register_owned_type(eg_world *world, eg_call call, eg_type *type, size_t size);

#endif
