/* test_model                      the short runs that CI makes
 * test_model CALLS [FIRST_SEED]   runs seed after seed until that many calls have been compared */
#include "driver.h"

#include "test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SECONDS_A_RUN = 120 };

/* Shared with the child process, so that the parent knows which run failed. */
static plan *current;

static outcome run_watched(plan p) {
    *current = p;
    alarm(SECONDS_A_RUN);
    outcome result = run_plan(&p);
    if (!p.inquisitive) return result;
    p.inquisitive = false;
    expect(run_plan(&p).order == result.order, "the order of rows or events depends on earlier reads");
    return result;
}

static void run_one(void *p) {
    if (((plan *)p)->verbose) setvbuf(stdout, NULL, _IONBF, 0);
    run_watched(*(plan *)p);
}

static bool still_fails(const bool *skip, void *failed) {
    plan attempt = *(plan *)failed;
    attempt.skip = skip;
    return !survives(run_one, &attempt, true);
}

/* Runs `work`. If it fails, prints the seed and the fewest steps that still fail. */
static bool passes(void (*work)(void *context), void *context) {
    if (survives(work, context, false)) return true;
    plan failed = *current;
    printf("Seed %" PRIu64 " failed", failed.seed);
    if (failed.fail_at) printf(" when allocation %zu was refused", failed.fail_at);
    printf(". The shortest form found:\n");
    bool *skip = calloc(failed.step_count, sizeof *skip);
    if (skip) shrink(skip, failed.step_count, still_fails, &failed);
    failed.skip = skip;
    failed.verbose = true;
    survives(run_one, &failed, false);
    free(skip);
    return false;
}

typedef struct {
    uint64_t calls, first_seed;
} campaign;

static void run_seeds(void *context) {
    const campaign *c = context;
    outcome total = {0};
    uint64_t seed = c->first_seed;
    for (; total.calls < c->calls; seed++) {
        outcome one = run_watched(plan_for(seed));
        total.calls += one.calls;
        total.refusals += one.refusals;
        if (one.largest_world > total.largest_world) total.largest_world = one.largest_world;
    }
    printf("No difference in %" PRIu64 " calls: seeds %" PRIu64 " to %" PRIu64
           ", up to %zu entities, %zu allocations refused.\n",
           total.calls, c->first_seed, seed - 1, total.largest_world, total.refusals);
}

static void starve_in_turn(void *unused) {
    (void)unused;
    size_t refusals = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        plan p = {.seed = seed, .population = 12, .step_count = 120, .starved = true, .fail_at = 1};
        for (; run_watched(p).refusals; p.fail_at++) refusals++;
    }
    printf("%zu allocations refused in turn.\n", refusals);
    expect(refusals > 100, "the workload hardly allocates");
}

static void random_calls_do_what_the_model_says(void **state) {
    (void)state;
    assert_true(passes(run_seeds, &(campaign){.calls = 150000, .first_seed = 1}));
}

static void a_call_that_gets_no_memory_changes_nothing(void **state) {
    (void)state;
    assert_true(passes(starve_in_turn, NULL));
}

static bool has_three_steps(const bool *skip, void *unused) {
    (void)unused;
    return !skip[3] && !skip[500] && !skip[998];
}

static void a_failure_shrinks_to_the_steps_that_matter(void **state) {
    (void)state;
    bool skip[1000] = {0};
    shrink(skip, 1000, has_three_steps, NULL);
    for (size_t i = 0; i < 1000; i++) assert_int_equal(skip[i], i != 3 && i != 500 && i != 998);
}

static bool read_number(const char *text, uint64_t *number) {
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

int main(int argc, char **argv) {
    current = mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (current == MAP_FAILED) return 1;
    if (argc > 1) {
        campaign c = {.first_seed = 1};
        if (argc <= 3 && read_number(argv[1], &c.calls) && (argc == 2 || read_number(argv[2], &c.first_seed)))
            return !passes(run_seeds, &c);
        fprintf(stderr, "usage: test_model [CALLS [FIRST_SEED]]\n");
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_do_what_the_model_says),
        cmocka_unit_test(a_call_that_gets_no_memory_changes_nothing),
        cmocka_unit_test(a_failure_shrinks_to_the_steps_that_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
