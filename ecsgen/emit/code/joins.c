/* The plans of a query, as an eg_join. */
#include "emit/code/declarations.h"
#include "model/plan.h"

typedef struct {
    M4 *m4;
    const QueryLayout *layout;
    MaybeScopes scopes;
    int number_of[QUERY_MAX_CLAUSES]; /* among the clauses that are not tests */
} Joiner;

static const char *variable_argument(const Joiner *joiner, int subject) {
    if (subject == NO_INDEX) return "";
    return subject == ANY_SUBJECT ? "EG_ANY_VARIABLE" : m4_number(joiner->layout->variable_of[subject]);
}

static const char *count_argument(size_t count) {
    return count ? m4_number((long long)count) : "";
}

static const char *steps_argument(const Joiner *joiner, const Plan *plan) {
    static const char *const kinds[] = {[STEP_BIND] = "EG_STEP_BIND",
                                        [STEP_CLAUSE] = "EG_STEP_CLAUSE",
                                        [STEP_MAYBE] = "EG_STEP_MAYBE",
                                        [STEP_END_MAYBE] = "EG_STEP_END_MAYBE",
                                        [STEP_ONCE] = "EG_STEP_ONCE"};
    const Query *query = joiner->layout->query;
    Lines steps = {0};
    for (const Step *step = plan->steps.items; steps.count < plan->steps.count; step++) {
        if (step->kind == STEP_BIND)
            ADD_LINE(&steps, "eg_emit_join_step", kinds[step->kind], variable_argument(joiner, step->index),
                     m4_text(joiner->m4, subject_name(query, step->index)));
        else
            ADD_LINE(
                &steps, "eg_emit_join_step", kinds[step->kind], m4_number(joiner->number_of[step->index]),
                step->kind == STEP_CLAUSE ? m4_text(joiner->m4, query->clauses.items[step->index].text) : "");
    }
    return lines_argument(&steps);
}

static const char *clause_kind(const Clause *clause) {
    static const char *const kinds[] = {
        [JOIN_HAS] = "EG_CLAUSE_HAS",          [JOIN_LACKS] = "EG_CLAUSE_LACKS",
        [JOIN_PAIR] = "EG_CLAUSE_PAIR",        [JOIN_NEAREST] = "EG_CLAUSE_NEAREST",
        [JOIN_DEEP] = "EG_CLAUSE_DEEP",        [JOIN_NOT_PAIR] = "EG_CLAUSE_NOT_PAIR",
        [JOIN_DISTINCT] = "EG_CLAUSE_DISTINCT"};
    return kinds[join_kind_of(clause)];
}

static void add_term(const Joiner *joiner, const Term *term, Lines *terms) {
    ADD_LINE(terms, "eg_emit_join_term", term->type ? type_descriptor(joiner->m4, term->type) : "",
             variable_argument(joiner, term->subject), m4_flag(terms->count));
}

static const char *value_argument(const QueryLayout *layout, int clause) {
    for (size_t i = 0; i < layout->columns.count; i++)
        if (layout->columns.items[i].field->clause == clause)
            return m4_number(layout->columns.items[i].value);
    return "";
}

static const char *optional_argument(const Joiner *joiner, int clause) {
    unsigned variables = optional_variables(joiner->layout, &joiner->scopes, clause);
    return variables ? string_format("0x%x", variables) : "";
}

static void add_clause(const Joiner *joiner, int index, Lines *clauses) {
    const Query *query = joiner->layout->query;
    const Clause *clause = &query->clauses.items[index];
    Lines terms = {0};
    if (clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR)
        add_term(joiner, &clause->relation, &terms);
    for (size_t i = 0; i < clause->terms.count; i++) add_term(joiner, &clause->terms.items[i], &terms);
    Plan matching =
        clause->reach == REACH_NEAREST ? plan_matching(query, &joiner->scopes, clause) : (Plan){0};

    ADD_LINE(clauses, "eg_emit_join_clause", m4_text(joiner->m4, clause->text), clause_kind(clause),
             variable_argument(joiner, clause->from), variable_argument(joiner, clause->to),
             count_argument(terms.count), lines_argument(&terms));
    ADD_LINE(clauses, "eg_emit_join_clause_end", value_argument(joiner->layout, index),
             optional_argument(joiner, index), count_argument(matching.steps.count),
             steps_argument(joiner, &matching));
}

static void fill_order(M4 *m4, const Joiner *joiner) {
    static const char *const orders[] = {
        [ORDER_PARENTS_FIRST] = "EG_ORDER_PARENTS_FIRST", [ORDER_CHILDREN_FIRST] = "EG_ORDER_CHILDREN_FIRST"};
    const Query *query = joiner->layout->query;
    slot_text(m4, "ORDER", orders[query->order]);
    if (query->order == ORDER_ANY) return;
    const Clause *clause = &query->clauses.items[query->order_clause];
    M4_CALL(m4, "m4_define", "ORDER_TREE", type_descriptor(m4, clause->relation.type));
    slot_number(m4, "ORDER_SUBJECT", joiner->layout->variable_of[query->order_subject]);
    slot_flag(m4, "ORDERS_ROOTS", orders_roots(query, &joiner->scopes));
}

static void add_pair_code(const Query *query, const char *store, Lines *code) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if ((clause->kind != CLAUSE_PAIR && clause->kind != CLAUSE_NOT_PAIR) || clause_is_test(clause) ||
            !clause->relation.type || !string_equal(store_name(clause->relation.type), store))
            continue;
        ADD_LINE(code, "eg_emit_join_code", store, string_format("eg_compile_%s_pair", store));
        return;
    }
}

static void fill_code(M4 *m4, const QueryLayout *layout) {
    const Query *query = layout->query;
    bool has_fields = false, reaches = false;
    for (size_t i = 0; i < query->subjects.count; i++)
        has_fields |= query->subjects.items[i].is_tag || query->subjects.items[i].is_relation_kind;
    for (size_t i = 0; i < query->clauses.count; i++)
        reaches |= query->clauses.items[i].reach != REACH_DIRECT;

    Lines code = {0};
    ADD_LINE(&code, "eg_emit_join_code", "prepare", "eg_join_prepare");
    if (query->order != ORDER_ANY)
        ADD_LINE(&code, "eg_emit_join_code", "order", "eg_prefer_tree_order");
    else if (!layout->single_pair)
        ADD_LINE(&code, "eg_emit_join_code", "sample", "eg_prefer_stored_order");
    add_pair_code(query, "graph", &code);
    add_pair_code(query, "tree", &code);
    add_pair_code(query, "fragmenting", &code);
    if (has_fields) ADD_LINE(&code, "eg_emit_join_code", "fields", "eg_compile_fields");
    if (reaches) ADD_LINE(&code, "eg_emit_join_code", "reach", "eg_compile_reach");
    if (query_has_maybe(query)) ADD_LINE(&code, "eg_emit_join_code", "maybe", "eg_compile_maybe");
    if (query->ways == WAYS_ONCE) ADD_LINE(&code, "eg_emit_join_code", "once", "eg_compile_once");
    if (query->order != ORDER_ANY) ADD_LINE(&code, "eg_emit_join_code", "sort", "eg_compile_tree_sort");
    if (query->keys.count) ADD_LINE(&code, "eg_emit_join_code", "sort", "eg_compile_order_by");
    if (query_needs_sparse(query)) ADD_LINE(&code, "eg_emit_join_code", "sparse", "eg_compile_sparse_scan");
    slot_lines(m4, "CODE", &code);
}

static const char *key_conversion(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_FLOAT: return "eg_float_key";
    case SHAPE_DOUBLE: return "eg_double_key";
    case SHAPE_LONG_DOUBLE: return "eg_long_double_key";
    case SHAPE_UNSIGNED:
    case SHAPE_ENTITY: return "(uint64_t)";
    default: return shape->kind == SHAPE_ENUM && !shape->is_signed ? "(uint64_t)" : "eg_signed_key";
    }
}

static const char *key_value(const SortKey *key) {
    if (key->members[0] == '.') return string_format("row.%s->%s", key->field->path, key->members + 1);
    return string_format(key->members[0] ? "(*row.%s)%s" : "*row.%s%s", key->field->path, key->members);
}

static void define_sort_keys(M4 *m4, const Query *query, const Names *names) {
    enum { WORDS_OF_LONG_DOUBLE = 4 };
    Lines keys = {0};
    for (size_t i = 0; i < query->keys.count; i++) {
        const SortKey *key = &query->keys.items[i];
        int words = key->shape->kind == SHAPE_LONG_DOUBLE ? WORDS_OF_LONG_DOUBLE : 1;
        for (int word = 0; word < words; word++) {
            const char *index = m4_number((long long)keys.count);
            ADD_LINE(&keys, "eg_emit_sort_key", index, m4_flag(key->descending),
                     m4_text(m4, key_conversion(key->shape)), m4_text(m4, key_value(key)),
                     words > 1 ? m4_number(word) : "");
        }
    }
    slot_count(m4, "KEY_COUNT", keys.count);
    slot_lines(m4, "KEYS", &keys);
    if (keys.count) call_with_names(m4, "eg_emit_sort_keys", names);
}

void define_join(M4 *m4, const QueryLayout *layout, const Names *names) {
    const Query *query = layout->query;
    Joiner joiner = {.m4 = m4, .layout = layout, .scopes = query_scopes(query)};
    int clause_count = 0;
    for (size_t i = 0; i < query->clauses.count; i++)
        if (!clause_is_test(&query->clauses.items[i])) joiner.number_of[i] = clause_count++;

    Lines clauses = {0}, plans = {0};
    for (int i = 0; i < (int)query->clauses.count; i++)
        if (!clause_is_test(&query->clauses.items[i])) add_clause(&joiner, i, &clauses);
    for (int i = 0; i < layout->variable_count; i++) {
        Plan plan = plan_from(query, &joiner.scopes, layout->subject_of[i]);
        ADD_LINE(&plans, "eg_emit_join_plan", count_argument(plan.steps.count), m4_flag(plan.needs_pin),
                 steps_argument(&joiner, &plan));
    }
    slot_count(m4, "JOIN_CLAUSE_COUNT", (size_t)clause_count);
    slot_lines(m4, "JOIN_CLAUSES", &clauses);
    slot_lines(m4, "PLANS", &plans);
    fill_order(m4, &joiner);
    fill_code(m4, layout);
    define_sort_keys(m4, query, names);
    call_with_names(m4, "eg_emit_join", names);
}
