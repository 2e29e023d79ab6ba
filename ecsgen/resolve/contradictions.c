/* Queries that can never match. */
#include "resolve/resolver.h"

#include "base/graph.h"

/* Where a query says that a subject has a type: itself, or through what `type` requires. */
typedef struct {
    const Type *type; /* NULL if it says so nowhere */
    Span span;
} Evidence;

/* A disabled component counts as absent, so what can be toggled is never certain from a requirement. */
static bool implies(const Type *had, const Type *type) {
    return had && (had == type || (!type->toggle && type_list_holds(&had->closure, type)));
}

static Evidence clause_evidence(const Clause *clause, int subject, const Type *type) {
    const Type *relation = clause->relation.type;
    if (clause_needs_pair(clause) && implies(relation, type) &&
        (clause->from == subject || (clause->to == subject && relation->symmetric)))
        return (Evidence){relation, clause->relation.span};

    bool tests = clause->kind == CLAUSE_HAS || clause->kind == CLAUSE_CHANGED;
    if (!tests || clause->from != subject || clause->terms.count > 1) return (Evidence){0};
    const Term *term = clause->terms.items;
    return implies(term->type, type) && term->type->kind != TYPE_RELATION ? (Evidence){term->type, term->span}
                                                                          : (Evidence){0};
}

static Evidence find_evidence(const Query *query, int subject, const Type *type) {
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (field->kind == ROW_COMPONENT && field->subject == subject && !field->optional &&
            !field->inherited && implies(field->type, type))
            return (Evidence){field->type, field->span};
    }
    Evidence evidence = {0};
    for (size_t i = 0; i < query->clauses.count && !evidence.type; i++)
        evidence = clause_evidence(&query->clauses.items[i], subject, type);
    return evidence;
}

bool subject_has(const Query *query, int subject, const Type *type) {
    return find_evidence(query, subject, type).type != NULL;
}

/* Whether every row gives `subject` a pair of the relation, as its source or else as its target. */
static bool needs_pair_at(const Query *query, int subject, const Type *relation, bool as_source) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (!clause_needs_pair(clause) || clause->relation.type != relation) continue;
        /* The clause may hang on the far end of a `maybe`. */
        if (clause_joins_subjects(clause) && query_has_maybe(query)) continue;
        if (clause->from == subject && (as_source || relation->symmetric)) return true;
        if (clause->to == subject && (!as_source || relation->symmetric)) return true;
    }
    return false;
}

static bool rules_out(const Clause *clause, int subject, const Query *other_query, int other) {
    if (clause->kind == CLAUSE_LACKS) {
        const Type *type = clause->terms.items->type;
        return clause->from == subject && type && find_evidence(other_query, other, type).type;
    }
    bool is_source = clause->to == ANY_SUBJECT;
    return clause->kind == CLAUSE_NOT_PAIR && clause_is_test(clause) &&
           (is_source ? clause->from : clause->to) == subject &&
           needs_pair_at(other_query, other, clause->relation.type, is_source);
}

static bool lacks_what_other_has(const Query *query, int subject, const Query *other_query, int other) {
    for (size_t i = 0; i < query->clauses.count; i++)
        if (rules_out(&query->clauses.items[i], subject, other_query, other)) return true;
    return false;
}

bool subjects_exclude(const Query *query_a, int a, const Query *query_b, int b) {
    return lacks_what_other_has(query_a, a, query_b, b) || lacks_what_other_has(query_b, b, query_a, a);
}

static void report_never(Resolver *resolver, const Query *query, Span span, const char *reason) {
    report_error(resolver->report, span, "query '%s' can never match: %s", query->name, reason);
}

static bool same_term(const Term *a, const Term *b) {
    return a->type == b->type && a->subject == b->subject;
}

static void check_lacks(Resolver *resolver, const Query *query, const Clause *clause) {
    const Term *term = clause->terms.items;
    Evidence evidence = term->type ? find_evidence(query, clause->from, term->type) : (Evidence){0};
    if (!evidence.type) return;
    report_never(resolver, query, term->span,
                 string_format("'%s' both has and lacks '%s'; drop one of the two",
                               query->subjects.items[clause->from].name, term->type->name));
    if (evidence.type == term->type)
        report_note(resolver->report, evidence.span, "it must have '%s' here", term->type->name);
    else
        report_note(resolver->report, evidence.span, "'%s' requires '%s'", evidence.type->name,
                    term->type->name);
}

static const Clause *find_lacks(const Query *query, int subject, const Term *term) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind == CLAUSE_LACKS && clause->from == subject && same_term(clause->terms.items, term))
            return clause;
    }
    return NULL;
}

/* What check_lacks leaves: alternatives, and tag fields. */
static void check_alternatives(Resolver *resolver, const Query *query, const Clause *clause) {
    if (clause->terms.count == 1 && clause->terms.items->type) return;
    const Clause *lacks = NULL;
    for (size_t i = 0; i < clause->terms.count; i++)
        if (!(lacks = find_lacks(query, clause->from, &clause->terms.items[i]))) return;
    report_never(resolver, query, clause->span,
                 string_format("'%s' lacks all that this clause asks for; drop one of the two",
                               query->subjects.items[clause->from].name));
    report_note(resolver->report, lacks->span, "it lacks '%s' here", term_name(query, lacks->terms.items));
}

/* Whether `negation` rules out every pair from `from` to `to`. Without `is_direct` other entities may lie
 * between. */
static bool denies(const Clause *negation, int from, int to, bool is_direct) {
    if (negation->from == ANY_SUBJECT) return negation->to == to;
    if (negation->to == ANY_SUBJECT) return negation->from == from;
    return is_direct && negation->from == from && negation->to == to;
}

static void check_denial(Resolver *resolver, const Query *query, const Clause *negation) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *pair = &query->clauses.items[i];
        if (!clause_needs_pair(pair) || !same_term(&pair->relation, &negation->relation)) continue;
        bool is_direct = pair->reach == REACH_DIRECT,
             is_symmetric = pair->relation.type && pair->relation.type->symmetric;
        if (!denies(negation, pair->from, pair->to, is_direct) &&
            !(is_symmetric && denies(negation, pair->to, pair->from, true)))
            continue;
        report_never(resolver, query, negation->span,
                     "this rules out a pair that it needs; drop one of the two clauses");
        report_note(resolver->report, pair->span, "it needs the pair here");
        return;
    }
}

/* The clause that makes `target` the only target of some subject under an exclusive relation. */
static bool is_only_target(const Clause *clause, int target) {
    const Type *relation = clause->relation.type;
    return clause_needs_pair(clause) && clause_joins_subjects(clause) && clause->reach == REACH_DIRECT &&
           relation && relation->exclusive &&
           (clause->to == target || (relation->symmetric && clause->from == target));
}

static void check_distinct(Resolver *resolver, const Query *query, const Clause *distinct) {
    int a = distinct->from, b = distinct->to;
    if (a == b) {
        report_never(resolver, query, distinct->span, "an entity is always itself; name two subjects");
        return;
    }
    const Clause *clauses = query->clauses.items, *end = clauses + query->clauses.count;
    for (const Clause *one = clauses; one < end; one++) {
        for (const Clause *other = clauses; other < end && is_only_target(one, a); other++) {
            if (!is_only_target(other, b) || other->relation.type != one->relation.type ||
                one->from + one->to - a != other->from + other->to - b)
                continue;
            report_never(resolver, query, distinct->span,
                         string_format("'%s' is exclusive, so these two are one entity; drop this clause",
                                       one->relation.type->name));
            report_note(resolver->report, other->span, "this finds the same target as '%s'", one->text);
            return;
        }
    }
}

/* Looks at all clauses with the relation of `first`, unless an earlier clause has done so. */
static void check_acyclic(Resolver *resolver, const Query *query, const Clause *first) {
    Graph graph = graph_new(query->subjects.count);
    for (const Clause *clause = query->clauses.items; clause < query->clauses.items + query->clauses.count;
         clause++) {
        if (!clause_needs_pair(clause) || clause->relation.type != first->relation.type) continue;
        if (clause < first) return;
        if (clause_joins_subjects(clause))
            graph_add(&graph, (size_t)clause->from, (size_t)clause->to, clause->span);
    }
    GraphWalk walk = graph_walk(&graph);
    if (!walk.cycles.count) return;
    const EdgeList *cycle = walk.cycles.items;
    report_never(resolver, query, cycle->items[cycle->count - 1].span,
                 string_format("'%s' is acyclic, and this closes a cycle; name another subject",
                               first->relation.type->name));
    for (size_t i = 0; i + 1 < cycle->count; i++)
        report_note(resolver->report, cycle->items[i].span, "the cycle goes through here");
}

void check_contradictions(Resolver *resolver, const Query *query) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        switch (clause->kind) {
        case CLAUSE_HAS:
        case CLAUSE_CHANGED: check_alternatives(resolver, query, clause); break;
        case CLAUSE_LACKS: check_lacks(resolver, query, clause); break;
        case CLAUSE_NOT_PAIR: check_denial(resolver, query, clause); break;
        case CLAUSE_DISTINCT: check_distinct(resolver, query, clause); break;
        case CLAUSE_PAIR:
            if (!clause->maybe && clause->relation.type && clause->relation.type->acyclic)
                check_acyclic(resolver, query, clause);
            break;
        }
    }
}
