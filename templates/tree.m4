m4_dnl The calls that a tree has besides those of a relation.

m4_dnl eg_emit_tree(NAME, TYPE, DESCRIPTOR)
m4_define(«eg_emit_tree», «
/* The entity's parent in the $1 tree, or EG_NONE. */
eg_emit_function(«eg_entity $1_parent(const eg_world *world, eg_entity entity)», «
    return eg_relation_target(world, &$3, entity);
»)

/* The entity's farthest ancestor, or itself if it has no parent. */
eg_emit_function(«eg_entity $1_root(const eg_world *world, eg_entity entity)», «
    return eg_tree_root(world, &$3, entity);
»)

/* How many ancestors the entity has. */
eg_emit_function(«size_t $1_depth(const eg_world *world, eg_entity entity)», «
    return eg_tree_depth(world, &$3, entity);
»)

/* Loops over the children in order, as a new eg_entity named `child`. */
#define $1_each_child(world, parent, child) \
    EG_EACH_ITEM(eg_entity, child, eg_open_sources(world, &$3, parent))

/* Loops over the ancestors, nearest first, as a new eg_entity named `ancestor`. */
#define $1_each_ancestor(world, entity, ancestor) \
    EG_EACH_ITEM(eg_entity, ancestor, eg_open_ancestors(world, &$3, entity))

/* Loops over the descendants, breadth first, as a new eg_entity named `node`. */
#define $1_each_descendant(world, entity, node) \
    EG_EACH_ITEM(eg_entity, node, eg_open_descendants(world, &$3, entity))

/* Appends the children, all or none. One that is already there moves to the end. */
eg_emit_function(«eg_status $1_add_children(
    eg_world *world, eg_entity parent, const eg_entity *children, size_t count)», «
    return eg_tree_add_children(world, &$3, parent, children, count);
»)

/* Inserts the children, all or none, after taking out any that are there. An index past the end appends. */
eg_emit_function(«eg_status $1_insert_children(
    eg_world *world, eg_entity parent, size_t index, const eg_entity *children, size_t count)», «
    return eg_tree_insert_children(world, &$3, parent, index, children, count);
»)

/* Makes these the only children, in this order. The others become roots. */
eg_emit_function(«eg_status $1_replace_children(
    eg_world *world, eg_entity parent, const eg_entity *children, size_t count)», «
    return eg_tree_replace_children(world, &$3, parent, children, count);
»)

/* Makes roots of these children, all or none. */
eg_emit_function(«eg_status $1_remove_children(
    eg_world *world, eg_entity parent, const eg_entity *children, size_t count)», «
    return eg_tree_remove_children(world, &$3, parent, children, count);
»)

/* Makes roots of all the children. */
eg_emit_function(«eg_status $1_clear_children(eg_world *world, eg_entity parent)», «
    return eg_tree_clear_children(world, &$3, parent);
»)

/* Destroys the entity and all its descendants. */
eg_emit_function(«eg_status $1_destroy_subtree(eg_world *world, eg_entity entity)», «
    return eg_tree_destroy_subtree(world, &$3, entity);
»)
»)

m4_dnl eg_emit_instantiate(NAME, TYPE, DESCRIPTOR): for the tree that says `inherits`.
m4_define(«eg_emit_instantiate», «
/* Clones the prefab with its parts, and returns the copy, or EG_NONE. The copy has no name and no shared
 * component, and is related by $1 to the prefab. */
eg_emit_function(«eg_entity $1_instantiate(eg_world *world, eg_entity prefab)», «
    return eg_tree_instantiate(world, &$3, prefab);
»)
»)
