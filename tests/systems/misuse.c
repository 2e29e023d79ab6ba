/* Mistakes around systems get a clear error, and leave the world sound. */
#include "probes.h"

static eg_entity ore;
static eg_status status;
static Woods_iter forgotten;

TEST(unknown_names_are_refused) {
    assert_refused(t, eg_run_schedule(world, "nowhere"), EG_ERR_INVALID, "in(nowhere)");
    assert_refused(t, eg_run_schedule(world, NULL), EG_ERR_INVALID, "NULL");
    assert_refused(t, eg_system_enable(world, "nobody", true), EG_ERR_INVALID, "nobody");
    assert_refused(t, eg_system_enable(world, "yard.first", true), EG_ERR_INVALID, "yard.first");
    assert_refused(t, eg_system_enable(world, NULL, true), EG_ERR_INVALID, "NULL");
}

TEST(too_many_threads_are_refused) {
    test_world other;
    eg_world_options options = test_world_options(&other);
    options.threads = EG_MAX_THREADS + 1;
    assert_nothing(&other, eg_world_new(&options), EG_ERR_LIMIT, "EG_MAX_THREADS");
}

TEST(a_run_inside_a_loop_is_refused) {
    spawn_ores(world, &ore, 1);
    Ores_each(world, row) assert_refused(t, eg_run(world), EG_ERR_INVALID, "loop");
}

PROBE(run_solo) {
    if (is(system, "solo") || is(system, "mine")) status = eg_run_schedule(world, "solo");
}

TEST(a_schedule_cannot_run_itself) {
    assert_ok(run_with(world, "solo", run_solo));
    assert_told(t, status, "the solo schedule is already running");
}

TEST(a_stage_cannot_run_a_schedule) {
    assert_ok(run_with(with_threads(t, 2), "pair", run_solo));
    assert_told(t, status, "stage of systems");
}

PROBE(free_world) {
    eg_world_free(world);
}

TEST(a_system_cannot_free_its_world) {
    assert_ok(run_with(world, "solo", free_world));
    assert_told(t, EG_ERR_INVALID, "system is still open");
}

PROBE(register_yard) {
    if (is(system, "chop")) status = yard_register(world);
}

TEST(a_stage_cannot_register) {
    assert_ok(run_with(with_threads(t, 2), "pair", register_yard));
    assert_told(t, status, "yard_register");
}

PROBE(leave_loop_open) {
    if (!is(system, "solo") && !is(system, "chop")) return;
    forgotten = Woods_begin(world);
    Wood_add(world, ore);
}

TEST(a_loop_left_open_is_ended_and_its_iterator_stays_harmless) {
    world = with_threads(t, 2);
    for (int run = 0; run < 4; run++) {
        ore = eg_create(world);
        assert_refused(t, run_with(world, run % 2 ? "pair" : "solo", leave_loop_open), EG_ERR_INVALID,
                       "returned with Woods_begin open; call Woods_end");
        assert_true(Wood_has(world, ore));
        Woods row;
        assert_false(Woods_next(&forgotten, &row));
        if (run < 2) Woods_end(&forgotten);
    }
}

PROBE(leave_defer_open) {
    if (!is(system, "solo") && !is(system, "chop")) return;
    eg_defer_begin(world);
    Wood_add(world, ore);
}

TEST(a_defer_left_open_is_ended) {
    for (int run = 0; run < 2; run++) {
        ore = eg_create(world);
        assert_refused(t, run_with(world, run ? "pair" : "solo", leave_defer_open), EG_ERR_INVALID,
                       "returned with eg_defer_begin open");
        assert_true(Wood_has(world, ore));
    }
    assert_refused(t, eg_defer_end(world), EG_ERR_INVALID, "no eg_defer_begin");
}

PROBE(read_salt) {
    for (int i = 0; i < 3 && is(system, "mine"); i++) Salt_get(world, ore);
}

PROBE(write_tree) {
    if (is(system, "chop")) Under_unrelate(world, ore, EG_ANY);
}

PROBE(loop_over_wood) {
    if (is(system, "draw")) Woods_count(world);
}

TEST(undeclared_access_is_told_once) {
    ore = eg_create(world);
    assert_ok(run_with(world, "pair", read_salt));
    assert_told(t, EG_ERR_INVALID, "the system mine reads Salt without declaring it");
    assert_ok(run_with(world, "pair", write_tree));
    assert_told(t, EG_ERR_INVALID, "the system chop writes Under without declaring it");
    assert_ok(run_with(world, "pair", loop_over_wood));
    assert_told(t, EG_ERR_INVALID, "the system draw reads Wood without declaring it");
}

PROBE(write_wood_directly) {
    Wood_mut(world, ore);
}

TEST(a_parallel_system_writes_directly_only_through_its_query) {
    assert_ok(run_with(world, "wide", write_wood_directly));
    assert_told(t, EG_ERR_INVALID, "writes(Wood) covers only queued calls");
}

PROBE(create) {
    if (is(system, "mine")) ore = eg_create(world);
}

TEST(only_a_creates_system_gets_ids) {
    assert_ok(run_with(with_threads(t, 2), "pair", create));
    assert_nothing(t, ore, EG_ERR_INVALID, "declare it with `creates`");
}

PROBE(add_wood) {
    Ores_share(world, row, share) Wood_add(world, row.self);
}

TEST(a_run_without_memory_does_its_work_or_tells_why_not) {
    enum { ORES = 3 };
    eg_entity ores[ORES];
    for (size_t nth = 1, refusals = 1; refusals; nth++) {
        world = with_threads(t, 2);
        spawn_ores(world, ores, ORES);
        test_allocator_fail_after(&t->allocator, nth);
        t->allocator.keep_failing = nth % 2;
        run_with(world, "wide", add_wood);
        refusals = t->allocator.refusals;
        test_allocator_refuse(&t->allocator, false);
        if (Woods_count(world) != ORES) assert_int_equal(t->error_count ? t->error : EG_OK, EG_ERR_MEMORY);
        t->error_count = 0;
        assert_ok(run_with(world, "wide", add_wood));
        assert_int_equal(Woods_count(world), ORES);
    }
}

static int way;

PROBE(pass_over_the_share) {
    size_t count;
    Ores one;
    if (way == 0) Ores_each(world, row) row.ore->value++;
    if (way == 1) Ores_batches(world, batch) batch.ore[0].value++;
    if (way == 2) Ores_collect(world, &count);
    if (way == 3) Ores_where(world, row, .self = 1) row.ore->value++;
    if (way == 4) Ores_get(world, 1, &one);
    if (way == 5) Ores_share(world, row, ((eg_share){0, 1})) row.ore->value++;
    if (way != 6) return;
    Ores_iter it = Ores_begin(world);
    Ores_end(&it);
}

TEST(a_parallel_system_is_told_once_of_writing_outside_its_share) {
    const char *loops[] = {"Ores_each", "Ores_batches", "Ores_each", "Ores_where",
                           "Ores_get",  "Ores_share",   "Ores_each"};
    eg_entity ids[100];
    spawn_ores(world, ids, 100);
    for (way = 0; way < (int)LENGTH(loops); way++)
        assert_refused(t, run_with(world, "wide", pass_over_the_share), EG_ERR_INVALID, loops[way]);
}

PROBE(read_all) {
    if (way) Woods_share(world, row, share) continue;
    Woods_each(world, row) continue;
}

TEST(a_parallel_system_may_read_all_rows_only_beside_its_share) {
    way = 0;
    assert_refused(t, run_with(world, "gaze", read_all), EG_ERR_INVALID, "only loops with Woods_each");
    way = 1;
    assert_ok(run_with(world, "gaze", read_all));
}

int main(int argc, char **argv) {
    return run_world_tests(crew_register, argc, argv);
}
