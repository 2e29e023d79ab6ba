/* Runs main.c, a whole program as a user would write it, and looks at its world just before it is freed. */
#include "game.ecs.h"
#include "test.h"

static void check_and_free(eg_world *world) {
    assert_int_equal(Wheels_count(world), 1);
    Wheels_each(world, w) {
        assert_true(w.wheel.pos->x == 3);
        assert_true(Position_get(world, PartOf_parent(world, w.wheel.id))->x == 3);
    }
    assert_true(Velocity_default().x == 1);
    eg_world_free(world);
    function_called();
}

int program_main(void);

/* Only `main` itself may end without a return. */
#pragma GCC diagnostic ignored "-Wreturn-type"
#define main program_main
#define eg_world_free check_and_free
#include "main.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

static void the_wheel_moves_with_its_car(void **state) {
    (void)state;
    expect_function_call(check_and_free);
    program_main();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_wheel_moves_with_its_car)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
