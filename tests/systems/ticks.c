/* `changed` in systems: each has its own last run. */
#include "probes.h"

enum { ORES = 1000, BLOCK = 64 };

/* The rows that one write wakes. A sparse value has a tick of its own. */
#ifdef SPARSE
enum { WOKEN = 1 };
#else
enum { WOKEN = BLOCK };
#endif

static eg_entity ores[ORES];
static size_t before, refined, after;
static _Atomic size_t rows;
static uint32_t idle_share;

PROBE(watch) {
    size_t count = 0;
    if (is(system, "refine")) {
        Refining_each(world, row) count += row.ore != NULL;
    } else {
        NewOres_each(world, row) count += row.ore != NULL;
    }
    *(is(system, "refine") ? &refined : is(system, "look_before") ? &before : &after) = count;
}

static void assert_seen(eg_world *world, size_t by_first, size_t by_refine, size_t by_last) {
    assert_ok(run_with(world, "watch", watch));
    assert_int_equal(before, by_first);
    assert_int_equal(refined, by_refine);
    assert_int_equal(after, by_last);
}

TEST(each_system_hears_of_a_write_once_and_never_of_its_own) {
    spawn_ores(world, ores, ORES);
    assert_seen(world, ORES, ORES, ORES);
    assert_seen(world, ORES, 0, 0);
    assert_seen(world, 0, 0, 0);
    Ore_mut(world, ores[0])->value++;
    assert_seen(world, WOKEN, WOKEN, WOKEN);
    assert_int_equal(NewOres_count(world), ORES);
}

TEST(a_system_that_runs_alone_has_its_own_last_run) {
    spawn_ores(world, ores, ORES);
    watch(world, "outside", (eg_share){0, 1});
    assert_ok(run_with(world, "solo", watch));
    assert_int_equal(after, ORES);
    assert_ok(run_with(world, "solo", watch));
    assert_int_equal(after, 0);
    assert_ok(run_with(world, NULL, watch));
    assert_int_equal(after, ORES);
}

TEST(a_copy_of_the_world_keeps_each_systems_last_run) {
    test_world snapshot;
    spawn_ores(world, ores, ORES);
    assert_seen(world, ORES, ORES, ORES);
    assert_ok(eg_world_copy(test_world_open(&snapshot, crew_register), world));
    assert_seen(world, ORES, 0, 0);
    assert_ok(eg_world_copy(world, snapshot.world));
    assert_seen(world, ORES, 0, 0);
    test_world_close(&snapshot);
}

PROBE(sift_share) {
    if (share.index == idle_share) return;
    Refining_share(world, row, share) rows += row.ore != NULL;
}

static size_t rows_sifted(eg_world *world, uint32_t but_for_share) {
    rows = 0;
    idle_share = but_for_share;
    assert_ok(run_with(world, "sift", sift_share));
    return rows;
}

TEST(shares_consume_changes_only_if_all_of_them_do) {
    world = with_threads(t, 3);
    spawn_ores(world, ores, ORES);
    assert_in_range(rows_sifted(world, 2), 1, ORES - 1);
    assert_int_equal(rows_sifted(world, EG_MAX_SHARES), ORES);
    assert_int_equal(rows_sifted(world, EG_MAX_SHARES), 0);
    Ore_mut(world, ores[BLOCK])->value++;
    assert_int_equal(rows_sifted(world, EG_MAX_SHARES), WOKEN);
}

PROBE(shift_share) {
    Shifting_share(world, row, share) row.ore->value++;
    rows += (size_t)eg_thread_index(world);
}

TEST(shares_that_could_wake_each_other_take_turns) {
    world = with_threads(t, 4);
    spawn_ores(world, ores, ORES);
    rows = 0;
    for (int frame = 0; frame < 200; frame++) {
        assert_ok(Under_relate(world, ores[frame + 1], ores[0]));
        assert_ok(run_with(world, "shift", shift_share));
    }
    assert_int_equal(rows, 0);
}

static bool stirs, given[ORES + 1];

PROBE(stir_share) {
    if (stirs) Stirred_share(world, row, share) row.ore->value++;
    Watching_share(world, row, share) given[(uint32_t)row.self] = true;
}

static size_t count_given(eg_world *world, int first, int end) {
    memset(given, 0, sizeof given);
    assert_ok(run_with(world, "stir", stir_share));
    stirs = false;
    size_t count = 0;
    for (int i = first; i < end; i++) count += given[(uint32_t)ores[i]];
    return count;
}

/* The salted rows are the later ones of one query, and all of the other's. */
TEST(a_share_hears_of_what_a_later_share_wrote) {
    for (int i = 0; i < ORES; i++) {
        ores[i] = eg_create(world);
        if (i < ORES / 2) Salt_add(world, ores[i]);
        Ore_add(world, ores[i]);
    }
    assert_int_equal(count_given(world, 0, ORES), ORES);
    assert_int_equal(count_given(world, 0, ORES), 0);
    stirs = true;
    count_given(world, 0, ORES);
    assert_int_equal(count_given(world, 0, ORES / 2), ORES / 2);
    assert_int_equal(count_given(world, 0, ORES), 0);
}

int main(int argc, char **argv) {
    return run_world_tests(crew_register, argc, argv);
}
