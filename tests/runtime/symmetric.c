/* Symmetric relations. */
#include "cast.h"
#include "zoo.ecs.h"

NOTE_RELATION_EVENTS(Married)

TEST(both_ways_round_are_one_pair_with_one_value) {
    cast(world);
    Touches_relate(world, A, B, (Touches){1});
    assert_ptr_equal(Touches_get(world, A, B), Touches_get(world, B, A));
    Touches_relate(world, B, A, (Touches){2});
    assert_int_equal(Touches_get(world, A, B)->depth, 2);
    assert_int_equal(eg_world_stats(world).pairs, 1);
    assert_int_equal(Touches_target(world, A), B);
    assert_int_equal(Touches_source_count(world, B), 1);
    assert_ok(Touches_unrelate(world, A, B));
    assert_false(Touches_has(world, EG_ANY, EG_ANY));
}

TEST(flipped_tells_how_the_last_relate_said_it) {
    cast(world);
    Married_relate(world, A, B);
    assert_false(Married_flipped(world, A, B));
    assert_true(Married_flipped(world, B, A));
    Married_relate(world, B, A);
    assert_true(Married_flipped(world, A, B));
    assert_false(Married_flipped(world, A, C));
}

TEST(a_symmetric_requirement_binds_both_ends) {
    cast(world);
    Touches_relate(world, A, B, (Touches){0});
    assert_refused(t, Position_remove(world, A), EG_ERR_REQUIRED, "Touches");
    assert_refused(t, Position_remove(world, B), EG_ERR_REQUIRED, "Touches");
    eg_destroy(world, A);
    assert_ok(Position_remove(world, B));
}

TEST(an_exclusive_symmetric_pair_replaces_at_both_ends) {
    cast(world);
    Married_relate(world, A, B);
    Married_relate(world, C, D);
    Married_observe(world, on_Married, NULL);
    assert_ok(Married_relate(world, B, C));
    assert_sorted_notes("+BC -AB -CD");
    assert_int_equal(Married_target(world, C), B);
    assert_int_equal(Married_target_count(world, A) + Married_target_count(world, D), 0);
}

TEST(a_partner_that_is_left_counts_as_a_removal) {
    cast(world);
    Married_relate(world, A, B);
    uint64_t before = eg_removal_count(world, Married_id());
    Married_relate(world, A, C);
    assert_true(eg_removal_count(world, Married_id()) > before);
}

TEST(a_pair_of_an_entity_with_itself_counts_once) {
    cast(world);
    Touches_relate(world, A, A, (Touches){0});
    Frozen_add(world, A);
    assert_int_equal(Touches_target_count(world, A), 1);
    assert_int_equal(Touches_source_count(world, A), 1);
    assert_int_equal(Contacts_count(world), 1);
    assert_int_equal(Chilled_count(world), 1);
    assert_ok(eg_destroy(world, A));
    assert_int_equal(eg_world_stats(world).pairs, 0);
}

TEST(a_symmetric_pair_comes_once_turned_to_fit) {
    cast(world);
    Touches_relate(world, A, B, (Touches){0});
    Touches_relate(world, C, A, (Touches){0});
    eg_each_pair(world, pair, A, EG_ANY, EG_ANY) note_pair(pair.from, pair.to);
    assert_sorted_notes("AB AC");
    eg_each_pair(world, pair, EG_ANY, Touches_id(), A) note_pair(pair.from, pair.to);
    assert_sorted_notes("BA CA");
    Contacts_each(world, c) note_pair(c.a, c.b);
    assert_sorted_notes("AB CA");
    Contacts_where(world, c, .b = A) note_pair(c.a, c.b);
    assert_sorted_notes("BA CA");
}

TEST(both_ways_gives_each_way_round_that_matches) {
    cast(world);
    Touches_relate(world, A, B, (Touches){0});
    Touches_relate(world, A, C, (Touches){0});
    Frozen_add(world, A);
    Frozen_add(world, B);
    Chilled_each(world, c) note_pair(c.a, c.b);
    assert_sorted_notes("AB BA CA");
}
