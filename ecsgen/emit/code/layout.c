#include "emit/code/layout.h"

static size_t count_pair_fields(const Query *query) {
    size_t count = 0;
    for (size_t i = 0; i < query->fields.count; i++) count += query->fields.items[i].kind == ROW_PAIR;
    return count;
}

/* Whether eg_query.pair_options can say all that the query asks of this pair. */
static bool fits_pair_options(const Query *query, const Clause *pair) {
    const Type *relation = pair->relation.type;
    if (pair->kind != CLAUSE_PAIR || !relation || pair->from == pair->to || pair->reach != REACH_DIRECT)
        return false;
    if (pair->maybe && !relation->tree) return false;
    if (count_pair_fields(query) > 1) return false;
    return query->order == ORDER_ANY ||
           (query->clauses.items[query->order_clause].relation.type == relation &&
            query->order_subject == pair->from);
}

static void find_single_pair(QueryLayout *layout) {
    const Query *query = layout->query;
    if (query->subjects.count != 2) return;

    const Clause *pair = NULL;
    bool distinct = false;
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause_is_test(clause)) continue;
        if (clause->kind == CLAUSE_DISTINCT && clause->from != clause->to)
            distinct = true;
        else if (!pair && fits_pair_options(query, clause))
            pair = clause;
        else
            return;
    }
    layout->single_pair = pair;
    layout->distinct = pair && distinct;
}

static void add_variable(QueryLayout *layout, int subject) {
    layout->variable_of[subject] = layout->variable_count;
    layout->subject_of[layout->variable_count++] = subject;
}

static void number_variables(QueryLayout *layout) {
    const Query *query = layout->query;
    if (layout->single_pair) {
        add_variable(layout, layout->single_pair->from);
        add_variable(layout, layout->single_pair->to);
        layout->subject_count = 2;
        return;
    }
    for (int i = 0; i < (int)query->subjects.count; i++)
        if (query->subjects.items[i].is_entity) add_variable(layout, i);
    layout->subject_count = layout->variable_count;
    for (int i = 0; i < (int)query->subjects.count; i++)
        if (!query->subjects.items[i].is_entity) add_variable(layout, i);
}

static bool has_toggled_field(const Query *query, bool optional) {
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (field->kind == ROW_COMPONENT && field->type->toggle && field->optional == optional) return true;
    }
    return false;
}

/* Whether a test may tell apart the rows of one archetype. */
static bool picks_rows(const Clause *test) {
    for (size_t i = 0; i < test->terms.count; i++) {
        const Type *type = test->terms.items[i].type;
        if (type->toggle || type->sparse || type->kind == TYPE_RELATION) return true;
    }
    return test->kind == CLAUSE_PAIR || test->kind == CLAUSE_NOT_PAIR;
}

/* The runtime's eg_locator for a component that does not lie in its subject's own row, or NULL. */
static const char *locator_of(const RowField *field) {
    if (field->inherited) return "eg_locate_inherited";
    return field->kind == ROW_COMPONENT && field->type->sparse ? "eg_locate_sparse" : NULL;
}

bool query_needs_sparse(const Query *query) {
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (field->kind == ROW_COMPONENT && field->type->sparse && !field->optional && !field->inherited)
            return true;
    }
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if ((clause->kind == CLAUSE_HAS || clause->kind == CLAUSE_CHANGED) && clause_is_test(clause) &&
            clause->terms.count == 1 && clause->terms.items->type->sparse)
            return true;
    }
    return false;
}

bool query_tests_rows(const Query *query) {
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (!field->optional && (locator_of(field) || (field->kind == ROW_COMPONENT && field->type->toggle)))
            return true;
    }
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause_is_test(clause) && (clause->kind == CLAUSE_CHANGED || picks_rows(clause))) return true;
    }
    return false;
}

const char *store_name(const Type *relation) {
    if (relation->fragmenting) return "fragmenting";
    return relation->tree ? "tree" : "graph";
}

static BatchKind choose_batch_kind(const QueryLayout *layout) {
    const Query *query = layout->query;
    if (query->keys.count || query_needs_sparse(query)) return BATCH_JOINED;
    for (size_t i = 0; i < query->fields.count; i++)
        if (locator_of(&query->fields.items[i])) return BATCH_JOINED;
    if (layout->single_pair)
        return layout->single_pair->relation.type->fragmenting && !has_toggled_field(query, true)
                   ? BATCH_RUNS
                   : BATCH_JOINED;
    if (layout->variable_count > 1 || query->order != ORDER_ANY) return BATCH_JOINED;

    bool masked = has_toggled_field(query, false);
    for (size_t i = 0; i < query->clauses.count; i++) {
        if (!clause_is_test(&query->clauses.items[i])) return BATCH_JOINED;
        masked |= picks_rows(&query->clauses.items[i]);
    }
    return masked && !has_toggled_field(query, true) ? BATCH_MASKED : BATCH_RUNS;
}

/* Two fields for the data of one clause share a value. */
static int value_of_pair(QueryLayout *layout, int clause) {
    for (size_t i = 0; i < layout->columns.count; i++)
        if (layout->columns.items[i].field->clause == clause) return layout->columns.items[i].value;
    return layout->value_count++;
}

static Column column_of(QueryLayout *layout, const RowField *field) {
    Column column = {.field = field, .variable = NO_INDEX, .value = NO_INDEX, .switches = NO_INDEX};
    if (field->subject != NO_INDEX) column.variable = layout->variable_of[field->subject];
    switch (field->kind) {
    case ROW_COMPONENT:
        column.locator = locator_of(field);
        column.source = column.locator ? COLUMN_LOCATED : COLUMN_COMPONENT;
        if (column.locator) column.value = layout->value_count++;
        break;
    case ROW_RESOURCE: column.source = COLUMN_RESOURCE; break;
    case ROW_PAIR:
        column.source = COLUMN_PAIR_DATA;
        column.value = value_of_pair(layout, field->clause);
        break;
    case ROW_ID:
        column.source = column.variable < layout->subject_count ? COLUMN_IDS : COLUMN_VARIABLE;
        if (column.source == COLUMN_VARIABLE) column.value = layout->value_count++;
        break;
    }
    return column;
}

static void add_switches(QueryLayout *layout) {
    for (size_t i = 0; i < layout->query->fields.count; i++) {
        Column column = layout->columns.items[i];
        if (column.source != COLUMN_COMPONENT || !column.field->optional || !column.field->type->toggle)
            continue;
        layout->columns.items[i].switches = (int)layout->columns.count;
        column.source = COLUMN_SWITCHES;
        LIST_PUSH(layout->columns, column);
    }
}

QueryLayout layout_of_query(const Query *query) {
    QueryLayout layout = {.query = query};
    find_single_pair(&layout);
    number_variables(&layout);
    layout.batch_kind = choose_batch_kind(&layout);
    for (size_t i = 0; i < query->fields.count; i++) {
        Column column = column_of(&layout, &query->fields.items[i]);
        LIST_PUSH(layout.columns, column);
    }
    if (layout.batch_kind == BATCH_JOINED) add_switches(&layout);
    return layout;
}

int tested_subject(const Clause *clause) {
    if (!clause_is_test(clause)) return NO_INDEX;
    return clause->from == ANY_SUBJECT ? clause->to : clause->from;
}

TestKind test_kind_of(const Clause *clause) {
    bool is_source = clause->to == ANY_SUBJECT;
    switch (clause->kind) {
    case CLAUSE_LACKS: return TEST_LACKS;
    case CLAUSE_CHANGED: return TEST_CHANGED;
    case CLAUSE_PAIR: return is_source ? TEST_HAS_TARGET : TEST_HAS_SOURCE;
    case CLAUSE_NOT_PAIR: return is_source ? TEST_LACKS_TARGET : TEST_LACKS_SOURCE;
    default: return TEST_HAS;
    }
}

JoinKind join_kind_of(const Clause *clause) {
    switch (clause->kind) {
    case CLAUSE_HAS: return JOIN_HAS;
    case CLAUSE_LACKS: return JOIN_LACKS;
    case CLAUSE_NOT_PAIR: return JOIN_NOT_PAIR;
    case CLAUSE_DISTINCT: return JOIN_DISTINCT;
    default: break;
    }
    if (clause->reach == REACH_DIRECT) return JOIN_PAIR;
    return clause->reach == REACH_DEEP ? JOIN_DEEP : JOIN_NEAREST;
}

unsigned optional_variables(const QueryLayout *layout, const MaybeScopes *scopes, int clause) {
    unsigned variables = 0;
    for (size_t i = 0; i < scopes->all.count; i++) {
        const MaybeScope *scope = &scopes->all.items[i];
        for (int k = 0; scope->clause == clause && k < layout->variable_count; k++)
            if (scope->subjects & subject_bit(layout->subject_of[k])) variables |= subject_bit(k);
    }
    return variables;
}

bool orders_roots(const Query *query, const MaybeScopes *scopes) {
    const Clause *clause = &query->clauses.items[query->order_clause];
    return !clause_needs_pair(clause) || clause->from == ANY_SUBJECT ||
           scopes->of_clause[query->order_clause] != 0;
}
