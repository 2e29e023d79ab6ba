/* Bundles. */
#include "cast.h"
#include "zoo.ecs.h"

TEST(spawn_gives_values_tags_and_requirements_in_one_move) {
    eg_create(world);
    size_t archetypes = eg_world_stats(world).archetypes;
    eg_entity crate = Crate_spawn(world, (Crate){{3, 4}, 50, {token_new()}});
    assert_int_equal(eg_world_stats(world).archetypes, archetypes + 1);
    assert_int_equal(Velocity_get(world, crate)->y, 4);
    assert_int_equal(*Health_get(world, crate), 50);
    assert_true(Frozen_has(world, crate));
    assert_int_equal(Position_get(world, crate)->x, 0);
}

TEST(a_given_value_wins_over_a_required_default) {
    eg_entity body = Body_spawn(world, (Body){.position = {6, 7}});
    assert_int_equal(Position_get(world, body)->x, 6);
}

TEST(a_bundles_default_holds_each_members_default) {
    assert_int_equal(Crate_default().velocity.x, 1);
    assert_int_equal(Crate_default().health, 100);
}

TEST(insert_replaces_members_and_keeps_the_rest) {
    cast(world);
    unsigned old = token_new();
    Handle_set(world, A, (Handle){old});
    Position_set(world, A, (Position){9, 9});
    assert_ok(Crate_insert(world, A, (Crate){.health = 1, .handle = {token_new()}}));
    assert_false(token_live(old));
    assert_int_equal(Position_get(world, A)->x, 9);
    assert_ok(Crate_insert(world, A, (Crate){.health = 2}));
    assert_int_equal(*Health_get(world, A), 2);
    assert_int_equal(tokens_live(), 0);
}

TEST(spawn_many_gives_each_entity_its_own_values) {
    Crate crates[300];
    eg_entity ids[LENGTH(crates)];
    for (int i = 0; i < 300; i++) crates[i] = (Crate){.health = i, .handle = {token_new()}};
    cast(world);
    eg_destroy(world, C);
    assert_ok(Crate_spawn_many(world, LENGTH(crates), crates, ids));
    for (int i = 0; i < 300; i++) assert_int_equal(*Health_get(world, ids[i]), i);
    assert_int_equal(eg_count(world), 307);
    assert_int_equal(tokens_live(), 300);
}

TEST(spawn_many_needs_no_ids_and_no_values_for_none) {
    Body bodies[3] = {0};
    assert_ok(Body_spawn_many(world, 3, bodies, NULL));
    assert_ok(Body_spawn_many(world, 0, NULL, NULL));
    eg_defer_begin(world);
    assert_ok(Body_spawn_many(world, 3, bodies, NULL));
    bodies[0].position.x = 5;
    assert_ok(eg_defer_end(world));
    Placed_each(world, p) note("%d", p.position->x);
    assert_notes("0 0 0 0 0 0");
}

TEST(spawn_child_relates_by_any_kind_of_relation) {
    cast(world);
    eg_entity kinds[] = {ChildOf_id(), Likes_id(), Touches_id(), Married_id(), InZone_id(), H};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        eg_entity child = Body_spawn_child(world, kinds[i], A, (Body){.position = {1, 2}});
        assert_true(eg_related(world, child, kinds[i], A));
        assert_int_equal(Position_get(world, child)->y, 2);
    }
    Likes_each_source(world, A, fan) note("%d", Likes_get(world, fan, A)->amount);
    assert_notes("2");
}

TEST(spawn_child_of_a_dead_parent_makes_nothing) {
    Crate crate = {.handle = {token_new()}};
    assert_nothing(t, Crate_spawn_child(world, ChildOf_id(), dead_entity(world), crate), EG_ERR_DEAD,
                   "Crate_spawn_child");
    assert_int_equal(eg_count(world), 0);
    assert_int_equal(tokens_live(), 0);
}
