#include "common.h"

TEST(a_clone_of_a_prefab_is_active_and_refers_to_its_own_parts) {
    eg_entity outsider = eg_create(world);
    eg_entity prefab = named(world, "car");
    eg_entity wheel = part_of(world, prefab, "wheel");
    Team_set(world, prefab, (Team){wheel, {{1, {outsider, Lit_id()}}, {2, {EG_ANY, prefab}}}});
    eg_set_active(world, prefab, false);

    eg_entity car = eg_clone(world, world, prefab);
    const Team *team = Team_get(world, car);
    assert_true(eg_is_active(world, team->leader));
    assert_int_equal(team->leader, part_named(world, car, "wheel"));
    assert_int_equal(team->squads[0].friends[0], outsider);
    assert_int_equal(team->squads[0].friends[1], Lit_id());
    assert_int_equal(team->squads[1].friends[0], EG_ANY);
    assert_int_equal(team->squads[1].friends[1], car);
    assert_int_equal(eg_lookup(world, "car"), prefab);
    assert_false(eg_is_active(world, wheel));
}

TEST(a_clone_keeps_its_own_pairs_to_the_outside_but_no_marriage) {
    eg_entity outsider = eg_create(world);
    eg_entity original = part_of(world, outsider, "original");
    Road_relate(world, outsider, original, (Road){5});
    Married_relate(world, original, outsider);
    Likes_relate(world, outsider, original);

    eg_entity copy = eg_clone(world, world, original);
    assert_int_equal(PartOf_parent(world, copy), outsider);
    assert_true(Road_flipped(world, copy, outsider));
    assert_int_equal(Married_target(world, outsider), original);
    assert_int_equal(Married_target(world, copy), EG_NONE);
    assert_false(Likes_has(world, outsider, copy));
}

TEST(members_under_one_parent_outside_keep_their_order) {
    eg_entity lord = eg_create(world);
    eg_entity root = eg_create(world);
    eg_entity servants[] = {part_of(world, root, "second"), part_of(world, root, "first")};
    Serves_relate(world, servants[1], lord, (Serves){0});
    Serves_relate(world, servants[0], lord, (Serves){0});

    eg_entity copy = eg_clone(world, world, root);
    eg_entity expected[] = {servants[1], servants[0], part_named(world, copy, "first"),
                            part_named(world, copy, "second")};
    assert_int_equal(Serves_source_count(world, lord), LENGTH(expected));
    const eg_entity *next = expected;
    Serves_each_child(world, lord, servant) assert_int_equal(servant, *next++);
}

TEST(a_chain_of_any_depth_is_cloned) {
    enum { DEPTH = 50000 };
    eg_entity root = eg_create(world);
    for (eg_entity i = 0, last = root; i < DEPTH; i++) {
        eg_entity next = eg_create(world);
        PartOf_relate(world, next, last);
        last = next;
    }
    eg_entity deepest = EG_NONE;
    PartOf_each_descendant(world, eg_clone(world, world, root), node) deepest = node;
    assert_int_equal(PartOf_depth(world, deepest), DEPTH);
    assert_int_not_equal(PartOf_root(world, deepest), root);
}

TEST(a_value_with_drop_and_no_copy_is_not_cloned) {
    eg_entity house = eg_create(world);
    Crate_set(world, house, (Crate){goods_of(house, 1)});
    Deed_set(world, part_of(world, house, "plot"), (Deed){token_new()});
    assert_nothing(t, eg_clone(world, world, house), EG_ERR_INVALID,
                   "Deed of the module town has `drop` and no `copy`");
    assert_int_equal(eg_count(world), 2);
    assert_int_equal(tokens_live(), 2);
}

TEST(a_clone_needs_only_the_types_that_it_brings) {
    test_world u;
    eg_world *plain = test_world_open(&u, town_register);
    eg_entity entity = eg_create(world);
    Position_add(world, entity);
    Likes_relate(world, entity, eg_create(world));
    assert_true(Position_has(plain, eg_clone(plain, world, entity)));
    Likes_relate(world, entity, entity);
    assert_nothing(&u, eg_clone(plain, world, entity), EG_ERR_INVALID,
                   "Likes of the module extra is not registered");
    assert_int_equal(eg_count(plain), 1);
    test_world_close(&u);
}

TEST_WITH_OTHER(a_root_that_is_not_alive_is_refused) {
    assert_nothing(t, eg_clone(world, world, EG_NONE), EG_ERR_DEAD, "eg_clone");
    assert_nothing(t, eg_clone(world, other, eg_create(world)), EG_ERR_DEAD, "in the source world");
    assert_nothing(t, eg_clone(world, other, Lit_id()), EG_ERR_INVALID, "Lit is a type");
    assert_nothing(t, eg_clone(world, NULL, 1), EG_ERR_INVALID, "NULL");
}

TEST(a_queued_clone_is_alive_at_once_and_reads_its_source_at_its_turn) {
    eg_entity original = eg_create(world);
    eg_defer_begin(world);
    Position_set(world, original, (Position){1, 1});
    eg_entity copy = eg_clone(world, world, original);
    Position_set(world, original, (Position){2, 2});
    Lit_add(world, copy);
    assert_true(eg_alive(world, copy));
    assert_false(Position_has(world, copy));
    assert_ok(eg_defer_end(world));
    assert_int_equal(Position_get(world, copy)->x, 1);
    assert_true(Lit_has(world, copy));
}

TEST(a_queued_clone_stays_empty_if_its_source_dies_or_cannot_be_copied) {
    eg_entity dying = named(world, "dying");
    eg_entity unique = named(world, "unique");
    Deed_set(world, unique, (Deed){token_new()});
    eg_defer_begin(world);
    eg_destroy(world, dying);
    eg_entity copies[] = {eg_clone(world, world, dying), eg_clone(world, world, unique)};
    assert_refused(t, eg_defer_end(world), EG_ERR_INVALID, "Deed");
    for (size_t i = 0; i < LENGTH(copies); i++) {
        assert_true(eg_alive(world, copies[i]));
        assert_null(eg_name(world, copies[i]));
    }
}

TEST(a_clone_queued_from_another_world_outlives_that_world) {
    test_world u;
    eg_world *library = test_world_open(&u, town_register);
    eg_entity prefab = eg_create(library);
    Crate_set(library, part_of(library, prefab, "cargo"), (Crate){goods_of(prefab, 9)});
    eg_defer_begin(world);
    eg_entity copy = eg_clone(world, library, prefab);
    test_world_close(&u);
    assert_ok(eg_defer_end(world));
    assert_int_equal(Crate_get(world, part_named(world, copy, "cargo"))->goods.owner, copy);
    assert_int_equal(tokens_live(), 1);
}

TEST(a_world_freed_with_a_clone_in_its_queue_drops_the_values) {
    eg_entity prefab = eg_create(world);
    Crate_set(world, prefab, (Crate){goods_of(prefab, 9)});
    test_world u;
    eg_world *other = test_world_open(&u, town_register);
    eg_defer_begin(other);
    assert_true(eg_clone(other, world, prefab));
    test_world_close(&u);
    assert_int_equal(tokens_live(), 1);
}

static void rescue(eg_world *world, const Crate_event *event, void *other) {
    if (event->kind == EG_REMOVED) assert_true(eg_clone(other, world, event->entity));
}

TEST_WITH_OTHER(an_observer_may_clone_what_is_being_destroyed_into_another_world) {
    eg_entity ship = named(world, "ship");
    Crate_set(world, ship, (Crate){goods_of(part_of(world, ship, "mast"), 1)});
    Crate_observe(world, rescue, other);
    assert_ok(eg_destroy(world, ship));
    assert_int_equal(eg_count(world), 0);
    assert_int_equal(Crate_get(other, eg_lookup(other, "ship"))->goods.owner, eg_lookup(other, "mast"));
}
