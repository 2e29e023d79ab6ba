/* The order of one schedule's systems, and their stages. The generator's --explain follows the same rules. */
#ifndef EG_SCHEDULE_PLAN_H
#define EG_SCHEDULE_PLAN_H

#include "world/errors.h"

#include <string.h>

typedef struct {
    eg_system_state *state;
    uint32_t stage;
    bool on_main_thread;
    uint32_t waits_for; /* while the order is being found: earlier systems that have no place yet */
} eg_schedule_step;

typedef struct {
    const char *name;                 /* of the schedule; NULL for eg_run's */
    EG_ARRAY(eg_schedule_step) steps; /* by stage, and then in system order */
    uint32_t known_systems;           /* how many the world had when it was made */
    uint32_t most_tasks;              /* that one stage can have */
    bool running;
} eg_schedule_plan;

static inline bool eg_same_schedule(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static inline bool eg_runs_alone(const eg_system *system) {
    return !(system->options & EG_SYSTEM_DECLARES_ACCESS);
}

/* Plans anew if systems have been registered since. Fails the call on a cycle, or if memory runs out. */
eg_status eg_plan_refresh(eg_world *world, eg_schedule_plan *plan, eg_call call);

#endif
