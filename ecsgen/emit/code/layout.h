/* A query as the runtime sees it: the numbers and choices of its eg_query. */
#ifndef ECSGEN_EMIT_CODE_LAYOUT_H
#define ECSGEN_EMIT_CODE_LAYOUT_H

#include "model/plan_scopes.h"
#include "model/query.h"

/* As eg_shape. */
typedef enum { BATCH_RUNS, BATCH_MASKED, BATCH_JOINED } BatchKind;

/* As eg_field_source. */
typedef enum {
    COLUMN_IDS,
    COLUMN_COMPONENT,
    COLUMN_SWITCHES,
    COLUMN_RESOURCE,
    COLUMN_PAIR_DATA,
    COLUMN_VARIABLE,
    COLUMN_LOCATED
} ColumnSource;

/* An entry of eg_query.fields. */
typedef struct {
    ColumnSource source;
    const RowField *field;
    int variable; /* NO_INDEX for a resource or pair data */
    int value;    /* pair data, variables and what is located: its place among the values; else NO_INDEX */
    int switches; /* the column with the switches of an optional toggled component, or NO_INDEX */
    const char *locator; /* COLUMN_LOCATED: the name of its eg_locator */
} Column;

typedef struct {
    const Query *query;
    BatchKind batch_kind;

    /* The model's subjects are the runtime's variables: first those that are entities, and then the rest. */
    int subject_count, variable_count;
    int variable_of[QUERY_MAX_SUBJECTS]; /* by index in Query.subjects */
    int subject_of[QUERY_MAX_SUBJECTS];  /* the other way */

    LIST(Column) columns; /* one for each of Query.fields, in order, and then the switches */
    int value_count;

    const Clause *single_pair; /* or NULL */
    bool distinct;             /* its ends must differ */
} QueryLayout;

/* Whether some subject must have a sparse type, from which the query may then start. */
bool query_needs_sparse(const Query *query);

/* False only if every archetype passes or fails each subject's tests as a whole. */
bool query_tests_rows(const Query *query);

/* Where a relation keeps its pairs, as the names of the runtime's functions spell it. */
const char *store_name(const Type *relation);

QueryLayout layout_of_query(const Query *query);

/* As eg_test_kind. */
typedef enum {
    TEST_HAS,
    TEST_LACKS,
    TEST_CHANGED,
    TEST_HAS_TARGET,
    TEST_LACKS_TARGET,
    TEST_HAS_SOURCE,
    TEST_LACKS_SOURCE
} TestKind;

/* As eg_clause_kind. */
typedef enum {
    JOIN_HAS,
    JOIN_LACKS,
    JOIN_PAIR,
    JOIN_NEAREST,
    JOIN_DEEP,
    JOIN_NOT_PAIR,
    JOIN_DISTINCT
} JoinKind;

/* The subject that a clause is a test of, or NO_INDEX if it belongs to the join. */
int tested_subject(const Clause *clause);
TestKind test_kind_of(const Clause *clause);
JoinKind join_kind_of(const Clause *clause);

/* For a `maybe` clause: a bit for each variable that is empty when its target is. */
unsigned optional_variables(const QueryLayout *layout, const MaybeScopes *scopes, int clause);

/* Whether the subject that a tree orders may have no parent. */
bool orders_roots(const Query *query, const MaybeScopes *scopes);

#endif
