/* What scenes and deltas bring is heard of like any other change. */
#include "bodies.h"

#include <ecsgen/delta.h>
#include <ecsgen/scene.h>
#include <stdlib.h>

enum { UNITS = 200 };

static eg_entity units[UNITS];

static void assert_heard(eg_world *world, size_t hurt, size_t entered, size_t left) {
    Hurt_each(world, row) hurt--;
    Recruits_entered(world, row) entered--;
    Recruits_left(world, unit) left--;
    assert_int_equal(hurt, 0);
    assert_int_equal(entered, 0);
    assert_int_equal(left, 0);
}

static void send(eg_world *now, eg_world *replica) {
    void *bytes;
    size_t size;
    assert_ok(eg_delta_write(now, replica, &bytes, &size));
    assert_ok(eg_delta_apply(replica, bytes, size));
    free(bytes);
}

TEST(a_replica_hears_only_of_what_a_delta_changes) {
    test_world replica;
    test_world_open(&replica, army_register);
    enlist(world, units, UNITS);
    send(world, replica.world);
    assert_heard(replica.world, UNITS, UNITS, 0);
    assert_int_equal(Unit_find(replica.world, 2), units[2]);

    Health_mut(world, units[1])->points--;
    Unit_mut(world, units[2])->id = -2;
    eg_destroy(world, units[3]);
    send(world, replica.world);
    assert_heard(replica.world, 1, 0, 1);
    assert_int_equal(Unit_find(replica.world, -2), units[2]);
    assert_int_equal(Unit_find(replica.world, 3), EG_NONE);
    test_world_close(&replica);
}

TEST(what_a_scene_brings_is_new_and_what_it_updates_may_have_changed) {
    enlist(world, units, 2);
    eg_set_name(world, units[0], "ann");
    eg_set_name(world, units[1], "bob");
    assert_heard(world, 2, 2, 0);
    assert_ok(eg_scene_save(world, "arrivals.json", NULL));

    Health_mut(world, units[1])->points--;
    Unit_mut(world, units[1])->id = 5;
    assert_heard(world, 1, 0, 0);
    assert_int_equal(Unit_find(world, 1), EG_NONE);
    assert_ok(eg_scene_load(world, "arrivals.json", &(eg_scene_options){.update = true}));
    assert_heard(world, 1, 0, 0);
    assert_int_equal(Unit_find(world, 1), units[1]);

    assert_ok(eg_scene_load(world, "arrivals.json", NULL));
    assert_heard(world, 2, 2, 0);
    size_t count = 0;
    Unit_each_with(world, 1, unit) count++;
    assert_int_equal(count, 2);
}

int main(int argc, char **argv) {
    return run_world_tests(army_register, argc, argv);
}
