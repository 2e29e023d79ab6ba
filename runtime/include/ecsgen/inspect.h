/* Looking into a world: names, types and memory. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_INSPECT_H
#define ECSGEN_INSPECT_H

#include <ecsgen/detail/loops.h>
#include <ecsgen/reflect.h>

EG_BEGIN_C

/* The registered type with this id, or NULL. */
EG_API const eg_type *eg_type_of(const eg_world *world, eg_entity id);

/* Loops over every entity, inactive ones too, as a new eg_entity named `entity`. */
#define eg_each_entity(world, entity) EG_EACH_ITEM(eg_entity, entity, eg_open_entities(world))

/* Loops over the ids of an entity's components and tags, as a new eg_entity named `id`. */
#define eg_each_component(world, entity, id) EG_EACH_ITEM(eg_entity, id, eg_open_components(world, entity))

EG_END_C

#endif
