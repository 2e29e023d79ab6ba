/* --explain: each query as a sentence, with its plan. */
#include "emit/code/layout.h"
#include "emit/views.h"
#include "model/plan.h"

static const char *end_words(const Query *query, int subject) {
    return subject == ANY_SUBJECT ? "some entity" : subject_name(query, subject);
}

static const char *term_words(const Query *query, const Term *term) {
    return term->type ? term->type->name : string_format("the tag in %s", term_name(query, term));
}

static const char *pair_words(const Query *query, const Clause *clause) {
    const char *from = end_words(query, clause->from), *to = end_words(query, clause->to);
    const char *relation = term_name(query, &clause->relation);
    if (!clause->relation.type) relation = string_format("the relation in %s", relation);
    const char *or_empty = clause->maybe ? string_format(" (or else %s is empty)", to) : "";

    if (clause->kind == CLAUSE_NOT_PAIR) {
        if (clause->from == ANY_SUBJECT) return string_format("nothing is related by %s to %s", relation, to);
        return string_format("%s is not related by %s to %s", from, relation,
                             clause->to == ANY_SUBJECT ? "anything" : to);
    }
    if (clause->reach == REACH_NEAREST)
        return string_format("%s is the nearest ancestor of %s along %s that matches%s", to, from, relation,
                             or_empty);
    if (clause->reach == REACH_DEEP)
        return string_format("%s can be reached from %s along %s", to, from, relation);
    return string_format("%s is related by %s to %s%s", from, relation, to, or_empty);
}

static const char *clause_words(const Query *query, const Clause *clause) {
    const char *from = end_words(query, clause->from);
    StringList terms = {0};
    for (size_t i = 0; i < clause->terms.count; i++)
        LIST_PUSH(terms, term_words(query, &clause->terms.items[i]));
    const char *any_of = string_join(&terms, " or ");
    switch (clause->kind) {
    case CLAUSE_HAS: return string_format("%s has %s", from, any_of);
    case CLAUSE_LACKS: return string_format("%s lacks %s", from, any_of);
    case CLAUSE_CHANGED: return string_format("the %s of %s has changed", any_of, from);
    case CLAUSE_DISTINCT: return string_format("%s is not %s", from, end_words(query, clause->to));
    default: return pair_words(query, clause);
    }
}

static StringList conditions_of(const Query *query) {
    StringList conditions = {0};
    for (int subject = 0; subject < (int)query->subjects.count; subject++) {
        StringList types = {0};
        for (size_t i = 0; i < query->fields.count; i++) {
            const RowField *field = &query->fields.items[i];
            if (field->kind == ROW_COMPONENT && field->subject == subject && !field->optional)
                LIST_PUSH(types, string_format("%s%s", field->type->name,
                                               field->inherited ? " (its own or inherited)" : ""));
        }
        if (types.count)
            LIST_PUSH(conditions,
                      string_format("%s has %s", subject_name(query, subject), string_join(&types, " and ")));
    }
    for (size_t i = 0; i < query->clauses.count; i++)
        LIST_PUSH(conditions, clause_words(query, &query->clauses.items[i]));
    return conditions;
}

static void add_sentence(Text *out, const Query *query) {
    StringList subjects = {0}, conditions = conditions_of(query);
    for (size_t i = 0; i < query->subjects.count; i++) LIST_PUSH(subjects, query->subjects.items[i].name);
    text_printf(out, "  One row%s%s%s\n", subjects.count ? " for each " : "", string_join(&subjects, " and "),
                conditions.count ? " where" : ".");
    for (size_t i = 0; i < conditions.count; i++) {
        size_t left = conditions.count - 1 - i;
        text_printf(out, "    %s%s\n", conditions.items[i], left > 1 ? "," : left ? ", and" : ".");
    }
    if (query->ways)
        text_printf(out, "  Each pair of '%s' comes %s.\n", query->clauses.items[query->ways_clause].text,
                    query->ways == WAYS_ONCE ? "once" : "each way round that matches");
    for (size_t i = 0; i < query->subjects.count; i++)
        if (query->subjects.items[i].may_be_inactive)
            text_printf(out, "  The subject %s may be inactive.\n", query->subjects.items[i].name);
    for (size_t i = 0; i < query->keys.count; i++)
        text_printf(out, "%s %s%s%s", i ? ", then by" : "  Rows are sorted by", query->keys.items[i].text,
                    query->keys.items[i].descending ? " descending" : "",
                    i + 1 < query->keys.count ? "" : ".\n");
    if (query->order)
        text_printf(out, "  Rows come %s, by the place of %s along %s.\n", order_words(query->order),
                    subject_name(query, query->order_subject),
                    query->clauses.items[query->order_clause].relation.type->name);
}

static void add_fields(Text *out, const Query *query, bool writes) {
    StringList fields = {0};
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        if (field->type && field->is_const != writes)
            LIST_PUSH(fields, string_format("%s (%s%s)", field->path, field->type->name,
                                            field->optional ? ", if it is there" : ""));
    }
    if (fields.count)
        text_printf(out, "  It %s %s.\n", writes ? "writes" : "reads", string_join(&fields, " and "));
}

static const char *names_of(const Query *query, SubjectSet subjects) {
    StringList names = {0};
    for (int i = 0; i < (int)query->subjects.count; i++)
        if (subjects & subject_bit(i)) LIST_PUSH(names, subject_name(query, i));
    return string_join(&names, " and ");
}

static const char *step_words(const Query *query, const Step *step) {
    if (step->kind == STEP_BIND) return string_format("take each %s", subject_name(query, step->index));
    const Clause *clause = &query->clauses.items[step->index];
    SubjectSet found = clause_subjects(clause) & ~step->bound;
    switch (step->kind) {
    case STEP_MAYBE: return string_format("try, or else leave %s empty:", subject_name(query, clause->to));
    case STEP_ONCE: return string_format("keep one way round of '%s'", clause->text);
    default:
        return found ? string_format("find %s by '%s'", names_of(query, found), clause->text)
                     : string_format("test '%s'", clause->text);
    }
}

static void add_steps(Text *out, const Query *query, const Plan *plan) {
    int depth = 2;
    for (const Step *step = plan->steps.items; step < plan->steps.items + plan->steps.count; step++) {
        if (step->kind != STEP_END_MAYBE) text_printf(out, "%*s%s\n", 2 * depth, "", step_words(query, step));
        depth += (step->kind == STEP_MAYBE) - (step->kind == STEP_END_MAYBE);
    }
}

static void add_join(Text *out, const Query *query, bool only_with_pins) {
    MaybeScopes scopes = query_scopes(query);
    for (int start = 0; start < (int)query->subjects.count; start++) {
        Plan plan = plan_from(query, &scopes, start);
        if (!plan.steps.count) continue;
        text_printf(out, "  Plan from %s%s:\n", subject_name(query, start),
                    only_with_pins || plan.needs_pin ? ", if it is pinned" : "");
        add_steps(out, query, &plan);
    }
}

static void add_single_pair(Text *out, const QueryLayout *layout) {
    const Query *query = layout->query;
    const Clause *pair = layout->single_pair;
    const char *relation = pair->relation.type->name, *from = subject_name(query, pair->from);
    bool needs_join = pair->maybe;
    if (layout->batch_kind == BATCH_RUNS)
        text_printf(out, "  Plan: walk the archetypes of %s that hold a pair of %s, as arrays.\n", from,
                    relation);
    else if (query->order || needs_join)
        text_printf(out, "  Plan: take each %s, and look up the tree %s.\n", from, relation);
    else
        text_printf(out, "  Plan: walk the tables of %s between archetypes that match.\n", relation);

    if (needs_join)
        add_join(out, query, true);
    else
        text_add(out, "  Plan with an end pinned: take only that entity's pairs.\n");
}

/* It asks the same layout and planner as the generated code does. */
static void explain_plan(const Query *query, Text *out) {
    if (!query->subjects.count) return;
    QueryLayout layout = layout_of_query(query);
    if (layout.single_pair &&
        (layout.batch_kind == BATCH_RUNS || !layout.single_pair->relation.type->fragmenting))
        add_single_pair(out, &layout);
    else if (layout.batch_kind == BATCH_JOINED)
        add_join(out, query, false);
    else
        text_printf(out, "  Plan: walk the archetypes that match, %s.\n",
                    layout.batch_kind == BATCH_MASKED ? "and pick out the rows that do" : "as arrays");
}

static void warn_of_cross_product(const Query *query, Report *report) {
    int group_of[QUERY_MAX_SUBJECTS];
    if (query_groups(query, group_of) < 2) return;
    size_t other = 1;
    while (group_of[other] == 0) other++;
    const Subject *subjects = query->subjects.items;
    report_warning(report, subjects[other].span,
                   "query '%s' is a cross product: no pair joins '%s' to '%s', so unless one is pinned, each "
                   "meets every other",
                   query->name, subjects[other].name, subjects[0].name);
}

void view_explain(const Schema *schema, Text *out, Report *report) {
    for (size_t i = 0; i < schema->queries.count; i++) {
        const Query *query = schema->queries.items[i];
        if (!query->module->is_listed) continue;
        text_printf(out, "%squery %s\n", out->size ? "\n" : "", short_name(query->module, query->name));
        add_sentence(out, query);
        add_fields(out, query, true);
        add_fields(out, query, false);
        if (query->watched) text_add(out, "  It is watched for rows that enter and leave.\n");
        explain_plan(query, out);
        warn_of_cross_product(query, report);
    }
    explain_stages(schema, out, report);
    if (!out->size) text_printf(out, "Module %s has no queries and no systems.\n", schema->module->name);
}
