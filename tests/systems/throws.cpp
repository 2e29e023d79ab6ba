/* Leaving loops, systems, observers and the error handler by a C++ exception. */
extern "C" {
#include "test.h"
}

#include "throws.ecs.h"

namespace {

struct Thrown {};

bool throwing;

void maybe_throw() {
    if (!throwing) return;
    throwing = false;
    throw Thrown{};
}

template <class Action> void throw_from(eg_world *world, eg_status expected, Action action) {
    throwing = true;
    try {
        action();
        fail_msg("nothing was thrown");
    } catch (const Thrown &) {
        assert_int_equal(eg_unwind(world, 0), expected);
    }
    assert_int_equal(eg_depth(world), 0);
    assert_true(eg_world_validate(world));
}

eg_world *new_world(int threads) {
    eg_world_options options{};
    options.threads = threads;
    options.on_error = [](eg_status, const char *, void *) { maybe_throw(); };
    eg_world *world = eg_world_new(&options);
    throws_register(world);
    for (int i = 0; i < 3; i++) Fuel_set(world, eg_create(world), 1);
    return world;
}

void a_system_may_throw(void **) {
    for (int threads = 1; threads <= 2; threads++) {
        eg_world *world = new_world(threads);
        throw_from(world, EG_OK, [&] { eg_run(world); });
        assert_int_equal(Fuelled_count(world), 2);
        assert_int_equal(eg_run(world), EG_OK);
        assert_int_equal(Fuelled_count(world), 0);
        eg_world_free(world);
    }
}

void an_observer_may_throw_as_a_loop_ends(void **) {
    eg_world *world = new_world(1);
    Fuel_observe(
        world, [](eg_world *, const Fuel_event *, void *) { maybe_throw(); }, nullptr);
    throw_from(world, EG_OK, [&] { burn_all(world, false); });
    assert_int_equal(Fuelled_count(world), 1);
    throw_from(world, EG_OK, [&] {
        Fuelled_each(world, row) {
            Fuel_set(world, row.self, 2);
            eg_leave(row);
        }
    });
    Fuelled_each(world, row) assert_int_equal(*row.fuel, 2);
    eg_world_free(world);
}

void the_handler_may_throw(void **) {
    eg_world *world = new_world(1);
    throw_from(world, EG_OK, [&] {
        Fuelled_each(world, row) {
            Fuel_remove(world, row.self);
            eg_destroy(world, EG_NONE);
        }
    });
    assert_int_equal(Fuelled_count(world), 2);
    eg_world_free(world);
}

} // namespace

void burn_all(eg_world *world, bool may_throw) {
    Fuelled_each(world, row) {
        Fuel_remove(world, row.self);
        if (may_throw) maybe_throw();
    }
}

void burn(eg_world *world) {
    burn_all(world, true);
}

void watch(eg_world *world) {
    (void)Heat_get(world);
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_system_may_throw),
        cmocka_unit_test(an_observer_may_throw_as_a_loop_ends),
        cmocka_unit_test(the_handler_may_throw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
