#include "runner.h"

#include <stdlib.h>

enum { MAX_TESTS = 1024 };

static struct CMUnitTest tests[MAX_TESTS];
static world_test *bodies[MAX_TESTS];
static size_t test_count;
static eg_status (*prepare_world)(eg_world *);

static void run_one(void **state) {
    static test_world t;
    world_test *const *body = *state;
    tokens_settle(); /* a test that failed leaves its tokens behind */
    (*body)(&t, test_world_open(&t, prepare_world));
    test_world_close(&t);
    assert_true(tokens_settle());
}

void list_world_test(const char *name, world_test *test) {
    if (test_count == MAX_TESTS) abort();
    bodies[test_count] = test;
    tests[test_count] =
        (struct CMUnitTest){.name = name, .test_func = run_one, .initial_state = &bodies[test_count]};
    test_count++;
}

int run_world_tests(eg_status (*prepare)(eg_world *), int argc, char **argv) {
    prepare_world = prepare;
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return !test_count || _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
