#include "relations/forest.h"

#include "relations/edit.h"
#include "relations/tables.h"
#include "relations/tree.h"

/* The end of the entities from `first`, the start of a page, that have nodes in that page. */
static uint32_t page_end(const eg_relation *source, const eg_index_array *newcomers, uint32_t first) {
    if (!eg_pages_hold(&source->tree.nodes, first)) return first;
    return newcomers->count - first < EG_PAGE_ITEMS ? newcomers->count : first + EG_PAGE_ITEMS;
}

static bool is_in_tree(const eg_node *node) {
    return node->parent || node->first_child;
}

/* Room for one pair at an entity is room for those of its neighbours in a word of bits. */
bool eg_forest_reserve(eg_relation *tree, const eg_relation *source, const eg_index_array *newcomers) {
    uint32_t reserved_word = UINT32_MAX;
    for (uint32_t first = 0; first < newcomers->count; first += EG_PAGE_ITEMS) {
        for (uint32_t old = first, end = page_end(source, newcomers, first); old < end; old++) {
            uint32_t entity = newcomers->items[old];
            if (entity / 64 == reserved_word || !is_in_tree(eg_node_at(source, old))) continue;
            if (!eg_pair_reserve(tree, entity, entity)) return false;
            reserved_word = entity / 64;
        }
    }
    return true;
}

static inline void add_node(eg_relation *tree, const eg_node *node, const uint32_t *newcomers,
                            uint32_t entity) {
    *eg_node_at(tree, entity) = (eg_node){.parent = newcomers[node->parent],
                                          .first_child = newcomers[node->first_child],
                                          .child_count = node->child_count,
                                          .next = newcomers[node->next],
                                          .previous = newcomers[node->previous]};
    eg_record_at(tree->storage, entity)->flags |= tree->flag;
    if (!node->parent) return;
    eg_bit_set(&tree->present, entity);
    eg_tables_note(tree, entity);
    eg_pair_stamp(tree, entity, newcomers[node->parent], tree->storage->tick);
}

void eg_forest_add(eg_relation *tree, const eg_relation *source, const eg_index_array *newcomers) {
    const uint32_t *now = newcomers->items;
    for (uint32_t first = 0; first < newcomers->count; first += EG_PAGE_ITEMS) {
        for (uint32_t old = first, end = page_end(source, newcomers, first); old < end; old++) {
            const eg_node *node = eg_node_at(source, old);
            if (!is_in_tree(node)) continue;
            add_node(tree, node, now, now[old]);
            if (now[node->parent] > now[old] && eg_node_at(source, node->parent)->parent)
                tree->tree.in_index_order = false;
        }
    }
    tree->tree.order_is_fresh = false;
    tree->count += source->count;
    tree->owner->cascade_pairs += source->count;
}
