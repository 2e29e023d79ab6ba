/* Changes made while a loop or a defer is open. */
#include "cast.h"
#include "zoo.ecs.h"

#include <ecsgen/transfer.h>

static void place_three(eg_world *world) {
    cast(world);
    Position_set(world, A, (Position){1, 0});
    Position_set(world, B, (Position){2, 0});
    Position_set(world, C, (Position){3, 0});
}

TEST(reads_see_the_world_as_it_was_but_writes_are_immediate) {
    place_three(world);
    Placed_each(world, p) {
        assert_ok(eg_destroy(world, A));
        assert_ok(Position_set(world, B, (Position){20, 0}));
        Position_mut(world, C)->y++;
        assert_true(eg_alive(world, A));
        assert_int_equal(Position_get(world, B)->x, 2);
    }
    assert_false(eg_alive(world, A));
    assert_int_equal(Position_get(world, B)->x, 20);
    assert_int_equal(Position_get(world, C)->y, 3);
}

TEST(changes_apply_in_order_when_the_outermost_loop_ends) {
    place_three(world);
    eg_defer_begin(world);
    Placed_each(world, outer) Placed_each(world, inner) Health_set(world, A, inner.position->x);
    Health_remove(world, A);
    Health_add(world, A);
    Gravity_set(world, (Gravity){1});
    eg_defer_begin(world);
    assert_ok(eg_defer_end(world));
    assert_false(Health_has(world, A));
    assert_int_equal(Gravity_get(world)->down, 10);
    assert_ok(eg_defer_end(world));
    assert_int_equal(*Health_get(world, A), 100);
    assert_int_equal(Gravity_get(world)->down, 1);
}

static void freeze_one_and_return(eg_world *world) {
    Placed_each(world, outer) Placed_each(world, inner) {
        Frozen_add(world, B);
        return;
    }
}

TEST(break_return_and_goto_end_the_loop_and_apply_the_queue) {
    place_three(world);
    Placed_each(world, p) {
        Frozen_add(world, A);
        note("once");
        break;
    }
    assert_notes("once");
    assert_true(Frozen_has(world, A));
    freeze_one_and_return(world);
    assert_true(Frozen_has(world, B));
    eg_each_entity(world, entity) Placed_each(world, p) {
        if (p.self != C) continue;
        Frozen_add(world, C);
        goto out;
    }
out:
    assert_true(Frozen_has(world, C));
}

TEST(a_new_id_is_alive_at_once_and_empty_until_its_turn) {
    eg_defer_begin(world);
    eg_entity parent = eg_create(world);
    eg_entity child = Body_spawn_child(world, ChildOf_id(), parent, (Body){.position = {5, 0}});
    assert_true(eg_alive(world, parent) && eg_alive(world, child));
    assert_false(Position_has(world, child) || ChildOf_has(world, child, parent));
    assert_ok(Health_set(world, child, 3));
    assert_ok(eg_defer_end(world));
    assert_int_equal(Position_get(world, child)->x, 5);
    assert_int_equal(*Health_get(world, child), 3);
    assert_int_equal(ChildOf_parent(world, child), parent);
}

TEST(creating_inside_a_loop_does_not_lengthen_it) {
    place_three(world);
    size_t rows = 0;
    Placed_each(world, p) {
        for (int i = 0; i < 1000; i++) Body_spawn(world, Body_default());
        rows += (size_t)p.position->x;
    }
    assert_int_equal(rows, 6);
    rows = 0;
    eg_each_entity(world, entity) {
        eg_create(world);
        assert_true(++rows <= 3008);
    }
    assert_int_equal(eg_count(world), 6016);
}

TEST(a_call_on_the_dead_is_refused_at_once) {
    eg_entity dead = dead_entity(world);
    eg_defer_begin(world);
    assert_refused(t, Handle_set(world, dead, (Handle){token_new()}), EG_ERR_DEAD, "Handle_set");
    assert_int_equal(tokens_live(), 0);
    assert_ok(eg_defer_end(world));
}

TEST(a_call_whose_entity_dies_before_its_turn_is_dropped_quietly) {
    cast(world);
    eg_defer_begin(world);
    eg_destroy(world, A);
    assert_ok(eg_destroy(world, A));
    assert_ok(Handle_set(world, A, (Handle){token_new()}));
    assert_ok(Crate_insert(world, A, (Crate){.handle = {token_new()}}));
    assert_ok(Likes_relate(world, B, A, (Likes){1}));
    assert_ok(eg_add(world, B, A));
    assert_ok(eg_relate(world, B, A, C, NULL));
    assert_ok(eg_defer_end(world));
    assert_int_equal(tokens_live(), 0);
    assert_int_equal(eg_count(world), 7);
    assert_false(eg_related(world, B, EG_ANY, EG_ANY));
}

TEST(relating_under_cascade_to_a_target_that_died_destroys_the_source) {
    cast(world);
    ChildOf_relate(world, C, B);
    eg_defer_begin(world);
    eg_destroy(world, A);
    ChildOf_relate(world, B, A);
    Crate_spawn_child(world, ChildOf_id(), A, (Crate){.handle = {token_new()}});
    ChildOf_add_children(world, A, LIST(D, E));
    assert_ok(eg_defer_end(world));
    eg_each_entity(world, entity) note_entity(entity);
    assert_sorted_notes("F G H");
    assert_int_equal(tokens_live(), 0);
}

TEST(a_queued_failure_is_told_and_the_rest_still_applies) {
    cast(world);
    eg_defer_begin(world);
    ChildOf_relate(world, A, B);
    assert_ok(ChildOf_relate(world, B, A));
    Velocity_add(world, A);
    assert_ok(Position_remove(world, A));
    Frozen_add(world, C);
    assert_int_equal(eg_defer_end(world), EG_ERR_CYCLE);
    assert_int_equal(t->error_count, 2);
    t->error_count = 1;
    assert_told(t, EG_ERR_CYCLE, "ChildOf_relate");
    assert_true(Frozen_has(world, C));
    eg_defer_begin(world);
    assert_ok(eg_defer_end(world));
}

TEST(some_calls_are_refused_while_anything_is_open) {
    test_world other;
    test_world_open(&other, zoo_register);
    eg_defer_begin(world);
    assert_refused(t, zoo_register(world), EG_ERR_INVALID, "zoo_register");
    assert_refused(t, eg_world_merge(world, other.world, NULL, NULL), EG_ERR_INVALID, "eg_world_merge");
    assert_refused(t, eg_world_copy(world, other.world), EG_ERR_INVALID, "eg_world_copy");
    assert_refused(t, eg_run(world), EG_ERR_INVALID, "eg_run");
    eg_frame_end(world);
    assert_told(t, EG_ERR_INVALID, "eg_frame_end");
    assert_ok(eg_defer_end(world));
    test_world_close(&other);
}

TEST(defer_end_does_not_close_a_loop) {
    place_three(world);
    Placed_each(world, p) {
        Position_remove(world, p.self);
        assert_refused(t, eg_defer_end(world), EG_ERR_INVALID, "eg_defer_end");
        assert_int_equal(Placed_count(world), 3);
    }
    assert_int_equal(Placed_count(world), 0);
}

TEST(iterators_may_end_in_any_order) {
    place_three(world);
    Placed row = {0};
    Placed_iter first = Placed_begin(world), second = Placed_begin(world);
    assert_true(Placed_next(&first, &row));
    eg_destroy(world, row.self);
    Placed_end(&first);
    Placed_each(world, p) note_entity(p.self);
    while (Placed_next(&second, &row)) note_entity(row.self);
    assert_sorted_notes("A A B B C C");
    Placed_end(&second);
    assert_int_equal(Placed_count(world), 2);
}

TEST(a_queued_value_keeps_its_alignment_and_its_bytes) {
    cast(world);
    eg_defer_begin(world);
    for (int i = 0; i < 200; i++) {
        Tiny_set(world, A, (Tiny){{1, 2, 3}});
        Big_set(world, i % 2 ? A : B, (Big){.bytes[383] = (unsigned char)i});
    }
    assert_ok(eg_defer_end(world));
    assert_int_equal(Big_get(world, A)->bytes[383], 199);
    assert_int_equal(Big_get(world, B)->bytes[383], 198);
}

TEST(unrelating_the_dead_spares_the_part_of_a_clone_that_gets_its_index) {
    cast(world);
    OwnedBy_relate(world, B, A);
    Likes_relate(world, B, C, (Likes){0});
    eg_defer_begin(world);
    eg_destroy(world, D);
    eg_clone(world, world, A);
    Likes_unrelate(world, D, C);
    assert_ok(eg_defer_end(world));
    assert_int_equal(Likes_source_count(world, C), 2);
}
