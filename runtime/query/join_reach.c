/* The ops of `deep` and `nearest`. */
#include "query/join_ops.h"
#include "query/nearest.h"

/* deep */

/* Appends the entities next to `entity` that are new to the walk's scratch. */
static bool add_neighbours(eg_search *search, const eg_relation *relation, eg_side side, uint32_t entity) {
    eg_pair_walk pairs = eg_pairs_of(relation, side, entity);
    for (eg_found pair; eg_next_pair(&pairs, &pair);) {
        uint32_t other = side == EG_SOURCE ? pair.to : pair.from;
        if (eg_bit_test(&search->visited, other)) continue;
        if (!eg_array_push(&search->storage->allocator, &search->walk->scratch, other)) return false;
        eg_bit_set(&search->visited, other);
    }
    return true;
}

/* Appends all that can be reached, breadth first, and may stop once `goal` is among it. */
static bool list_reached(eg_search *search, const eg_relation *relation, eg_side side, uint32_t entity,
                         uint32_t goal) {
    const eg_index_array *reached = &search->walk->scratch;
    uint32_t base = reached->count;
    bool listed =
        eg_words_cover(&search->storage->allocator, &search->visited, search->storage->head.record_count) &&
        add_neighbours(search, relation, side, entity);
    for (uint32_t i = base; listed && i < reached->count && !eg_bit_test(&search->visited, goal); i++)
        listed = add_neighbours(search, relation, side, reached->items[i]);
    for (uint32_t i = base; i < reached->count; i++) eg_bit_clear(&search->visited, reached->items[i]);
    return listed;
}

/* The scratch is a stack: later ops put their lists on top, and take them off before this one goes on. */
static bool resume_reached(eg_search *search, eg_op *op) {
    eg_index_array *reached = &search->walk->scratch;
    while (op->at < op->end)
        if (eg_offer(search, op, reached->items[op->at++])) return true;
    reached->count = op->base;
    return false;
}

/* In a tree `at` is the node last visited. */
static bool resume_in_tree(eg_search *search, eg_op *op) {
    uint32_t known = eg_bound_entity(search, op->known);
    while ((op->at = op->side == EG_SOURCE ? eg_parent_of(op->relation, op->at)
                                           : eg_tree_next_below(op->relation, known, op->at)))
        if (eg_offer(search, op, op->at)) return true;
    return false;
}

bool eg_op_deep(eg_search *search, eg_op *op) {
    uint32_t known = eg_bound_entity(search, op->known);
    if (!known) return false;
    if (op->relation->store == EG_STORE_TREE) {
        op->at = known;
        op->resume = resume_in_tree;
        return resume_in_tree(search, op);
    }
    op->at = op->base = search->walk->scratch.count;
    if (!list_reached(search, op->relation, op->side, known, 0)) return eg_search_fail(search);
    op->end = search->walk->scratch.count;
    op->resume = resume_reached;
    return resume_reached(search, op);
}

bool eg_op_test_deep(eg_search *search, eg_op *op) {
    uint32_t from = eg_bound_entity(search, op->clause->from), to = eg_bound_entity(search, op->clause->to);
    if (!from || !to) return false;
    if (op->relation->store == EG_STORE_TREE) {
        do from = eg_parent_of(op->relation, from);
        while (from && from != to);
        return from && eg_go_on(search, op);
    }
    eg_index_array *reached = &search->walk->scratch;
    uint32_t base = reached->count;
    if (!list_reached(search, op->relation, EG_SOURCE, from, to)) return eg_search_fail(search);
    bool found = false;
    for (; reached->count > base; reached->count--) found |= reached->items[reached->count - 1] == to;
    return found && eg_go_on(search, op);
}

/* nearest */

EG_INLINE bool ancestor_matches(eg_search *search, const eg_op *op, uint32_t node) {
    return eg_place_matches(search, op->clause->to, search->records[node].place) &&
           (!op->partner || eg_probe(search, op->partner, op->clause->to, node, EG_ANY_VARIABLE, 0));
}

typedef struct {
    eg_search *search;
    const eg_op *op;
} op_in_search;

static inline bool climb_matches(void *context, uint32_t node) {
    const op_in_search *at = context;
    return ancestor_matches(at->search, at->op, node);
}

EG_INLINE uint32_t nearest_above(eg_search *search, const eg_op *op, uint32_t node) {
    eg_climb climb = {.walk = search->walk,
                      .tree = op->relation,
                      .matches = climb_matches,
                      .context = &(op_in_search){search, op},
                      .number = (uint32_t)(op->clause - search->cache->query->join->clauses),
                      .leaves_notes = !(search->pinned & eg_variable_bit(op->clause->from))};
    return eg_climb_from(climb, eg_parent_of(op->relation, node));
}

/* Depth first. What lies below another match is that one's, and is skipped. `at` is the next node. */
static bool resume_below(eg_search *search, eg_op *op) {
    const eg_relation *tree = op->relation;
    uint32_t top = eg_bound_entity(search, op->known);
    while (op->at) {
        uint32_t node = op->at, next = eg_node_at(tree, node)->first_child;
        if (next && ancestor_matches(search, op, node)) next = 0;
        for (uint32_t above = node; !next && above != top; above = eg_node_at(tree, above)->parent)
            next = eg_node_at(tree, above)->next;
        op->at = next;
        if (search->walk->failed || eg_offer(search, op, node)) return true;
    }
    return false;
}

/* Downward, the plan's other steps see to it that the ancestor itself matches. */
bool eg_op_nearest(eg_search *search, eg_op *op) {
    uint32_t known = eg_bound_entity(search, op->known);
    if (op->side == EG_TARGET) {
        op->at = eg_node_of(op->relation, known).first_child;
        op->resume = resume_below;
        return resume_below(search, op);
    }
    uint32_t found = nearest_above(search, op, known);
    return search->walk->failed || eg_offer(search, op, found);
}

bool eg_op_test_nearest(eg_search *search, eg_op *op) {
    uint32_t found = nearest_above(search, op, eg_bound_entity(search, op->clause->from));
    return search->walk->failed ||
           (found && found == eg_bound_entity(search, op->clause->to) && eg_go_on(search, op));
}
