/* Which systems run, in what order, and when their changes are applied. */
#include "probes.h"

static eg_entity ore, other_ore;

TEST(a_world_without_systems_runs) {
    test_world bare;
    assert_ok(eg_run(test_world_open(&bare, NULL)));
    test_world_close(&bare);
}

TEST(systems_run_as_declared_but_for_after) {
    assert_string_equal(trace_of(world, NULL), "first last later ");
    assert_string_equal(trace_of(world, "solo"), "solo ");
}

TEST(modules_run_by_name_whenever_they_were_registered) {
    eg_status (*const modules[])(eg_world *) = {annex_register, crew_register, yard_register};
    for (size_t order = 0; order < 6; order++) {
        test_world mixed;
        world = test_world_open(&mixed, NULL);
        for (size_t i = 0; i < 4; i++) {
            assert_ok(modules[(order + i * (order / 3 + 1)) % 3](world));
            trace_of(world, NULL);
        }
        assert_string_equal(trace_of(world, NULL), "early first second last later tardy ");
        test_world_close(&mixed);
    }
}

TEST(a_cycle_across_modules_stops_its_schedule_alone) {
    assert_ok(annex_register(world));
    assert_string_equal(trace_of(world, "knot"), "knot_first knot_forth knot_last ");
    assert_ok(yard_register(world));
    for (int i = 0; i < 2; i++)
        assert_refused(t, eg_run_schedule(world, "knot"), EG_ERR_CYCLE,
                       "annex.knot_forth must run both after and before crew.knot_first");
    assert_string_equal(trace_of(world, "solo"), "solo ");
}

TEST(a_disabled_system_is_skipped) {
    assert_ok(eg_system_enable(world, "last", false));
    assert_ok(eg_system_enable(world, "crew.chop", false));
    assert_string_equal(trace_of(world, NULL), "first later ");
    assert_string_equal(trace_of(world, "pair"), "mine draw ");
    assert_ok(eg_system_enable(world, "chop", true));
    assert_string_equal(trace_of(world, "pair"), "mine chop draw ");
}

PROBE(disable_chop) {
    if (is(system, "mine")) eg_system_enable(world, "chop", false);
    if (is(system, "chop")) Wood_add(world, ore);
}

TEST(a_switch_from_a_stage_acts_when_the_stage_ends) {
    ore = eg_create(world);
    assert_ok(run_with(world, "pair", disable_chop));
    assert_true(Wood_has(world, ore));
    assert_string_equal(trace_of(world, "pair"), "mine draw ");
}

PROBE(count_new_wood) {
    Wood_set(world, ore, (Wood){1});
    Ore_mut(world, ore)->value = Wood_has(world, ore);
}

TEST(a_system_without_access_changes_the_world_at_once) {
    spawn_ores(world, &ore, 1);
    assert_ok(run_with(world, "solo", count_new_wood));
    assert_int_equal(Ore_get(world, ore)->value, 1);
}

PROBE(queue_ore) {
    ore = Lump_spawn(world, (Lump){{7}});
    other_ore = eg_alive(world, ore) && !Ore_has(world, ore) ? ore : EG_NONE;
}

TEST(a_creates_system_gets_its_ids_at_once_and_its_values_afterwards) {
    assert_ok(run_with(world, "birth", queue_ore));
    assert_int_equal(Ore_get(world, other_ore)->value, 7);
}

PROBE(close_cycle) {
    eg_defer_begin(world);
    Under_relate(world, ore, ore);
    eg_defer_end(world);
}

PROBE(run_inner) {
    if (is(system, "first")) eg_run_schedule(world, "solo");
    if (is(system, "solo")) close_cycle(world, system, share);
}

TEST(a_run_returns_its_own_first_queued_failure) {
    ore = eg_create(world);
    assert_refused(t, run_with(world, NULL, run_inner), EG_ERR_CYCLE, "Under_relate");
    assert_string_equal(trace_of(world, NULL), "first last later ");
}

PROBE(register_annex) {
    if (is(system, "first")) annex_register(world);
    if (is(system, "second")) eg_create(world);
}

TEST(a_module_registered_in_mid_run_joins_the_next_run) {
    assert_ok(run_with(world, NULL, register_annex));
    assert_int_equal(eg_count(world), 0);
    assert_string_equal(trace_of(world, NULL), "early first second last later ");
}

TEST(a_dump_marks_what_only_the_names_of_modules_put_in_order) {
    assert_ok(crew_register(world));
    assert_ok(annex_register(world));
    assert_ok(eg_system_enable(world, "last", false));
    char text[2048] = "";
    FILE *file = tmpfile();
    assert_ok(eg_dump_schedule(world, NULL, file));
    assert_ok(eg_dump_schedule(world, "pair", file));
    assert_refused(t, eg_dump_schedule(world, "nothing", file), EG_ERR_INVALID, "in(nothing)");
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
#define BY_NAME(other) "      ! conflicts with " other ", and runs later only because of the modules' names\n"
    // clang-format off
    assert_string_equal(text,
        "schedule of eg_run\n"
        "  stage 1\n    annex.early (alone)\n"
        "  stage 2\n    crew.first (alone)\n" BY_NAME("annex.early")
        "  stage 3\n    annex.second (alone)\n"
        "  stage 4\n    crew.last (alone, switched off)\n" BY_NAME("annex.early") BY_NAME("annex.second")
        "  stage 5\n    crew.later (alone)\n" BY_NAME("annex.early") BY_NAME("annex.second")
        "schedule pair\n"
        "  stage 1\n    crew.mine\n    crew.chop\n    crew.draw (main_thread)\n");
    // clang-format on
}

int main(int argc, char **argv) {
    return run_world_tests(crew_register, argc, argv);
}
