/* Sorting rows, and its use for `parents first` and `children first` where the walk does not start from the
 * tree's order: because it has pins or few rows, or because the ordered subject may be empty. */
#include "query/compile.h"

#include "relations/tree.h"

uint64_t *eg_gather_rows(eg_pipeline *pipeline, eg_op *op, uint32_t count, uint32_t key_count) {
    size_t width = op->sort.width = op->live_count + key_count;
    uint64_t needed = ((uint64_t)op->input_count + count) * width;
    if (needed > UINT32_MAX ||
        !eg_array_reserve(&pipeline->storage->allocator, &pipeline->sorting, (size_t)needed))
        return NULL;
    uint64_t *rows = pipeline->sorting.items + op->input_count * width;
    for (uint32_t k = 0; k < op->live_count; k++) {
        const eg_value *column = op->input->columns[op->live[k]];
        for (uint32_t i = 0; i < count; i++) rows[i * width + k] = column[i].id;
    }
    op->input_count += count;
    return rows + op->live_count;
}

void eg_set_order(eg_pipeline *pipeline, eg_op *op, const uint32_t *order) {
    size_t count = order ? op->input_count : 0;
    eg_range share = eg_share_of_part(pipeline->walk->share, count, 0, count);
    pipeline->walk->failed |= count != op->input_count;
    op->sort.order = order;
    op->sort.at = (uint32_t)share.begin;
    op->sort.end = (uint32_t)share.end;
}

static uint32_t run_sorter(eg_pipeline *pipeline, eg_op *op) {
    uint32_t count = op->sort.end - op->sort.at < EG_OP_ROWS ? op->sort.end - op->sort.at : EG_OP_ROWS;
    op->mixed = 0;
    for (uint32_t k = 0; count && k < op->live_count; k++) {
        const uint32_t *order = op->sort.order + op->sort.at;
        const uint64_t *rows = pipeline->sorting.items + k;
        eg_value *column = op->columns[op->live[k]];
        uint32_t differences = 0;
        for (size_t i = 0, width = op->sort.width; i < count; i++) {
            column[i].id = rows[order[i] * width];
            differences |= column[i].place.archetype ^ column->place.archetype;
        }
        if (differences && op->live[k] < pipeline->subject_count) op->mixed |= eg_variable_bit(op->live[k]);
    }
    op->sort.at += count;
    return count;
}

eg_op *eg_add_sorter(eg_compiler *c, eg_op_work *work, uint32_t variables) {
    eg_op *op = eg_add_expander(c, work, NULL, variables);
    op->run = run_sorter;
    return op;
}

/* How many entities lie on the way from this one to its root, itself included. */
static uint32_t height_of_path(eg_pipeline *pipeline, const eg_relation *tree, uint32_t start) {
    eg_map *memo = &pipeline->memo;
    const eg_map_entry *known = NULL;
    uint32_t top = start, steps = 0;
    size_t checkpoints = 0;
    for (; top; top = eg_parent_of(tree, top), steps++) {
        if (!eg_is_checkpoint(top)) continue;
        if ((known = eg_map_find(memo, eg_memo_key(pipeline, EG_MEMO_DEPTH, top)))) break;
        checkpoints++;
    }
    uint32_t height = steps + (known ? (uint32_t)known->number : 0);
    if (!checkpoints || !eg_map_reserve(&pipeline->storage->allocator, memo, checkpoints)) return height;
    for (uint32_t node = start, left = height; node != top; node = eg_parent_of(tree, node), left--)
        if (eg_is_checkpoint(node))
            eg_map_put(memo, eg_memo_key(pipeline, EG_MEMO_DEPTH, node))->number = left;
    return height;
}

/* Turns each row's key from its parent into its depth, and returns the greatest. Siblings need no order among
 * them, so if there are only those it climbs nothing. */
static uint32_t find_depths(eg_pipeline *pipeline, const eg_op *op, uint64_t *keys) {
    size_t width = op->sort.width, end = op->input_count * width;
    bool all_siblings = true;
    for (size_t at = 0; at < end; at += width) all_siblings &= keys[at] == keys[0];
    uint32_t parent = 0, depth = 0, deepest = 0;
    for (size_t at = 0; at < end; at += width) {
        if (!all_siblings && keys[at] != parent)
            depth = height_of_path(pipeline, op->relation, parent = (uint32_t)keys[at]);
        keys[at] = depth;
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}

static bool gather_parents(eg_pipeline *pipeline, eg_op *op) {
    uint32_t subject = pipeline->cache->query->join->order_subject;
    for (uint32_t count; (count = eg_pull(pipeline, op->input));) {
        uint64_t *keys = eg_gather_rows(pipeline, op, count, 1);
        if (!keys) return false;
        for (uint32_t i = 0; i < count; i++)
            keys[(size_t)i * op->sort.width] =
                eg_parent_of(op->relation, eg_entity_in(pipeline, op->input, subject, i));
    }
    return true;
}

/* A counting sort. The walk's scratch holds the order, and then where each depth starts. */
static const uint32_t *order_by_depth(eg_pipeline *pipeline, const eg_op *op) {
    const eg_join *join = pipeline->cache->query->join;
    size_t total = op->input_count, width = op->sort.width;
    uint64_t *depths = pipeline->sorting.items + op->live_count;
    uint32_t deepest = find_depths(pipeline, op, depths);
    eg_index_array *scratch = &pipeline->walk->scratch;
    if (!eg_array_reserve(&pipeline->storage->allocator, scratch, total + deepest + 2)) return NULL;

    uint32_t *order = scratch->items, *starts = order + total;
    memset(starts, 0, ((size_t)deepest + 2) * sizeof *starts);
    for (size_t i = 0; i < total; i++) {
        if (join->order == EG_ORDER_CHILDREN_FIRST) depths[i * width] = deepest - depths[i * width];
        starts[depths[i * width] + 1]++;
    }
    for (uint32_t depth = 0; depth < deepest; depth++) starts[depth + 1] += starts[depth];
    for (uint32_t i = 0; i < total; i++) order[starts[depths[i * width]]++] = i;
    return order;
}

static uint32_t sort_by_depth(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    bool gathered = gather_parents(pipeline, op);
    pipeline->walk->failed |= !gathered;
    eg_set_order(pipeline, op, gathered && op->input_count ? order_by_depth(pipeline, op) : NULL);
    return count;
}

void eg_compile_tree_sort(eg_compiler *c) {
    eg_add_sorter(c, sort_by_depth, eg_variable_bit(c->join->order_subject))->relation =
        eg_relation_named(c->pipeline->cache->relations, c->join->order_tree->id);
}
