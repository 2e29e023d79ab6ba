/* From the steps of a plan to the ops that run them, given what is bound. */
#include "query/join_ops.h"

/* A step makes two ops at most: one that binds a relation field, and one for the pair. */
enum { OPS_PER_STEP = 2 };

typedef struct {
    eg_search *search;
    const eg_join *join;
    uint32_t bound;
    bool is_probe;
    eg_op *open_maybe; /* until it is closed, its partner is the one around it */
} compiler;

static bool is_bound(const compiler *c, uint32_t variable) {
    return c->bound & eg_variable_bit(variable);
}

static eg_op *add_op(const compiler *c, eg_op_run *start, const eg_clause *clause) {
    eg_op *op = &c->search->ops.items[c->search->ops.count++];
    op->start = start;
    op->resume = NULL;
    op->clause = clause;
    op->relation = NULL;
    op->partner = NULL;
    op->share = EG_WHOLE;
    op->wants_data = op->settles_once = op->writes_rows = false;
    return op;
}

static eg_op *add_binder(compiler *c, eg_op_run *start, const eg_clause *clause, uint32_t known,
                         uint32_t sought) {
    eg_op *op = add_op(c, start, clause);
    op->known = (uint8_t)known;
    op->sought = (uint8_t)sought;
    op->side = clause && known != EG_ANY_VARIABLE && known == clause->to ? EG_TARGET : EG_SOURCE;
    c->bound |= eg_variable_bit(sought);
    return op;
}

static bool serves_as_tag(const eg_join *join, uint32_t variable) {
    for (const eg_clause *clause = join->clauses; clause < join->clauses + join->clause_count; clause++)
        if ((clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS) &&
            eg_clause_variables(clause) & eg_variable_bit(variable))
            return true;
    return false;
}

static bool compile_bind(compiler *c, uint32_t variable) {
    if (is_bound(c, variable)) return true;
    bool is_subject = variable < c->search->subject_count;
    bool is_tag = !is_subject && serves_as_tag(c->join, variable);
    eg_op_run *field_op = is_tag ? eg_op_all_tags : eg_op_kinds;
    add_binder(c, is_subject ? eg_op_scan : field_op, NULL, EG_ANY_VARIABLE, variable);
    if (is_subject) return eg_cache_prepare_scan(c->search->walk->cache, variable);
    return !is_tag || eg_list_tags(c->search);
}

static bool compile_tags(compiler *c, const eg_clause *clause) {
    if (!(eg_clause_variables(clause) & ~c->bound)) {
        add_op(c, eg_op_test_tags, clause);
    } else if (is_bound(c, clause->from)) {
        add_binder(c, eg_op_tags_of, NULL, clause->from, clause->terms->variable);
    } else {
        add_binder(c, eg_op_holders, NULL, clause->terms->variable, clause->from);
        return eg_cache_prepare_words(c->search->walk->cache, clause->from);
    }
    return true;
}

static eg_op_run *pair_test(const eg_clause *clause, const eg_relation *relation) {
    if (clause->kind == EG_CLAUSE_DEEP) return eg_op_test_deep;
    if (clause->kind == EG_CLAUSE_NEAREST) return eg_op_test_nearest;
    return relation && relation->store == EG_STORE_GRAPH ? eg_op_test_link : eg_op_test_pair;
}

static eg_op_run *pair_search(const eg_clause *clause, const eg_relation *relation, eg_side side) {
    if (clause->kind == EG_CLAUSE_DEEP) return eg_op_deep;
    if (clause->kind == EG_CLAUSE_NEAREST) return eg_op_nearest;
    return relation ? eg_op_follow_in(relation, side) : eg_op_follow;
}

static eg_op *add_pair_op(compiler *c, const eg_clause *clause, const eg_relation *relation) {
    bool forward = is_bound(c, clause->from);
    uint32_t known = forward ? clause->from : clause->to;
    if (!relation && !is_bound(c, clause->terms->variable))
        add_binder(c, eg_op_kinds, clause, known, clause->terms->variable);
    if (!(eg_clause_variables(clause) & ~c->bound)) return add_op(c, pair_test(clause, relation), clause);
    if (is_bound(c, known))
        return add_binder(c, pair_search(clause, relation, forward ? EG_SOURCE : EG_TARGET), clause, known,
                          forward ? clause->to : clause->from);
    c->bound |= eg_clause_variables(clause);
    return add_op(c, eg_op_all_pairs, clause);
}

static bool compile_pair(compiler *c, const eg_clause *clause) {
    eg_search *search = c->search;
    const eg_type *type = clause->terms->type;
    const eg_relation *relation = type ? eg_relation_named(search->cache->relations, type->id) : NULL;
    if (relation && relation->store == EG_STORE_ARCHETYPES && clause->kind == EG_CLAUSE_PAIR &&
        !is_bound(c, clause->from)) {
        eg_query_cache *cache = search->walk->cache;
        if (is_bound(c, clause->to) ? !eg_cache_prepare_words(cache, clause->from)
                                    : !eg_cache_prepare_scan(cache, clause->from))
            return false;
        if (!is_bound(c, clause->to))
            add_binder(c, eg_op_archetype_pairs, clause, EG_ANY_VARIABLE, clause->from)->relation = relation;
    }
    eg_op *op = add_pair_op(c, clause, relation);
    op->relation = relation;
    op->wants_data = clause->has_value && !c->is_probe;
    if (op->wants_data) search->value_sources[clause->value] = &op->data;
    return true;
}

static bool compile_clause(compiler *c, const eg_clause *clause) {
    if (clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS) return compile_tags(c, clause);
    if (clause->kind != EG_CLAUSE_DISTINCT) return compile_pair(c, clause);
    add_op(c, eg_op_distinct, clause);
    return true;
}

/* A `maybe` with a pinned subject cannot be empty, so its steps stand as any others. */
static void open_maybe(compiler *c, const eg_clause *clause) {
    uint32_t subjects = (uint32_t)((UINT64_C(1) << c->search->subject_count) - 1);
    if (clause->optional & subjects & c->bound) return;
    eg_op *op = add_op(c, eg_op_maybe, clause);
    op->bound = c->bound;
    op->partner = c->open_maybe;
    c->open_maybe = op;
}

static void close_maybe(compiler *c, const eg_clause *clause) {
    eg_op *opening = c->open_maybe;
    if (!opening || opening->clause != clause) return;
    c->open_maybe = opening->partner;
    opening->partner = add_op(c, eg_op_end_maybe, clause);
    opening->partner->partner = opening;
}

/* With an end pinned, the pair cannot match the other way round. */
static void compile_once(const compiler *c, const eg_clause *clause) {
    eg_search *search = c->search;
    if (c->is_probe || clause->from == clause->to || eg_clause_variables(clause) & search->pinned) return;
    eg_op *first = search->ops.items;
    if (first->start == eg_op_all_pairs && first->clause == clause)
        first->settles_once = true;
    else
        add_op(c, eg_op_once, clause)->relation =
            eg_relation_named(search->cache->relations, clause->terms->type->id);
}

static bool compile_steps(compiler *c, const eg_plan *plan, uint32_t first) {
    for (uint32_t i = first; i < plan->step_count; i++) {
        eg_step step = plan->steps[i];
        if (step.kind == EG_STEP_BIND) {
            if (!compile_bind(c, step.index)) return false;
            continue;
        }
        const eg_clause *clause = &c->join->clauses[step.index];
        if (step.kind == EG_STEP_CLAUSE && !compile_clause(c, clause)) return false;
        if (step.kind == EG_STEP_MAYBE) open_maybe(c, clause);
        if (step.kind == EG_STEP_END_MAYBE) close_maybe(c, clause);
        if (step.kind == EG_STEP_ONCE) compile_once(c, clause);
    }
    add_op(c, c->is_probe ? eg_op_found : eg_op_write_row(c->search->cache->query), NULL);
    return true;
}

/* All ops of one `nearest` clause share a probe, so that their number cannot snowball. Pinned subjects take
 * no part in it: they only select among the rows. */
static bool add_probe(eg_search *search, eg_op *op) {
    const eg_clause *clause = op->clause;
    compiler c = {.search = search, .join = search->cache->query->join, .is_probe = true};
    const eg_plan *plan = &clause->matching;
    if (op->start == eg_op_once) {
        plan = &c.join->plans[clause->from];
        c.bound = search->pinned | eg_clause_variables(clause);
    } else {
        for (const eg_op *earlier = search->ops.items; earlier < op; earlier++)
            if (earlier->clause == clause && earlier->partner &&
                (earlier->start == eg_op_nearest || earlier->start == eg_op_test_nearest))
                return (op->partner = earlier->partner) != NULL;
        c.bound =
            search->pinned >> search->subject_count << search->subject_count | eg_variable_bit(clause->to);
    }
    op->partner = &search->ops.items[search->ops.count];
    return compile_steps(&c, plan, 0);
}

static bool needs_probe(const eg_op *op) {
    return op->start == eg_op_once || ((op->start == eg_op_nearest || op->start == eg_op_test_nearest) &&
                                       op->clause->matching.step_count);
}

static size_t most_ops(const eg_join *join, const eg_plan *plan) {
    size_t steps = plan->step_count + 1;
    for (uint32_t i = 0; i < plan->step_count; i++)
        if (plan->steps[i].kind == EG_STEP_ONCE)
            steps += join->plans[join->clauses[plan->steps[i].index].from].step_count + 1;
    for (uint32_t i = 0; i < join->clause_count; i++) steps += join->clauses[i].matching.step_count + 1;
    return OPS_PER_STEP * steps;
}

static bool begin_ops(eg_search *search, const eg_plan *plan) {
    search->ops.count = 0;
    return eg_array_reserve(&search->storage->allocator, &search->ops,
                            most_ops(search->cache->query->join, plan));
}

/* Those of probes too, as they are added. */
static bool add_probes(eg_search *search) {
    for (uint32_t i = 0; i < search->ops.count; i++)
        if (needs_probe(&search->ops.items[i]) && !add_probe(search, &search->ops.items[i])) return false;
    return true;
}

bool eg_compile_probe(eg_search *search, const eg_plan *plan, uint32_t bound) {
    compiler c = {.search = search, .join = search->cache->query->join, .bound = bound, .is_probe = true};
    return begin_ops(search, plan) && compile_steps(&c, plan, 0) && add_probes(search);
}

/* Whether the first op scans the only subject, and any others just test its tags. */
static bool only_scans_and_tests_tags(const eg_search *search) {
    const eg_op *op = search->ops.items + 1;
    while (op < search->writer && op->start == eg_op_test_tags) op++;
    return op == search->writer && search->subject_count == 1 &&
           (search->ops.items->start == eg_op_scan || search->ops.items->start == eg_op_holders);
}

bool eg_compile(eg_search *search, eg_start start) {
    const eg_query *query = search->cache->query;
    compiler c = {.search = search, .join = query->join, .bound = search->pinned};
    if (!begin_ops(search, start.plan)) return false;
    if (start.kind == EG_START_IN_ORDER)
        add_binder(&c, eg_op_scan_in_order, NULL, EG_ANY_VARIABLE, c.join->order_subject)->relation =
            eg_relation_named(search->cache->relations, c.join->order_tree->id);
    if (!compile_steps(&c, start.plan, start.kind != EG_START_AS_PLANNED)) return false;
    eg_op *first = search->ops.items;
    search->writer = first + search->ops.count - 1;
    if (!start.sorts) first->share = search->walk->share;
    first->writes_rows = !start.sorts && only_scans_and_tests_tags(search);

    for (uint32_t i = 0; query->variable_count > query->subject_count && i < query->field_count; i++)
        if (query->fields[i].source == EG_FIELD_VARIABLE)
            search->value_sources[query->fields[i].value] = &search->bindings[query->fields[i].subject].value;
    return add_probes(search);
}
