/* Trees, and the calls that change many children at once. */
#include "cast.h"
#include "zoo.ecs.h"

NOTE_RELATION_EVENTS(ChildOf)

static const char *children_of(eg_world *world, eg_entity parent) {
    ChildOf_each_child(world, parent, child) note_entity(child);
    return take_notes(false);
}

#define assert_children(parent, expected) assert_string_equal(children_of(world, parent), expected)

/* A(B(E(G) F) C D), and H alone. */
static void plant(eg_world *world) {
    cast(world);
    ChildOf_add_children(world, E, LIST(G));
    ChildOf_add_children(world, A, LIST(B, C, D));
    ChildOf_add_children(world, B, LIST(E, F));
}

TEST(a_node_knows_its_parent_root_and_depth) {
    plant(world);
    assert_int_equal(ChildOf_parent(world, G), E);
    assert_int_equal(ChildOf_parent(world, A), EG_NONE);
    assert_int_equal(ChildOf_root(world, G), A);
    assert_int_equal(ChildOf_root(world, H), H);
    assert_int_equal(ChildOf_depth(world, G), 3);
    assert_int_equal(ChildOf_depth(world, A), 0);
}

TEST(ancestors_come_nearest_first_and_descendants_breadth_first) {
    plant(world);
    ChildOf_each_ancestor(world, G, node) note_entity(node);
    assert_notes("E B A");
    ChildOf_each_descendant(world, A, node) note_entity(node);
    assert_notes("B C D E F G");
}

TEST(relate_appends_a_new_child_and_leaves_an_old_one_in_place) {
    plant(world);
    ChildOf_relate(world, F, A);
    ChildOf_relate(world, B, A);
    Player_add(world, C);
    assert_children(A, "B C D F");
    assert_children(B, "E");
}

TEST(add_and_insert_first_take_out_the_listed_children) {
    plant(world);
    assert_ok(ChildOf_add_children(world, A, LIST(H, B)));
    assert_children(A, "C D H B");
    assert_ok(ChildOf_insert_children(world, A, 2, LIST(C, G)));
    assert_children(A, "D H C G B");
    assert_ok(ChildOf_insert_children(world, A, 0, LIST(B)));
    assert_ok(ChildOf_insert_children(world, A, SIZE_MAX, LIST(D)));
    assert_children(A, "B H C G D");
}

TEST(dropped_children_become_roots) {
    plant(world);
    assert_ok(ChildOf_replace_children(world, A, LIST(D, H, C)));
    assert_children(A, "D H C");
    assert_int_equal(ChildOf_root(world, G), B);
    assert_ok(ChildOf_remove_children(world, A, LIST(H, E)));
    assert_children(A, "D C");
    assert_children(B, "E F");
    assert_ok(ChildOf_clear_children(world, A));
    assert_ok(ChildOf_replace_children(world, B, NULL, 0));
    assert_int_equal(eg_count(world), 8);
    assert_int_equal(eg_world_stats(world).pairs, 1);
}

TEST(a_children_call_is_all_or_nothing) {
    plant(world);
    eg_entity dead = dead_entity(world);
    assert_refused(t, ChildOf_add_children(world, B, LIST(H, A)), EG_ERR_CYCLE, "ChildOf_add_children");
    assert_refused(t, ChildOf_replace_children(world, B, LIST(C, B)), EG_ERR_CYCLE,
                   "ChildOf_replace_children");
    assert_refused(t, ChildOf_insert_children(world, B, 0, LIST(C, dead)), EG_ERR_DEAD,
                   "ChildOf_insert_children");
    assert_refused(t, ChildOf_add_children(world, B, LIST(C, H, C)), EG_ERR_INVALID, "ChildOf_add_children");
    assert_refused(t, ChildOf_remove_children(world, B, LIST(E, dead)), EG_ERR_DEAD,
                   "ChildOf_remove_children");
    assert_refused(t, ChildOf_remove_children(world, B, LIST(E, E)), EG_ERR_INVALID,
                   "ChildOf_remove_children");
    assert_children(A, "B C D");
    assert_children(B, "E F");
    assert_ok(ChildOf_add_children(world, B, LIST(C, H)));
}

TEST(a_children_call_tells_only_of_pairs_that_come_or_go) {
    plant(world);
    ChildOf_observe(world, on_ChildOf, NULL);
    ChildOf_replace_children(world, A, LIST(D, F, C));
    assert_sorted_notes("+FA -BA -FB >FAB");
    ChildOf_insert_children(world, A, 0, LIST(C));
    assert_notes("");
}

TEST(a_children_call_gives_new_pairs_the_default_and_keeps_old_values) {
    cast(world);
    Bone_relate(world, B, A, (Bone){9});
    Bone_relate(world, C, H, (Bone){8});
    Bone_replace_children(world, A, LIST(C, B));
    assert_int_equal(Bone_get(world, B, A)->length, 9);
    assert_int_equal(Bone_get(world, C, A)->length, 4);
}

TEST(a_queued_children_call_keeps_its_own_list) {
    cast(world);
    eg_entity list[] = {B, C};
    eg_defer_begin(world);
    ChildOf_add_children(world, A, list, 2);
    list[0] = D;
    assert_ok(eg_defer_end(world));
    assert_children(A, "B C");
}

TEST(a_queued_children_call_whose_child_dies_is_dropped_whole) {
    plant(world);
    eg_defer_begin(world);
    eg_destroy(world, H);
    assert_ok(ChildOf_replace_children(world, A, LIST(F, H)));
    assert_ok(eg_defer_end(world));
    assert_children(A, "B C D");
}

static void ignore_event(eg_world *world, const eg_any_event *event, void *context) {
    (void)world, (void)event, (void)context;
}

TEST(the_children_of_a_queued_call_follow_their_dead_parent_all_or_none) {
    for (size_t nth = 1;; nth++) {
        test_world own;
        world = test_world_open(&own, zoo_register);
        plant(world);
        assert_ok(eg_observe(world, ChildOf_id(), ignore_event, NULL));
        eg_add(world, C, F);
        eg_defer_begin(world);
        eg_destroy(world, H);
        assert_ok(ChildOf_add_children(world, H, LIST(D, E, B)));
        test_allocator_fail_after(&own.allocator, nth);
        eg_status status = eg_defer_end(world);
        test_allocator_refuse(&own.allocator, false);
        if (status) assert_told(&own, EG_ERR_MEMORY, "ChildOf_add_children");
        assert_int_equal(eg_count(world), status ? 7 : 2);
        test_world_close(&own);
        if (own.allocator.refusals) continue;
        assert_true(nth > 2);
        return;
    }
}

TEST(destroying_a_node_takes_its_subtree_only_with_cascade) {
    plant(world);
    Bone_relate(world, H, G, (Bone){1});
    assert_ok(eg_destroy(world, B));
    eg_each_entity(world, entity) note_entity(entity);
    assert_sorted_notes("A C D H");
    assert_children(A, "C D");
    assert_int_equal(Bone_parent(world, H), EG_NONE);
}

TEST(destroy_subtree_needs_no_cascade_and_follows_the_others) {
    cast(world);
    Bone_add_children(world, A, LIST(B, C));
    Bone_add_children(world, B, LIST(D));
    ChildOf_relate(world, E, D);
    Bone_add_children(world, E, LIST(F));
    assert_ok(Bone_destroy_subtree(world, B));
    eg_each_entity(world, entity) note_entity(entity);
    assert_sorted_notes("A C F G H");
}

TEST(two_trees_may_run_opposite_ways) {
    cast(world);
    assert_ok(ChildOf_relate(world, A, B));
    assert_ok(Bone_relate(world, B, A, (Bone){1}));
    assert_refused(t, ChildOf_relate(world, B, A), EG_ERR_CYCLE, "ChildOf_relate");
}

/* Returns the number of rows. */
static int check_children_come_first(eg_world *world) {
    enum { MAX_INDEX = 20000 };
    bool seen[MAX_INDEX] = {0};
    int rows = 0;
    Upward_each(world, row) {
        assert_false(seen[(uint32_t)row.parent]);
        seen[(uint32_t)row.child] = true;
        rows++;
    }
    return rows;
}

TEST(tree_order_holds_after_moves_under_any_parent) {
    enum { COUNT = 200 };
    eg_entity nodes[COUNT];
    test_random random = {7};
    for (int i = 0; i < COUNT; i++) nodes[i] = eg_create(world);
    for (int move = 0; move < 600; move++) {
        eg_entity child = nodes[random_below(&random, COUNT)], parent = nodes[random_below(&random, COUNT)];
        if (ChildOf_relate(world, child, parent) != EG_OK) assert_told(t, EG_ERR_CYCLE, "ChildOf_relate");
        if (move % 3 == 0) Frozen_add(world, parent);
        bool seen[2 * COUNT] = {0};
        Downward_each(world, row) {
            assert_true(seen[(uint32_t)row.parent] || !ChildOf_parent(world, row.parent));
            seen[(uint32_t)row.child] = true;
        }
        check_children_come_first(world);
    }
}

/* Node i is below node i / 2, so its depth is the place of its highest bit. */
static void check_large_tree(eg_world *world, bool leaves_first, int tag_count) {
    enum { COUNT = 10000 };
    static eg_entity nodes[COUNT + 1];
    for (int i = 1; i <= COUNT; i++) nodes[leaves_first ? COUNT + 1 - i : i] = Body_spawn(world, (Body){0});
    for (int i = 2; i <= COUNT; i++) assert_ok(ChildOf_relate(world, nodes[i], nodes[i / 2]));
    for (int bit = 0; bit < tag_count; bit++) {
        eg_entity tag = eg_create(world);
        for (int i = 1; i <= COUNT; i++)
            if (i >> bit & 1) assert_ok(eg_add(world, nodes[i], tag));
    }
    Deepening_each(world, row) {
        assert_null(row.oddments);
        row.position->x += row.parent.position->x + 1;
    }
    for (int i = 1; i <= COUNT; i++) assert_int_equal(i >> (int)Position_get(world, nodes[i])->x, 1);
    assert_int_equal(check_children_come_first(world), COUNT - 1);
}

TEST(a_large_tree_made_from_its_leaves_is_walked_in_order) {
    check_large_tree(world, true, 0);
}

TEST(a_large_tree_in_many_archetypes_is_walked_in_order) {
    check_large_tree(world, false, 4);
}

TEST(a_large_tree_made_from_its_leaves_in_many_archetypes_is_walked_in_order) {
    check_large_tree(world, true, 4);
}
