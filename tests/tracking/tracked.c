/* `changed` on a tracked component. */
#include "bodies.h"

#include <string.h>

enum { UNITS = 1000 };

static eg_entity units[UNITS];

static size_t count_hurt(eg_world *world) {
    size_t count = 0;
    Hurt_each(world, row) count++;
    return count;
}

static void enlist_and_look(eg_world *world) {
    enlist(world, units, UNITS);
    assert_int_equal(count_hurt(world), UNITS);
}

TEST(only_a_value_that_differs_has_changed) {
    enlist_and_look(world);
    Soldiers_each(world, row) row.health->points = row.unit->id % 100 ? 100 : 99;
    assert_int_equal(Hurt_count(world), 10);
    assert_int_equal(count_hurt(world), 10);
    Health_set(world, units[1], (Health){.points = 100});
    memset((char *)Health_mut(world, units[2]) + 1, 0xFF, offsetof(Health, points) - 1);
    Stunned_add(world, units[3]);
    Health_enable(world, units[4], true);
    assert_int_equal(count_hurt(world), 0);
}

TEST(an_equal_value_that_is_added_enabled_or_made_active_has_changed) {
    enlist_and_look(world);
    Health_remove(world, units[0]);
    Health_set(world, units[0], (Health){.points = 100});
    Health_enable(world, units[1], false);
    Health_enable(world, units[1], true);
    eg_set_active(world, units[2], false);
    eg_set_active(world, units[2], true);
    assert_int_equal(count_hurt(world), 2 + CAN_DISABLE);
}

TEST(a_count_and_a_broken_loop_use_up_no_change) {
    enlist_and_look(world);
    Health_mut(world, units[5])->points--;
    assert_int_equal(Hurt_count(world), 1);
    Health_mut(world, units[5])->points++;
    assert_int_equal(Hurt_count(world), 0);
    Health_mut(world, units[6])->points--;
    Hurt_each(world, row) break;
    assert_int_equal(count_hurt(world), 1);
}

TEST(a_querys_own_writes_do_not_wake_it_but_others_in_its_loop_do) {
    enlist(world, units, UNITS);
    Healing_each(world, row) {
        row.health->points++;
        if (row.self == units[9]) Health_mut(world, units[0])->points = 0;
    }
    size_t count = 0;
    Healing_each(world, row) count += row.self == units[0] ? 1 : UNITS;
    assert_int_equal(count, 1);
    Soldiers_each(world, row) continue;
    assert_int_equal(Healing_count(world), 0);
}

TEST(a_count_sees_what_a_loop_wrote_after_a_run_within_it) {
    enlist_and_look(world);
    Soldiers_where(world, row, .self = units[3]) {
        assert_int_equal(count_hurt(world), 0);
        row.health->points--;
    }
    Hurt row;
    assert_true(Hurt_get(world, units[3], &row));
    assert_int_equal(Hurt_count(world), 1);
    assert_int_equal(count_hurt(world), 1);
}

TEST(becoming_inactive_is_no_change) {
    enlist(world, units, 2);
    HurtAnywhere_each(world, row) continue;
    eg_set_active(world, units[0], false);
    Health_set(world, units[0], (Health){.points = 100});
    assert_int_equal(HurtAnywhere_count(world), 0);
    eg_set_active(world, units[0], true);
    assert_int_equal(HurtAnywhere_count(world), 1);
}

TEST(a_trim_gives_back_the_values_of_the_dead_and_keeps_the_rest) {
    enlist_and_look(world);
    for (int i = 0; i < UNITS - 3; i++) eg_destroy(world, units[i]);
    test_world unwatched;
    test_world_open(&unwatched, army_register);
    enlist(unwatched.world, units, UNITS);
    for (int i = 0; i < UNITS - 3; i++) eg_destroy(unwatched.world, units[i]);
    assert_ok(eg_world_trim(unwatched.world));
    assert_ok(eg_world_trim(world));
    assert_in_range(t->allocator.bytes - unwatched.allocator.bytes, 1,
                    UNITS * (sizeof(uint32_t) + sizeof(Health) / 2));
    test_world_close(&unwatched);
    Soldiers_each(world, row) row.health->points -= row.self == units[UNITS - 2];
    assert_int_equal(count_hurt(world), 1);
}

TEST(a_change_is_exact_on_any_subject) {
    enlist(world, units, 6);
    for (int i = 2; i < 6; i++) Under_relate(world, units[i], units[i % 2]);
    Worried_each(world, row) continue;
    Health_mut(world, units[1])->points--;
    size_t count = 0;
    Worried_each(world, row) count += row.chief == units[1] ? 1 : UNITS;
    assert_int_equal(count, 2);
}
