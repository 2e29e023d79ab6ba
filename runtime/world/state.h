/* A world, and the context of the code that runs in it. */
#ifndef EG_WORLD_STATE_H
#define EG_WORLD_STATE_H

#include "base/arena.h"
#include "query/cache.h"
#include "world/names.h"

#include <ecsgen/detail/calls.h>
#include <ecsgen/runtime.h>

typedef struct eg_batch eg_batch;
typedef struct eg_open_loop eg_open_loop;

/* Batches in order; see queue.h. They lie in the arena, and so stay put while more are added. */
typedef struct {
    eg_open_batch open; /* first, so that it leads to its queue */
    eg_arena arena;
    eg_batch *first, *last;
    bool spent; /* the arena is to be reset before it is next used */
} eg_queue;

/* An observer may leave by longjmp or an exception, and the stack is then gone. So a change that has
 * something to undo or free while it tells observers keeps that in the world, under a guard that eg_unwind
 * runs. */
typedef struct {
    void (*run)(eg_world *world, void *data);
    void *data;
} eg_guard;

enum { EG_MAX_GUARDS = 4 };

enum { EG_TOLD_TYPES = 8 };

/* How one call of a parallel system has looped over the queries whose rows it must not repeat. */
typedef struct {
    eg_share share;        /* that it was given */
    bool kept_to_share;    /* it has looped over that share of its first query */
    const eg_query *query; /* that it has looped over otherwise, or NULL */
    const char *verb;      /* of that loop */
    bool writes;
} eg_sharing;

/* What belongs to one strand of running code. The world has one, and each system or share of a stage has its
 * own, so that threads share nothing that they write. */
typedef struct eg_context {
    uint32_t depth;  /* open loops, defers and observers; while it is not 0, changes are queued */
    uint32_t defers; /* of those, the ones that eg_defer_end may close */
    eg_world *world;
    eg_queue queue;
    eg_open_loop *open_loops, *pooled_loops;
    eg_arena frame;
    struct eg_context *next; /* in the world's chain, which starts at its own */

    uint64_t *clock;       /* the storage's tick; in a stage, a copy of its own */
    eg_words *last_runs;   /* by changed_index: the tick of each `changed` query's last run */
    eg_tracker **trackers; /* the list that goes with them */

    const eg_system *system;       /* in a stage: the system that is running */
    struct eg_system_state *state; /* of that system */
    eg_sharing sharing;            /* if that is parallel */
    bool in_condition;             /* it is the `when` of `system` that runs, outside the stage */
    bool checks_access;
    uint32_t told_count;
    const eg_type *told[EG_TOLD_TYPES]; /* whose undeclared use it has been told of */
    eg_status lost_failure;             /* in a stage: a failure whose message there was no memory to keep */
} eg_context;

/* The numbers of the messages that a system's last turn used up. */
typedef struct {
    uint64_t begin, end;
} eg_turn;

/* What a world remembers of one system. It never moves. */
typedef struct eg_system_state {
    const eg_module *module;
    const eg_system *system;
    eg_words last_runs;   /* as the world's, for the queries that run in this system */
    eg_tracker *trackers; /* likewise */
    bool disabled;
    size_t turn_count;
    eg_turn turns[]; /* one for each message that it receives */
} eg_system_state;

static inline size_t eg_system_state_size(size_t turn_count) {
    return sizeof(eg_system_state) + turn_count * sizeof(eg_turn);
}

/* What a world that has trackers needs of the folder `tracking`. */
typedef struct {
    void (*free)(eg_world *world);
    void (*trim)(eg_world *world);
    /* For eg_world_copy, with the lists of one system in both worlds. */
    bool (*reserve_copy)(eg_world *to, eg_tracker **list, const eg_tracker *source);
    void (*copy)(eg_tracker *list, const eg_tracker *source);
} eg_tracking_hooks;

/* What calls and loops do only within a system. The schedule names it, so other programs do not link it. */
typedef struct {
    void (*check_call)(const eg_world *world, const eg_type *type, bool writes);
    bool (*admit_loop)(eg_open_loop *loop, bool pinned); /* of a query; false if memory runs out */
} eg_system_hooks;

extern const eg_system_hooks eg_hooks_for_systems;

struct eg_world {
    eg_storage storage;
    eg_context *current; /* of the code that is running; `main` while a stage runs on several threads */
    eg_context main;
    eg_relations relations;

    eg_world_options options;
    const struct eg_system_probe *probe; /* an inspector that a browser is attached to, or NULL */
    size_t bytes;                        /* that the allocator has handed out */
    eg_names names;
    eg_map caches_by_id;
    EG_ARRAY(eg_query_cache *) caches;
    uint32_t search_count; /* of the caches, those of queries from text */
    EG_ARRAY(const eg_module *) modules;
    EG_ARRAY(eg_system_state *) systems; /* module by module, as declared */
    uint32_t changed_query_count;        /* of queries with `changed` */
    eg_words last_runs;                  /* outside systems */
    eg_tracker *trackers;                /* of the queries that have run outside systems */
    const eg_tracking_hooks *tracking;   /* NULL until the first tracker is made */

    eg_queue applying; /* the round of changes that is being applied */
    bool is_applying;
    eg_status queue_failure; /* the first since the applying began */
    eg_status first_failure; /* of a queued change, since someone set it to EG_OK */
    uint32_t notifying;      /* events that are being delivered */
    uint32_t guard_count;
    eg_guard guards[EG_MAX_GUARDS];

    /* Scratch of the change that is being applied; changes never nest. `dying` always has room for all that
     * one destroy can reach and one more, so that a destroy needs no memory. */
    eg_index_array dying, scratch;
    EG_ARRAY(struct eg_evacuation) evacuations; /* see destroy.c */
    eg_workspace workspace;

    /* Where queued clones from other worlds wait; see transfer/clone.c. Its memory counts as this world's. */
    eg_world *staging;
    uint32_t staged_count, staging_type_count;

    /* Filled in by the schedule. While a stage runs, main.depth is not 0 and `staged_context` is set. */
    struct eg_schedule *schedule;
    void (*free_schedule)(eg_world *world);
    const eg_system_hooks *system_hooks;
    eg_context *(*staged_context)(const eg_world *world);
    uint64_t stage_number; /* from 1; see eg_query_cache.prepared_stage */
    bool overlapping;      /* the stage runs on several threads */
    uint32_t running;      /* schedules that are under way */
    eg_mutex lock;         /* for the rare writes to shared state from within a stage */
};

static inline const eg_allocator *eg_allocator_of(const eg_world *world) {
    return &world->storage.allocator;
}

/* The context of the running code. It is not const, because a read too may report an error or open a loop. */
static inline eg_context *eg_current(const eg_world *world) {
    return EG_UNLIKELY(world->overlapping) ? world->staged_context(world) : world->current;
}

static inline void eg_set_current(eg_world *world, eg_context *context) {
    world->current = context;
    world->storage.head.open_batch = &context->queue.open;
}

/* `world` may be NULL. */
EG_INLINE bool eg_is_alive(const eg_world *world, eg_entity entity) {
    return EG_LIKELY(world && eg_record_of(&world->storage, entity));
}

/* `data` is not on the stack. Changes never nest, so there is room for the two that one may need. */
static inline void eg_guard_begin(eg_world *world, void (*run)(eg_world *world, void *data), void *data) {
    EG_ASSERT(world->guard_count < EG_MAX_GUARDS);
    world->guards[world->guard_count++] = (eg_guard){run, data};
}

/* Takes back the newest guard without running it. */
static inline void eg_guard_end(eg_world *world) {
    EG_ASSERT(world->guard_count);
    world->guard_count--;
}

/* A world in zeroed memory that the caller provides. If the first fails for want of memory, call the second.
 */
bool eg_world_init(eg_world *world, const eg_world_options *options);
void eg_world_finish(eg_world *world);

/* Frees the state of every system but the first `kept`. */
void eg_forget_systems(eg_world *world, uint32_t kept);

/* Readies a zeroed context, and chains it to the world, which from then on frees what it holds. */
void eg_context_init(eg_world *world, eg_context *context);

#endif
