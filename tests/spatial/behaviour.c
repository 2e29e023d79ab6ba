#include "naive.h"

enum { MANY = 5000 };

static size_t redraw(eg_world *world) {
    size_t count = 0;
    Redrawn_each(world, row) count += row.self != EG_NONE;
    return count;
}

/* Returns the last leaf of a tree in which each node has four children. */
static eg_entity grow_tree(eg_world *world) {
    static eg_entity nodes[MANY];
    for (size_t i = 0; i < MANY; i++) nodes[i] = node_at(world, i ? nodes[(i - 1) / 4] : EG_NONE, 1);
    return nodes[MANY - 1];
}

TEST(a_new_node_is_at_the_origin_and_shown) {
    eg_entity node = node_at(world, EG_NONE, 0);
    mat4s identity = glms_mat4_identity();
    for (int run = 0; run < 2; run++) {
        for (int i = 0; i < 16; i++)
            assert_float_equal(GlobalTransform_get(world, node)->matrix.raw[i / 4][i % 4],
                               identity.raw[i / 4][i % 4], 0);
        assert_true(Shown_get(world, node)->value);
        assert_ok(eg_run(world));
    }
}

TEST(a_child_is_scaled_then_rotated_then_translated) {
    eg_entity parent = node_at(world, EG_NONE, 10);
    eg_entity child = node_at(world, parent, 1);
    Transform_mut(world, parent)->scale.x = 3;
    Transform_mut(world, parent)->rotation = glms_quatv(GLM_PI_2f, (vec3s){{0, 0, 1}});
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, child), 10, 1e-5);
    assert_float_equal(GlobalTransform_get(world, child)->matrix.m31, 3, 1e-5);
}

TEST(a_bare_node_passes_its_parents_values_on) {
    eg_entity root = node_at(world, EG_NONE, 10);
    eg_entity bare = eg_create(world);
    eg_entity leaf = node_at(world, bare, 1);
    Visibility_mut(world, root)->mode = EG_HIDDEN;
    assert_ok(eg_run(world));
    assert_ok(ChildOf_relate(world, bare, root));
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, leaf), 11, 0);
    assert_false(Shown_get(world, leaf)->value);
}

TEST(a_visible_node_shows_under_a_hidden_parent) {
    eg_entity root = node_at(world, EG_NONE, 0);
    eg_entity middle = node_at(world, root, 0);
    eg_entity leaf = node_at(world, middle, 0);
    Visibility_mut(world, root)->mode = EG_HIDDEN;
    Visibility_mut(world, middle)->mode = EG_VISIBLE;
    assert_ok(eg_run(world));
    assert_false(Shown_get(world, root)->value);
    assert_true(Shown_get(world, leaf)->value);
}

TEST(a_detached_node_is_right_on_the_next_run) {
    eg_entity child = node_at(world, node_at(world, EG_NONE, 10), 1);
    assert_ok(eg_run(world));
    assert_ok(ChildOf_unrelate(world, child, EG_ANY));
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, child), 1, 0);
}

TEST(a_new_transform_counts_even_if_its_default_matrix_is_right) {
    eg_entity middle = eg_create(world);
    assert_ok(ChildOf_relate(world, middle, node_at(world, EG_NONE, 10)));
    grow_tree(world);
    eg_entity leaf = node_at(world, middle, 1);
    assert_ok(eg_run(world));
    assert_ok(Transform_add(world, middle));
    Transform_mut(world, middle)->translation.x = -10;
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, leaf), 1, 0);
}

TEST(a_node_that_changed_while_inactive_is_right_once_active) {
    eg_entity root = node_at(world, EG_NONE, 10);
    eg_entity child = node_at(world, root, 1);
    assert_ok(eg_set_active(world, child, false));
    Transform_mut(world, child)->translation.x = 2;
    assert_ok(eg_run(world));
    assert_ok(eg_set_active(world, child, true));
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, child), 12, 0);
}

TEST(an_active_node_follows_when_the_inactive_one_above_it_moves) {
    eg_entity left = node_at(world, EG_NONE, 10), right = node_at(world, EG_NONE, 20);
    eg_entity hidden = node_at(world, left, 5);
    assert_ok(eg_set_active(world, hidden, false));
    for (int i = 0; i < 200; i++) eg_create(world); /* so that no tick covers both */
    eg_entity leaf = node_at(world, hidden, 1);
    assert_ok(eg_run(world));
    assert_ok(ChildOf_relate(world, hidden, right));
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, leaf), 21, 0);
    assert_ok(ChildOf_add_children(world, left, &hidden, 1));
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, leaf), 11, 0);
}

TEST(a_still_scene_wakes_nobody_and_a_leaf_few) {
    eg_entity leaf = grow_tree(world);
    assert_ok(eg_run(world));
    assert_int_equal(redraw(world), MANY);
    assert_ok(eg_run(world));
    assert_int_equal(redraw(world), 0);
    Transform_mut(world, leaf)->translation.x++;
    assert_ok(eg_run(world));
    assert_in_range(redraw(world), 1, 64);
    assert_propagated(world);
}

TEST(a_deep_chain_built_from_its_leaf_follows_its_root) {
    eg_entity leaf = node_at(world, EG_NONE, 1);
    eg_entity root = leaf;
    for (int i = 1; i < 10 * MANY; i++) {
        eg_entity above = node_at(world, EG_NONE, 1);
        assert_ok(ChildOf_relate(world, root, above));
        root = above;
    }
    assert_ok(eg_run(world));
    Transform_mut(world, root)->translation.x++;
    assert_ok(eg_run(world));
    assert_float_equal(x_of(world, leaf), 10 * MANY + 1, 0);
}

TEST(steady_frames_allocate_nothing_even_without_eg_frame_end) {
    eg_entity branch = ChildOf_parent(world, ChildOf_parent(world, grow_tree(world)));
    size_t calls = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (frame == 4) calls = t->allocator.calls;
        Transform_mut(world, frame % 2 ? branch : ChildOf_root(world, branch))->translation.x++;
        assert_ok(eg_run(world));
    }
    assert_int_equal(t->allocator.calls, calls);
}

TEST(the_run_after_one_without_memory_is_right) {
    for (size_t nth = 1;; nth++) {
        test_world other;
        eg_world *scene = test_world_open(&other, register_both);
        eg_entity child = node_at(scene, node_at(scene, EG_NONE, 10), 1);
        node_at(scene, child, 1);
        test_allocator_fail_after(&other.allocator, nth);
        eg_run(scene);
        ChildOf_unrelate(scene, child, EG_ANY);
        eg_run(scene);
        bool refused = other.allocator.refusals;
        test_allocator_refuse(&other.allocator, false);
        other.error_count = 0;
        assert_ok(eg_run(scene));
        assert_propagated(scene);
        test_world_close(&other);
        if (!refused) break;
    }
}

TEST(the_systems_own_state_is_not_in_the_hash) {
    test_world other;
    eg_world *worlds[] = {world, test_world_open(&other, register_both)};
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        eg_entity root = node_at(worlds[i], EG_NONE, 10);
        eg_entity child = node_at(worlds[i], i ? root : EG_NONE, 1);
        assert_ok(ChildOf_unrelate(worlds[i], child, EG_ANY));
        assert_ok(eg_run(worlds[i]));
    }
    assert_int_equal(eg_world_hash(worlds[0]), eg_world_hash(worlds[1]));
    test_world_close(&other);
}

int main(int argc, char **argv) {
    return run_world_tests(register_both, argc, argv);
}
