/* --explain: how the runtime will find a query's rows.
 * It asks the same layout and planner as the code does. */
#include "emit/code/layout.h"
#include "emit/explain.h"
#include "model/plan.h"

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
    if (layout->shape == ROWS_RUNS)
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

void explain_plan(const Query *query, Text *out) {
    if (!query->subjects.count) return;
    QueryLayout layout = layout_of_query(query);
    if (layout.single_pair && (layout.shape == ROWS_RUNS || !layout.single_pair->relation.type->fragmenting))
        add_single_pair(out, &layout);
    else if (layout.shape == ROWS_JOINED)
        add_join(out, query, false);
    else
        text_printf(out, "  Plan: walk the archetypes that match, %s.\n",
                    layout.shape == ROWS_MASKED ? "and pick out the rows that do" : "as arrays");
}
