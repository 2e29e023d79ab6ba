/* The store of a tree relation. A pair's id is its child. */
#ifndef EG_RELATIONS_TREE_H
#define EG_RELATIONS_TREE_H

#include "relations/relation.h"
#include "storage/values.h"

typedef struct {
    uint32_t parent;
    uint32_t first_child, child_count;
    uint32_t next;     /* 0 for the last child */
    uint32_t previous; /* for the first child, the last one */
} eg_node;

void eg_tree_init(eg_relation *relation);
void eg_tree_free(eg_relation *relation);
void eg_tree_trim(eg_relation *relation);
size_t eg_tree_bytes(const eg_relation *relation);

/* NULL only for an entity that is not in the tree, and was not reserved. */
EG_INLINE eg_node *eg_node_at(const eg_relation *relation, uint32_t entity) {
    return eg_index_map_sized(&relation->tree.nodes, entity, sizeof(eg_node));
}

/* The node of any entity. */
static inline eg_node eg_node_of(const eg_relation *relation, uint32_t entity) {
    const eg_node *node = eg_node_at(relation, entity);
    return node ? *node : (eg_node){0};
}

static inline uint32_t eg_parent_of(const eg_relation *relation, uint32_t entity) {
    const eg_node *node = eg_node_at(relation, entity);
    return node ? node->parent : 0;
}

/* Whether a node is a first, last or only child cannot be predicted: hence eg_choose, which has no branch. */

/* `node` is the child's. */
EG_INLINE void eg_tree_detach(eg_relation *relation, eg_node *node, uint32_t child) {
    EG_ASSERT(node->parent);
    eg_node *parent = eg_node_at(relation, node->parent);
    uint32_t first = parent->first_child;
    eg_node_at(relation, eg_choose(node->next, node->next, first))->previous = node->previous;
    eg_node_at(relation, node->previous)->next = eg_choose(first == child, 0, node->next);
    parent->first_child = eg_choose(first == child, node->next, first);
    parent->child_count--;
    node->parent = node->next = node->previous = 0;
    relation->tree.order_is_fresh = false;
}

/* Puts a child, which may have a parent already, before the sibling `before`, or with 0 last. `node` and
 * `above` are the child's and the parent's. */
EG_INLINE void eg_tree_attach(eg_relation *relation, eg_node *node, eg_node *above, uint32_t child,
                              uint32_t parent, uint32_t before) {
    EG_ASSERT(child != parent && child != before && (!before || eg_parent_of(relation, before) == parent));
    bool brings_unchecked_children = !node->parent & (node->first_child != 0);
    bool precedes_inner_parent = (child < parent) & (above->parent != 0);
    relation->tree.in_index_order &= !(brings_unchecked_children | precedes_inner_parent);
    relation->tree.order_is_fresh = false;
    if (node->parent) eg_tree_detach(relation, node, child);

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

/* The child at this position, or 0. */
uint32_t eg_tree_child_at(const eg_relation *relation, uint32_t parent, size_t position);

/* The node after `node` in a depth-first walk below `root`, or 0. Start with `node` at `root`. */
uint32_t eg_tree_next_below(const eg_relation *relation, uint32_t root, uint32_t node);

/* Brings tree.order and tree.places up to date: every child, each after its parent. Sweeps go up and down the
 * indices in turn, and list the children whose parents have come; what is left of a deep tree is then
 * climbed. So it depends on the tree alone and not on its history. While tree.in_index_order is true, the
 * order of the pair ids is the same. False if memory runs out. */
bool eg_tree_order(eg_relation *relation);

/* Shared components, which an entity without its own takes from the nearest one up the relation that says
 * `inherits`. Entities are indices here. */

/* The entity's own value, or else the nearest one above it, or NULL. */
static inline void *eg_inherited_value(const eg_relations *relations, const eg_type *type, uint32_t entity) {
    eg_component found;
    for (; entity; entity = relations->is_a ? eg_parent_of(relations->is_a, entity) : 0)
        if (eg_find_component(relations->storage, entity, type->id, &found)) return found.value;
    return NULL;
}

#endif
