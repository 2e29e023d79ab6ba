#include "model/plan.h"

/* What a clause costs next, cheapest first. */
typedef enum { ONLY_TESTS, ONE_RESULT, NEIGHBOURS, WIDE, ALL_PAIRS, CANNOT_START } Cost;

typedef struct {
    const Query *query;
    const MaybeScopes *scopes;
    Plan plan;
    SubjectSet bound;
    /* The scopes that the start's pin keeps from being empty are planned as part of scope 0. */
    int home[QUERY_MAX_SUBJECTS + 1];
    bool done[QUERY_MAX_CLAUSES];
    bool once_is_pending;
} Planner;

static void add_step(Planner *planner, StepKind kind, int index) {
    LIST_PUSH(planner->plan.steps, (Step){kind, index, planner->bound});
}

static Cost cost_of_pair(const Clause *clause, SubjectSet bound) {
    const Type *relation = clause->relation.type;
    bool forward = bound & subject_bit(clause->from), backward = bound & subject_bit(clause->to);
    bool knows_relation = relation || bound & subject_bit(clause->relation.subject);
    if (!forward && !backward)
        return !relation && knows_relation && clause->from != clause->to ? ALL_PAIRS : CANNOT_START;
    if (!knows_relation || clause->reach == REACH_DEEP) return WIDE;
    if (relation && relation->exclusive && (forward || relation->symmetric)) return ONE_RESULT;
    return clause->reach == REACH_NEAREST ? WIDE : NEIGHBOURS;
}

static Cost cost_of(const Clause *clause, SubjectSet bound) {
    SubjectSet named = clause_subjects(clause);
    if (!(named & ~bound)) return ONLY_TESTS;
    if (clause->kind == CLAUSE_PAIR) return cost_of_pair(clause, bound);
    if (clause->kind != CLAUSE_HAS || clause->terms.count > 1 || !(named & bound)) return CANNOT_START;
    return bound & subject_bit(clause->from) ? NEIGHBOURS : WIDE;
}

static int home_of_subject(const Planner *planner, int subject) {
    return planner->home[planner->scopes->of_subject[subject]];
}

/* The cheapest of the clauses that can go next, and that bind nothing outside `subjects`. */
static int next_clause(const Planner *planner, int scope, SubjectSet subjects) {
    int best = NO_INDEX;
    Cost lowest = CANNOT_START;
    for (int i = 0; i < (int)planner->query->clauses.count; i++) {
        const Clause *clause = &planner->query->clauses.items[i];
        if (planner->done[i] || clause_is_test(clause) ||
            planner->home[planner->scopes->of_clause[i]] != scope ||
            clause_subjects(clause) & ~(planner->bound | subjects))
            continue;
        Cost cost = cost_of(clause, planner->bound);
        if (cost >= lowest) continue;
        lowest = cost;
        best = i;
    }
    return best;
}

/* Entities come before fields, which a bound entity can often supply. */
static int next_unbound(const Planner *planner, SubjectSet subjects) {
    int field = NO_INDEX;
    for (int i = 0; i < (int)planner->query->subjects.count; i++) {
        if (!(subjects & ~planner->bound & subject_bit(i))) continue;
        if (planner->query->subjects.items[i].is_entity) return i;
        if (field == NO_INDEX) field = i;
    }
    return field;
}

/* Within a `maybe`, dropping the pair would pass for finding none. */
static void add_pending_once(Planner *planner, int scope) {
    int clause = planner->query->ways_clause;
    if (!planner->once_is_pending || scope || !planner->done[clause]) return;
    add_step(planner, STEP_ONCE, clause);
    planner->once_is_pending = false;
}

static void plan_subjects(Planner *planner, int scope, SubjectSet subjects) {
    for (;;) {
        int clause = next_clause(planner, scope, subjects);
        int subject = next_unbound(planner, subjects);
        if (clause == NO_INDEX ||
            cost_of(&planner->query->clauses.items[clause], planner->bound) != ONLY_TESTS)
            add_pending_once(planner, scope);
        if (clause != NO_INDEX) {
            add_step(planner, STEP_CLAUSE, clause);
            planner->done[clause] = true;
            planner->bound |= clause_subjects(&planner->query->clauses.items[clause]);
        } else if (subject != NO_INDEX) {
            add_step(planner, STEP_BIND, subject);
            planner->bound |= subject_bit(subject);
        } else {
            return;
        }
    }
}

static SubjectSet subjects_at_home(const Planner *planner, int scope) {
    SubjectSet subjects = 0;
    for (int i = 0; i < (int)planner->query->subjects.count; i++)
        if (home_of_subject(planner, i) == scope) subjects |= subject_bit(i);
    return subjects;
}

/* Closes the open scopes that lie within `outer`, each time testing what waited for their subjects. */
static void close_scopes(Planner *planner, int open, int outer) {
    while (open != outer) {
        const MaybeScope *scope = &planner->scopes->all.items[open];
        add_step(planner, STEP_END_MAYBE, scope->clause);
        open = planner->home[scope->parent];
        plan_subjects(planner, open, 0);
    }
}

static void plan_scopes(Planner *planner) {
    int open = 0;
    plan_subjects(planner, 0, subjects_at_home(planner, 0));
    for (int i = 1; i < (int)planner->scopes->all.count; i++) {
        const MaybeScope *scope = &planner->scopes->all.items[i];
        if (planner->home[i] != i) continue;
        close_scopes(planner, open, planner->home[scope->parent]);
        add_step(planner, STEP_MAYBE, scope->clause);
        plan_subjects(planner, i, subjects_at_home(planner, i));
        open = i;
    }
    close_scopes(planner, open, 0);
}

/* A subject that is not empty has a parent scope and an a that are not empty either. */
static void require_scopes(Planner *planner, int start) {
    const MaybeScopes *scopes = planner->scopes;
    for (int i = 0; i < (int)scopes->all.count; i++) planner->home[i] = i;
    planner->home[scopes->of_subject[start]] = 0;
    for (int i = (int)scopes->all.count; i-- > 1;) {
        if (planner->home[i]) continue;
        planner->home[scopes->all.items[i].parent] = 0;
        planner->home[scopes->of_subject[planner->query->clauses.items[scopes->all.items[i].clause].from]] =
            0;
    }
}

Plan plan_from(const Query *query, const MaybeScopes *scopes, int start) {
    Planner planner = {.query = query, .scopes = scopes, .once_is_pending = query->ways == WAYS_ONCE};
    planner.plan.needs_pin = scopes->of_subject[start] != 0;
    if (planner.plan.needs_pin && !query->subjects.items[start].is_entity) return planner.plan;

    require_scopes(&planner, start);
    add_step(&planner, STEP_BIND, start);
    planner.bound = subject_bit(start);
    plan_scopes(&planner);
    return planner.plan;
}

/* A further `maybe` cannot keep an ancestor from matching, so its scope is left out. */
Plan plan_matching(const Query *query, const MaybeScopes *scopes, const Clause *nearest) {
    Planner planner = {.query = query, .scopes = scopes, .bound = subject_bit(nearest->to)};
    for (int i = 0; i < (int)scopes->all.count; i++) planner.home[i] = i;
    int scope = scopes->of_subject[nearest->to];
    plan_subjects(&planner, scope, hanging_on_nearest(query, nearest) & subjects_at_home(&planner, scope));
    return planner.plan;
}
