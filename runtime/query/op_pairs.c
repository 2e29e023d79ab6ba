/* The ops of direct pairs with an end bound. An empty subject has the index 0, and is in no pair. */
#include "query/compile.h"
#include "relations/adjacency.h"
#include "relations/tree.h"

/* A few links are quicker to read than the other end's are to find. */
enum { FEW_LINKS = 8 };

/* For a relation field, what it holds in this row of the input. NULL if that is no relation. */
static const eg_relation *relation_in(const eg_pipeline *pipeline, const eg_op *op, uint32_t row) {
    if (op->relation) return op->relation;
    return eg_relation_named(pipeline->cache->relations,
                             eg_field_in(pipeline, op->input, op->clause->terms->variable, row));
}

EG_INLINE void note_data(const eg_op *op, uint32_t row, uint32_t pair_id) {
    if (op->data != EG_NO_SLOT) op->columns[op->data][row].data = eg_pair_value(op->relation, pair_id);
}

/* From one end to the other */

/* Whether an entity, whose list on that side this is, has a pair with `other`. */
EG_INLINE bool is_linked(const eg_relation *relation, eg_side side, uint32_t entity, eg_link_list *list,
                         uint32_t other) {
    if (EG_UNLIKELY(!list)) return false;
    if (EG_UNLIKELY(list->count > FEW_LINKS)) {
        eg_found_pair pair;
        return eg_pair_find(relation, side == EG_SOURCE ? entity : other, side == EG_SOURCE ? other : entity,
                            &pair);
    }
    for (const eg_link *link = eg_links_of(list), *end = link + list->count; link < end; link++)
        if (link->other == other) return true;
    return false;
}

/* `tested` is that of the op, which the caller may know to be NULL. */
EG_INLINE uint32_t append_links(const eg_pipeline *pipeline, eg_op *op, uint32_t count, eg_value *pair_ids,
                                const eg_relation *tested) {
    const eg_index_map *adjacency = &op->relation->graph.sides[op->side]->map;
    const eg_pages pages = adjacency->pages;
    const eg_value *known = eg_ids_in(pipeline, op->input, op->known);
    const eg_value *others =
        op->links.other == EG_ANY_VARIABLE ? NULL : eg_ids_in(pipeline, op->input, op->links.other);
    eg_value *ids = eg_ids_in(pipeline, op, op->sought);
    eg_side other_side = op->links.other_side;
    size_t row = op->row, at = op->under_way ? op->links.next : 0, next = count;
    op->under_way = false;
    for (size_t rows = op->input_count; row < rows; row++, at = 0) {
        eg_link_list *list = eg_item_in(adjacency, pages, (uint32_t)known[row].id);
        if (!list) continue;
        const eg_link *links = eg_links_of(list);
        size_t end = list->count;
        bool fits = end - at <= EG_OP_ROWS - next;
        if (EG_UNLIKELY(!fits)) end = at + EG_OP_ROWS - next;
        uint32_t other = others ? (uint32_t)others[row].id : 0;
        eg_link_list *of_other = tested ? eg_list_of(tested, other_side, other) : NULL;
        for (; at < end; at++) {
            uint32_t found = links[at].other;
            if (tested ? !is_linked(tested, other_side, other, of_other, found) : found == other) continue;
            ids[next].id = found;
            op->picks[next] = (uint16_t)row;
            if (pair_ids) pair_ids[next].id = links[at].pair_id;
            next++;
        }
        if (EG_LIKELY(fits)) continue;
        op->under_way = true;
        op->links.next = (uint32_t)at;
        break;
    }
    op->row = (uint32_t)row;
    return (uint32_t)next;
}

static uint32_t follow_links(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (op->data == EG_NO_SLOT) return append_links(pipeline, op, count, NULL, NULL);
    eg_value *data = op->columns[op->data];
    uint32_t end = append_links(pipeline, op, count, data, NULL);
    for (uint32_t i = count; i < end; i++) note_data(op, i, (uint32_t)data[i].id);
    return end;
}

/* Where a join closes a cycle, it finds the neighbours that two entities share. */
static uint32_t follow_shared_links(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    return append_links(pipeline, op, count, NULL, op->links.tested);
}

/* A root gets an empty parent, which then fails the subject's tests. */
static uint32_t follow_to_parents(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_index_map *nodes = &op->relation->tree.nodes;
    eg_pages pages = nodes->pages;
    pages.item_size = sizeof(eg_node);
    const eg_value *children = eg_ids_in(pipeline, op, op->known);
    eg_value *parents = eg_ids_in(pipeline, op, op->sought);
    for (size_t i = 0; i < count; i++) {
        const eg_node *node = eg_item_in(nodes, pages, (uint32_t)children[i].id);
        parents[i].id = node ? node->parent : 0;
    }
    for (uint32_t i = 0; op->data != EG_NO_SLOT && i < count; i++)
        if (parents[i].id) note_data(op, i, (uint32_t)children[i].id);
    return count;
}

/* `node` is the next child. */
static uint32_t follow_to_children(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    uint32_t child = op->node;
    if (!op->under_way)
        child = eg_node_of(op->relation, eg_entity_in(pipeline, op->input, op->known, op->row)).first_child;
    for (; child && count < EG_OP_ROWS; child = eg_node_at(op->relation, child)->next) {
        note_data(op, count, child);
        count = eg_append_id(pipeline, op, count, child);
    }
    op->node = child;
    return eg_leave_row(op, count);
}

static uint32_t follow_in_any_store(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (!op->under_way) {
        const eg_relation *relation = relation_in(pipeline, op, op->row);
        uint32_t known = eg_entity_in(pipeline, op->input, op->known, op->row);
        if (!relation || !known) return eg_leave_row(op, count);
        op->pairs = eg_pairs_of(relation, op->side, known);
    }
    for (eg_found_pair pair; count < EG_OP_ROWS && eg_next_pair(&op->pairs, &pair);) {
        if (op->data != EG_NO_SLOT) op->columns[op->data][count].data = pair.value;
        count = eg_append_id(pipeline, op, count, op->side == EG_SOURCE ? pair.to : pair.from);
    }
    return eg_leave_row(op, count);
}

/* With both ends bound, or `any` at one */

static bool has_pair(const eg_pipeline *pipeline, const eg_op *op, uint32_t row) {
    const eg_clause *clause = op->clause;
    const eg_relation *relation = relation_in(pipeline, op, row);
    uint32_t from = eg_entity_in(pipeline, op, clause->from, row);
    uint32_t to = eg_entity_in(pipeline, op, clause->to, row);
    if (!relation) return false;
    if (clause->to == EG_ANY_VARIABLE) return from && eg_is_on_side(relation, EG_SOURCE, from);
    if (clause->from == EG_ANY_VARIABLE) return to && eg_is_on_side(relation, EG_TARGET, to);
    eg_found_pair pair;
    if (!from || !to || !eg_pair_find(relation, from, to, &pair)) return false;
    if (op->data != EG_NO_SLOT) op->columns[op->data][row].data = pair.value;
    return true;
}

static uint32_t test_pairs(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        op->picks[kept] = (uint16_t)i;
        kept += has_pair(pipeline, op, i) == (op->clause->kind == EG_CLAUSE_PAIR);
    }
    return kept;
}

eg_op *eg_add_follower(eg_compiler *c, eg_op_work *work, const eg_clause *clause, bool is_filter) {
    bool forward = eg_is_bound(c, clause->from);
    uint32_t read = eg_clause_variables(clause) & c->bound;
    eg_op *op = is_filter ? eg_add_filter(c, work, clause, read) : eg_add_expander(c, work, clause, read);
    op->side = forward ? EG_SOURCE : EG_TARGET;
    op->known = forward ? clause->from : clause->to;
    op->sought = forward ? clause->to : clause->from;
    eg_binds_id(c, op->sought);
    return op;
}

/* Adds the op for a clause whose ends are bound, and returns false for any other. */
static bool compile_test(eg_compiler *c, const eg_clause *clause, eg_op_work *test) {
    uint32_t variables = eg_clause_variables(clause);
    return !(variables & ~c->bound) && eg_add_filter(c, test, clause, variables);
}

void eg_compile_graph_pair(eg_compiler *c, const eg_clause *clause) {
    eg_op *op = c->last;
    if (clause->kind == EG_CLAUSE_PAIR && !clause->has_value && op->data == EG_NO_SLOT &&
        eg_test_in_last_op(c, clause)) {
        op->work = follow_shared_links;
        op->links.tested = eg_relation_named(c->pipeline->cache->relations, clause->terms->type->id);
        op->links.other_side = op->links.other == clause->from ? EG_SOURCE : EG_TARGET;
    } else if (!compile_test(c, clause, test_pairs)) {
        op = eg_add_follower(c, follow_links, clause, false);
        op->can_test = true;
        op->links.other = EG_ANY_VARIABLE;
    }
    eg_writes_data(c, clause);
}

void eg_compile_tree_pair(eg_compiler *c, const eg_clause *clause) {
    bool forward = eg_is_bound(c, clause->from);
    if (!compile_test(c, clause, test_pairs))
        eg_add_follower(c, forward ? follow_to_parents : follow_to_children, clause, forward);
    eg_writes_data(c, clause);
}

void eg_compile_any_pair(eg_compiler *c, const eg_clause *clause) {
    if (!compile_test(c, clause, test_pairs)) eg_add_follower(c, follow_in_any_store, clause, false);
    eg_writes_data(c, clause);
}

void eg_compile_fragmenting_pair(eg_compiler *c, const eg_clause *clause) {
    if (eg_clause_variables(clause) & ~c->bound && !eg_is_bound(c, clause->from))
        eg_compile_holders(c, clause->from, clause->to, clause);
    else
        eg_compile_any_pair(c, clause);
}
