/* When systems run, and how that is shown: `when`, `in`, on_system and misspelt schedules. */
#include "support/runner.h"
#include "turns.ecs.h"

#include <stdio.h>

static char trace[1024];
static size_t gems_polished;
static bool (*answer)(eg_world *world);

static void note_call(const char *name, bool begin, void *context) {
    (void)context;
    size_t length = strlen(trace);
    snprintf(trace + length, sizeof trace - length, begin ? "%s(" : ") ", name);
}

static eg_world *traced(test_world *t) {
    test_world_close(t);
    eg_world_options options = test_world_options(t);
    options.on_system = note_call;
    t->world = eg_world_new(&options);
    assert_ok(turns_register(t->world));
    return t->world;
}

static const char *trace_of(eg_world *world, const char *schedule) {
    trace[0] = '\0';
    assert_ok(eg_run_schedule(world, schedule));
    return trace;
}

bool is_playing(const eg_world *world) {
    return State_get(world)->playing;
}

bool has_new_gems(eg_world *world) {
    size_t count = 0;
    NewGems_each(world, row) count++;
    return count > 0;
}

bool ask_the_test(eg_world *world) {
    return answer(world);
}

void toggle(eg_world *world) {
    State_set(world, (State){!is_playing(world)});
}

void spin(eg_world *world, eg_share share) {
    Coins_share(world, row, share) row.coin->value++;
}

void polish(eg_world *world) {
    NewGems_each(world, row) gems_polished++;
}

#define IDLE(name)               \
    void name(eg_world *world) { \
        (void)world;             \
    }

// clang-format off
IDLE(score) IDLE(asked) IDLE(lark) IDLE(owl) IDLE(crow) IDLE(right) IDLE(wrong) IDLE(one) IDLE(two)
    // clang-format on

    TEST(a_condition_sees_the_stage_before_and_each_call_is_bracketed) {
    world = traced(t);
    for (int i = 0; i < 2; i++) Coin_add(world, eg_create(world));
    assert_string_equal(trace_of(world, "play"), "turns.toggle() turns.spin() turns.spin() turns.score() ");
    assert_string_equal(trace_of(world, "play"), "turns.toggle() ");
    Coins_each(world, row) assert_int_equal(row.coin->value, 1);
}

TEST(a_condition_has_the_last_run_of_its_system) {
    world = traced(t);
    gems_polished = 0;
    assert_string_equal(trace_of(world, "gems"), "");
    Gem_add(world, eg_create(world));
    assert_string_equal(trace_of(world, "gems"), "turns.polish() ");
    assert_string_equal(trace_of(world, "gems"), "");
    assert_int_equal(gems_polished, 1);
}

static bool take_for_writing(eg_world *world) {
    return Coin_mut(world, EG_NONE) != NULL;
}

static bool destroy_all(eg_world *world) {
    eg_each_entity(world, entity) eg_destroy(world, entity);
    return false;
}

TEST(a_condition_may_only_read_what_its_system_declares) {
    answer = has_new_gems;
    assert_ok(eg_run_schedule(world, "asked"));
    assert_told(t, EG_ERR_INVALID, "asked reads Gem without declaring it");
    answer = take_for_writing;
    assert_ok(eg_run_schedule(world, "asked"));
    assert_told(t, EG_ERR_INVALID, "takes Coin for writing; it may only read");
    eg_create(world);
    answer = destroy_all;
    assert_refused(t, eg_run_schedule(world, "asked"), EG_ERR_INVALID, "changes the world; it may only read");
}

TEST(the_condition_of_a_system_that_is_off_is_not_asked) {
    world = traced(t);
    answer = NULL;
    assert_ok(eg_system_enable(world, "turns.asked", false));
    assert_string_equal(trace_of(world, "asked"), "");
}

TEST(a_system_runs_in_each_of_its_schedules) {
    world = traced(t);
    assert_string_equal(trace_of(world, "dawn"), "turns.lark() turns.crow() ");
    assert_string_equal(trace_of(world, "dusk"), "turns.owl() turns.lark() ");
    assert_string_equal(trace_of(world, "noon"), "turns.crow() turns.owl() ");
}

TEST(a_misspelt_schedule_is_told_once) {
    assert_ok(eg_run_schedule(world, "fixed"));
    assert_told(t, EG_ERR_INVALID,
                "turns.wrong says in(fixd), which has not run and looks like a misspelling");
    assert_ok(eg_run_schedule(world, "fixed"));
    assert_refused(t, eg_run_schedule(world, "Play"), EG_ERR_INVALID, "did you mean play?");
}

TEST(the_names_of_a_series_are_not_misspelt) {
    world = traced(t);
    assert_string_equal(trace_of(world, "pass1"), "turns.one() ");
    assert_string_equal(trace_of(world, "pass_a"), "turns.one() ");
    assert_string_equal(trace_of(world, "tock"), "turns.two() ");
}

int main(int argc, char **argv) {
    return run_world_tests(turns_register, argc, argv);
}
