#include "model/plan_scopes.h"

/* For each subject, those that a clause ties it to. */
typedef struct {
    SubjectSet of[QUERY_MAX_SUBJECTS];
} Ties;

SubjectSet clause_subjects(const Clause *clause) {
    SubjectSet named =
        subject_bit(clause->from) | subject_bit(clause->to) | subject_bit(clause->relation.subject);
    for (size_t i = 0; i < clause->terms.count; i++) named |= subject_bit(clause->terms.items[i].subject);
    return named;
}

static void tie_together(Ties *ties, SubjectSet subjects) {
    for (int i = 0; i < QUERY_MAX_SUBJECTS; i++)
        if (subjects & subject_bit(i)) ties->of[i] |= subjects;
}

static SubjectSet reach(const Ties *ties, SubjectSet from, SubjectSet avoided) {
    SubjectSet reached = from & ~avoided;
    for (SubjectSet before = 0; before != reached;) {
        before = reached;
        for (int i = 0; i < QUERY_MAX_SUBJECTS; i++)
            if (before & subject_bit(i)) reached |= ties->of[i] & ~avoided;
    }
    return reached;
}

static bool leads_from_one_to_another(const Clause *clause) {
    return clause->kind == CLAUSE_PAIR || (clause->kind == CLAUSE_HAS && clause->terms.count == 1);
}

/* A clause that only filters, such as `c is not a`, ties subjects just where nothing else does. */
static Ties ties_of(const Query *query) {
    Ties leading = {0};
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->maybe) {
            tie_together(&leading, subject_bit(clause->to) | subject_bit(clause->from));
            tie_together(&leading, subject_bit(clause->to) | subject_bit(clause->relation.subject));
        } else if (leads_from_one_to_another(clause)) {
            tie_together(&leading, clause_subjects(clause));
        }
    }
    Ties all = leading;
    for (size_t i = 0; i < query->clauses.count; i++) {
        SubjectSet named = clause_subjects(&query->clauses.items[i]);
        for (int a = 0; a < QUERY_MAX_SUBJECTS; a++)
            if (named & subject_bit(a)) all.of[a] |= named & ~reach(&leading, subject_bit(a), 0);
    }
    return all;
}

/* The a of another such clause that points toward this b has a standing of its own,
 * and so hangs on nothing. */
static SubjectSet hanging_on(const Query *query, const Clause *clause, bool counts_nearest) {
    Ties ties = ties_of(query);
    SubjectSet b = subject_bit(clause->to), anchors = subject_bit(clause->from);
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *other = &query->clauses.items[i];
        if (other->maybe || (counts_nearest && other->reach == REACH_NEAREST))
            anchors |= subject_bit(other->from) & ~reach(&ties, b, subject_bit(other->to));
    }
    return reach(&ties, b, reach(&ties, anchors, b));
}

SubjectSet hanging_on_nearest(const Query *query, const Clause *clause) {
    return hanging_on(query, clause, true);
}

/* Of the `maybe` clauses that have no scope yet, one that is outermost within `parent`. If it can, it takes
 * one whose a does not wait for a scope that is still to come. */
static int next_within(const Query *query, const SubjectSet *waiting, SubjectSet parent) {
    int found = NO_INDEX;
    for (int i = (int)query->clauses.count; i-- > 0;) {
        if (!waiting[i] || waiting[i] & ~parent) continue;
        bool is_outermost = true, is_ready = true;
        for (int k = 0; k < (int)query->clauses.count; k++) {
            is_outermost &= waiting[k] == waiting[i] || (waiting[k] & waiting[i]) != waiting[i];
            is_ready &= !(waiting[k] & subject_bit(query->clauses.items[i].from));
        }
        if (is_outermost && (is_ready || found == NO_INDEX)) found = i;
    }
    return found;
}

MaybeScopes query_scopes(const Query *query) {
    SubjectSet waiting[QUERY_MAX_CLAUSES] = {0};
    for (size_t i = 0; i < query->clauses.count; i++)
        if (query->clauses.items[i].maybe) waiting[i] = hanging_on(query, &query->clauses.items[i], false);

    MaybeScopes scopes = {0};
    LIST_PUSH(scopes.all, (MaybeScope){NO_INDEX, NO_INDEX, subject_bit((int)query->subjects.count) - 1});
    for (int open = 0; open != NO_INDEX;) {
        int clause = next_within(query, waiting, scopes.all.items[open].subjects);
        if (clause == NO_INDEX) {
            open = scopes.all.items[open].parent;
            continue;
        }
        LIST_PUSH(scopes.all, (MaybeScope){clause, open, waiting[clause]});
        open = (int)scopes.all.count - 1;
        for (int i = 0; i < QUERY_MAX_SUBJECTS; i++)
            if (waiting[clause] & subject_bit(i)) scopes.of_subject[i] = open;
        waiting[clause] = 0;
    }

    for (size_t i = 0; i < query->clauses.count; i++)
        for (int k = 0; k < QUERY_MAX_SUBJECTS; k++)
            if (clause_subjects(&query->clauses.items[i]) & subject_bit(k) &&
                scopes.of_subject[k] > scopes.of_clause[i])
                scopes.of_clause[i] = scopes.of_subject[k];
    return scopes;
}
