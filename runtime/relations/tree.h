/* The store of a tree relation. A pair's key is its child. */
#ifndef EG_RELATIONS_TREE_H
#define EG_RELATIONS_TREE_H

#include "relations/relation.h"

typedef struct {
    uint32_t parent;
    uint32_t first_child, child_count;
    uint32_t next;     /* 0 for the last child */
    uint32_t previous; /* for the first child, the last one */
} eg_node;

void eg_tree_init(eg_relation *relation);

/* The node of an entity that is known to be in the tree, or was reserved. */
static inline eg_node *eg_node_at(const eg_relation *relation, uint32_t entity) {
    return (eg_node *)eg_page_of(&relation->tree.nodes, entity) + entity % EG_PAGE_ITEMS;
}

/* The node of any entity. */
static inline eg_node eg_node_of(const eg_relation *relation, uint32_t entity) {
    return eg_pages_hold(&relation->tree.nodes, entity) ? *eg_node_at(relation, entity) : (eg_node){0};
}

static inline uint32_t eg_parent_of(const eg_relation *relation, uint32_t entity) {
    return eg_pages_hold(&relation->tree.nodes, entity) ? eg_node_at(relation, entity)->parent : 0;
}

/* Starts reading the nodes that a move will change, which would otherwise miss the cache one after another.
 */
static inline void eg_tree_prefetch(const eg_relation *relation, uint32_t child, uint32_t parent) {
    eg_node node = eg_node_of(relation, child);
    uint32_t first_child = eg_node_of(relation, parent).first_child;
    if (!node.parent) return;
    EG_PREFETCH_TO_WRITE(eg_node_at(relation, node.parent));
    EG_PREFETCH_TO_WRITE(eg_node_at(relation, node.previous));
    EG_PREFETCH_TO_WRITE(eg_node_at(relation, node.next ? node.next : child));
    EG_PREFETCH_TO_WRITE(eg_node_at(relation, first_child ? first_child : child));
}

/* Puts a child, which may have a parent already, before the sibling `before`, or with 0 last. */
void eg_tree_attach(eg_relation *relation, uint32_t child, uint32_t parent, uint32_t before);

void eg_tree_detach(eg_relation *relation, uint32_t child);

/* The child at this position, or 0. */
uint32_t eg_tree_child_at(const eg_relation *relation, uint32_t parent, size_t position);

/* The node after `node` in a depth-first walk below `root`, or 0. Start with `node` at `root`. */
uint32_t eg_tree_next_below(const eg_relation *relation, uint32_t root, uint32_t node);

/* Brings tree.order up to date: every child, each after its parent. It is the order of their indices, with
 * any ancestors that have not come yet put first, so it depends on the tree alone and not on its history.
 * While tree.in_index_order is true, the order of the keys is the same. False if memory runs out. */
bool eg_tree_order(eg_relation *relation);

#endif
