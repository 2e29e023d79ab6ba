/* The ops of `deep` and `nearest`. */
#include "query/compile.h"
#include "relations/tree.h"

/* deep */

/* Appends the entities next to `entity` that are new to the walk's scratch. */
static bool add_neighbours(eg_pipeline *pipeline, const eg_op *op, uint32_t entity) {
    eg_pair_walk pairs = eg_pairs_of(op->relation, op->side, entity);
    for (eg_found_pair pair; eg_next_pair(&pairs, &pair);) {
        uint32_t other = op->side == EG_SOURCE ? pair.to : pair.from;
        if (eg_bit_test(&pipeline->visited, other)) continue;
        if (!eg_array_push(&pipeline->storage->allocator, &pipeline->walk->scratch, other)) return false;
        eg_bit_set(&pipeline->visited, other);
    }
    return true;
}

/* Appends all that can be reached, breadth first. It may stop once `goal` is among it, and says if it is. */
static bool list_reached(eg_pipeline *pipeline, const eg_op *op, uint32_t entity, uint32_t goal) {
    const eg_storage *storage = pipeline->storage;
    const eg_index_array *reached = &pipeline->walk->scratch;
    uint32_t base = reached->count;
    bool listed = eg_words_cover(&storage->allocator, &pipeline->visited, storage->head.record_count) &&
                  add_neighbours(pipeline, op, entity);
    for (uint32_t i = base; listed && i < reached->count && !eg_bit_test(&pipeline->visited, goal); i++)
        listed = add_neighbours(pipeline, op, reached->items[i]);
    bool found = eg_bit_test(&pipeline->visited, goal);
    for (uint32_t i = base; i < reached->count; i++) eg_bit_clear(&pipeline->visited, reached->items[i]);
    pipeline->walk->failed |= !listed;
    return found;
}

/* The scratch is a stack: later ops put their lists on top, and take them off before this one goes on. */
static uint32_t follow_deep(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    eg_index_array *reached = &pipeline->walk->scratch;
    if (!op->under_way) {
        uint32_t known = eg_entity_in(pipeline, op->input, op->known, op->row);
        op->deep.next = op->deep.first = reached->count;
        if (known) list_reached(pipeline, op, known, 0);
    }
    while (count < EG_OP_ROWS && op->deep.next < reached->count)
        count = eg_append_id(pipeline, op, count, reached->items[op->deep.next++]);
    if (count < EG_OP_ROWS) reached->count = op->deep.first;
    return eg_leave_row(op, count);
}

/* `node` is the one last visited. */
static uint32_t follow_deep_in_tree(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    uint32_t known = eg_entity_in(pipeline, op->input, op->known, op->row);
    uint32_t node = op->under_way ? op->node : known;
    while (count < EG_OP_ROWS &&
           (node = op->side == EG_SOURCE ? eg_parent_of(op->relation, node)
                                         : eg_tree_next_below(op->relation, known, node)))
        count = eg_append_id(pipeline, op, count, node);
    op->node = node;
    return eg_leave_row(op, count);
}

static bool reaches(eg_pipeline *pipeline, const eg_op *op, uint32_t from, uint32_t to) {
    if (op->relation->store == EG_STORE_TREE) {
        do from = eg_parent_of(op->relation, from);
        while (from && from != to);
        return from != 0;
    }
    uint32_t base = pipeline->walk->scratch.count;
    bool found = list_reached(pipeline, op, from, to);
    pipeline->walk->scratch.count = base;
    return found;
}

/* nearest */

static bool ancestor_matches(eg_pipeline *pipeline, const eg_op *op, uint32_t node) {
    if (!eg_place_matches(pipeline, op->clause->to, eg_record_at(pipeline->storage, node)->place))
        return false;
    if (!op->probe) return true;
    eg_ids_in(pipeline, eg_restart(op->probe, 1), op->clause->to)->id = node;
    bool found = false;
    return eg_probe(pipeline, op->probe, 1, &found) != 0;
}

/* The rest of a long climb. It leaves the answer at the checkpoints that it passes. Without memory for that
 * it is only slower. */
static uint32_t climb_far(eg_pipeline *pipeline, const eg_op *op, uint32_t start) {
    eg_map *memo = &pipeline->memo;
    uint32_t topic = (uint32_t)(op->clause - pipeline->cache->query->join->clauses);
    const eg_map_entry *known = NULL;
    uint32_t top = start;
    size_t checkpoints = 0;
    for (; top && !ancestor_matches(pipeline, op, top); top = eg_parent_of(op->relation, top)) {
        if (!eg_is_checkpoint(top)) continue;
        known = eg_map_find(memo, eg_memo_key(pipeline, topic, top));
        if (known) break;
        checkpoints++;
    }
    uint32_t found = known ? (uint32_t)known->number : top;
    if (!checkpoints || pipeline->pinned & eg_variable_bit(op->clause->from) ||
        !eg_map_reserve(&pipeline->storage->allocator, memo, checkpoints))
        return found;
    for (uint32_t node = start; node != top; node = eg_parent_of(op->relation, node))
        if (eg_is_checkpoint(node)) eg_map_put(memo, eg_memo_key(pipeline, topic, node))->number = found;
    return found;
}

/* The first that matches of `node` and its ancestors, or 0. */
static uint32_t climb(eg_pipeline *pipeline, const eg_op *op, uint32_t node) {
    enum { STEPS_WITHOUT_MEMO = 16 };
    for (int steps = 0; node && !ancestor_matches(pipeline, op, node); steps++) {
        node = eg_parent_of(op->relation, node);
        if (steps == STEPS_WITHOUT_MEMO) return climb_far(pipeline, op, node);
    }
    return node;
}

/* A parent has often been a child a few rows before, so the answers for the latest nodes are kept. */
static uint32_t follow_to_nearest(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    enum { RECENT = 128 };
    struct {
        uint32_t node, answer;
    } recent[RECENT] = {{0, 0}};
    const eg_value *children = eg_ids_in(pipeline, op, op->known);
    eg_value *found = eg_ids_in(pipeline, op, op->sought);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = (uint32_t)children[i].id, parent = eg_parent_of(op->relation, child);
        if (recent[parent % RECENT].node != parent) {
            recent[parent % RECENT].node = parent;
            recent[parent % RECENT].answer = climb(pipeline, op, parent);
        }
        uint32_t answer = recent[parent % RECENT].answer;
        found[i].id = answer;
        if (op->probe) continue;
        bool matches = eg_place_matches(pipeline, op->sought, eg_record_at(pipeline->storage, child)->place);
        recent[child % RECENT].node = child;
        recent[child % RECENT].answer = matches ? child : answer;
    }
    return count;
}

/* Depth first. What lies below another match is that one's, and is skipped. `node` is the next one. The
 * plan's other steps see to it that the ancestor itself matches. */
static uint32_t follow_from_nearest(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_relation *tree = op->relation;
    uint32_t top = eg_entity_in(pipeline, op->input, op->known, op->row);
    if (!op->under_way) op->node = eg_node_of(tree, top).first_child;
    while (op->node && count < EG_OP_ROWS) {
        uint32_t node = op->node, next = eg_node_at(tree, node)->first_child;
        if (next && ancestor_matches(pipeline, op, node)) next = 0;
        for (uint32_t above = node; !next && above != top; above = eg_node_at(tree, above)->parent)
            next = eg_node_at(tree, above)->next;
        op->node = next;
        count = eg_append_id(pipeline, op, count, node);
    }
    return eg_leave_row(op, count);
}

/* Either word, with both ends bound. */
static uint32_t test_reach(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = eg_entity_in(pipeline, op, op->clause->from, i);
        uint32_t to = eg_entity_in(pipeline, op, op->clause->to, i);
        op->picks[kept] = (uint16_t)i;
        if (!from || !to) continue;
        kept += op->clause->kind == EG_CLAUSE_DEEP
                    ? reaches(pipeline, op, from, to)
                    : climb(pipeline, op, eg_parent_of(op->relation, from)) == to;
    }
    return kept;
}

/* All ops of one `nearest` clause share a probe, so that their number cannot snowball. Pinned subjects take
 * no part in it: they only select among the rows. */
static eg_op *probe_of(eg_compiler *c, uint32_t index) {
    const eg_clause *clause = &c->join->clauses[index];
    uint32_t subjects = c->pipeline->subject_count;
    if (!c->shared->probes[index] && clause->matching.step_count)
        c->shared->probes[index] = eg_compile_probe(c, &clause->matching, eg_variable_bit(clause->to),
                                                    c->pipeline->pinned >> subjects << subjects);
    return c->shared->probes[index];
}

void eg_compile_reach(eg_compiler *c, eg_step step) {
    const eg_clause *clause = &c->join->clauses[step.index];
    bool upward = eg_is_bound(c, clause->from), in_tree = clause->terms->type->options & EG_OPTION_TREE;
    if (!(eg_clause_variables(clause) & ~c->bound))
        eg_add_filter(c, test_reach, clause, eg_clause_variables(clause));
    else if (clause->kind == EG_CLAUSE_DEEP)
        eg_add_follower(c, in_tree ? follow_deep_in_tree : follow_deep, clause, false);
    else
        eg_add_follower(c, upward ? follow_to_nearest : follow_from_nearest, clause, upward);
    c->last->probe = probe_of(c, step.index);
}
