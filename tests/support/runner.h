/* Tests that list themselves, each with a fresh world:
 *
 *     TEST(a_new_entity_is_alive) { assert_true(eg_alive(world, eg_create(world))); }
 *     int main(int argc, char **argv) { return run_world_tests(game_register, argc, argv); }
 *
 * The body sees `eg_world *world` and its `test_world *t`. Afterwards the world is closed, and every token
 * must have been dropped once. */
#ifndef TESTS_SUPPORT_RUNNER_H
#define TESTS_SUPPORT_RUNNER_H

#include "fixture.h"
#include "random.h"
#include "tokens.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef void world_test(test_world *t, eg_world *world);

void list_world_test(const char *name, world_test *test);

/* Runs every TEST of the program, or those that match the pattern in argv[1]. `prepare` may be NULL. */
int run_world_tests(eg_status (*prepare)(eg_world *), int argc, char **argv);

/* glibc defines attributes away for tcc, which does have these two. */
#ifdef __TINYC__
#undef __attribute__
#endif

#define TEST(name)                                               \
    static world_test name;                                      \
    __attribute__((constructor)) static void list_##name(void) { \
        list_world_test(#name, name);                            \
    }                                                            \
    static void name(test_world *t __attribute__((unused)), eg_world *world __attribute__((unused)))

#endif
