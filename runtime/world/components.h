/* What the changes to components have in common, wherever those are kept. */
#ifndef EG_WORLD_COMPONENTS_H
#define EG_WORLD_COMPONENTS_H

#include "world/queue.h"

extern const eg_change_kind eg_add_kind, eg_set_kind, eg_remove_kind;

/* Drops the value, and tells why a call cannot go on: its type, its entity, or else memory. */
EG_COLD eg_status eg_refuse_component(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                      eg_entity entity, const void *value);

/* Fails if a component of the entity, or a relation of which it is a source, requires the type. */
eg_status eg_require_unneeded(const eg_world *world, const eg_change_kind *kind,
                              const eg_registered *registered, eg_entity entity);

#endif
