#include "model/query.h"

const char *subject_name(const Query *query, int subject) {
    return subject == ANY_SUBJECT ? "any" : query->subjects.items[subject].name;
}

const char *term_name(const Query *query, const Term *term) {
    return term->type ? term->type->name : subject_name(query, term->subject);
}

const char *order_words(Order order) {
    static const char *const words[] = {NULL, "parents first", "children first"};
    return words[order];
}

const char *ways_words(Ways ways) {
    static const char *const words[] = {NULL, "once", "both ways"};
    return words[ways];
}

static void add_new(TypeList *types, Type *type, const TypeList *except) {
    if (type && !type_list_holds(types, type) && !type_list_holds(except, type)) LIST_PUSH(*types, type);
}

TypeList query_types(const Query *query, bool written) {
    TypeList types = {0}, except = written ? types : query_types(query, true);
    for (size_t i = 0; i < query->fields.count; i++)
        if (query->fields.items[i].is_const != written) add_new(&types, query->fields.items[i].type, &except);
    for (size_t i = 0; i < query->clauses.count && !written; i++) {
        const Clause *clause = &query->clauses.items[i];
        add_new(&types, clause->relation.type, &except);
        for (size_t j = 0; j < clause->terms.count; j++)
            add_new(&types, clause->terms.items[j].type, &except);
    }
    if (!written) add_new(&types, query->is_a, &except);
    return types;
}

bool clause_needs_pair(const Clause *clause) {
    return clause->kind == CLAUSE_PAIR && !clause->maybe;
}

bool clause_joins_subjects(const Clause *clause) {
    return clause->from >= 0 && clause->to >= 0;
}

bool clause_is_test(const Clause *clause) {
    if (clause->kind == CLAUSE_DISTINCT) return false;
    if (clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR)
        return clause->relation.type && (clause->from == ANY_SUBJECT || clause->to == ANY_SUBJECT);
    for (size_t i = 0; i < clause->terms.count; i++)
        if (!clause->terms.items[i].type) return false;
    return true;
}

bool query_has_maybe(const Query *query) {
    for (size_t i = 0; i < query->clauses.count; i++)
        if (query->clauses.items[i].maybe) return true;
    return false;
}

bool query_is_of_self_alone(const Query *query) {
    return query->has_self && query->subjects.count == 1;
}

/* Each group goes by the lowest subject in it. */
static void tie(int group_of[QUERY_MAX_SUBJECTS], int a, int b) {
    if (a < 0 || b < 0) return;
    int low = group_of[a] < group_of[b] ? group_of[a] : group_of[b], high = group_of[a] + group_of[b] - low;
    for (int i = 0; i < QUERY_MAX_SUBJECTS; i++)
        if (group_of[i] == high) group_of[i] = low;
}

int query_groups(const Query *query, int group_of[QUERY_MAX_SUBJECTS]) {
    for (int i = 0; i < QUERY_MAX_SUBJECTS; i++) group_of[i] = i;
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind == CLAUSE_HAS)
            for (size_t j = 0; j < clause->terms.count; j++)
                tie(group_of, clause->from, clause->terms.items[j].subject);
        if (clause->kind != CLAUSE_PAIR) continue;
        tie(group_of, clause->from, clause->to);
        tie(group_of, clause->from < 0 ? clause->to : clause->from, clause->relation.subject);
    }
    int count = 0;
    for (int i = 0; i < (int)query->subjects.count; i++)
        group_of[i] = group_of[i] == i ? count++ : group_of[group_of[i]];
    return count;
}
