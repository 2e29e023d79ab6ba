/* What hangs on the b of each `maybe` and `nearest`.
 *
 * A `maybe` opens a scope: its b, the subjects that hang only on b, and every clause that names one of them.
 * They match together or are empty together. Scope 0 holds the rest. */
#ifndef ECSGEN_MODEL_PLAN_SCOPES_H
#define ECSGEN_MODEL_PLAN_SCOPES_H

#include "model/query.h"

/* A bit for each index in Query.subjects. */
typedef unsigned SubjectSet;

static inline SubjectSet subject_bit(int subject) {
    return subject < 0 ? 0 : 1U << (unsigned)subject;
}

typedef struct {
    int clause, parent;  /* NO_INDEX for scope 0 */
    SubjectSet subjects; /* with those of the scopes within it */
} MaybeScope;

typedef struct {
    LIST(MaybeScope) all; /* each after its parent, and after the scope of its a */
    int of_subject[QUERY_MAX_SUBJECTS];
    int of_clause[QUERY_MAX_CLAUSES];
} MaybeScopes;

MaybeScopes query_scopes(const Query *query);

/* Its ends, tag fields and relation field. */
SubjectSet clause_subjects(const Clause *clause);

/* The b of a `nearest` clause, and what hangs only on it. */
SubjectSet hanging_on_nearest(const Query *query, const Clause *clause);

#endif
