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
    eg_array_free(&relation->storage->allocator, &relation->tree.places[EG_SOURCE]);
    eg_array_free(&relation->storage->allocator, &relation->tree.places[EG_TARGET]);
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
           eg_array_bytes(&tree->places[EG_SOURCE]) + eg_array_bytes(&tree->places[EG_TARGET]);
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
