/* Joins in systems: on several threads, and under the check of access. */
#include "staged.ecs.h"
#include "support/runner.h"

enum { COUNT = 600, GROUP = 20 };

void tally_up(eg_world *world, eg_share share) {
    Members_share(world, member, share) {
        member.tally->needed = (int)Needed_count_where(world, .a = member.self);
        member.tally->owned = member.thing != EG_NONE;
    }
}

void take_census(eg_world *world) {
    Census_mut(world)->rows = Needed_count(world);
}

void peek(eg_world *world) {
    (void)Chains_count(world);
}

/* In each group every entity is under the one before it and needs it, and the first owns the second. */
TEST(shares_of_joins_on_four_threads_give_every_row) {
    test_world threaded;
    eg_world_options options = test_world_options(&threaded);
    options.threads = 4;
    eg_world *shared = threaded.world = eg_world_new(&options);
    assert_ok(staged_register(shared));
    eg_entity all[COUNT];
    for (int i = 0; i < COUNT; i++) {
        Tally_add(shared, all[i] = eg_create(shared));
        if (i % GROUP == 0) continue;
        Under_relate(shared, all[i], all[i - 1]);
        Needs_relate(shared, all[i], all[i - 1]);
        if (i % GROUP == 1) Owns_relate(shared, all[i - 1], all[i]);
    }
    assert_ok(eg_run(shared));

    size_t total = 0;
    for (int i = 0; i < COUNT; i++) {
        int depth = i % GROUP, needed = depth ? depth - 1 : 0;
        assert_int_equal(Tally_get(shared, all[i])->needed, needed);
        assert_int_equal(Tally_get(shared, all[i])->owned, depth != 0);
        total += (size_t)needed;
    }
    assert_int_equal(Census_get(shared)->rows, total);
    test_world_close(&threaded);
}

#ifndef NDEBUG
TEST(a_relation_that_only_a_join_names_must_be_declared) {
    eg_run_schedule(world, "careless");
    assert_told(t, EG_ERR_INVALID, "peek reads Needs");
}
#endif

int main(int argc, char **argv) {
    return run_world_tests(staged_register, argc, argv);
}
