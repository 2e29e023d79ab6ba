/* Internal: what the delta library needs of a world besides the public calls. Not for programs; may change in
 * any release. None of these tells the error handler. */
#ifndef ECSGEN_DETAIL_DELTAS_H
#define ECSGEN_DETAIL_DELTAS_H

#include <ecsgen/detail/scenes.h>

EG_BEGIN_C

/* The delta format holds these numbers. */
typedef enum {
    EG_DIFF_PAIR_REMOVED,
    EG_DIFF_DESTROYED,
    EG_DIFF_CREATED,
    EG_DIFF_REMOVED,
    EG_DIFF_ADDED,
    EG_DIFF_CHANGED, /* the bytes of a component differ, which may be only padding or pointers */
    EG_DIFF_DISABLED,
    EG_DIFF_ENABLED,
    EG_DIFF_PAIR_ADDED,
    EG_DIFF_PAIR_CHANGED,
    EG_DIFF_PAIR_TURNED, /* a symmetric pair was last related the other way round */
    EG_DIFF_MADE_LAST,   /* a child goes behind its siblings so far */
    EG_DIFF_NAMED,       /* it goes behind those that have the name so far; `after` is the name, or NULL */
    EG_DIFF_DEACTIVATED,
    EG_DIFF_ACTIVATED,
    EG_DIFF_RESOURCE,
    EG_DIFF_KIND_COUNT
} eg_difference_kind;

typedef struct {
    eg_difference_kind kind;
    eg_entity entity, target;
    eg_entity id;        /* of the component, tag, relation or resource */
    const eg_type *type; /* NULL where that is an entity */
    const void *before, *after;
    eg_entity preceding; /* the sibling, or the entity of the same name, that comes before it */
    bool is_implied;     /* it goes because an entity is destroyed */
} eg_difference;

typedef bool eg_difference_visitor(void *context, const eg_difference *difference);

/* A type that the two worlds have with different layouts, or NULL. */
EG_API const eg_type *eg_access_layout_clash(const eg_world *a, const eg_world *b);

/* Visits the steps that make `before`, which may be NULL, into `after`, in an order in which they can be
 * taken. It stops when `visit` returns false, and returns that. The worlds have no layout clash. */
EG_API bool eg_access_compare(const eg_world *before, const eg_world *after, bool with_transient,
                              eg_difference_visitor *visit, void *context);

/* The same step for each of `count` entities, whose values lie one after another from `step->after` on. */
typedef bool eg_facts_visitor(void *context, const eg_difference *step, const eg_entity *entities,
                              size_t count);

/* The steps that make `world` from nothing, but for what is transient: many at a time, and in no set order.
 */
EG_API bool eg_access_facts(const eg_world *world, eg_facts_visitor *visit, void *context);

/* A draft is a copy of a world in which to try out changes. It shares what the world's values own, and never
 * drops a value, so change only its structure. */
typedef struct eg_draft_world eg_draft_world;

/* NULL if memory runs out. */
EG_API eg_draft_world *eg_access_draft_new(eg_world *world);
EG_API void eg_access_draft_free(eg_draft_world *draft);
EG_API eg_world *eg_access_draft_world(const eg_draft_world *draft);

/* Gives the world the draft's state, and drops the values that go. Once nothing can fail, and before anything
 * changes, it calls `last_look` unless that is NULL. What that writes to the world's values is kept; if it
 * makes an entity, the world stays as it is and the result is EG_ERR_INVALID. */
EG_API eg_status eg_access_draft_commit(eg_draft_world *draft, void (*last_look)(void *context),
                                        void *context);

/* Creates entities with these ids, whose indices ascend. EG_ERR_INVALID if one cannot be had. */
EG_API eg_status eg_access_create_ids(eg_world *world, const eg_entity *ids, size_t count);

/* The living entity with this index, or EG_NONE. */
EG_API eg_entity eg_access_entity_at(const eg_world *world, uint64_t index);

/* As eg_remove, but whatever requires the component goes first. */
EG_API eg_status eg_access_remove_with_dependents(eg_world *world, eg_entity entity, eg_entity id);

/* As eg_set_active, for this entity alone. */
EG_API eg_status eg_access_set_active(eg_world *world, eg_entity entity, bool active);

/* Whether the type has observers; and telling them, with changes queued meanwhile. */
EG_API bool eg_access_is_observed(const eg_world *world, const eg_type *type);
EG_API void eg_access_tell(eg_world *world, const eg_type *type, const struct eg_event *event);

EG_END_C

#endif
