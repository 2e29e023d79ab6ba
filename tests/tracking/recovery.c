/* No change is lost when memory runs out, or a loop is left by a jump. */
#include "bodies.h"

#include <setjmp.h>
#include <string.h>

enum { UNITS = 300, HURT = 1, ENTERED = 2, SHARED = 4 };

static eg_entity units[UNITS];
static unsigned char heard[UNITS + 1];

BODY(listen) {
    if (who == IN_SHARES) Hurt_share(world, row, share) heard[(uint32_t)row.self] |= SHARED;
}

static void look_in_every_way(eg_world *world, eg_world *snapshot) {
    Hurt_each(world, row) heard[(uint32_t)row.self] |= HURT;
    Recruits_entered(world, row) heard[(uint32_t)row.self] |= ENTERED;
    Unit_each_with(world, 7, unit) assert_int_equal(unit, units[7]);
    run_with(world, "survey", listen);
    if (eg_world_copy(snapshot, world) == EG_OK) eg_world_copy(world, snapshot);
}

TEST(a_look_that_runs_out_of_memory_is_told_and_loses_nothing) {
    size_t refusals = 1, failing = 0;
    while (refusals) {
        test_world ours, snapshot;
        world = test_world_open(&ours, army_register);
        test_world_open(&snapshot, army_register);
        enlist(world, units, UNITS);
        memset(heard, 0, sizeof heard);
        test_allocator_fail_after(&ours.allocator, ++failing);
        test_allocator_fail_after(&snapshot.allocator, failing);
        look_in_every_way(world, snapshot.world);
        refusals = ours.allocator.refusals + snapshot.allocator.refusals;
        assert_true(!ours.error_count || ours.error == EG_ERR_MEMORY);
        ours.allocator.fail_at = snapshot.allocator.fail_at = ours.error_count = snapshot.error_count = 0;

        look_in_every_way(world, snapshot.world);
        for (int i = 0; i < UNITS; i++) {
            assert_int_equal(heard[(uint32_t)units[i]], HURT | ENTERED | SHARED);
            assert_int_equal(Unit_find(world, i), units[i]);
        }
        assert_int_equal(Hurt_count(world), 0);
        test_world_close(&ours);
        test_world_close(&snapshot);
    }
    assert_true(failing > 20);
}

TEST(a_loop_that_is_jumped_out_of_has_not_run) {
    enlist(world, units, UNITS);
    jmp_buf caught;
    if (!setjmp(caught)) {
        Recruits_entered(world, row) {
            Unit_find(world, 0);
            row.unit->id = -1;
            longjmp(caught, 1);
        }
    }
    assert_ok(eg_unwind(world, 0));
    assert_int_equal(Unit_find(world, -1), units[0]);
    size_t count = 0;
    Recruits_entered(world, row) count++;
    assert_int_equal(count, UNITS);
}
