/* Entities, and their components, tags and pairs by id. Include <ecsgen/runtime.h>.
 *
 * An id is a type's, from T_id(), or any entity's: it then serves as a tag or as a kind of relation. */
#ifndef ECSGEN_ENTITIES_H
#define ECSGEN_ENTITIES_H

#include <ecsgen/detail/loops.h>
#include <ecsgen/world.h>

EG_BEGIN_C

/* A new entity with nothing on it, or EG_NONE. */
EG_API eg_entity eg_create(eg_world *world);

/* Destroys the entity with its components and pairs, and all that cascades from it. */
EG_API eg_status eg_destroy(eg_world *world, eg_entity entity);

/* Whether the entity was created and not yet destroyed. */
EG_API bool eg_alive(const eg_world *world, eg_entity entity);

/* How many entities are alive. */
EG_API size_t eg_count(const eg_world *world);

/* Adds a tag, or a component with its default value. Keeps one that is already there. */
EG_API eg_status eg_add(eg_world *world, eg_entity entity, eg_entity id);

/* Removes a component or a tag. Removing what is absent is EG_OK. */
EG_API eg_status eg_remove(eg_world *world, eg_entity entity, eg_entity id);

/* Whether the entity has the component or tag, enabled or not. */
EG_API bool eg_has(const eg_world *world, eg_entity entity, eg_entity id);

/* The component's value, or NULL. */
EG_API const void *eg_get(const eg_world *world, eg_entity entity, eg_entity id);

/* Adds or replaces a component. The world takes ownership of the value. */
EG_API eg_status eg_set(eg_world *world, eg_entity entity, eg_entity id, const void *value);

/* Makes a pair. With NULL a new pair gets its default, and an old one keeps its value. */
EG_API eg_status eg_relate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to,
                           const void *value_or_null);

/* Removes the pairs that match. Each of the three may be EG_ANY. */
EG_API eg_status eg_unrelate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to);

/* Whether any pair matches. Each of the three may be EG_ANY. */
EG_API bool eg_related(const eg_world *world, eg_entity from, eg_entity relation, eg_entity to);

/* Grows whenever an entity that stays alive loses the component or tag, or a pair of the relation that
 * nothing replaces. `changed` tells of what is there; this tells that something has gone. */
EG_API uint64_t eg_removal_count(const eg_world *world, eg_entity type);

/* One pair, as eg_each_pair hands it out. */
typedef struct eg_pair {
    eg_entity from, relation, to;
    const void *value; /* NULL if the relation has no data */
} eg_pair;

/* Loops over the pairs that match, as a new eg_pair named `pair`. Each of the three may be EG_ANY.
 * A symmetric pair comes once, turned to fit the call. */
#define eg_each_pair(world, pair, from, relation, to) \
    EG_EACH_ITEM(eg_pair, pair, eg_open_pairs(world, from, relation, to))

EG_END_C

#endif
