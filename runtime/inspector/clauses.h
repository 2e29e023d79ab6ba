/* A query's descriptor, read back into one list of clauses. */
#ifndef EG_INSPECTOR_CLAUSES_H
#define EG_INSPECTOR_CLAUSES_H

#include <ecsgen/detail/join.h>

enum { EG_SHOWN_CLAUSES = 64, EG_SHOWN_TERMS = 16, EG_CLAUSE_TEXT_SIZE = 512 };

typedef struct {
    eg_clause_kind kind;
    bool changed;     /* with EG_CLAUSE_HAS */
    bool inherits;    /* likewise */
    bool maybe;       /* it cannot fail */
    uint8_t from, to; /* variables, or EG_ANY_VARIABLE */
    uint32_t term_count;
    const eg_type *terms[EG_SHOWN_TERMS]; /* NULL for a tag field or a relation field */
} eg_shown_clause;

typedef struct {
    const eg_query *query;
    size_t count;
    eg_shown_clause items[EG_SHOWN_CLAUSES];
} eg_clause_list;

/* Those on one subject come first. */
void eg_list_clauses(eg_clause_list *list, const eg_query *query);

eg_shown_clause eg_show_clause(const eg_clause *clause);

const char *eg_variable_name(const eg_query *query, uint8_t variable);

/* As in EG_QUERY. Returns `text`. */
const char *eg_spell_clause(const eg_query *query, const eg_shown_clause *clause,
                            char text[EG_CLAUSE_TEXT_SIZE]);

#endif
