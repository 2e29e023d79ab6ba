#include "inspector/clauses.h"

#include <stdio.h>
#include <string.h>

static void add(eg_clause_list *list, eg_shown_clause clause) {
    if (list->count < EG_SHOWN_CLAUSES) list->items[list->count++] = clause;
}

static eg_shown_clause show_test(uint8_t subject, eg_test_kind kind) {
    eg_shown_clause clause = {.kind = EG_CLAUSE_HAS, .from = subject, .to = EG_ANY_VARIABLE};
    clause.inherits = kind == EG_TEST_INHERITS;
    clause.changed = kind == EG_TEST_CHANGED;
    if (kind == EG_TEST_LACKS) clause.kind = EG_CLAUSE_LACKS;
    if (kind == EG_TEST_HAS_TARGET || kind == EG_TEST_HAS_SOURCE) clause.kind = EG_CLAUSE_PAIR;
    if (kind == EG_TEST_LACKS_TARGET || kind == EG_TEST_LACKS_SOURCE) clause.kind = EG_CLAUSE_NOT_PAIR;
    if (kind == EG_TEST_HAS_SOURCE || kind == EG_TEST_LACKS_SOURCE) {
        clause.from = EG_ANY_VARIABLE;
        clause.to = subject;
    }
    return clause;
}

static void add_tests(eg_clause_list *list, uint8_t index) {
    const eg_subject *subject = &list->query->subjects[index];
    for (uint32_t i = 0; i < subject->test_count;) {
        eg_shown_clause clause = show_test(index, subject->tests[i].kind);
        do
            if (clause.term_count < EG_SHOWN_TERMS)
                clause.terms[clause.term_count++] = subject->tests[i].type;
        while (subject->tests[i++].or_next);
        add(list, clause);
    }
}

eg_shown_clause eg_show_clause(const eg_clause *clause) {
    eg_shown_clause shown = {
        .kind = clause->kind, .maybe = clause->optional != 0, .from = clause->from, .to = clause->to};
    if (clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS) shown.to = EG_ANY_VARIABLE;
    for (; shown.term_count < clause->term_count && shown.term_count < EG_SHOWN_TERMS; shown.term_count++)
        shown.terms[shown.term_count] = clause->terms[shown.term_count].type;
    return shown;
}

/* A single pair of a fragmenting relation is all that has no join to list it. */
static void add_single_pair(eg_clause_list *list) {
    add(list, (eg_shown_clause){
                  .kind = EG_CLAUSE_PAIR, .to = 1, .term_count = 1, .terms = {list->query->single_pair}});
    if (list->query->pair_options & EG_PAIR_DISTINCT)
        add(list, (eg_shown_clause){.kind = EG_CLAUSE_DISTINCT, .to = 1});
}

void eg_list_clauses(eg_clause_list *list, const eg_query *query) {
    list->query = query;
    list->count = 0;
    for (uint32_t i = 0; i < query->subject_count; i++) add_tests(list, (uint8_t)i);
    for (uint32_t i = 0; query->join && i < query->join->clause_count; i++)
        add(list, eg_show_clause(&query->join->clauses[i]));
    if (query->single_pair && !query->join) add_single_pair(list);
}

const char *eg_variable_name(const eg_query *query, uint8_t variable) {
    if (variable == EG_ANY_VARIABLE) return "any";
    return variable < query->subject_count ? query->subjects[variable].name : "(field)";
}

static void append(char *text, const char *word) {
    size_t length = strlen(text);
    if (*word) snprintf(text + length, EG_CLAUSE_TEXT_SIZE - length, "%s%s", length ? " " : "", word);
}

const char *eg_spell_clause(const eg_query *query, const eg_shown_clause *clause,
                            char text[EG_CLAUSE_TEXT_SIZE]) {
    static const char *const before[] = {"has", "lacks", "", "", "", "not", "is not"};
    static const char *const after[] = {"", "", "", "nearest", "deep", "", ""};
    *text = '\0';
    append(text, eg_variable_name(query, clause->from));
    append(text, clause->maybe ? "maybe" : "");
    append(text, clause->changed ? "changed" : clause->inherits ? "has or inherits" : before[clause->kind]);
    for (uint32_t i = 0; i < clause->term_count; i++) {
        append(text, i ? "or" : "");
        append(text, clause->terms[i] ? clause->terms[i]->name : "(field)");
    }
    append(text, after[clause->kind]);
    if (clause->kind >= EG_CLAUSE_PAIR) append(text, eg_variable_name(query, clause->to));
    return text;
}
