/* Stages on several threads. */
#include "engine.h"
#include "probes.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum { ORES = 3000, PATIENCE = 60 /* seconds */ };

static eg_entity ores[ORES], order[2 * ORES];
static size_t order_count;
static _Atomic unsigned threads_seen;
static pthread_t drawing_thread;

/* Returns once three threads are here at the same time. */
PROBE(meet) {
    if (is(system, "draw")) drawing_thread = pthread_self();
    threads_seen |= 1U << eg_thread_index(world);
    for (time_t start = time(NULL); threads_seen != 7 && time(NULL) - start < PATIENCE;) sched_yield();
}

TEST(systems_and_shares_overlap_on_threads_that_have_slept) {
    world = with_threads(t, 3);
    spawn_ores(world, ores, ORES);
    for (int run = 0; run < 4; run++) {
        threads_seen = 0;
        assert_ok(run_with(world, run % 2 ? "wide" : "pair", meet));
        assert_int_equal(threads_seen, 7);
        assert_true(pthread_equal(drawing_thread, pthread_self()));
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    assert_int_equal(eg_thread_index(world), 0);
}

static _Atomic int probed, misplaced;

PROBE(check_place) {
    bool in_job = engine_job_index >= 0;
    probed++;
    misplaced += in_job == is(system, "draw") || eg_thread_index(world) != (in_job ? engine_job_index : 0);
}

TEST(the_engines_jobs_run_all_but_main_thread_systems) {
    engine *engines[] = {run_on_new_threads, run_backwards};
    for (size_t i = 0; i < LENGTH(engines); i++) {
        test_world_close(t);
        eg_world_options options = test_world_options(t);
        options.threads = 4;
        options.run_jobs = engines[i];
        world = t->world = eg_world_new(&options);
        assert_ok(crew_register(world));
        spawn_ores(world, ores, 5);
        probed = misplaced = 0;
        for (int run = 0; run < 4; run++) assert_ok(run_with(world, run % 2 ? "wide" : "pair", check_place));
        assert_int_equal(probed, 2 * (5 + 3));
        assert_int_equal(misplaced, 0);
    }
}

static void note_order(eg_world *world, const Wood_event *event, void *context) {
    (void)context;
    if (eg_thread_index(world) == 0) order[order_count++] = event->entity;
}

static void run_observed(eg_world *world, const char *schedule, probe *body) {
    order_count = 0;
    assert_ok(Wood_observe(world, note_order, NULL));
    assert_ok(run_with(world, schedule, body));
    assert_ok(Wood_unobserve(world, note_order, NULL));
}

PROBE(dig_share) {
    Ores_share(world, row, share) {
        row.ore->value++;
        Wood_set(world, row.self, (Wood){(int)share.count});
    }
}

TEST(shares_cover_each_row_once_whatever_the_threads) {
    static const int sizes[] = {0, 1, 5, 100, ORES};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        int shares = 0;
        for (int threads = 1; threads <= 4; threads += 3) {
            world = with_threads(t, threads);
            spawn_ores(world, ores, sizes[i]);
            run_observed(world, "wide", dig_share);
            assert_int_equal(order_count, sizes[i]);
            assert_memory_equal(order, ores, order_count * sizeof *order);
            Ores_each(world, row) {
                if (!shares) shares = Wood_get(world, row.self)->value;
                assert_int_equal(Wood_get(world, row.self)->value, shares);
                assert_int_equal(row.self, ores[row.ore->value - 1]);
            }
        }
    }
}

PROBE(walk_heap) {
    Heap_share(world, row, share) Wood_set(world, row.self, (Wood){0});
}

PROBE(walk_neighbours) {
    Neighbours_share(world, row, share) Wood_set(world, row.self, (Wood){0});
}

TEST(changes_from_shares_of_pairs_come_in_row_order) {
    world = with_threads(t, 4);
    spawn_ores(world, ores, ORES);
    for (int i = 3; i < ORES; i += 3) {
        assert_ok(Under_relate(world, ores[i], ores[i / 2]));
        assert_ok(Beside_relate(world, ores[i], ores[i - 1]));
    }
    size_t at = 0;
    run_observed(world, "walk", walk_heap);
    Heap_each(world, row) assert_int_equal(row.self, order[at++]);
    assert_int_equal(at, order_count);

    at = 0;
    run_observed(world, "walk", walk_neighbours);
    Neighbours_each(world, row) assert_int_equal(row.self, order[at++]);
    assert_int_equal(at, order_count);
}

static int *scratch[EG_MAX_SHARES];

PROBE(use_memory) {
    scratch[share.index] = eg_frame_alloc(world, 5000 * sizeof(int), _Alignof(int));
    scratch[share.index][4999] = (int)share.index;
    dig_share(world, system, share);
}

TEST(frame_memory_outlives_its_stage_and_a_steady_frame_allocates_nothing) {
    world = with_threads(t, 4);
    spawn_ores(world, ores, ORES);
    size_t calls = 0;
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 2) calls = t->allocator.calls;
        assert_ok(run_with(world, "wide", use_memory));
        for (int i = 0; i < Wood_get(world, ores[0])->value; i++) assert_int_equal(scratch[i][4999], i);
        eg_frame_end(world);
    }
    assert_int_equal(t->allocator.calls, calls);
}

int main(int argc, char **argv) {
    return run_world_tests(crew_register, argc, argv);
}
