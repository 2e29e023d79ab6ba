/* The planner: in what order a join binds its subjects and tests its clauses. There is a plan from each
 * subject. The runtime takes the one whose start is pinned,
 * or without pins the one whose start is smallest. */
#ifndef ECSGEN_MODEL_PLAN_H
#define ECSGEN_MODEL_PLAN_H

#include "model/plan_scopes.h"

/* As eg_step_kind. */
typedef enum { STEP_BIND, STEP_CLAUSE, STEP_MAYBE, STEP_END_MAYBE, STEP_ONCE } StepKind;

typedef struct {
    StepKind kind;
    int index;        /* a subject for STEP_BIND, else a clause */
    SubjectSet bound; /* before it, with no pin but the start */
} Step;

typedef struct {
    LIST(Step) steps;
    bool needs_pin; /* a `maybe` can leave its start empty */
} Plan;

/* It has no steps if `start` is a field that hangs on a `maybe`:
 * a pin there selects no rows to start from. */
Plan plan_from(const Query *query, const MaybeScopes *scopes, int start);

/* What shows that an ancestor matches the b of a `nearest` clause, once b's own tests hold. */
Plan plan_matching(const Query *query, const MaybeScopes *scopes, const Clause *nearest);

#endif
