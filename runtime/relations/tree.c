#include "relations/tree.h"

void eg_tree_init(eg_relation *relation) {
    relation->store = EG_STORE_TREE;
    relation->tree =
        (eg_tree){.nodes = eg_pages_of(sizeof(eg_node), _Alignof(eg_node)), .in_index_order = true};
}

/* Whether a node is a first, last or only child cannot be predicted: hence eg_choose, which has no branch. */

void eg_tree_detach(eg_relation *relation, uint32_t child) {
    eg_node *node = eg_node_at(relation, child);
    eg_node *parent = eg_node_at(relation, node->parent);
    uint32_t first = parent->first_child;
    eg_node_at(relation, eg_choose(node->next, node->next, first))->previous = node->previous;
    eg_node_at(relation, node->previous)->next = eg_choose(first == child, 0, node->next);
    parent->first_child = eg_choose(first == child, node->next, first);
    parent->child_count--;
    node->parent = node->next = node->previous = 0;
    relation->tree.order_is_fresh = false;
}

void eg_tree_attach(eg_relation *relation, uint32_t child, uint32_t parent, uint32_t before) {
    eg_node *node = eg_node_at(relation, child);
    eg_node *above = eg_node_at(relation, parent);
    bool brings_unchecked_children = !node->parent & (node->first_child != 0);
    bool precedes_inner_parent = (child < parent) & (above->parent != 0);
    relation->tree.in_index_order &= !(brings_unchecked_children | precedes_inner_parent);
    relation->tree.order_is_fresh = false;
    if (node->parent) eg_tree_detach(relation, child);

    /* An only child is its own first and last sibling. */
    node->previous = child;
    uint32_t first = eg_choose(above->first_child, above->first_child, child);
    eg_node *follower = eg_node_at(relation, before ? before : first);
    uint32_t previous = follower->previous;
    follower->previous = child;
    eg_node_at(relation, previous)->next = before == first ? 0 : child;
    node->parent = parent;
    node->next = before;
    node->previous = previous;
    above->first_child = before == first ? child : first;
    above->child_count++;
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

bool eg_tree_order(eg_relation *relation) {
    eg_tree *tree = &relation->tree;
    if (tree->order_is_fresh) return true;
    eg_words *waiting = &tree->waiting;
    if (!eg_array_reserve(&relation->storage->allocator, &tree->order, relation->count) ||
        !eg_words_cover(&relation->storage->allocator, waiting, 64 * (size_t)relation->present.count))
        return false;
    for (uint32_t word = 0; word < relation->present.count; word++)
        waiting->words[word] = relation->present.words[word];

    uint32_t *order = tree->order.items;
    uint32_t count = 0;
    bool in_index_order = true;
    for (uint32_t word = 0; word < relation->present.count; word++) {
        for (uint64_t bits = waiting->words[word]; bits; bits &= bits - 1) {
            uint32_t child = word * 64 + eg_lowest_bit(bits);
            uint32_t start = count;
            order[count++] = child;
            for (uint32_t above = eg_node_at(relation, child)->parent;
                 above > child && eg_bit_test(waiting, above); above = eg_node_at(relation, above)->parent) {
                eg_bit_clear(waiting, above);
                order[count++] = above;
            }
            if (count - start == 1) continue;
            eg_reverse_indices(order + start, count - start);
            bits &= waiting->words[word];
            in_index_order = false;
        }
    }
    tree->order.count = count;
    tree->order_is_fresh = true;
    tree->in_index_order = in_index_order;
    return true;
}
