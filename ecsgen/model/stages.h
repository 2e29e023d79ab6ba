/* The stages that the runtime will make of a schedule, if no other module adds to it. */
#ifndef ECSGEN_MODEL_STAGES_H
#define ECSGEN_MODEL_STAGES_H

#include "model/schema.h"

typedef enum {
    APART_NOT,      /* the first stage */
    APART_ORDER,    /* `after` or `before` */
    APART_CONFLICT, /* one of the two writes a type that the other touches */
    APART_ALONE,    /* one of the two declares no access */
    APART_CREATES   /* one of the two says `creates` */
} Apart;

typedef struct {
    const System *system;
    size_t stage;

    /* Why it is not in the stage before. */
    Apart reason;
    const System *other;
    const Access *access, *other_access; /* APART_CONFLICT */

    /* Systems of other modules that it conflicts with, and follows only because of the modules' names. */
    LIST(const System *) after_by_name;
} Placement;

typedef LIST(Placement) PlacementList;

typedef LIST(const ScheduleName *) ScheduleList;

/* The schedules of the listed modules' systems, each where it is first named. */
ScheduleList schedules_of(const Schema *schema);

/* The systems of a schedule, by stage and then in system order. */
PlacementList stages_of_schedule(const Schema *schema, const char *schedule);

#endif
