/* Looking into a world: names, types and memory. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_INSPECT_H
#define ECSGEN_INSPECT_H

#include <ecsgen/detail/loops.h>
#include <ecsgen/reflect.h>

#include <stdio.h>

EG_BEGIN_C

/* Bytes in one name. */
#define EG_MAX_NAME_LENGTH 16777215U

/* Gives the entity a copy of the name, or with NULL takes its name away. Names may repeat. */
EG_API eg_status eg_set_name(eg_world *world, eg_entity entity, const char *name);

/* The name of an entity or of a registered type, or NULL. It lasts until the next change is applied. */
EG_API const char *eg_name(const eg_world *world, eg_entity id);

/* The entity that has had this name longest, or EG_NONE. */
EG_API eg_entity eg_lookup(const eg_world *world, const char *name);

/* The registered type with this id, or NULL. */
EG_API const eg_type *eg_type_of(const eg_world *world, eg_entity id);

/* Loops over every entity, inactive ones too, as a new eg_entity named `entity`. */
#define eg_each_entity(world, entity) EG_EACH_ITEM(eg_entity, entity, eg_open_entities(world))

/* Loops over the ids of an entity's components and tags, as a new eg_entity named `id`. */
#define eg_each_component(world, entity, id) EG_EACH_ITEM(eg_entity, id, eg_open_components(world, entity))

typedef struct {
    size_t entities, archetypes, pairs;
    size_t bytes; /* all that the world holds of its allocator: the sum of those below */
    size_t archetype_bytes, relation_bytes, index_bytes, query_bytes, name_bytes;
    size_t other_bytes; /* sparse components, resources, queues, frame memory, systems and scratch */
} eg_stats;

/* Counts and memory. All zeros for NULL. */
EG_API eg_stats eg_world_stats(const eg_world *world);

typedef enum {
    EG_PART_ARCHETYPE,
    EG_PART_RELATION,
    EG_PART_INDEX,
    EG_PART_QUERY,
    EG_PART_NAMES,
    EG_PART_OTHER
} eg_part_kind;

/* One piece of a world's memory. */
typedef struct {
    eg_part_kind kind;
    const char *name; /* for people to read; it lasts for the one call */
    size_t count;     /* of an archetype's entities, a relation's pairs, or an index's entries */
    size_t bytes;
} eg_part;

/* Tells `visit` of each archetype, relation, index and query. Their bytes add up to eg_stats.bytes. Changes
 * that `visit` makes are queued, as in a loop. */
EG_API void eg_world_parts(eg_world *world, void (*visit)(const eg_part *part, void *context), void *context);

/* These three write to `out`, or with NULL to stderr. They change nothing and allocate nothing, so they may
 * be called from a debugger. The text is for people, and may change in any release. */

/* An entity with its name, values and pairs. */
EG_API eg_status eg_dump_entity(const eg_world *world, eg_entity entity, FILE *out);

/* The counts, the resources and every entity. */
EG_API eg_status eg_dump_world(const eg_world *world, FILE *out);

/* Every pair, as a Graphviz graph. */
EG_API eg_status eg_dump_dot(const eg_world *world, FILE *out);

#if defined(EG_GNU_C) && !defined(NDEBUG)
/* Internal: keeps the linker from leaving out what only a debugger calls. */
EG_KEPT static eg_status (*const eg_kept_for_debuggers[])(const eg_world *, FILE *) = {eg_dump_world,
                                                                                       eg_dump_dot};
#endif

EG_END_C

#endif
