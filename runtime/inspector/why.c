/* Why an entity is not in a query. The runtime says whether it is. If not, a plain search from that entity
 * satisfies as many clauses as it can, and the one at which its best try stopped is the answer. It passes
 * over what it cannot judge: `changed`, `maybe`, and clauses with a tag field or a relation field. */
#include "inspector/clauses.h"
#include "inspector/values.h"

#include <ecsgen/detail/calls.h>

enum { MOST_TRIES = 4096 };

typedef struct {
    eg_world *world;
    eg_clause_list list;
    eg_entity bound[EG_MAX_VARIABLES]; /* EG_NONE until it is */
    unsigned tries;
    /* The best try: how far it came, where it stopped, and what it had bound. */
    size_t depth;
    const eg_shown_clause *fault;
    eg_entity best[EG_MAX_VARIABLES];
} search;

static eg_entity end_of(const search *s, uint8_t variable) {
    return variable == EG_ANY_VARIABLE ? EG_ANY : s->bound[variable];
}

static bool can_judge(const eg_shown_clause *clause) {
    for (uint32_t i = 0; i < clause->term_count; i++)
        if (!clause->terms[i]) return false;
    return !clause->changed && !clause->maybe;
}

static bool goes_far(const eg_shown_clause *clause) {
    return clause->kind == EG_CLAUSE_NEAREST || clause->kind == EG_CLAUSE_DEEP;
}

static bool is_visible(const search *s, uint32_t subject, eg_entity entity) {
    return s->list.query->subjects[subject].may_be_inactive || eg_is_active(s->world, entity);
}

/* Both of its ends are bound. */
static bool holds(const search *s, const eg_shown_clause *clause) {
    eg_entity from = end_of(s, clause->from), to = end_of(s, clause->to);
    if (clause->kind == EG_CLAUSE_DISTINCT) return from != to;
    if (goes_far(clause)) return true;
    if (clause->kind >= EG_CLAUSE_PAIR)
        return eg_related(s->world, from, clause->terms[0]->id, to) == (clause->kind == EG_CLAUSE_PAIR);
    if (clause->inherits) return eg_component_inherited(s->world, from, clause->terms[0]) != NULL;
    bool has_any = false;
    for (uint32_t i = 0; i < clause->term_count; i++)
        has_any |= eg_enabled(s->world, from, clause->terms[i]->id);
    return has_any == (clause->kind == EG_CLAUSE_HAS);
}

/* One that can be tested, or else one that can bind its other end; or the count, if there is neither. */
static size_t next_clause(const search *s, uint64_t done) {
    size_t binder = s->list.count;
    for (size_t i = 0; i < s->list.count; i++) {
        const eg_shown_clause *clause = &s->list.items[i];
        if (done >> i & 1 || !can_judge(clause)) continue;
        eg_entity from = end_of(s, clause->from), to = end_of(s, clause->to);
        if (from && to) return i;
        bool binds = clause->kind == EG_CLAUSE_PAIR || goes_far(clause);
        if (binds && binder == s->list.count && (from || to) && from != EG_ANY && to != EG_ANY) binder = i;
    }
    return binder;
}

static bool satisfy(search *s, uint64_t done, size_t depth);

/* Tries each entity that `known` leads to as the clause's other end. */
static bool try_pairs(search *s, const eg_shown_clause *clause, eg_entity known, uint64_t done, size_t depth,
                      unsigned hops) {
    bool forward = end_of(s, clause->from) != EG_NONE, found = false;
    eg_entity *other = &s->bound[forward ? clause->to : clause->from];
    eg_each_pair(s->world, pair, forward ? known : EG_ANY, clause->terms[0]->id, forward ? EG_ANY : known) {
        eg_entity next = *other = forward ? pair.to : pair.from;
        found = ++s->tries > MOST_TRIES ||
                (is_visible(s, (uint32_t)(other - s->bound), next) && satisfy(s, done, depth));
        *other = EG_NONE;
        if (!found && goes_far(clause))
            found = hops == EG_SHOWN_CLAUSES || try_pairs(s, clause, next, done, depth, hops + 1);
        if (found) break;
    }
    return found;
}

/* True also if it gives up. */
static bool satisfy(search *s, uint64_t done, size_t depth) {
    size_t index = next_clause(s, done);
    if (index == s->list.count) return true;
    const eg_shown_clause *clause = &s->list.items[index];
    eg_entity from = end_of(s, clause->from), to = end_of(s, clause->to);
    done |= UINT64_C(1) << index;
    if (from && to ? holds(s, clause) && satisfy(s, done, depth + 1)
                   : try_pairs(s, clause, from ? from : to, done, depth + 1, 0))
        return true;
    if (!s->fault || depth > s->depth) {
        s->fault = clause;
        s->depth = depth;
        memcpy(s->best, s->bound, sizeof s->best);
    }
    return false;
}

/* What is left when every clause that can be judged holds. */
static const eg_shown_clause *unjudged_clause(const search *s) {
    for (size_t i = 0; i < s->list.count; i++)
        if (!can_judge(&s->list.items[i]) && !s->list.items[i].maybe) return &s->list.items[i];
    return NULL;
}

static const char *note_on(const search *s, const eg_shown_clause *clause) {
    if (clause->kind == EG_CLAUSE_HAS && eg_has(s->world, s->best[clause->from], clause->terms[0]->id))
        return "It is there, but switched off.";
    if ((clause->kind == EG_CLAUSE_PAIR || goes_far(clause)) && clause->from != EG_ANY_VARIABLE &&
        clause->to != EG_ANY_VARIABLE)
        return "No such pair leads to an active entity.";
    return NULL;
}

static void add_fault(eg_ask *ask, const eg_query *query, uint32_t subject, eg_entity entity) {
    search s = {.world = ask->world};
    eg_list_clauses(&s.list, query);
    s.bound[subject] = entity;
    bool failed = !satisfy(&s, 0, 0);
    const eg_shown_clause *clause = failed ? s.fault : unjudged_clause(&s);
    char text[EG_CLAUSE_TEXT_SIZE];
    if (!failed && !is_visible(&s, subject, entity)) {
        eg_json_text(ask->reply, "note", "It is inactive.");
        return;
    }
    if (clause) eg_json_text(ask->reply, "clause", eg_spell_clause(query, clause, text));
    eg_json_text(ask->reply, "note",
                 failed ? note_on(&s, clause) : "No other clause is found to fail by itself.");
    eg_json_open(ask->reply, "tried", '[');
    for (uint32_t i = 0; failed && i < query->subject_count; i++) {
        if (i == subject || !s.best[i]) continue;
        eg_json_open(ask->reply, NULL, '{');
        eg_json_text(ask->reply, "subject", query->subjects[i].name);
        eg_json_entity(ask->reply, "entity", ask->world, s.best[i]);
        eg_json_close(ask->reply, '}');
    }
    eg_json_close(ask->reply, ']');
}

void eg_answer_why(eg_ask *ask) {
    uint64_t start = eg_os_now();
    const eg_query *query = eg_query_asked(ask);
    char text[EG_JSON_TEXT_SIZE];
    eg_entity entity = EG_NONE;
    eg_form_value(ask->form, "entity", text, sizeof text);
    if (!query || !eg_parse_entity(ask, text, &entity)) return;
    if (!eg_alive(ask->world, entity)) {
        eg_ask_refuse(ask, "That entity is not alive.");
        return;
    }
    eg_json_entity(ask->reply, "entity", ask->world, entity);
    eg_json_open(ask->reply, "subjects", '[');
    for (uint32_t i = 0; i < query->subject_count; i++) {
        ask->limit = 0;
        ask->gave_up = false;
        bool matches = eg_query_has_row(ask->world, query, i, entity);
        eg_json_open(ask->reply, NULL, '{');
        eg_json_text(ask->reply, "name", query->subjects[i].name);
        eg_json_bool(ask->reply, "matches", matches);
        if (!matches && ask->gave_up)
            eg_json_bool(ask->reply, "unknown", true);
        else if (!matches)
            add_fault(ask, query, i, entity);
        eg_json_close(ask->reply, '}');
    }
    eg_json_close(ask->reply, ']');
    eg_json_number(ask->reply, "cost", (eg_os_now() - start) / EG_MILLISECOND);
}
