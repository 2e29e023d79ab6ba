/* The ops that look at no store: `is not`, `maybe`, `once`, and the ends of plans and probes. */
#include "query/join_ops.h"

bool eg_filter_and_go_on(eg_search *search, eg_op *op) {
    return eg_place_matches(search, op->sought, search->bindings[op->sought].place) && eg_go_on(search, op);
}

bool eg_op_distinct(eg_search *search, eg_op *op) {
    uint32_t from = eg_bound_entity(search, op->clause->from);
    if (from && from == eg_bound_entity(search, op->clause->to)) return false;
    return eg_go_on(search, op);
}

/* At the start of a `maybe`, `flag` says that it has had a result. At its end, that the result was empty, so
 * that the ops between them are not under way. */
static bool resume_maybe(eg_search *search, eg_op *op) {
    if (op->flag) return false;
    op->flag = op->partner->flag = true;
    for (uint32_t empty = op->clause->optional & ~op->bound; empty; empty &= empty - 1)
        search->bindings[eg_lowest_bit(empty)] = (eg_binding){{EG_NOWHERE, 0}, {.id = EG_NONE}};
    for (eg_op *within = op + 1; within < op->partner; within++) within->data.data = NULL;
    return eg_go_on(search, op->partner);
}

bool eg_op_maybe(eg_search *search, eg_op *op) {
    op->resume = resume_maybe;
    op->flag = false;
    return eg_go_on(search, op) || resume_maybe(search, op);
}

bool eg_op_end_maybe(eg_search *search, eg_op *op) {
    op->partner->flag = true;
    op->flag = false;
    return eg_go_on(search, op);
}

bool eg_probe(eg_search *search, eg_op *first, uint32_t subject, uint32_t entity, uint32_t other,
              uint32_t other_entity) {
    eg_binding saved[EG_MAX_VARIABLES];
    size_t size = search->cache->query->variable_count * sizeof(eg_binding);
    uint32_t scratch_count = search->walk->scratch.count;
    memcpy(saved, search->bindings, size);
    bool found = eg_bind(search, subject, entity) &&
                 (other == EG_ANY_VARIABLE || eg_bind(search, other, other_entity)) &&
                 first->start(search, first);
    memcpy(search->bindings, saved, size);
    search->walk->scratch.count = scratch_count;
    return found;
}

bool eg_op_found(eg_search *search, eg_op *op) {
    (void)search, (void)op;
    return true;
}

bool eg_op_once(eg_search *search, eg_op *op) {
    const eg_clause *clause = op->clause;
    uint32_t from = eg_bound_entity(search, clause->from), to = eg_bound_entity(search, clause->to);
    eg_found pair;
    bool is_turned = from && to && eg_pair_find(op->relation, from, to, &pair) &&
                     eg_as_related(op->relation, pair).from != from;
    if (is_turned && eg_probe(search, op->partner, clause->from, to, clause->to, from))
        return search->walk->failed;
    return eg_go_on(search, op);
}

EG_INLINE bool write_row(eg_search *search, uint32_t subject_count, uint32_t value_count) {
    size_t row = search->count;
    eg_place *places = &search->walk->places[row * subject_count];
    eg_value *values = &search->walk->values[row * value_count];
    for (uint32_t i = 0; i < subject_count; i++) places[i] = search->bindings[i].place;
    for (uint32_t i = 0; i < value_count; i++) values[i] = *search->value_sources[i];
    search->count = (uint32_t)row + 1;
    return row + 1 == search->capacity;
}

/* The usual numbers of subjects get code without loops. */
#define WRITER(name, subject_count, value_count)              \
    static bool name(eg_search *search, eg_op *op) {          \
        (void)op;                                             \
        return write_row(search, subject_count, value_count); \
    }

WRITER(write_one, 1, search->value_count)
WRITER(write_two, 2, search->value_count)
WRITER(write_three, 3, search->value_count)
WRITER(write_four, 4, search->value_count)
WRITER(write_any, search->subject_count, search->value_count)

eg_op_run *eg_op_write_row(const eg_query *query) {
    static eg_op_run *const writers[] = {write_any, write_one, write_two, write_three, write_four};
    return query->subject_count < sizeof writers / sizeof *writers ? writers[query->subject_count]
                                                                   : write_any;
}
