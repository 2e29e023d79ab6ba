/* Choosing among a join's plans. The choice depends on the pins and on what the world holds, and never on
 * earlier reads, because it decides the order of the rows. */
#include "query/join_ops.h"

#define SCANS_THE_WORLD SIZE_MAX

/* A guess, where only a search could tell. */
enum { UNKNOWN_FAN_OUT = 64 };

enum { MANY_PAIRS = 4096, SAMPLES = 16, ENOUGH_HITS = 4 };

uint32_t eg_clause_variables(const eg_clause *clause) {
    uint32_t variables = eg_variable_bit(clause->from);
    if (clause->kind != EG_CLAUSE_HAS && clause->kind != EG_CLAUSE_LACKS)
        variables |= eg_variable_bit(clause->to);
    for (uint32_t i = 0; i < clause->term_count; i++)
        if (!clause->terms[i].type) variables |= eg_variable_bit(clause->terms[i].variable);
    return variables;
}

static bool is_pinned(const eg_search *search, uint32_t variable) {
    return search->pinned & eg_variable_bit(variable);
}

static size_t fan_out(const eg_search *search, const eg_clause *clause) {
    const eg_term *term = clause->terms;
    if (!term->type && !is_pinned(search, term->variable)) return UNKNOWN_FAN_OUT;
    eg_entity id = term->type ? term->type->id : eg_bound_id(search, term->variable);
    if (clause->kind == EG_CLAUSE_HAS) return eg_rows_with(search->storage, id);

    const eg_relation *relation = eg_relation_named(search->cache->relations, id);
    if (!relation) return 0;
    bool forward = is_pinned(search, clause->from);
    if (!forward && !is_pinned(search, clause->to)) return relation->count;
    size_t degree = forward ? eg_degree(relation, EG_SOURCE, eg_bound_entity(search, clause->from))
                            : eg_degree(relation, EG_TARGET, eg_bound_entity(search, clause->to));
    return clause->kind == EG_CLAUSE_PAIR || forward ? degree : degree * UNKNOWN_FAN_OUT;
}

/* How many results the first step that binds anything has. */
static size_t cost_from_pins(const eg_search *search, const eg_plan *plan) {
    const eg_join *join = search->cache->query->join;
    bool has_rival = search->pinned & (search->pinned - 1);
    for (const eg_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (step->kind == EG_STEP_BIND && !is_pinned(search, step->index)) return SCANS_THE_WORLD;
        if (step->kind == EG_STEP_CLAUSE &&
            eg_clause_variables(&join->clauses[step->index]) & ~search->pinned)
            return has_rival ? fan_out(search, &join->clauses[step->index]) : 0;
    }
    return 0;
}

/* False if no pin narrows the search. */
static bool start_at_a_pin(const eg_search *search, eg_start *start) {
    size_t lowest = SCANS_THE_WORLD;
    for (uint32_t pins = search->pinned; pins; pins &= pins - 1) {
        const eg_plan *plan = &search->cache->query->join->plans[eg_lowest_bit(pins)];
        if (!plan->step_count) continue;
        size_t cost = cost_from_pins(search, plan);
        if (start->plan && cost >= lowest) continue;
        lowest = cost;
        start->plan = plan;
    }
    return lowest != SCANS_THE_WORLD;
}

/* The relation whose pairs could stand in for the plan's first two steps, or NULL. */
static const eg_relation *opening_relation(const eg_search *search, const eg_plan *plan) {
    if (plan->step_count < 2 || plan->steps[1].kind != EG_STEP_CLAUSE) return NULL;
    const eg_clause *clause = &search->cache->query->join->clauses[plan->steps[1].index];
    if (clause->kind != EG_CLAUSE_PAIR || !clause->terms->type || clause->from == clause->to ||
        eg_clause_variables(clause) & search->pinned)
        return NULL;
    return eg_relation_named(search->cache->relations, clause->terms->type->id);
}

static bool has_deep_clause(const eg_join *join) {
    for (uint32_t i = 0; i < join->clause_count; i++)
        if (join->clauses[i].kind == EG_CLAUSE_DEEP) return true;
    return false;
}

static bool tests_changes(const eg_subject *subject) {
    for (uint32_t i = 0; i < subject->test_count; i++)
        if (subject->tests[i].kind == EG_TEST_CHANGED) return true;
    return false;
}

/* With `deep` a row of the start may cost the whole depth, so it pays to count those that pass the tests of
 * single rows. Changes are guessed at, since one share's writes could alter what the next one counts. */
static size_t rows_of_start(const eg_query_cache *cache, uint32_t subject) {
    size_t rows = eg_span_rows(eg_subject_span(cache, subject));
    if (!cache->has_row_tests || !has_deep_clause(cache->query->join)) return rows;
    if (tests_changes(&cache->query->subjects[subject])) return rows / UNKNOWN_FAN_OUT;
    rows = 0;
    for (eg_scan scan = eg_scan_subject(cache, subject, EG_WHOLE); eg_scan_next(&scan, cache, subject, 0);)
        for (uint32_t word = 0; word < eg_words_for(scan.end); word++)
            rows += eg_bit_count(eg_scan_word(&scan, cache, subject, word, 0));
    return rows;
}

/* A start at a subject pays for its rows, and then for the pairs that they have. Where the subject has as
 * many rows as the relation has pairs, going through the pairs alone is cheaper. */
static bool start_at_the_smallest(const eg_search *search, eg_start *start) {
    eg_query_cache *cache = search->walk->cache;
    size_t lowest = SIZE_MAX;
    for (uint32_t i = 0; i < search->subject_count; i++) {
        const eg_plan *plan = &cache->query->join->plans[i];
        if (plan->needs_pin || is_pinned(search, i)) continue;
        if (!eg_cache_prepare_scan(cache, i)) return false;
        const eg_relation *relation = opening_relation(search, plan);
        size_t rows = rows_of_start(cache, i);
        bool at_pairs = relation && relation->count <= rows;
        size_t cost = at_pairs ? relation->count : rows;
        if (cost >= lowest) continue;
        lowest = cost;
        *start = (eg_start){.plan = plan, .kind = at_pairs ? EG_START_AT_PAIRS : EG_START_AS_PLANNED};
    }
    return true;
}

/* The plan that opens with the relation that has the most pairs,
 * if those are enough to spill from the cache. */
static const eg_plan *widest_plan(const eg_search *search) {
    const eg_plan *widest = NULL;
    size_t most = MANY_PAIRS;
    for (uint32_t i = 0; i < search->subject_count; i++) {
        const eg_plan *plan = &search->cache->query->join->plans[i];
        const eg_relation *relation = plan->needs_pin ? NULL : opening_relation(search, plan);
        if (!relation || relation->store == EG_STORE_ARCHETYPES || relation->count <= most) continue;
        most = relation->count;
        widest = plan;
    }
    return widest;
}

/* From a small start, the pairs of a large relation are met in no useful order, at several times the cost. So
 * if a fair part of a sample of them leads to rows anyway, the walk goes through them as they are stored. */
static bool prefer_stored_order(eg_search *search, eg_start *start) {
    const eg_plan *plan = widest_plan(search);
    if (!plan || (start->kind == EG_START_AT_PAIRS &&
                  opening_relation(search, start->plan) == opening_relation(search, plan)))
        return true;
    const eg_relation *relation = opening_relation(search, plan);
    const eg_clause *clause = &search->cache->query->join->clauses[plan->steps[1].index];
    if (!eg_compile_probe(search, plan, eg_clause_variables(clause))) return false;

    uint64_t keys = 64 * (uint64_t)eg_words_in_use(&relation->present);
    uint32_t hits = 0;
    for (uint32_t i = 1; i <= SAMPLES && hits < ENOUGH_HITS; i++) {
        uint32_t key = (uint32_t)((uint64_t)(i * UINT32_C(0x9e3779b9)) * keys >> 32);
        if (!eg_bit_test(&relation->present, key)) continue;
        eg_ends ends = eg_pair_ends(relation, key);
        hits += eg_probe(search, search->ops.items, clause->from, ends.at[EG_SOURCE], clause->to,
                         ends.at[EG_TARGET]);
    }
    if (hits == ENOUGH_HITS) *start = (eg_start){.plan = plan, .kind = EG_START_AT_PAIRS};
    return !search->walk->failed;
}

bool eg_choose_start(eg_search *search, eg_start *start) {
    const eg_join *join = search->cache->query->join;
    *start = (eg_start){0};
    if (join->order && !search->pinned && !join->plans[join->order_subject].needs_pin) {
        *start = (eg_start){.plan = &join->plans[join->order_subject], .kind = EG_START_IN_ORDER};
        return eg_join_prepare(search->walk->cache);
    }
    if (!start_at_a_pin(search, start) && !start_at_the_smallest(search, start)) return false;
    /* With `changed`, one share's writes could alter the sample that the next one takes. */
    if (!search->pinned && search->cache->watch_index == EG_NO_WATCH && !prefer_stored_order(search, start))
        return false;
    start->sorts = join->order && !is_pinned(search, join->order_subject);
    return true;
}
