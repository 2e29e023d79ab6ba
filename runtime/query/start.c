/* Choosing where a pipeline starts. The choice decides the order of the rows, so it depends on the pins and
 * on what the world holds, and never on earlier reads. */
#include "query/pipeline.h"
#include "relations/tree.h"

#define SCANS_THE_WORLD SIZE_MAX

enum {
    UNKNOWN_FAN_OUT = 64,    /* a guess, where only a search could tell */
    COST_OF_SORTING = 64,    /* a row, against passing a node in a tree's order */
    COST_OF_DESCENDING = 12, /* from a `nearest` ancestor, against climbing from one row */
    MANY_PAIRS = 4096,
    SAMPLES = 16,
    ENOUGH_HITS = 4
};

uint32_t eg_clause_variables(const eg_clause *clause) {
    uint32_t variables = eg_variable_bit(clause->from);
    if (clause->kind != EG_CLAUSE_HAS && clause->kind != EG_CLAUSE_LACKS)
        variables |= eg_variable_bit(clause->to);
    for (uint32_t i = 0; i < clause->term_count; i++)
        if (!clause->terms[i].type) variables |= eg_variable_bit(clause->terms[i].variable);
    return variables;
}

static bool is_pinned(const eg_pipeline *pipeline, uint32_t variable) {
    return pipeline->pinned & eg_variable_bit(variable);
}

static size_t fan_out(const eg_pipeline *pipeline, const eg_clause *clause) {
    const eg_term *term = clause->terms;
    if (!term->type && !is_pinned(pipeline, term->variable)) return UNKNOWN_FAN_OUT;
    eg_entity id = term->type ? term->type->id : pipeline->pins[term->variable];
    if (!term->type && term->variable < pipeline->subject_count)
        id = eg_entity_at(pipeline->storage, (uint32_t)id);
    const eg_sparse *store = eg_sparse_named(pipeline->storage, id);
    if (clause->kind == EG_CLAUSE_HAS) return store ? store->count : eg_rows_with(pipeline->storage, id);

    const eg_relation *relation = eg_relation_named(pipeline->cache->relations, id);
    if (!relation) return 0;
    bool forward = is_pinned(pipeline, clause->from);
    if (!forward && !is_pinned(pipeline, clause->to)) return relation->count;
    size_t degree = forward ? eg_degree(relation, EG_SOURCE, (uint32_t)pipeline->pins[clause->from])
                            : eg_degree(relation, EG_TARGET, (uint32_t)pipeline->pins[clause->to]);
    return clause->kind == EG_CLAUSE_PAIR || forward ? degree : degree * UNKNOWN_FAN_OUT;
}

/* How many results the first step that binds anything has. */
static size_t cost_from_pins(const eg_pipeline *pipeline, const eg_plan *plan) {
    const eg_join *join = pipeline->cache->query->join;
    bool has_rival = pipeline->pinned & (pipeline->pinned - 1);
    for (const eg_step *step = plan->steps + 1; step < plan->steps + plan->step_count; step++) {
        if (step->kind == EG_STEP_BIND && !is_pinned(pipeline, step->index)) return SCANS_THE_WORLD;
        if (step->kind == EG_STEP_CLAUSE &&
            eg_clause_variables(&join->clauses[step->index]) & ~pipeline->pinned)
            return has_rival ? fan_out(pipeline, &join->clauses[step->index]) : 0;
    }
    return 0;
}

/* False if no pin narrows the search. */
static bool start_at_a_pin(const eg_pipeline *pipeline, eg_start *start) {
    size_t lowest = SCANS_THE_WORLD;
    for (uint32_t pins = pipeline->pinned; pins; pins &= pins - 1) {
        const eg_plan *plan = &pipeline->cache->query->join->plans[eg_lowest_bit(pins)];
        if (!plan->step_count) continue;
        size_t cost = cost_from_pins(pipeline, plan);
        if (cost > lowest || (cost == lowest && cost != SCANS_THE_WORLD)) continue;
        lowest = cost;
        start->plan = eg_lowest_bit(pins);
    }
    return lowest != SCANS_THE_WORLD;
}

/* The relation whose pairs could stand in for the plan's first two steps, or NULL. */
static eg_relation *opening_relation(const eg_query_cache *cache, const eg_plan *plan) {
    if (plan->needs_pin || plan->step_count < 2 || plan->steps[1].kind != EG_STEP_CLAUSE) return NULL;
    const eg_clause *clause = &cache->query->join->clauses[plan->steps[1].index];
    if (clause->kind != EG_CLAUSE_PAIR || !clause->terms->type || clause->from == clause->to) return NULL;
    return eg_relation_named(cache->relations, clause->terms->type->id);
}

static bool has_tables(const eg_relation *relation) {
    return relation && relation->store != EG_STORE_ARCHETYPES;
}

eg_table_source eg_source_of(const eg_query_cache *cache, eg_start start) {
    const eg_join *join = cache->query->join;
    const eg_plan *plan = &join->plans[start.plan];
    eg_table_source source = {.relation = opening_relation(cache, plan)};
    if (start.kind == EG_START_IN_ORDER) source.order = join->order;
    if (cache->single_pair) {
        source.relation = cache->single_pair;
        while (join->clauses[source.selection].kind != EG_CLAUSE_PAIR) source.selection++;
        source.optional_target = source.with_roots = cache->query->pair_options & EG_PAIR_MAYBE;
        source.once = cache->query->pair_options & EG_PAIR_ONCE;
    } else if (source.order) {
        source.relation = eg_relation_named(cache->relations, join->order_tree->id);
        source.selection = join->clause_count;
        source.from = join->order_subject;
        source.to = EG_ANY_VARIABLE;
        source.with_roots = join->orders_roots;
        if (!start.takes_parents) return source;
        source.selection = 0;
        source.optional_target = true;
    } else {
        source.selection = plan->steps[1].index;
    }
    source.from = join->clauses[source.selection].from;
    source.to = join->clauses[source.selection].to;
    return source;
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

static size_t count_rows(const eg_query_cache *cache, uint32_t subject, eg_last_run since) {
    size_t rows = 0;
    uint64_t words[EG_FILTER_WORDS];
    for (eg_scan scan = eg_scan_subject(cache, subject, EG_WHOLE);
         eg_scan_next(&scan, cache, subject, since);) {
        if (eg_cache_verdict(cache, subject, scan.archetype->index) == EG_ALL_ROWS) {
            rows += scan.end;
            continue;
        }
        for (uint32_t first = 0, end = (uint32_t)eg_words_for(scan.end); first < end;
             first += EG_FILTER_WORDS) {
            uint32_t count = end - first < EG_FILTER_WORDS ? end - first : EG_FILTER_WORDS;
            eg_scan_words(&scan, cache, subject, first, count, words, since);
            for (uint32_t i = 0; i < count; i++) rows += words[i] ? eg_bit_count(words[i]) : 0;
        }
    }
    return rows;
}

/* How many rows a scan of the subject gives. Where a wrong start can cost a whole tree, it pays to count.
 * Otherwise changes are guessed at, since one share's writes could alter what the next one counts. */
static size_t rows_of(const eg_walk *walk, uint32_t subject) {
    const eg_query_cache *cache = walk->cache;
    const eg_join *join = cache->query->join;
    size_t rows = eg_span_rows(eg_subject_span(cache, subject));
    if (!cache->has_row_tests) return rows;
    if (!tests_changes(&cache->query->subjects[subject]))
        return join->order || has_deep_clause(join) ? count_rows(cache, subject, (eg_last_run){0}) : rows;
    if (join->order && !(cache->stamps && walk->share.count > 1))
        return count_rows(cache, subject, walk->since);
    eg_scan scan = eg_scan_subject(cache, subject, EG_WHOLE);
    return eg_scan_next(&scan, cache, subject, walk->since) ? rows / UNKNOWN_FAN_OUT + 1 : 0;
}

/* For eg_start.sparse_test: the sparse type that the subject must have with the fewest holders, unless its
 * archetypes have far fewer rows. Lowers `rows` to their number. */
static uint32_t smallest_sparse_test(const eg_query_cache *cache, uint32_t subject, size_t *rows) {
    const eg_subject *tests = &cache->query->subjects[subject];
    size_t fewest = 2 * eg_span_rows(eg_subject_span(cache, subject));
    uint32_t found = 0;
    for (uint32_t i = 0; i < tests->test_count; i++) {
        const eg_test *test = &tests->tests[i];
        if (!test->type->internal.sparse || (test->kind != EG_TEST_HAS && test->kind != EG_TEST_CHANGED) ||
            !eg_test_stands_alone(tests, i))
            continue;
        size_t count = eg_sparse_named(cache->relations->storage, test->type->id)->count;
        if (count >= fewest) continue;
        fewest = count;
        found = i + 1;
    }
    if (found && fewest < *rows) *rows = fewest;
    return found;
}

static bool descends_from_nearest(const eg_join *join, uint32_t subject) {
    const eg_plan *plan = &join->plans[subject];
    if (plan->step_count < 2 || plan->steps[1].kind != EG_STEP_CLAUSE) return false;
    const eg_clause *clause = &join->clauses[plan->steps[1].index];
    return clause->kind == EG_CLAUSE_NEAREST && clause->to == subject;
}

/* A start at a subject pays for its rows, and then for the pairs that they have. Where the subject has as
 * many rows as the relation has pairs, the tables are cheaper. For a single pair they hold just the rows that
 * archetypes allow, so a subject is better only if its own tests leave few. `lowest` becomes the cost. */
static bool start_at_the_smallest(const eg_pipeline *pipeline, eg_start *start, size_t *lowest) {
    eg_query_cache *cache = pipeline->cache;
    bool single = has_tables(cache->single_pair) && !pipeline->pinned;
    if (single) {
        *start = (eg_start){.kind = EG_START_AT_PAIRS};
        *lowest = SIZE_MAX - 1;
    }
    for (uint32_t i = 0; i < pipeline->subject_count && (!single || cache->has_row_tests); i++) {
        const eg_plan *plan = &cache->query->join->plans[i];
        if (plan->needs_pin || is_pinned(pipeline, i)) continue;
        if (!eg_cache_prepare_scan(cache, i)) return false;
        size_t rows = SIZE_MAX;
        uint32_t sparse_test = cache->query->join->code.sparse ? smallest_sparse_test(cache, i, &rows) : 0;
        size_t scanned =
            sparse_test && !tests_changes(&cache->query->subjects[i]) ? rows : rows_of(pipeline->walk, i);
        if (scanned < rows) rows = scanned;
        if (single && rows && 8 * rows > eg_span_rows(eg_subject_span(cache, i))) continue;
        const eg_relation *relation = pipeline->pinned ? NULL : opening_relation(cache, plan);
        bool at_pairs = relation && relation->count <= rows;
        size_t cost = at_pairs ? relation->count : rows;
        if (descends_from_nearest(cache->query->join, i)) cost *= COST_OF_DESCENDING;
        if (cost >= *lowest) continue;
        *lowest = cost;
        *start = (eg_start){.plan = i,
                            .kind = at_pairs ? EG_START_AT_PAIRS : EG_START_AS_PLANNED,
                            .sparse_test = at_pairs ? 0 : sparse_test};
    }
    return true;
}

/* From a small start, the pairs of a large relation are met in no useful order, at several times the cost. So
 * if a fair part of a sample of them leads to rows anyway, the walk goes through them as they are stored. */
bool eg_prefer_stored_order(eg_pipeline *pipeline, eg_start *start) {
    const eg_join *join = pipeline->cache->query->join;
    const eg_relation *widest = NULL;
    eg_start sample = {.kind = EG_START_AS_PROBE};
    for (uint32_t i = 0; i < pipeline->subject_count; i++) {
        const eg_relation *relation = opening_relation(pipeline->cache, &join->plans[i]);
        if (!has_tables(relation) || relation->count <= (widest ? widest->count : MANY_PAIRS)) continue;
        widest = relation;
        sample.plan = i;
    }
    if (!widest || (start->kind == EG_START_AT_PAIRS &&
                    opening_relation(pipeline->cache, &join->plans[start->plan]) == widest))
        return true;
    if (!eg_load_program(pipeline, sample)) return false;

    const eg_clause *clause = &join->clauses[join->plans[sample.plan].steps[1].index];
    uint64_t pair_ids = 64 * (uint64_t)eg_words_in_use(&widest->present);
    uint32_t hits = 0;
    for (uint32_t i = 1; i <= SAMPLES && hits < ENOUGH_HITS; i++) {
        uint32_t pair_id = (uint32_t)((uint64_t)(i * UINT32_C(0x9e3779b9)) * pair_ids >> 32);
        if (!eg_bit_test(&widest->present, pair_id)) continue;
        const eg_op *seed = eg_restart(pipeline->program->last, 1);
        eg_ends ends = eg_pair_ends(widest, pair_id);
        eg_ids_in(pipeline, seed, clause->from)->id = ends.at[EG_SOURCE];
        eg_ids_in(pipeline, seed, clause->to)->id = ends.at[EG_TARGET];
        bool found = false;
        hits += eg_probe(pipeline, pipeline->program->last, 1, &found);
    }
    if (hits == ENOUGH_HITS) *start = (eg_start){.plan = sample.plan, .kind = EG_START_AT_PAIRS};
    return !pipeline->walk->failed;
}

/* Whether the archetypes that match hold so few rows that sorting them beats a pass through the tree's order.
 * `*few` is left alone if they do not. */
static bool find_few_rows(eg_query_cache *cache, const eg_relation *tree, bool *few) {
    const eg_join *join = cache->query->join;
    for (uint32_t i = 0; i < (cache->single_pair ? 1 : cache->query->subject_count); i++) {
        if (join->plans[i].needs_pin) continue;
        if (!eg_cache_prepare_scan(cache, i)) return false;
        *few |= eg_span_rows(eg_subject_span(cache, i)) < tree->count / COST_OF_SORTING;
    }
    if (*few || !cache->single_pair || cache->query->pair_options & EG_PAIR_MAYBE) return true;
    eg_table_source source = eg_source_of(cache, (eg_start){.kind = EG_START_AT_PAIRS});
    const eg_selection *selection = eg_select(cache, &source);
    *few = selection && selection->count < tree->count / COST_OF_SORTING;
    return selection != NULL;
}

/* Whether all that the query joins is the ordered subject's `nearest` ancestor in that tree, and archetypes
 * alone say which ancestors match. */
static bool joins_only_nearest(const eg_query_cache *cache) {
    const eg_join *join = cache->query->join;
    const eg_clause *clause = join->clauses;
    return join->clause_count == 1 && cache->query->variable_count == 2 && !cache->has_row_tests &&
           clause->kind == EG_CLAUSE_NEAREST && clause->terms->type == join->order_tree &&
           clause->from == join->order_subject && clause->to != clause->from &&
           clause->to < cache->query->subject_count && !clause->matching.step_count;
}

/* The tables hold each child's parent, so where all of those match there is nothing to climb. The rows and
 * their order are the same either way. */
static bool prefer_parents(eg_query_cache *cache, eg_start *start) {
    start->takes_parents = true;
    eg_table_source source = eg_source_of(cache, *start);
    const eg_selection *selection = eg_select(cache, &source);
    start->takes_parents = selection && !selection->misses_targets;
    return selection != NULL;
}

/* Has the walk start in the tree's order, unless `rows` or the archetypes that match are few. */
bool eg_prefer_tree_order(eg_query_cache *cache, size_t rows, eg_start *start) {
    const eg_join *join = cache->query->join;
    eg_relation *tree = eg_relation_named(cache->relations, join->order_tree->id);
    bool few = rows < tree->count / COST_OF_SORTING || join->plans[join->order_subject].needs_pin;
    if (!few && !find_few_rows(cache, tree, &few)) return false;
    if (few) return true;
    *start = (eg_start){.plan = join->order_subject, .kind = EG_START_IN_ORDER};
    if (joins_only_nearest(cache) && !prefer_parents(cache, start)) return false;
    return (join->order == EG_ORDER_PARENTS_FIRST && tree->tree.in_index_order) || eg_tree_order(tree);
}

bool eg_choose_start(eg_pipeline *pipeline, eg_start *start, bool *has_rows) {
    const eg_query_cache *cache = pipeline->cache;
    const eg_join *join = cache->query->join;
    size_t rows = SIZE_MAX;
    *start = (eg_start){0};
    if (start_at_a_pin(pipeline, start))
        start->is_settled = !(pipeline->pinned & (pipeline->pinned - 1));
    else if (!start_at_the_smallest(pipeline, start, &rows))
        return false;
    *has_rows = rows != 0;
    start->sorts = join->order && !is_pinned(pipeline, join->order_subject);
    if (pipeline->pinned || !rows) return true;
    if (join->order) return join->code.order(pipeline->cache, rows, start);
    /* With `changed`, one share's writes could alter the sample that the next one takes. */
    return !join->code.sample || cache->changed_index != EG_NO_CHANGED_INDEX ||
           join->code.sample(pipeline, start);
}

static bool prepare_tables(eg_query_cache *cache, eg_start start) {
    eg_table_source source = eg_source_of(cache, start);
    return eg_select(cache, &source) != NULL;
}

bool eg_join_prepare(eg_query_cache *cache) {
    const eg_join *join = cache->query->join;
    for (uint32_t i = 0; i < cache->query->subject_count; i++) {
        bool may_start =
            has_tables(cache->single_pair) || has_tables(opening_relation(cache, &join->plans[i]));
        if (!eg_cache_prepare_scan(cache, i) ||
            (may_start && !prepare_tables(cache, (eg_start){.plan = i, .kind = EG_START_AT_PAIRS})))
            return false;
    }
    eg_start start = {0};
    return !join->order ||
           (join->code.order(cache, SIZE_MAX, &start) && (!start.kind || prepare_tables(cache, start)));
}
