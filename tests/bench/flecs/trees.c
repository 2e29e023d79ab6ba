/* Trees, as ChildOf pairs or as the Parent component, which does not fragment. */
#include "driver.h"

#include <string.h>

void set_parent(ecs_entity_t child, ecs_entity_t parent, int how) {
    if (how & CHILD_OF) ecs_add_pair(world, child, EcsChildOf, parent);
    if (how & PARENT) ecs_set(world, child, EcsParent, {parent});
    if (how & REFS) ecs_set(world, child, Ref, {ecs_ref_init(world, parent, Global)});
}

static ecs_entity_t new_node(ecs_table_t *table, uint32_t i, ecs_entity_t parent, int how) {
    bool born_linked = parent && how & CHILD_OF;
    ecs_entity_t node =
        ecs_new_w_table(world, born_linked ? ecs_table_add_id(world, table, ecs_childof(parent)) : table);
    if (parent && !born_linked) set_parent(node, parent, how);
    *ecs_ensure(world, node, Local) = (Local)VEC3(i, 0);
    *ecs_ensure(world, node, Global) = (Global){0};
    return node;
}

static void grow_forest(ecs_entity_t *nodes, const uint32_t *parents, uint32_t count, int how) {
    ecs_table_t *table = table_of(ecs_id(Local), ecs_id(Global), 0);
    if (!(how & REVERSED)) {
        for (uint32_t i = 0; i < count; i++)
            nodes[i] = new_node(table, i, IS_ROOT(i) ? 0 : nodes[parents[i]], how);
        return;
    }
    for (uint32_t i = count; i--;) nodes[i] = new_node(table, i, 0, how);
    for (uint32_t i = count; i--;)
        if (!IS_ROOT(i)) set_parent(nodes[i], nodes[parents[i]], how);
}

ecs_entity_t *forest(uint32_t count, int how) {
    ecs_entity_t *nodes = ARRAY(ecs_entity_t, count);
    grow_forest(nodes, input_parents(count), count, how);
    return nodes;
}

static ecs_entity_t *shaped_forest(uint32_t count, int how) {
    use_world(ecs_mini());
    if (how & AGED) age_ids(count);
    ecs_entity_t *nodes = forest(count, how);
    if (how & MIXED) scatter(nodes, count, TREE_TAGS);
    if (how & AGED) age_rows(nodes, count);
    return nodes;
}

static ecs_query_t *roots_query(int how) {
    return QUERY({ecs_id(Local), .inout = EcsIn}, {ecs_id(Global), .inout = EcsOut},
                 {how & CHILD_OF ? ecs_childof(EcsWildcard) : ecs_id(EcsParent), .oper = EcsNot});
}

ecs_query_t *children_query(int how) {
    ecs_term_t local = {ecs_id(Local), .inout = EcsIn}, global = {ecs_id(Global), .inout = EcsOut};
    if (how & CHILD_OF) return QUERY(local, global, {ecs_id(Global), .src.id = EcsCascade, .inout = EcsIn});
    return ecs_query(world, {.terms = {local, global, {how & REFS ? ecs_id(Ref) : ecs_id(EcsParent)}},
                             .group_by = EcsParentDepth,
                             .flags = EcsQueryGroupByOrdered,
                             .cache_kind = EcsQueryCacheAuto});
}

void place_children(ecs_query_t *children, int how) {
    EACH(it, children) {
        const Local *local = ecs_field(&it, Local, 0);
        Global *global = ecs_field(&it, Global, 1);
        void *link = ecs_field_w_size(&it, it.sizes[2], 2);
        for (int i = 0, count = it.count; i < count; i++) {
            const Global *above = how & CHILD_OF ? link
                                  : how & REFS   ? ecs_ref_get(world, &((Ref *)link)[i].ref, Global)
                                                 : ecs_get(world, ((EcsParent *)link)[i].value, Global);
            global[i] = (Global)ADD3(*above, local[i]);
        }
    }
}

static void propagate(ecs_query_t *roots, ecs_query_t *children, int how) {
    EACH(it, roots) memcpy(ecs_field(&it, Global, 1), ecs_field(&it, Local, 0), it.count * sizeof(Global));
    place_children(children, how);
}

uint64_t hash_forest(int how) {
    propagate(roots_query(how), children_query(how), how);
    return hash_all(ecs_id(Global));
}

static Result tree_build(uint32_t size, int how) {
    use_world(ecs_mini());
    ecs_entity_t *nodes = ARRAY(ecs_entity_t, size);
    uint32_t *parents = input_parents(size);
    timer_start();
    grow_forest(nodes, parents, size, how);
    timer_stop();
    return per_operation(size, hash_forest(how));
}

static Result tree_propagate(uint32_t size, int how) {
    shaped_forest(size, how);
    ecs_query_t *roots = roots_query(how), *children = children_query(how);
    TIMED_PASSES propagate(roots, children, how);
    return per_operation(size, hash_all(ecs_id(Global)));
}

static Result tree_reparent(uint32_t size, int how) {
    ecs_entity_t *nodes = shaped_forest(size, how);
    Pair *move = input_moves(how & ANY_PARENT);
    ecs_query_t *roots = roots_query(how), *children = children_query(how);
    TIMED_PASSES {
        for (int i = 0; i < MOVES; i++, move++) set_parent(nodes[move->a], nodes[move->b], how);
        propagate(roots, children, how);
    }
    return per_operation(size, hash_all(ecs_id(Global)));
}

static Result tree_destroy(uint32_t size, int how) {
    use_world(ecs_mini());
    ecs_entity_t *nodes = forest(size, how);
    uint64_t before = hash_all(ecs_id(Local));
    timer_start();
    for (uint32_t i = 0; i < size; i += TREE_SIZE) ecs_delete(world, nodes[i]);
    timer_stop();
    return per_operation(size, before + ecs_count(world, Local));
}

static double forest_bytes(uint32_t count, int how) {
    double before = heap_bytes();
    use_world(ecs_mini());
    forest(count, how);
    return heap_bytes() - before;
}

static Result memory_tree(uint32_t size, int how) {
    double unlinked = forest_bytes(size, 0);
    return in_bytes((forest_bytes(size, how) - unlinked) / LINKS);
}

static const Case cases[] = {
    {"tree_build", "parent", tree_build, PARENT},
    {"tree_build", "child_of", tree_build, CHILD_OF},
    {"tree_propagate", "parent_get", tree_propagate, PARENT},
    {"tree_propagate", "parent_refs", tree_propagate, PARENT | REFS},
    {"tree_mixed", "parent_get", tree_propagate, MIXED | PARENT},
    {"tree_mixed", "parent_refs", tree_propagate, MIXED | PARENT | REFS},
    {"aged_propagate", "parent_get", tree_propagate, AGED | PARENT},
    {"aged_propagate", "parent_refs", tree_propagate, AGED | PARENT | REFS},
    {"tree_reversed", "parent_get", tree_propagate, REVERSED | PARENT},
    {"tree_reversed", "parent_refs", tree_propagate, REVERSED | PARENT | REFS},
    {"tree_reparent", "parent_get", tree_reparent, PARENT},
    {"tree_reparent", "parent_refs", tree_reparent, PARENT | REFS},
    {"aged_reparent", "parent_get", tree_reparent, AGED | ANY_PARENT | PARENT},
    {"aged_reparent", "parent_refs", tree_reparent, AGED | ANY_PARENT | PARENT | REFS},
    {"tree_destroy", "parent", tree_destroy, PARENT},
    {"tree_destroy", "child_of", tree_destroy, CHILD_OF},
    {"memory_tree", "parent", memory_tree, PARENT},
};
OFFER(cases)
