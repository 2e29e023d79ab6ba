#include "relations/tree.h"

static bool is_linked(const void *relation, uint32_t entity, const void *item) {
    const eg_node *node = item;
    (void)relation, (void)entity;
    return node->parent || node->first_child;
}

static bool is_child(const void *relation, uint32_t entity, const void *value) {
    (void)value;
    return eg_bit_test(&((const eg_relation *)relation)->present, entity);
}

void eg_tree_init(eg_relation *relation) {
    relation->store = EG_STORE_TREE;
    relation->tree = (eg_tree){
        .nodes = eg_index_map_of(sizeof(eg_node), _Alignof(eg_node), is_linked, relation),
        .values = eg_index_map_of(relation->value_size, relation->type->alignment, is_child, relation),
        .in_index_order = true};
}

static void forget_order(eg_relation *relation) {
    eg_array_free(&relation->storage->allocator, &relation->tree.order);
    eg_words_free(&relation->storage->allocator, &relation->tree.waiting);
    eg_array_free(&relation->storage->allocator, &relation->tree.waiting_pairs);
    relation->tree.order_is_fresh = false;
}

void eg_tree_free(eg_relation *relation) {
    eg_index_map_free(&relation->storage->allocator, &relation->tree.nodes);
    eg_index_map_free(&relation->storage->allocator, &relation->tree.values);
    forget_order(relation);
    relation->tree.in_index_order = true;
}

void eg_tree_trim(eg_relation *relation) {
    eg_index_map_trim(&relation->storage->allocator, &relation->tree.nodes);
    eg_index_map_trim(&relation->storage->allocator, &relation->tree.values);
    forget_order(relation);
}

size_t eg_tree_bytes(const eg_relation *relation) {
    const eg_tree *tree = &relation->tree;
    return eg_index_map_bytes(&tree->nodes) + eg_index_map_bytes(&tree->values) +
           eg_array_bytes(&tree->order) + eg_words_bytes(&tree->waiting) +
           eg_array_bytes(&tree->waiting_pairs);
}

uint32_t eg_tree_child_at(const eg_relation *relation, uint32_t parent, size_t position) {
    eg_node above = eg_node_of(relation, parent);
    if (position >= above.child_count) return 0;
    uint32_t child = above.first_child;
    if (position <= above.child_count / 2)
        for (size_t i = 0; i < position; i++) child = eg_node_at(relation, child)->next;
    else
        for (size_t i = above.child_count; i > position; i--) child = eg_node_at(relation, child)->previous;
    return child;
}

uint32_t eg_tree_next_below(const eg_relation *relation, uint32_t root, uint32_t node) {
    uint32_t first_child = eg_node_of(relation, node).first_child;
    if (first_child) return first_child;
    for (; node != root; node = eg_node_at(relation, node)->parent)
        if (eg_node_at(relation, node)->next) return eg_node_at(relation, node)->next;
    return 0;
}

/* Goes through `count` waiting pairs, from `first` on by `step`. Lists the children whose parents do not
 * wait, moves the others up to `first`, and returns their count. Which it will be cannot be predicted, so
 * both are written. */
static uint32_t sweep(eg_tree *tree, eg_ends *first, ptrdiff_t step, uint32_t count) {
    uint64_t *waiting = tree->waiting.words;
    uint32_t *order = tree->order.items + tree->order.count;
    size_t listed = 0;
    eg_ends *kept = first;
    for (uint32_t i = 0; i < count; i++, first += step) {
        eg_ends pair = *kept = *first;
        uint32_t child = pair.at[EG_SOURCE], parent = pair.at[EG_TARGET];
        uint64_t is_ready = ~waiting[parent / 64] >> parent % 64 & 1;
        waiting[child / 64] ^= is_ready << child % 64;
        order[listed] = child;
        listed += is_ready;
        kept += step & ((ptrdiff_t)is_ready - 1);
    }
    tree->order.count += (uint32_t)listed;
    return count - (uint32_t)listed;
}

/* Lists a waiting child, after those of its ancestors that wait too. */
static void list_with_ancestors(eg_relation *relation, uint32_t child) {
    eg_tree *tree = &relation->tree;
    uint32_t start = tree->order.count;
    for (; eg_bit_test(&tree->waiting, child); child = eg_node_at(relation, child)->parent) {
        eg_bit_clear(&tree->waiting, child);
        tree->order.items[tree->order.count++] = child;
    }
    eg_reverse_indices(tree->order.items + start, tree->order.count - start);
}

/* A sweep reads memory in order, and a climb waits for it at each step, which costs about this much more. */
enum { SWEEPS_A_CLIMB = 8 };

bool eg_tree_order(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tree *tree = &relation->tree;
    if (tree->order_is_fresh) return true;
    if (!eg_array_reserve(allocator, &tree->order, relation->count) ||
        !eg_array_reserve(allocator, &tree->waiting_pairs, relation->count) ||
        !eg_words_cover(allocator, &tree->waiting, 64 * (size_t)relation->present.count))
        return false;
    eg_ends *pairs = tree->waiting_pairs.items;
    uint32_t count = 0;
    for (uint32_t word = 0; word < relation->present.count; word++) {
        tree->waiting.words[word] = relation->present.words[word];
        for (uint64_t bits = relation->present.words[word]; bits; bits &= bits - 1) {
            uint32_t child = word * 64 + eg_lowest_bit(bits), parent = eg_node_at(relation, child)->parent;
            /* A root may lie past the last bit. Entity 0 never waits either. */
            pairs[count++] = (eg_ends){{child, parent / 64 < relation->present.count ? parent : 0}};
        }
    }

    tree->order.count = 0;
    if (count) count = sweep(tree, pairs, 1, count);
    tree->in_index_order = !count;
    uint64_t work = 0;
    for (bool down = true; count && work < SWEEPS_A_CLIMB * (uint64_t)relation->count; down = !down) {
        uint32_t left = down ? sweep(tree, pairs + count - 1, -1, count) : sweep(tree, pairs, 1, count);
        if (down) pairs += count - left;
        work += count;
        count = left;
    }
    for (uint32_t i = 0; i < count; i++) list_with_ancestors(relation, pairs[i].at[EG_SOURCE]);
    return tree->order_is_fresh = true;
}
