/* The order of one schedule's systems, and their stages. The generator's --explain follows the same rules. */
#ifndef EG_SCHEDULE_PLAN_H
#define EG_SCHEDULE_PLAN_H

#include "world/errors.h"

#include <string.h>

typedef struct {
    eg_system_state *state;
    uint32_t stage;
    uint32_t order; /* its place in system order */
    bool on_main_thread;
    bool runs;          /* in the stage that is under way: it is switched on, and its condition holds */
    uint32_t waits_for; /* while the order is being found: earlier systems that have no place yet */
} eg_schedule_step;

typedef struct eg_schedule_plan {
    const char *name;                 /* of the schedule; NULL for eg_run's */
    EG_ARRAY(eg_schedule_step) steps; /* by stage, and then in system order */
    uint32_t known_systems;           /* how many the world had when it was made */
    uint32_t most_tasks;              /* that one stage can have */
    /* The rest is for a run that is under way. It is not on the stack, which a jump may take away. */
    bool running;
    const eg_system *alone;         /* the system that is running alone, or NULL */
    struct eg_schedule_plan *outer; /* the run that called this one, or NULL; and what that had */
    eg_status outer_failure;
    eg_words *outer_last_runs;
    eg_tracker **outer_trackers;
} eg_schedule_plan;

static inline bool eg_same_schedule(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static inline bool eg_runs_alone(const eg_system *system) {
    return !(system->options & EG_SYSTEM_DECLARES_ACCESS);
}

/* The system's own copy of the schedule's name, or NULL if it is not in it. eg_run's gives "". */
const char *eg_membership(const eg_system *system, const char *schedule);

/* The same for the first registered system that is in it. */
const char *eg_known_schedule(const eg_world *world, const char *schedule);

/* Whether one says `after` or the other `before`. */
bool eg_system_follows(const eg_system_state *late, const eg_system_state *early);

/* Whether their access lets two systems share a stage. */
bool eg_systems_may_overlap(const eg_system *a, const eg_system *b);

/* spelling.c. Fails the call for a schedule that no system is in. */
eg_status eg_fail_unknown_schedule(const eg_world *world, eg_call call, const char *name);

/* Tells of a schedule that looks like this one and has never run, in the systems from `first_system` on whose
 * modules are compiled without NDEBUG. */
void eg_check_spelling(const eg_world *world, eg_call call, const char *name, uint32_t first_system);

/* Plans anew if systems have been registered since. Fails the call on a cycle, or if memory runs out. */
eg_status eg_plan_refresh(eg_world *world, eg_schedule_plan *plan, eg_call call);

#endif
