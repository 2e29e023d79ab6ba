/* Worlds, statuses, queued changes and frame memory. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_WORLD_H
#define ECSGEN_WORLD_H

#include <ecsgen/detail/compiler.h>
#include <ecsgen/schema.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

EG_BEGIN_C

/* What a call that changes something returns. A failed call changes nothing. */
typedef enum {
    EG_OK,
    EG_ERR_DEAD,     /* an entity is destroyed, or is EG_NONE */
    EG_ERR_CYCLE,    /* the pair would close a cycle in an acyclic relation */
    EG_ERR_REQUIRED, /* something that the entity has still requires the component */
    EG_ERR_INVALID,  /* the call makes no sense, or not at this moment */
    EG_ERR_LIMIT,    /* one of the EG_MAX_ limits was reached */
    EG_ERR_MEMORY,   /* the allocator refused */
    EG_ERR_IO,       /* a file could not be read or written */
    EG_ERR_FORMAT    /* a scene is not valid */
} eg_status;

/* What an observer is told. */
typedef enum {
    EG_ADDED,   /* after the call that added it */
    EG_SET,     /* after the call that replaced its value */
    EG_REMOVED, /* before anything that the call removes is gone */
    EG_MOVED    /* after the EG_REMOVED and EG_ADDED of a replaced target */
} eg_event_kind;

/* Entities in one world, and pairs in one relation. */
#define EG_MAX_ENTITIES 2000000000U
#define EG_MAX_PAIRS 2000000000U
/* Ids made from one index. After the last of them the index is retired. */
#define EG_MAX_GENERATIONS 16777216U
/* Rounds of observers answering the changes of the round before. */
#define EG_MAX_OBSERVER_ROUNDS 10000U
/* Changes in one such round, once the rounds have grown eight times running. */
#define EG_MAX_OBSERVER_GROWTH 1000000U
/* Threads of one world. */
#define EG_MAX_THREADS 256
/* Shares of one parallel system. */
#define EG_MAX_SHARES 64

/* Zero means the default. */
typedef struct {
    /* Threads that run systems, the caller's included. Default 1. */
    int threads;
    /* Told of every failure. Default: a line on stderr. */
    void (*on_error)(eg_status status, const char *message, void *context);
    /* Give both or neither. With threads they must be thread-safe. */
    void *(*allocate)(size_t size, size_t alignment, void *context);
    void (*release)(void *memory, size_t size, void *context);
    /* Passed to every hook. */
    void *context;
    /* Optional. On failure it returns NULL and leaves the memory as it was. */
    void *(*reallocate)(void *memory, size_t old_size, size_t size, size_t alignment, void *context);
    /* The engine's own job system, in place of our threads; used only if `threads` is above 1. It calls
     * job(i, data) once for each i below `count`, on any threads and in any order, and returns when all have
     * returned. `count` is at most `threads`. A job keeps its thread, and never waits for another. */
    void (*run_jobs)(void (*job)(int index, void *data), int count, void *data, void *context);
    /* Called before and after each call of a system, on its thread. `name` is "module.function". */
    void (*on_system)(const char *name, bool begin, void *context);
} eg_world_options;

/* Ends the loop whose row, batch or entity is named `row`, at once. It may apply the queue, so read the row
 * first. With EG_PORTABLE, C code must say it before a `return` or `goto` out of a loop, innermost loop
 * first. */
#define eg_leave(row) EG_CLOSE_LOOP_OF(row)

/* A new, empty world, or NULL. `options` may be NULL. */
EG_API eg_world *eg_world_new(const eg_world_options *options);

/* Drops every value and frees the world. Calls no observer. NULL is allowed. */
EG_API void eg_world_free(eg_world *world);

/* Walks every invariant, and tells the error handler of the first that is broken. */
EG_API bool eg_world_validate(eg_world *world);

/* "EG_ERR_DEAD" for EG_ERR_DEAD, and so on. */
EG_API const char *eg_status_name(eg_status status);

/* Queues changes until the matching eg_defer_end, as a loop does. Calls nest. */
EG_API void eg_defer_begin(eg_world *world);

/* If nothing else is open, applies the queue and returns its first failure. */
EG_API eg_status eg_defer_end(eg_world *world);

/* How much is open: loops, defers, observers and runs of systems. 0 if nothing is. */
EG_API size_t eg_depth(const eg_world *world);

/* After catching a longjmp or an exception: closes what was opened beyond `depth`, which eg_depth gave before
 * the jump. If nothing then holds changes back, applies the queue and returns the first failure. */
EG_API eg_status eg_unwind(eg_world *world, size_t depth);

/* Memory that lasts until eg_frame_end, or NULL. `alignment` is a power of two. */
EG_API void *eg_frame_alloc(eg_world *world, size_t size, size_t alignment);

/* Resizes frame memory, in place where it can. `memory` may be NULL. On failure it stays as it was. */
EG_API void *eg_frame_grow(eg_world *world, void *memory, size_t old_size, size_t size, size_t alignment);

/* Takes back all frame memory for reuse. Refused while a loop is open. */
EG_API void eg_frame_end(eg_world *world);

EG_END_C

#endif
