/* Types and values by id, for scripts and editors. Include <ecsgen/runtime.h>.
 *
 * With <ecsgen/entities.h> this is the whole interface as exported functions, so another language can bind
 * to it. Each call follows the rules of the generated one that it stands for. */
#ifndef ECSGEN_BY_ID_H
#define ECSGEN_BY_ID_H

#include <ecsgen/entities.h>
#include <ecsgen/reflect.h>

EG_BEGIN_C

/* Loops over the types in order of registration, as a new const eg_type * named `type`. */
#define eg_each_type(world, type) EG_EACH_ITEM(eg_type_item, type, eg_iterate_types(world))
typedef const eg_type *eg_type_item;

/* The type called "game.Health", or "Health" if only one has that name; or NULL. */
EG_API const eg_type *eg_type_named(const eg_world *world, const char *name);

/* Writes the type's default to `value`, which has room for its size. */
EG_API eg_status eg_default(const eg_world *world, eg_entity id, void *value);

/* The component's value for writing, or NULL. */
EG_API void *eg_mut(eg_world *world, eg_entity entity, eg_entity id);

/* Switches a component or tag that says `toggle` on or off. */
EG_API eg_status eg_enable(eg_world *world, eg_entity entity, eg_entity id, bool on);

/* Whether the entity has it, switched on. Without `toggle` this is eg_has. */
EG_API bool eg_enabled(const eg_world *world, eg_entity entity, eg_entity id);

/* A resource's value, or NULL if the id is not a resource's. */
EG_API const void *eg_resource(const eg_world *world, eg_entity id);
EG_API void *eg_resource_mut(eg_world *world, eg_entity id);

/* A pair's value, or NULL if there is no such pair or the relation has no data. */
EG_API const void *eg_pair_get(const eg_world *world, eg_entity from, eg_entity relation, eg_entity to);
EG_API void *eg_pair_mut(eg_world *world, eg_entity from, eg_entity relation, eg_entity to);

/* What an observer by id is told. */
typedef struct {
    eg_event_kind kind;
    eg_entity type;
    eg_entity entity;   /* of a pair, its `from` */
    eg_entity to;       /* of a pair; else EG_NONE */
    eg_entity previous; /* with EG_MOVED, the old target */
    const void *value;  /* NULL if the type has no data */
} eg_any_event;

/* Observes a component, tag or relation type, in turn with its typed observers. */
EG_API eg_status eg_observe(eg_world *world, eg_entity id,
                            void (*observer)(eg_world *, const eg_any_event *, void *context), void *context);

/* Undoes the eg_observe that had the same arguments. */
EG_API eg_status eg_unobserve(eg_world *world, eg_entity id,
                              void (*observer)(eg_world *, const eg_any_event *, void *context),
                              void *context);

/* Of a type that is made at run time: its fields at every level together, those levels, and its bytes. */
#define EG_MAX_TYPE_FIELDS 4096
#define EG_MAX_TYPE_DEPTH 32
#define EG_MAX_TYPE_SIZE (1U << 30)

/* Registers a type and returns its id, or EG_NONE. It copies `name`, `module`, `role`, `options`, `size`,
 * `alignment`, `field_count` and `fields`, deeply, and reads no other member. */
EG_API eg_entity eg_type_new(eg_world *world, const eg_type *description);

/* The loops, without macros. Each call opens one, or fails and returns NULL. Until it is closed, changes are
 * queued. The items are those of the macro: const eg_type *, eg_entity, eg_entity and eg_pair. */
typedef struct eg_cursor eg_iterator;
EG_API eg_iterator *eg_iterate_types(eg_world *world);
EG_API eg_iterator *eg_iterate_entities(eg_world *world);
EG_API eg_iterator *eg_iterate_components(eg_world *world, eg_entity entity);
EG_API eg_iterator *eg_iterate_pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to);

/* Points `*items` at an array of the next items, and returns how many there are: 0 at the end, and for NULL.
 * The array lasts until the next call. */
EG_API size_t eg_iterator_next(eg_iterator *iterator, const void **items);

/* Ends the loop, finished or not, and applies the queue if nothing else is open. NULL is allowed. */
EG_API void eg_iterator_close(eg_iterator *iterator);

EG_END_C

#endif
