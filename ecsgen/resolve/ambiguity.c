/* Queries that do not say enough, or say it of the wrong thing. */
#include "resolve/resolver.h"

#include "base/graph.h"
#include "base/suggest.h"

/* Whether some clause has this subject together with another. */
static bool meets_another(const Query *query, int subject) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->from != subject && clause->to != subject) continue;
        if (clause->from != clause->to && clause_joins_subjects(clause)) return true;
        if (clause->relation.subject != NO_INDEX) return true;
        for (size_t j = 0; j < clause->terms.count; j++)
            if (clause->terms.items[j].subject != NO_INDEX) return true;
    }
    return false;
}

/* A subject may stand in clauses alone. It is taken for a mistake if it meets no other, or if it is nearly
 * the name of a subject in the row that the clauses leave apart from it. Returns whether it is known. */
static bool check_known(Resolver *resolver, const Query *query, int index, const int *group_of) {
    const Subject *subject = &query->subjects.items[index];
    bool is_lost = query->subjects.count > 1 && !meets_another(query, index);
    Suggestion suggestion = {.word = subject->name};
    for (int i = 0; i < (int)query->subjects.count; i++)
        if (query->subjects.items[i].in_row &&
            (is_lost || (group_of[i] != group_of[index] && !meets_another(query, i))))
            suggestion_offer(&suggestion, query->subjects.items[i].name);
    if (!is_lost && !suggestion.best) return true;

    const char *advice =
        string_format("; join it to another subject, or add 'eg_entity %s;' to the row", subject->name);
    report_error(resolver->report, subject->span, "unknown subject '%s'%s", subject->name,
                 suggestion_text(&suggestion, advice));
    return false;
}

static void check_subjects(Resolver *resolver, const Query *query) {
    int group_of[QUERY_MAX_SUBJECTS];
    query_groups(query, group_of);
    bool all_known = true;
    for (int i = query->has_self; i < (int)query->subjects.count; i++)
        if (!query->subjects.items[i].in_row) all_known &= check_known(resolver, query, i, group_of);

    for (size_t i = 0; all_known && i < query->subjects.count; i++) {
        const Subject *subject = &query->subjects.items[i];
        if (!subject->is_entity && !subject->is_tag && !subject->is_relation_kind)
            report_error(
                resolver->report, subject->span,
                "'%s' stands in no clause; use it in one, or name it 'self' if it is the row's own entity",
                subject->name);
    }
}

/* The b of `maybe` is looked for from its a, so it can have only one a, and cannot come before it. */
static void check_maybes(Resolver *resolver, const Query *query) {
    const Clause *finder[QUERY_MAX_SUBJECTS] = {0};
    Graph graph = graph_new(query->subjects.count);
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (!clause->maybe) continue;
        graph_add(&graph, (size_t)clause->from, (size_t)clause->to, clause->span);
        if (finder[clause->to]) {
            report_error(resolver->report, clause->span,
                         "'%s' is the target of two 'maybe' clauses; give each its own subject",
                         query->subjects.items[clause->to].name);
            report_note(resolver->report, finder[clause->to]->span, "the other is here");
        }
        finder[clause->to] = clause;
    }
    GraphWalk walk = graph_walk(&graph);
    for (size_t i = 0; i < walk.cycles.count; i++) {
        const Edge *last = &walk.cycles.items[i].items[walk.cycles.items[i].count - 1];
        report_error(resolver->report, last->span,
                     "'%s' would be optional to itself; drop this 'maybe', or name another subject",
                     query->subjects.items[last->to].name);
    }
}

static void settle_ways(Resolver *resolver, Query *query, const Sentence *sentence) {
    const Clause *governed = NULL;
    for (size_t i = query->clauses.count; i-- > 0;) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind != CLAUSE_PAIR || !clause_joins_subjects(clause)) continue;
        if (clause->relation.type && clause->relation.type->symmetric) governed = clause;
    }
    query->ways = governed ? sentence->ways : WAYS_UNSAID;
    if (governed) query->ways_clause = (int)(governed - query->clauses.items);

    if (governed && query->ways == WAYS_UNSAID)
        report_error(resolver->report, governed->relation.span,
                     "'%s' is symmetric, so a pair matches either way round; add 'once' for a row a pair, or "
                     "'both ways' for two",
                     governed->relation.type->name);
    if (!governed && sentence->ways != WAYS_UNSAID)
        report_warning(resolver->report, phrase_span(sentence->ways_words),
                       "'%s' has no effect without a clause 'a R b' whose relation is declared symmetric",
                       phrase_text(sentence->ways_words));
}

/* Returns false if the clauses of this kind have two tree relations. */
static bool find_tree_clause(Resolver *resolver, Query *query, ClauseKind kind, Phrase words) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind != kind || !clause->relation.type || !clause->relation.type->tree) continue;
        if (query->order_clause == NO_INDEX) query->order_clause = (int)i;

        const Term *first = &query->clauses.items[query->order_clause].relation;
        if (first->type == clause->relation.type) continue;
        report_error(resolver->report, phrase_span(words),
                     "'%s' could follow '%s' or '%s'; keep one tree relation in this query",
                     phrase_text(words), first->type->name, clause->relation.type->name);
        report_note(resolver->report, clause->relation.span, "the second is here");
        return false;
    }
    return true;
}

static void settle_order(Resolver *resolver, Query *query, const Sentence *sentence) {
    Phrase words = sentence->order_words;
    query->order = sentence->order;
    if (query->order == ORDER_ANY || !find_tree_clause(resolver, query, CLAUSE_PAIR, words)) return;
    if (query->order_clause == NO_INDEX) find_tree_clause(resolver, query, CLAUSE_NOT_PAIR, words);
    if (query->order_clause == NO_INDEX) {
        report_error(resolver->report, phrase_span(words),
                     "'%s' needs a clause with a tree relation, such as 'self maybe ChildOf parent'",
                     phrase_text(words));
        return;
    }
    const Clause *clause = &query->clauses.items[query->order_clause];
    query->order_subject = clause->from == ANY_SUBJECT ? clause->to : clause->from;
}

void check_ambiguity(Resolver *resolver, Query *query, const Sentence *sentence) {
    check_subjects(resolver, query);
    check_maybes(resolver, query);
    settle_ways(resolver, query, sentence);
    settle_order(resolver, query, sentence);
}
