/* Internal: what the inspector needs of a world besides the public calls. Not for programs; may change in any
 * release. */
#ifndef ECSGEN_DETAIL_PROBE_H
#define ECSGEN_DETAIL_PROBE_H

#include <ecsgen/detail/descriptors.h>

EG_BEGIN_C

/* Listens to a world, beside the program's own hooks. */
typedef struct eg_system_probe {
    /* On the system's thread. What `begin` returns is given to `end`, which a jump may skip. */
    size_t (*begin)(void *context, eg_world *world, const eg_system *system);
    void (*end)(void *context, size_t call);
    /* If it returns true, the error handler is not told. */
    bool (*takes_error)(void *context, const char *message);
    /* A reload can no longer fail, and is about to give up the old types, and this probe with them. */
    void (*reloads)(void *context);
    void *context;
} eg_system_probe;

/* A world has one probe at most: the last that was attached. */
EG_API void eg_probe_attach(eg_world *world, const eg_system_probe *probe);
EG_API void eg_probe_detach(eg_world *world, const eg_system_probe *probe);

/* Whether no loop, defer, observer or run is open. */
EG_API bool eg_probe_is_idle(const eg_world *world);

/* An empty world with the same modules, types and allocator, to copy this one into; or NULL. */
EG_API eg_world *eg_probe_twin(const eg_world *world);

/* Every living entity's index is below this. */
EG_API uint32_t eg_probe_index_end(const eg_world *world);

/* The living entity with this index, or EG_NONE. */
EG_API eg_entity eg_probe_entity(const eg_world *world, uint32_t index);

/* The child after `previous`; the first, if that is not one of the parent's; EG_NONE after the last. */
EG_API eg_entity eg_probe_next_child(const eg_world *world, const eg_type *tree, eg_entity parent,
                                     eg_entity previous);

/* The child at this position, which is sought from the nearer end; or EG_NONE. */
EG_API eg_entity eg_probe_child_at(const eg_world *world, const eg_type *tree, eg_entity parent,
                                   size_t position);

/* Tells of each relation that a living entity is in, and how many pairs lead from it and to it. */
EG_API void eg_probe_relations(const eg_world *world, eg_entity entity,
                               void (*visit)(void *context, eg_entity relation, size_t from, size_t to),
                               void *context);

/* The registered queries and systems one by one, and then NULL. A new search is the last query. */
EG_API const eg_query *eg_probe_query(const eg_world *world, size_t index);
EG_API const eg_system *eg_probe_system(const eg_world *world, size_t index);

/* A join can search for very long between two rows. From now on that of this query asks `gives_up` as it
 * goes, and on true its loop ends as one does that runs out of memory. */
EG_API void eg_probe_limit(eg_world *world, size_t query, bool (*gives_up)(void *context), void *context);

/* Tells of each system of a schedule, stage by stage. NULL is the schedule of eg_run. */
EG_API void eg_probe_stages(eg_world *world, const char *schedule,
                            void (*visit)(void *context, size_t system, uint32_t stage, bool enabled),
                            void *context);

/* Of two systems, by index: whether `after` or `before` orders them so, and whether their access lets them
 * share a stage. */
EG_API bool eg_probe_follows(const eg_world *world, size_t late, size_t early);
EG_API bool eg_probe_may_overlap(const eg_world *world, size_t a, size_t b);

EG_END_C

#endif
