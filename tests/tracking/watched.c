/* Q_entered and Q_left. */
#include "bodies.h"

static eg_entity units[4];

static size_t count_entered(eg_world *world) {
    size_t count = 0;
    Recruits_entered(world, row) count++;
    return count;
}

static size_t count_left(eg_world *world) {
    size_t count = 0;
    Recruits_left(world, unit) count++;
    return count;
}

TEST(the_first_runs_give_every_row_and_nothing) {
    enlist(world, units, 4);
    eg_destroy(world, units[0]);
    assert_int_equal(count_entered(world), 3);
    assert_int_equal(count_left(world), 0);
    assert_int_equal(count_entered(world), 0);
}

TEST(what_leaves_and_returns_is_in_neither_loop) {
    enlist(world, units, 4);
    count_entered(world), count_left(world);
    Unit_remove(world, units[0]);
    Recruits_left(world, unit) break;
    Recruits_entered(world, row) fail();
    Unit_add(world, units[0]);
    assert_int_equal(count_left(world), 0);
    assert_int_equal(count_entered(world), 1);
}

TEST(a_reused_index_leaves_and_enters) {
    enlist(world, units, 1);
    count_entered(world), count_left(world);
    eg_destroy(world, units[0]);
    enlist(world, units + 1, 1);
    eg_entity left = EG_NONE, entered = EG_NONE;
    Recruits_left(world, unit) left = unit;
    Recruits_entered(world, row) entered = row.self;
    assert_int_equal(left, units[0]);
    assert_int_equal(entered, units[1]);
}

TEST(a_run_remembers_what_it_saw_without_what_it_queued) {
    enlist(world, units, 2);
    count_left(world);
    Recruits_entered(world, row) {
        row.unit->id = 7;
        if (row.self == units[0]) Unit_remove(world, row.self);
    }
    assert_int_equal(Unit_find(world, 7), units[1]);
    Recruits_left(world, unit) Unit_add(world, unit);
    assert_int_equal(count_entered(world), 0);
    Unit_remove(world, units[0]);
    assert_int_equal(count_left(world), 0);
}

TEST(rows_enter_in_the_order_that_the_query_asks_for) {
    enlist(world, units, 4);
    for (int i = 1; i < 4; i++) Under_relate(world, units[i], units[i - 1]);
    int next = 4;
    Ranks_entered(world, row) assert_int_equal(row.self, units[--next]);
    assert_int_equal(next, 0);
    next = 4;
    Juniors_entered(world, row) assert_int_equal(row.self, units[--next]);
    assert_int_equal(next, 1);
}

TEST(a_subject_that_may_be_inactive_does_not_leave_by_hiding) {
    enlist(world, units, 2);
    Reserves_left(world, unit) fail();
    eg_set_active(world, units[0], false);
    Reserves_left(world, unit) fail();
    size_t count = 0;
    Reserves_entered(world, row) count++;
    assert_int_equal(count, 2);
}

BODY(enter_in_shares) {
    Recruits_entered(world, row) fail();
}

TEST(a_parallel_system_may_not_watch) {
    enlist(world, units, 1);
    run_with(world, "march", enter_in_shares);
    assert_told(t, EG_ERR_INVALID, "Recruits_entered: not allowed in the parallel system march");
}
