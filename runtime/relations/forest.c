#include "relations/forest.h"

#include "relations/edit.h"

enum { NEIGHBOURS = 64 };

/* The node of an entity of the source, if it is in the tree. */
static inline const eg_node *node_in_source(const eg_forest *forest, uint32_t old) {
    const eg_node *node = eg_node_at(forest->source, old);
    return node && (node->parent || node->first_child) ? node : NULL;
}

/* Whether the entity's node shares a page, and those after it stay its neighbours. */
static bool stays_dense(const eg_forest *forest, uint32_t old) {
    const uint32_t *now = forest->new_entities->items;
    return eg_pages_hold(&forest->source->tree.nodes.pages, old) &&
           old + NEIGHBOURS < forest->new_entities->count && now[old + NEIGHBOURS] - now[old] == NEIGHBOURS;
}

bool eg_forest_reserve(const eg_forest *forest) {
    eg_relation *tree = forest->tree;
    const eg_allocator *allocator = &tree->storage->allocator;
    uint32_t ready_word = UINT32_MAX; /* all of whose entities have room */
    eg_tree_sweep(tree);
    for (uint32_t old = 1; old < forest->new_entities->count; old++) {
        uint32_t entity = forest->new_entities->items[old];
        if (entity / 64 == ready_word || !node_in_source(forest, old)) continue;
        if (stays_dense(forest, old)) {
            if (!eg_index_map_reserve_page(allocator, &tree->tree.nodes, entity) ||
                (tree->value_size && !eg_index_map_reserve_page(allocator, &tree->tree.values, entity)))
                return false;
            ready_word = entity / 64;
        }
        if (!eg_node_reserve(tree, entity, true)) return false;
    }
    return true;
}

void eg_forest_add(const eg_forest *forest) {
    eg_relation *tree = forest->tree;
    const uint32_t *now = forest->new_entities->items;
    for (uint32_t old = 1; old < forest->new_entities->count; old++) {
        const eg_node *node = node_in_source(forest, old);
        if (!node) continue;
        uint32_t entity = now[old];
        uint32_t parent = now[node->parent];
        *eg_node_at(tree, entity) = (eg_node){parent, now[node->first_child], node->child_count,
                                              now[node->next], now[node->previous]};
        eg_record_at(tree->storage, entity)->flags |= tree->flag;
        if (!parent) continue;
        if (parent > entity && eg_bit_test(&forest->source->present, node->parent))
            tree->tree.in_index_order = false;
        eg_bit_set(&tree->present, entity);
        eg_tables_note(tree, entity);
        eg_pair_stamp(tree, entity, parent, tree->storage->tick);
    }
    tree->tree.order_is_fresh = false;
    tree->count += forest->source->count;
    tree->owner->cascade_pairs += forest->source->count;
}
