/* What a world keeps for running systems. It is made by the first run.
 *
 * A stage is a list of tasks: a system each, or one share of a parallel system. A task has a context of its
 * own, whichever thread takes it, and the contexts are merged in order. Nothing else tells threads apart, so
 * neither the world nor the memory that it needs depends on them. */
#ifndef EG_SCHEDULE_SCHEDULE_H
#define EG_SCHEDULE_SCHEDULE_H

#include "schedule/plan.h"
#include "schedule/pool.h"

#include <ecsgen/detail/probe.h>

enum { EG_CACHE_LINE = 64 };

/* The task that a thread is running. A system may run another world, so it says whose the task is. */
typedef struct {
    const eg_world *world;
    eg_context *context;
} eg_running_task;

/* Tasks are reused from stage to stage. */
typedef struct {
    _Alignas(EG_CACHE_LINE) eg_context context;
    eg_system_state *state;
    eg_share share;
    bool on_main_thread;
    uint64_t clock;
    eg_words last_runs;    /* of a share: its copy of the system's */
    eg_running_task outer; /* what its thread was running before */
} eg_task;

static inline eg_task *eg_task_of(eg_context *context) {
    return (eg_task *)(void *)context;
}

typedef struct eg_schedule {
    EG_ARRAY(eg_schedule_plan *) plans;
    EG_ARRAY(eg_task *) tasks;
    eg_schedule_plan *innermost; /* of the runs that are under way */
    uint32_t stage_tasks;        /* of the stage that is under way, */
    uint64_t stage_start;        /* and the last tick before it */
    eg_pool *pool;               /* NULL until a stage can use it */
    eg_context abandoned;        /* holds the loops that systems left open */
    eg_context *current[];       /* by thread: the context of the task that it is running */
} eg_schedule;

/* Makes world->schedule if there is none, with at least this many tasks. False if memory runs out. */
bool eg_schedule_reserve(eg_world *world, uint32_t tasks);

/* NULL if the schedule has never been run. */
eg_schedule_plan *eg_find_plan(const eg_world *world, const char *name);

static inline void eg_tell_system_end(const eg_world *world, const eg_system *system) {
    if (world->options.on_system) world->options.on_system(system->full_name, false, world->options.context);
}

/* Calls the system's function, between the two calls of `on_system`. */
static inline void eg_call_system(eg_world *world, const eg_system *system, eg_share share) {
    if (world->options.on_system) world->options.on_system(system->full_name, true, world->options.context);
    const eg_system_probe *probe = world->probe;
    size_t call = probe ? probe->begin(probe->context, world, system) : 0;
    if (system->options & EG_SYSTEM_PARALLEL)
        system->run_share(world, share);
    else
        system->run(world);
    if (probe && probe == world->probe) probe->end(probe->context, call);
    eg_tell_system_end(world, system);
}

/* Ends every loop and defer that a system has left open in the context, and tells the handler. */
void eg_close_leftovers(eg_context *context, const eg_system *system, eg_call call);

/* Runs the steps that say `runs`, of one stage of systems that declare their access. Applies their changes.
 */
void eg_run_stage(eg_world *world, const eg_schedule_step *steps, uint32_t count, eg_call call);

/* After a jump out of a system on the calling thread: waits for the stage, and leaves its changes queued. */
void eg_abandon_stage(eg_world *world);

/* Ends the innermost run, also after a jump out of it, and returns its first failure. */
eg_status eg_end_run(eg_world *world);

/* Sets what the run will return, unless something failed before. */
static inline void eg_note_failure(eg_world *world, eg_status status) {
    if (!world->first_failure) world->first_failure = status;
}

#endif
