/* The declared queries, with their plans and counts. Counting stamps nothing, and is no query's last run. */
#include "inspector/clauses.h"
#include "inspector/state.h"

#include <ecsgen/detail/calls.h>

bool eg_query_has_row(eg_world *world, const eg_query *query, uint32_t subject, eg_entity entity) {
    if (subject >= query->subject_count) return false;
    eg_entity pins[EG_MAX_VARIABLES];
    for (uint32_t i = 0; i < query->variable_count; i++) pins[i] = i == subject ? entity : EG_ANY;
    return eg_query_count(world, query, pins) != 0;
}

const eg_query *eg_query_asked(eg_ask *ask) {
    size_t number = (size_t)eg_ask_number(ask, "query");
    if (!number) return eg_query_typed(ask);
    const eg_query *query = eg_probe_query(ask->world, number - 1);
    if (!query) eg_ask_refuse(ask, "There is no such query.");
    return query;
}

static void add_step(eg_json *json, const eg_query *query, eg_step step) {
    if (step.kind == EG_STEP_END_MAYBE) return;
    if (step.kind == EG_STEP_BIND) {
        eg_json_format(json, NULL, "take each %s", eg_variable_name(query, step.index));
        return;
    }
    char text[EG_CLAUSE_TEXT_SIZE];
    eg_shown_clause clause = eg_show_clause(&query->join->clauses[step.index]);
    if (step.kind == EG_STEP_MAYBE)
        eg_json_format(json, NULL, "try, or else leave %s empty", eg_variable_name(query, clause.to));
    else
        eg_json_format(json, NULL, "%s '%s'", step.kind == EG_STEP_ONCE ? "keep one way round of" : "satisfy",
                       eg_spell_clause(query, &clause, text));
}

static void add_join_plans(eg_json *json, const eg_query *query) {
    for (uint32_t start = 0; start < query->subject_count; start++) {
        const eg_plan *plan = &query->join->plans[start];
        if (!plan->step_count) continue;
        eg_json_open(json, NULL, '{');
        eg_json_format(json, "start", "From %s%s", eg_variable_name(query, (uint8_t)start),
                       plan->needs_pin || query->single_pair ? ", if it is pinned" : "");
        eg_json_open(json, "steps", '[');
        for (uint32_t i = 0; i < plan->step_count; i++) add_step(json, query, plan->steps[i]);
        eg_json_close(json, ']');
        eg_json_close(json, '}');
    }
}

static void add_direct_plan(eg_json *json, const eg_query *query) {
    const eg_type *relation = query->single_pair;
    eg_json_open(json, NULL, '{');
    eg_json_text(json, "start", "With nothing pinned");
    eg_json_open(json, "steps", '[');
    if (!query->subject_count)
        eg_json_text(json, NULL, "give one row, of resources");
    else if (!relation)
        eg_json_format(json, NULL, "walk the archetypes that match, %s",
                       query->shape == EG_SHAPE_SLICES ? "as arrays" : "and pick out the rows that do");
    else if (relation->options & EG_OPTION_FRAGMENTING)
        eg_json_format(json, NULL, "walk the archetypes that hold a pair of %s", relation->name);
    else if (query->pair_options & EG_PAIR_MAYBE)
        eg_json_format(json, NULL, "take each %s, and look up the tree %s", eg_variable_name(query, 0),
                       relation->name);
    else
        eg_json_format(json, NULL, "walk the tables of %s between archetypes that match", relation->name);
    eg_json_close(json, ']');
    eg_json_close(json, '}');
}

static void add_clauses(eg_json *json, const eg_query *query) {
    eg_clause_list list;
    char text[EG_CLAUSE_TEXT_SIZE];
    eg_list_clauses(&list, query);
    eg_json_open(json, "clauses", '[');
    for (size_t i = 0; i < list.count; i++)
        eg_json_text(json, NULL, eg_spell_clause(query, &list.items[i], text));
    eg_json_close(json, ']');
}

static void add_users(eg_ask *ask, const eg_query *query) {
    eg_json_open(ask->reply, "systems", '[');
    const eg_system *system;
    for (size_t i = 0; (system = eg_probe_system(ask->world, i)); i++)
        for (size_t k = 0; k < system->query_count; k++)
            if (system->queries[k]->id == query->id) eg_json_text(ask->reply, NULL, system->full_name);
    eg_json_close(ask->reply, ']');
}

void eg_answer_query(eg_ask *ask) {
    const eg_query *query = eg_query_asked(ask);
    if (!query) return;
    eg_json *json = ask->reply;
    eg_json_text(json, "name", query->name);
    eg_json_open(json, "subjects", '[');
    for (uint32_t i = 0; i < query->subject_count; i++) eg_json_text(json, NULL, query->subjects[i].name);
    eg_json_close(json, ']');
    add_clauses(json, query);
    add_users(ask, query);
    eg_json_open(json, "plans", '[');
    if (!query->join || query->single_pair) add_direct_plan(json, query);
    if (query->join) add_join_plans(json, query);
    eg_json_close(json, ']');
}

/* A count cannot be cut short, so the reply says how long it took, and the page asks less often. */
void eg_answer_queries(eg_ask *ask) {
    uint64_t start = eg_os_now(), number = eg_ask_number(ask, "after");
    const eg_query *query;
    eg_json_open(ask->reply, "rows", '[');
    while ((query = eg_probe_query(ask->world, (size_t)number++))) {
        eg_json_open(ask->reply, NULL, '{');
        eg_json_number(ask->reply, "number", number);
        eg_json_text(ask->reply, "name", query->name);
        eg_json_number(ask->reply, "count", eg_query_count(ask->world, query, NULL));
        eg_json_close(ask->reply, '}');
        if (eg_os_now() > ask->deadline) break;
    }
    eg_json_close(ask->reply, ']');
    eg_json_id(ask->reply, "after", query ? number : 0);
    eg_json_number(ask->reply, "cost", (eg_os_now() - start) / EG_MILLISECOND);
}
