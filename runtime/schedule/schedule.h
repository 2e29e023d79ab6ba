/* What a world keeps for running systems. It is made by the first run.
 *
 * A stage is a list of tasks: a system each, or one share of a parallel system. A task has a context of its
 * own, whichever thread takes it, and the contexts are merged in order. Nothing else tells threads apart, so
 * neither the world nor the memory that it needs depends on them. */
#ifndef EG_SCHEDULE_SCHEDULE_H
#define EG_SCHEDULE_SCHEDULE_H

#include "schedule/plan.h"
#include "schedule/pool.h"

enum { EG_CACHE_LINE = 64 };

/* Tasks are reused from stage to stage. */
typedef struct {
    _Alignas(EG_CACHE_LINE) eg_context context;
    eg_system_state *state;
    eg_share share;
    bool on_main_thread;
    uint64_t clock;
    eg_words last_runs; /* of a share: its copy of the system's */
} eg_task;

typedef struct eg_schedule {
    EG_ARRAY(eg_schedule_plan *) plans;
    EG_ARRAY(eg_task *) tasks;
    eg_pool *pool;         /* NULL until a stage can use it */
    eg_context abandoned;  /* holds the loops that systems left open */
    eg_context *current[]; /* by thread: the context of the task that it is running */
} eg_schedule;

/* Makes world->schedule if there is none, with at least this many tasks. False if memory runs out. */
bool eg_schedule_reserve(eg_world *world, uint32_t tasks);

/* NULL if the schedule has never been run. */
eg_schedule_plan *eg_find_plan(const eg_world *world, const char *name);

/* Calls the system's function, between the two calls of `on_system`. */
static inline void eg_call_system(eg_world *world, const eg_system *system, eg_share share) {
    if (world->options.on_system) world->options.on_system(system->full_name, true, world->options.context);
    if (system->options & EG_SYSTEM_PARALLEL)
        system->run_share(world, share);
    else
        system->run(world);
    if (world->options.on_system) world->options.on_system(system->full_name, false, world->options.context);
}

/* Ends every loop and defer that a system has left open in the context, and tells the handler. */
void eg_close_leftovers(eg_context *context, const eg_system *system, eg_call call);

/* Runs the steps that say `runs`, of one stage of systems that declare their access. Applies their changes.
 */
void eg_run_stage(eg_world *world, const eg_schedule_step *steps, uint32_t count, eg_call call);

/* Sets what the run will return, unless something failed before. */
static inline void eg_note_failure(eg_world *world, eg_status status) {
    if (!world->first_failure) world->first_failure = status;
}

#endif
