/* Whole worlds: prefabs, merging and rollback. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_TRANSFER_H
#define ECSGEN_TRANSFER_H

#include <ecsgen/world.h>

EG_BEGIN_C

/* Hides `root`, and all that would cascade from it, from queries; or shows them again. */
EG_API eg_status eg_set_active(eg_world *world, eg_entity root, bool active);

/* Whether the entity is alive, and queries can see it. */
EG_API bool eg_is_active(const eg_world *world, eg_entity entity);

/* Copies `root`, and all that would cascade from it, into `to`. The copies are active. */
EG_API eg_entity eg_clone(eg_world *to, eg_world *from, eg_entity root);

/* Moves every entity of `from` into `to`, and tells `moved`, if given, each one's new id. */
EG_API eg_status eg_world_merge(eg_world *to, eg_world *from,
                                void (*moved)(eg_entity was, eg_entity now, void *context), void *context);

/* Makes `to` an exact copy: the same ids, the same order, and the same ids to come. */
EG_API eg_status eg_world_copy(eg_world *to, eg_world *from);

/* Destroys every entity, and tells observers. Types and resources stay, and so does what observers make. */
EG_API eg_status eg_world_clear(eg_world *world);

/* Gives spare memory back. It may change the order of rows, but not the hash. */
EG_API eg_status eg_world_trim(eg_world *world);

/* Replaces the modules that the function registers, and converts the values whose layout has changed: all or
 * nothing. The function may only register. Afterwards the old library may be unloaded. */
EG_API eg_status eg_reload(eg_world *world, eg_status (*register_modules)(eg_world *));

/* Equal for equal state. */
EG_API uint64_t eg_world_hash(eg_world *world);

EG_END_C

#endif
