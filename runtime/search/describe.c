/* The descriptor of a resolved query, in memory. ecsgen/emit/code spells the same as C. The model's enums
 * have the order of the runtime's. */
#include "model/plan.h"
#include "search/translate.h"

typedef struct {
    const eg_resolved_text *text;
    QueryLayout layout;
    MaybeScopes scopes;
    uint8_t number_of[QUERY_MAX_CLAUSES]; /* among the clauses that are not tests */
} describer;

/* NULL for a tag field or a relation field. */
static const eg_type *real_type(const describer *d, const Term *term) {
    return term->type ? d->text->types.items[term->type->index] : NULL;
}

static uint8_t variable_of(const describer *d, int subject) {
    return subject == ANY_SUBJECT ? EG_ANY_VARIABLE
           : subject == NO_INDEX  ? 0
                                  : (uint8_t)d->layout.variable_of[subject];
}

/* A pair clause has its relation as its one term. */
static const Term *terms_of(const Clause *clause, size_t *count) {
    bool is_pair = clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR;
    *count = is_pair ? 1 : clause->terms.count;
    return is_pair ? &clause->relation : clause->terms.items;
}

static eg_subject describe_subject(const describer *d, int subject) {
    const Query *query = d->layout.query;
    LIST(eg_test) tests = {0};
    for (size_t i = 0, count; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (tested_subject(clause) != subject) continue;
        const Term *terms = terms_of(clause, &count);
        for (size_t k = 0; k < count; k++)
            LIST_PUSH(tests, (eg_test){.kind = (eg_test_kind)test_kind_of(clause),
                                       .type = real_type(d, &terms[k]),
                                       .or_next = k + 1 < count});
    }
    const Subject *model = &query->subjects.items[subject];
    return (eg_subject){.name = model->name,
                        .test_count = (uint32_t)tests.count,
                        .tests = tests.items,
                        .may_be_inactive = model->may_be_inactive};
}

static eg_plan describe_plan(const describer *d, Plan plan) {
    eg_step *steps = NEW_ARRAY(eg_step, plan.steps.count);
    for (size_t i = 0; i < plan.steps.count; i++) {
        const Step *step = &plan.steps.items[i];
        steps[i] = (eg_step){(uint8_t)step->kind, step->kind == STEP_BIND ? variable_of(d, step->index)
                                                                          : d->number_of[step->index]};
    }
    return (eg_plan){(uint32_t)plan.steps.count, steps, plan.needs_pin};
}

static eg_clause describe_clause(const describer *d, int index) {
    const Query *query = d->layout.query;
    const Clause *clause = &query->clauses.items[index];
    size_t count;
    const Term *model_terms = terms_of(clause, &count);
    eg_term *terms = NEW_ARRAY(eg_term, count);
    for (size_t i = 0; i < count; i++)
        terms[i] = (eg_term){real_type(d, &model_terms[i]), variable_of(d, model_terms[i].subject)};
    Plan matching = {0};
    if (clause->reach == REACH_NEAREST) matching = plan_matching(query, &d->scopes, clause);
    return (eg_clause){.kind = (eg_clause_kind)join_kind_of(clause),
                       .from = variable_of(d, clause->from),
                       .to = variable_of(d, clause->to),
                       .term_count = (uint32_t)count,
                       .terms = terms,
                       .optional = optional_variables(&d->layout, &d->scopes, index),
                       .matching = describe_plan(d, matching)};
}

static const eg_join *describe_join(describer *d) {
    const Query *query = d->layout.query;
    eg_join *join = NEW(eg_join);
    eg_clause *clauses = NEW_ARRAY(eg_clause, query->clauses.count);
    eg_plan *plans = NEW_ARRAY(eg_plan, QUERY_MAX_SUBJECTS);
    *join = (eg_join){.clauses = clauses, .plans = plans, .order = (eg_order)query->order};
    join->code = (eg_join_code){.prepare = eg_join_prepare,
                                .order = eg_prefer_tree_order,
                                .sample = d->layout.single_pair ? NULL : eg_prefer_stored_order,
                                .graph = eg_compile_graph_pair,
                                .tree = eg_compile_tree_pair,
                                .fragmenting = eg_compile_fragmenting_pair,
                                .fields = eg_compile_fields,
                                .reach = eg_compile_reach,
                                .maybe = eg_compile_maybe,
                                .once = eg_compile_once};
    for (size_t i = 0; i < query->clauses.count; i++)
        if (!clause_is_test(&query->clauses.items[i])) d->number_of[i] = (uint8_t)join->clause_count++;
    for (int i = 0; i < (int)query->clauses.count; i++)
        if (!clause_is_test(&query->clauses.items[i])) clauses[d->number_of[i]] = describe_clause(d, i);
    for (int i = 0; i < d->layout.variable_count; i++)
        plans[i] = describe_plan(d, plan_from(query, &d->scopes, d->layout.subject_of[i]));
    if (query_needs_sparse(query)) join->code.sparse = eg_compile_sparse_scan;
    if (query->order == ORDER_ANY) return join;
    join->code.sort = eg_compile_tree_sort;
    join->order_tree = real_type(d, &query->clauses.items[query->order_clause].relation);
    join->order_subject = variable_of(d, query->order_subject);
    join->orders_roots = orders_roots(query, &d->scopes);
    return join;
}

eg_query eg_describe_text(const eg_resolved_text *text) {
    const Query *query = text->query;
    describer d = {text, layout_of_query(query), query_scopes(query), {0}};
    uint32_t subject_count = (uint32_t)d.layout.subject_count, count = (uint32_t)d.layout.variable_count;
    eg_subject *subjects = NEW_ARRAY(eg_subject, subject_count);
    eg_query_field *fields = NEW_ARRAY(eg_query_field, count);
    for (uint32_t i = 0; i < subject_count; i++) subjects[i] = describe_subject(&d, d.layout.subject_of[i]);
    for (uint32_t i = 0; i < count; i++) {
        const Column *column = &d.layout.columns.items[i];
        fields[i] = (eg_query_field){.source = (eg_field_source)column->source,
                                     .subject = (uint8_t)column->variable,
                                     .value = (uint8_t)(column->value == NO_INDEX ? 0 : column->value)};
    }
    eg_query described = {.name = "eg_search",
                          .shape = (eg_shape)d.layout.batch_kind,
                          .subject_count = subject_count,
                          .subjects = subjects,
                          .variable_count = count,
                          .value_count = (uint32_t)d.layout.value_count,
                          .field_count = count,
                          .fields = fields,
                          .join = d.layout.batch_kind == BATCH_JOINED ? describe_join(&d) : NULL,
                          .walk = d.layout.batch_kind == BATCH_JOINED ? eg_join_walk : eg_slices_walk,
                          .row_tests = eg_row_tests};
    const Clause *pair = d.layout.single_pair;
    if (!pair) return described;
    described.single_pair = real_type(&d, &pair->relation);
    described.pair_options = (query->ways == WAYS_ONCE ? EG_PAIR_ONCE : 0U) |
                             (d.layout.distinct ? EG_PAIR_DISTINCT : 0U) | (pair->maybe ? EG_PAIR_MAYBE : 0U);
    return described;
}
