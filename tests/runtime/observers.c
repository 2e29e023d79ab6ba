/* Observers: what they are told, when, and what they may do. */
#include "cast.h"
#include "zoo.ecs.h"

NOTE_COMPONENT_EVENTS(Position)
NOTE_COMPONENT_EVENTS(Frozen)
NOTE_COMPONENT_EVENTS(Light)
NOTE_RELATION_EVENTS(ChildOf)
NOTE_RELATION_EVENTS(Likes)

TEST(a_component_is_added_set_and_removed) {
    cast(world);
    Position_observe(world, on_Position, NULL);
    Position_set(world, A, (Position){0});
    Position_set(world, A, (Position){0});
    Position_add(world, A);
    Position_mut(world, A)->x = 1;
    Position_remove(world, A);
    Position_remove(world, A);
    Player_add(world, B);
    Body_insert(world, B, Body_default());
    eg_destroy(world, B);
    assert_notes("+A =A -A +B =B -B");
}

TEST(a_replaced_target_is_removed_added_and_moved) {
    cast(world);
    ChildOf_observe(world, on_ChildOf, NULL);
    ChildOf_relate(world, A, B);
    ChildOf_relate(world, A, B);
    ChildOf_relate(world, A, C);
    ChildOf_clear_children(world, C);
    assert_notes("+AB -AB +AC >ACB -AC");
}

TEST(a_pair_that_stays_is_told_only_of_a_new_value) {
    cast(world);
    Likes_relate(world, A, B, (Likes){1});
    Likes_observe(world, on_Likes, NULL);
    eg_relate(world, A, Likes_id(), B, NULL);
    Likes_relate(world, A, B, (Likes){2});
    eg_destroy(world, B);
    assert_notes("=AB -AB");
}

TEST(observers_run_in_the_order_added) {
    static char first[] = "1", second[] = "2", third[] = "3";
    cast(world);
    Frozen_observe(world, on_Frozen, first);
    Frozen_observe(world, on_Frozen, second);
    Frozen_observe(world, on_Frozen, third);
    Frozen_add(world, A);
    assert_ok(Frozen_unobserve(world, on_Frozen, first));
    assert_ok(Frozen_unobserve(world, on_Frozen, first));
    Frozen_add(world, B);
    assert_notes("1+A 2+A 3+A 2+B 3+B");
}

static void hand_over(eg_world *world, const Frozen_event *event, void *successor) {
    note_event("first", event->kind, event->entity, EG_NONE, EG_NONE);
    Frozen_unobserve(world, hand_over, successor);
    Frozen_unobserve(world, on_Frozen, successor);
}

TEST(an_observer_that_is_removed_during_an_event_hears_no_more) {
    static char second[] = "second", third[] = "third";
    cast(world);
    Frozen_observe(world, hand_over, second);
    Frozen_observe(world, on_Frozen, second);
    Frozen_observe(world, on_Frozen, third);
    Frozen_add(world, A);
    Frozen_add(world, B);
    assert_notes("first+A third+A third+B");
}

TEST(observing_acts_at_once_even_inside_a_loop) {
    cast(world);
    eg_defer_begin(world);
    Frozen_add(world, A);
    Frozen_observe(world, on_Frozen, NULL);
    assert_notes("");
    eg_defer_end(world);
    assert_notes("+A");
}

static void look_around(eg_world *world, const Position_event *event, void *unused) {
    (void)unused;
    assert_ptr_equal(event->value, Position_get(world, event->entity));
    note("%c%d%c", letter(ChildOf_root(world, event->entity)), event->value->x,
         Velocity_has(world, event->entity) ? 'v' : '-');
}

TEST(added_comes_after_the_whole_call_and_removed_before_anything_is_gone) {
    cast(world);
    ChildOf_relate(world, B, A);
    Position_observe(world, look_around, NULL);
    Body_spawn_child(world, ChildOf_id(), B, (Body){.position = {7, 0}});
    assert_notes("A7v");
    eg_destroy(world, A);
    assert_notes("A7v");
}

TEST(children_are_told_before_parents) {
    cast(world);
    ChildOf_relate(world, B, A);
    ChildOf_relate(world, C, B);
    ChildOf_relate(world, D, C);
    OwnedBy_relate(world, D, A);
    OwnedBy_relate(world, C, A);
    eg_each_entity(world, entity) Frozen_add(world, entity);
    Frozen_observe(world, on_Frozen, NULL);
    eg_destroy(world, A);
    assert_notes("-D -C -B -A");
}

static void freeze_the_placed(eg_world *world, const Position_event *event, void *unused) {
    (void)unused;
    assert_ok(Frozen_add(world, event->entity));
    assert_false(Frozen_has(world, event->entity));
}

TEST(an_observers_changes_join_the_end_of_the_queue) {
    cast(world);
    Position_observe(world, freeze_the_placed, NULL);
    Frozen_observe(world, on_Frozen, NULL);
    eg_defer_begin(world);
    Position_add(world, A);
    Frozen_add(world, B);
    assert_ok(eg_defer_end(world));
    Position_add(world, C);
    assert_notes("+B +A +C");
}

TEST(a_failed_call_and_a_switch_and_freeing_call_no_observer) {
    test_world other;
    eg_world *dying = test_world_open(&other, zoo_register);
    cast(dying);
    Light_add(dying, A);
    ChildOf_relate(dying, A, B);
    Light_observe(dying, on_Light, NULL);
    ChildOf_observe(dying, on_ChildOf, NULL);
    Light_enable(dying, A, false);
    assert_refused(&other, ChildOf_relate(dying, A, A), EG_ERR_CYCLE, "ChildOf_relate");
    test_world_close(&other);
    assert_notes("");
}

static void crowd_the_world(eg_world *world, const Health_event *event, void *unused) {
    (void)unused;
    for (int i = 0; i < 3000; i++) eg_create(world);
    note("%d", *event->value);
}

TEST(a_call_survives_observers_that_move_the_entity_index) {
    cast(world);
    Health_observe(world, crowd_the_world, NULL);
    Health_set(world, A, 1);
    Health_set(world, B, 2);
    Health_remove(world, A);
    eg_destroy(world, B);
    assert_notes("1 2 1 2");
    assert_int_equal(eg_count(world), 12007);
}
