/* Pairs, in whichever store bonds.h chose. */
#include "bonds.ecs.h"
#include "runtime/cast.h"

void drop_grip(Grips *grip) {
    token_drop(grip->token);
}

NOTE_RELATION_EVENTS(Inside)

TEST(a_pair_has_a_direction_and_a_value) {
    cast(world);
    assert_ok(Likes_relate(world, A, B, (Likes){5}));
    assert_true(Likes_has(world, A, B));
    assert_false(Likes_has(world, B, A) || Knows_has(world, A, B) || Likes_get(world, B, A));
    Likes_mut(world, A, B)->amount++;
    assert_int_equal(Likes_get(world, A, B)->amount, 6);
    Likes_relate(world, A, B, (Likes){7});
    assert_int_equal(Likes_get(world, A, B)->amount, 7);
    assert_int_equal(Likes_target_count(world, A), 1);
    assert_ok(Likes_unrelate(world, A, B));
    assert_ok(Likes_unrelate(world, A, B));
    assert_int_equal(Likes_target(world, A), EG_NONE);
}

TEST(relating_without_a_value_gives_the_default_or_keeps_the_old) {
    cast(world);
    eg_relate(world, A, Likes_id(), B, NULL);
    assert_int_equal(Likes_get(world, A, B)->amount, 2);
    eg_relate(world, A, Likes_id(), B, &(Likes){8});
    eg_relate(world, A, Likes_id(), B, NULL);
    assert_int_equal(Likes_get(world, A, B)->amount, 8);
}

TEST(targets_and_sources_are_listed_and_counted) {
    cast(world);
    Knows_relate(world, A, A);
    Knows_relate(world, A, B);
    Knows_relate(world, C, B);
    Knows_each_target(world, A, to) note_entity(to);
    assert_sorted_notes("A B");
    Knows_each_source(world, B, from) note_entity(from);
    assert_sorted_notes("A C");
    assert_int_equal(Knows_target_count(world, A), 2);
    assert_int_equal(Knows_source_count(world, B), 2);
    assert_int_equal(Knows_target(world, C), B);
}

TEST(has_and_unrelate_take_wildcards) {
    cast(world);
    eg_each_entity(world, from) eg_each_entity(world, to) Knows_relate(world, from, to);
    assert_ok(Knows_unrelate(world, A, EG_ANY));
    assert_ok(Knows_unrelate(world, EG_ANY, B));
    assert_false(Knows_has(world, A, EG_ANY) || Knows_has(world, EG_ANY, B));
    assert_true(Knows_has(world, EG_ANY, A) && Knows_has(world, B, EG_ANY));
    assert_int_equal(eg_world_stats(world).pairs, 49);
    assert_ok(Knows_unrelate(world, EG_ANY, EG_ANY));
    assert_false(Knows_has(world, EG_ANY, EG_ANY));
}

TEST(pairs_between_busy_entities_are_found_and_removed) {
    enum { COUNT = 40 };
    eg_entity ids[COUNT];
    for (int i = 0; i < COUNT; i++) ids[i] = eg_create(world);
    for (int i = 0; i < COUNT * COUNT; i++) Likes_relate(world, ids[i / COUNT], ids[i % COUNT], (Likes){i});
    for (int i = 0; i < COUNT * COUNT; i += 3) Likes_unrelate(world, ids[i / COUNT], ids[i % COUNT]);
    eg_destroy(world, ids[1]);
    for (int i = 0; i < COUNT * COUNT; i++) {
        const Likes *found = Likes_get(world, ids[i / COUNT], ids[i % COUNT]);
        assert_int_equal(found ? found->amount : -1, i % 3 && i / COUNT != 1 && i % COUNT != 1 ? i : -1);
    }
}

TEST(a_new_exclusive_target_replaces_the_old_and_destroys_nothing) {
    cast(world);
    Inside_relate(world, A, B);
    Inside_observe(world, on_Inside, NULL);
    assert_ok(Inside_relate(world, A, C));
    assert_notes("-AB +AC >ACB");
    eg_destroy(world, B);
    assert_int_equal(Inside_target(world, A), C);
}

TEST(a_cycle_is_refused_but_a_diamond_is_not) {
    cast(world);
    Follows_relate(world, A, B);
    Follows_relate(world, A, C);
    Follows_relate(world, B, D);
    assert_ok(Follows_relate(world, C, D));
    assert_ok(Follows_relate(world, A, D));
    assert_refused(t, Follows_relate(world, D, A), EG_ERR_CYCLE, "Follows_relate");
    assert_refused(t, Follows_relate(world, E, E), EG_ERR_CYCLE, "Follows_relate");
    assert_int_equal(eg_world_stats(world).pairs, 5);
}

TEST(a_ladder_of_diamonds_is_checked_without_walking_each_path) {
    enum { RUNGS = 200 };
    eg_entity ids[RUNGS][2];
    for (int i = 0; i < 2 * RUNGS; i++) ids[i / 2][i % 2] = eg_create(world);
    for (int i = 4; i < 4 * RUNGS; i++)
        if (i / 4 != RUNGS / 2) Follows_relate(world, ids[i / 4][i % 2], ids[i / 4 - 1][i / 2 % 2]);
    assert_ok(Follows_relate(world, ids[RUNGS / 2][0], ids[RUNGS / 2 - 1][0]));
    assert_refused(t, Follows_relate(world, ids[0][0], ids[RUNGS - 1][1]), EG_ERR_CYCLE, "Follows_relate");
}

TEST(a_refused_pair_leaves_the_old_target) {
    cast(world);
    Inside_relate(world, A, B);
    Inside_relate(world, C, A);
    assert_refused(t, Inside_relate(world, A, C), EG_ERR_CYCLE, "Inside_relate");
    assert_int_equal(Inside_target(world, A), B);
}

TEST(destroying_either_end_removes_the_pair) {
    cast(world);
    Likes_relate(world, A, B, (Likes){1});
    Likes_relate(world, B, C, (Likes){1});
    Likes_relate(world, A, C, (Likes){3});
    eg_destroy(world, B);
    assert_int_equal(eg_world_stats(world).pairs, 1);
    assert_int_equal(Likes_get(world, A, C)->amount, 3);
}

TEST(a_cascade_runs_from_target_to_source_and_round_cycles) {
    cast(world);
    Needs_relate(world, B, A);
    Needs_relate(world, B, H);
    Needs_relate(world, C, B);
    Needs_relate(world, A, C);
    Needs_relate(world, C, C);
    Inside_relate(world, D, C);
    assert_ok(eg_destroy(world, A));
    eg_each_entity(world, entity) note_entity(entity);
    assert_sorted_notes("E F G H");
}

TEST(a_relations_requirement_binds_the_source_until_its_last_pair_goes) {
    cast(world);
    Attacks_relate(world, A, B);
    Attacks_relate(world, A, C);
    assert_int_equal(*Health_get(world, A), 100);
    assert_false(Health_has(world, B));
    Attacks_unrelate(world, A, B);
    assert_refused(t, Health_remove(world, A), EG_ERR_REQUIRED, "Attacks");
    eg_destroy(world, C);
    assert_ok(Health_remove(world, A));
}

TEST(a_pairs_value_is_dropped_however_it_goes) {
    cast(world);
    eg_each_entity(world, entity) Grips_relate(world, entity, H, (Grips){token_new()});
    assert_int_equal((uintptr_t)Grips_get(world, C, H) % 64, 0);
    Grips_relate(world, A, H, (Grips){token_new()});
    Grips_relate(world, B, G, (Grips){token_new()});
    Frozen_add(world, C);
    assert_int_equal(tokens_live(), 8);
    Grips_unrelate(world, D, EG_ANY);
    eg_destroy(world, E);
    assert_refused(t, Grips_relate(world, F, E, (Grips){token_new()}), EG_ERR_DEAD, "Grips_relate");
    assert_int_equal(tokens_live(), 6);
    eg_destroy(world, H);
    assert_int_equal(tokens_live(), 1);
}

TEST(a_value_in_the_world_may_be_given_to_the_relate_that_moves_it) {
    cast(world);
    Likes_relate(world, A, B, (Likes){9});
    for (int i = 0; i < 100; i++) {
        eg_entity other = eg_create(world);
        assert_ok(eg_relate(world, other, Likes_id(), B, Likes_get(world, A, B)));
        assert_ok(eg_relate(world, other, Likes_id(), C, Likes_get(world, other, B)));
        assert_int_equal(Likes_get(world, other, C)->amount, 9);
    }
}

TEST(the_removal_count_grows_with_each_pair_that_goes) {
    cast(world);
    for (int round = 0; round < 6; round++) {
        eg_entity target = eg_create(world);
        Knows_relate(world, A, target);
        uint64_t before = eg_removal_count(world, Knows_id());
        assert_ok(round < 4 ? Knows_unrelate(world, A, round % 2 ? target : EG_ANY)
                            : eg_destroy(world, target));
        assert_true(eg_removal_count(world, Knows_id()) > before);
    }
}

TEST(a_relate_that_gets_no_memory_leaves_nothing_that_names_its_target) {
    cast(world);
    eg_status status = EG_ERR_MEMORY;
    for (size_t nth = 1; status != EG_OK; nth++) {
        eg_entity target = eg_create(world);
        test_allocator_fail_after(&t->allocator, nth);
        status = Likes_relate(world, A, target, (Likes){1});
        test_allocator_refuse(&t->allocator, false);
        if (status != EG_OK) assert_told(t, EG_ERR_MEMORY, "Likes_relate");
        assert_ok(eg_destroy(world, target));
        assert_true(eg_world_validate(world));
    }
}

int main(int argc, char **argv) {
    return run_world_tests(bonds_register, argc, argv);
}
