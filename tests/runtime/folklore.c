/* Situations that users of flecs, EnTT and Bevy reported to those projects' trackers, tried here. */
#include "cast.h"
#include "zoo.ecs.h"

NOTE_COMPONENT_EVENTS(Position)

/* flecs */

TEST(children_made_and_destroyed_in_one_queue_are_told_and_dropped) {
    Position_observe(world, on_Position, NULL);
    eg_defer_begin(world);
    cast(world);
    eg_entity child = Crate_spawn_child(world, ChildOf_id(), A, (Crate){.handle = {token_new()}});
    eg_destroy(world, A);
    assert_ok(eg_defer_end(world));
    assert_notes("+? -?");
    assert_false(eg_alive(world, child));
    assert_int_equal(tokens_live(), 0);
}

TEST(two_entities_that_like_each_other_leave_no_pair_when_one_dies) {
    cast(world);
    Likes_relate(world, A, B, (Likes){1});
    Likes_relate(world, B, A, (Likes){1});
    eg_destroy(world, B);
    eg_create(world);
    Likes_each_target(world, A, friend) fail();
    assert_int_equal(Likes_source_count(world, A), 0);
}

TEST(a_child_dies_with_its_parent_whatever_else_relates_them) {
    cast(world);
    InZone_relate(world, B, A);
    eg_relate(world, B, H, A, NULL);
    eg_add(world, B, A);
    ChildOf_relate(world, B, A);
    eg_destroy(world, A);
    assert_false(eg_alive(world, B));
}

static void tell_the_parent(eg_world *world, const Frozen_event *event, void *unused) {
    (void)unused;
    Health *children = Health_mut(world, ChildOf_parent(world, event->entity));
    if (children) --*children;
    note("%d", *Health_get(world, event->entity));
}

TEST(a_dying_parent_sees_what_its_childrens_observers_wrote) {
    cast(world);
    ChildOf_add_children(world, A, LIST(B, C));
    eg_each_entity(world, entity) Frozen_add(world, entity), Health_set(world, entity, entity == A ? 2 : 0);
    Frozen_observe(world, tell_the_parent, NULL);
    eg_destroy(world, A);
    assert_notes("0 0 0");
}

TEST(a_tag_and_its_bearer_may_die_in_one_cascade) {
    cast(world);
    ChildOf_add_children(world, A, LIST(B, C, D));
    eg_add(world, B, C);
    eg_add(world, D, C);
    eg_add(world, E, C);
    eg_add(world, C, D);
    Handle_set(world, E, (Handle){token_new()});
    assert_ok(eg_destroy(world, A));
    assert_true(token_live(Handle_get(world, E)->token));
    assert_int_equal(eg_count(world), 4);
}

TEST(removing_owned_values_from_neighbouring_rows_drops_each_once) {
    cast(world);
    eg_each_entity(world, entity) Crate_insert(world, entity, (Crate){.handle = {token_new()}});
    Placed_each(world, row) if (row.self != H) Handle_remove(world, row.self);
    assert_int_equal(tokens_live(), 1);
    assert_true(token_live(Handle_get(world, H)->token));
}

TEST(a_value_queued_twice_drops_the_first) {
    cast(world);
    unsigned last = token_new();
    eg_defer_begin(world);
    Handle_set(world, A, (Handle){token_new()});
    Handle_set(world, A, (Handle){last});
    eg_defer_end(world);
    assert_true(token_live(last));
    assert_int_equal(tokens_live(), 1);
}

TEST(a_queue_that_adds_and_strips_leaves_an_empty_entity) {
    cast(world);
    eg_defer_begin(world);
    Health_add(world, A);
    Health_remove(world, A);
    assert_ok(eg_defer_end(world));
    eg_each_component(world, A, id) fail();
    assert_true(eg_alive(world, A));
}

TEST(a_query_follows_an_archetype_that_empties_and_fills) {
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 5; i++) Body_spawn(world, Body_default());
        assert_int_equal(Movers_count(world), 5);
        Movers_each(world, m) eg_destroy(world, m.self);
        Movers_batches(world, batch) fail();
    }
}

/* EnTT */

TEST(the_first_row_may_destroy_all_the_others) {
    cast(world);
    eg_each_entity(world, entity) Position_set(world, entity, (Position){1, 0});
    int sum = 0;
    Placed_each(world, row) {
        eg_each_entity(world, entity) assert_ok(eg_destroy(world, entity));
        sum += row.position->x;
    }
    assert_int_equal(sum, 8);
    assert_int_equal(eg_count(world), 0);
}

static void strip(eg_world *world, const Position_event *event, void *unused) {
    (void)unused;
    assert_ok(Big_remove(world, event->entity));
    assert_ok(Tiny_add(world, event->entity));
    assert_ok(eg_destroy(world, event->entity));
}

TEST(an_observer_may_change_and_destroy_the_entity_that_is_dying) {
    cast(world);
    Position_add(world, A);
    Position_add(world, B);
    Position_observe(world, strip, NULL);
    assert_ok(eg_destroy(world, A));
    assert_ok(Position_remove(world, B));
    assert_int_equal(eg_count(world), 6);
}

TEST(a_row_stays_put_while_its_column_is_asked_to_grow) {
    cast(world);
    Position_set(world, A, (Position){1, 0});
    Placed_each(world, row) {
        for (int i = 0; i < 500; i++) Position_add(world, eg_create(world));
        Position_remove(world, row.self);
        assert_int_equal(row.position->x, 1);
    }
    assert_int_equal(Placed_count(world), 500);
}

/* Bevy */

TEST(an_orphan_can_be_adopted) {
    cast(world);
    Bone_add_children(world, A, LIST(B));
    eg_destroy(world, A);
    eg_entity heir = eg_create(world);
    assert_ok(Bone_add_children(world, heir, LIST(B)));
    assert_int_equal(Bone_parent(world, B), heir);
}

TEST(a_destroyed_child_leaves_its_parents_list) {
    cast(world);
    ChildOf_add_children(world, A, LIST(B, C, D));
    eg_destroy(world, C);
    ChildOf_each_child(world, A, child) note_entity(child);
    assert_notes("B D");
}

TEST(an_emitter_that_dies_as_it_emits_leaves_no_particle) {
    cast(world);
    Position_add(world, A);
    Placed_each(world, emitter) {
        Body_spawn_child(world, ChildOf_id(), emitter.self, Body_default());
        eg_destroy(world, emitter.self);
        Body_spawn_child(world, ChildOf_id(), emitter.self, Body_default());
    }
    assert_int_equal(eg_count(world), 7);
}

TEST(no_call_makes_an_entity_its_own_parent) {
    cast(world);
    assert_refused(t, ChildOf_relate(world, A, A), EG_ERR_CYCLE, "ChildOf_relate");
    assert_refused(t, eg_relate(world, A, ChildOf_id(), A, NULL), EG_ERR_CYCLE, "eg_relate");
    assert_refused(t, ChildOf_insert_children(world, A, 0, LIST(A)), EG_ERR_CYCLE, "ChildOf_insert_children");
}

static void leave_debris(eg_world *world, const Frozen_event *event, void *debris) {
    (void)event;
    *(eg_entity *)debris = Body_spawn(world, Body_default());
}

TEST(a_dying_entitys_observer_may_spawn) {
    eg_entity debris = EG_NONE;
    cast(world);
    Frozen_add(world, A);
    Frozen_observe(world, leave_debris, &debris);
    eg_each_entity(world, entity) eg_destroy(world, entity);
    assert_true(Position_has(world, debris));
    assert_int_equal(eg_count(world), 1);
}

TEST(a_child_that_is_detached_first_outlives_its_parent) {
    cast(world);
    ChildOf_add_children(world, A, LIST(B, C));
    ChildOf_each_child(world, A, child) if (child == B) ChildOf_unrelate(world, child, EG_ANY);
    eg_destroy(world, A);
    assert_true(eg_alive(world, B));
    assert_false(eg_alive(world, C));
}

TEST(an_entity_that_two_cascades_reach_dies_once) {
    cast(world);
    ChildOf_relate(world, B, A);
    OwnedBy_relate(world, C, A);
    OwnedBy_relate(world, C, B);
    Position_add(world, C);
    Position_observe(world, on_Position, NULL);
    assert_ok(eg_destroy(world, A));
    assert_notes("-C");
}

TEST(a_loop_may_destroy_parents_and_their_children_alike) {
    cast(world);
    ChildOf_relate(world, B, A);
    ChildOf_relate(world, C, B);
    Downward_each(world, row) {
        assert_ok(eg_destroy(world, row.parent));
        assert_ok(eg_destroy(world, row.child));
    }
    assert_int_equal(eg_count(world), 5);
}
