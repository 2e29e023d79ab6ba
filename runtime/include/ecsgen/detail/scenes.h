/* Internal: what the scene library needs of a world besides the public calls. Not for programs; may change in
 * any release. No call but the first three tells the error handler. */
#ifndef ECSGEN_DETAIL_SCENES_H
#define ECSGEN_DETAIL_SCENES_H

#include <ecsgen/entities.h>
#include <ecsgen/reflect.h>

EG_BEGIN_C

/* Tells "eg_VERB: reason" and returns `status`. `world` may be NULL. */
EG_API eg_status eg_access_fail(const eg_world *world, eg_status status, const char *verb,
                                const char *reason);

/* Fails if anything is open in the world. */
EG_API eg_status eg_access_require_idle(const eg_world *world, const char *verb);

/* The id that a new entity would get next after `previous`, which is EG_NONE or came from this call. */
EG_API eg_entity eg_access_id_after(const eg_world *world, eg_entity previous);

/* eg_world_merge, which also swaps these resources. The values hold the ids of `to` already. */
EG_API eg_status eg_access_merge(eg_world *to, eg_world *from, const char *verb,
                                 const eg_type *const *resources, size_t resource_count,
                                 void (*moved)(eg_entity was, eg_entity now, void *context), void *context);

/* Until eg_access_unguard, eg_unwind calls `finish` after a jump, with the world open. `data` is not on the
 * stack. False if too many calls are nested. */
EG_API bool eg_access_guard(eg_world *world, void (*finish)(eg_world *world, void *data), void *data);
EG_API void eg_access_unguard(eg_world *world);

/* The world's allocator, as realloc. A size of 0 releases. */
EG_API void *eg_access_resize(const eg_world *world, void *memory, size_t old_size, size_t size,
                              size_t alignment);

/* For queries from text. The first is EG_ERR_INVALID in a stage; the second is false there, and while a loop
 * over the query is open. */
struct eg_query;
EG_API eg_status eg_access_add_search(eg_world *world, const struct eg_query *query);
EG_API bool eg_access_remove_search(eg_world *world, const struct eg_query *query);

/* The registered types one by one, and then NULL. */
EG_API const eg_type *eg_access_type(const eg_world *world, size_t index);

/* The child that follows a living one in this tree, or EG_NONE. */
EG_API eg_entity eg_access_next_sibling(const eg_world *world, const eg_type *tree, eg_entity child);

/* An empty world with the same types and allocator, which tells no errors. NULL if memory runs out. */
EG_API eg_world *eg_access_side_world(const eg_world *world);

/* Each of these visits until `visit` returns false, and then returns false itself. */

/* With EG_NONE every entity, by index. Otherwise `root` and all that would cascade from it: false also if
 * memory runs out. */
EG_API bool eg_access_entities(const eg_world *world, eg_entity root,
                               bool (*visit)(void *context, eg_entity entity), void *context);

typedef struct {
    eg_entity id;
    const eg_type *type; /* NULL for an entity that serves as a tag */
    const void *value;
    bool enabled;
} eg_held;

/* A living entity's components and tags. */
EG_API bool eg_access_held(const eg_world *world, eg_entity entity,
                           bool (*visit)(void *context, const eg_held *held), void *context);

/* The pairs that a living entity is the source of, or either end if they are symmetric, as they were related;
 * and in a tree, those of its children, in order. With NULL, by every entity that serves as a kind of
 * relation. */
EG_API bool eg_access_pairs(const eg_world *world, eg_entity entity, const eg_type *relation,
                            bool (*visit)(void *context, const eg_pair *pair), void *context);

/* The entities that have this name, or with NULL any; those that share one come together, in the order in
 * which they got it. */
EG_API bool eg_access_named(const eg_world *world, const char *name,
                            bool (*visit)(void *context, eg_entity entity), void *context);

EG_END_C

#endif
