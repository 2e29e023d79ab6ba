#include "base.ecs.h"
#include "rival_calls.h"
#include "support/runner.h"
#include "top.ecs.h"

void double_weights(eg_world *world) {
    Weights_each(world, w) w.weight->kilograms *= 2;
}

void feed(eg_world *world) {
    Weights_each(world, w) w.weight->kilograms += 1;
}

TEST(a_module_registers_only_what_it_names_of_another) {
    assert_string_equal(eg_type_of(world, Weight_id())->module, "base");
    assert_null(eg_type_of(world, Unnamed_id()));
    assert_ok(base_register(world));
    assert_non_null(eg_type_of(world, Unnamed_id()));
}

TEST(defaults_and_requirements_reach_across_modules) {
    eg_entity giant = Giant_spawn(world, Giant_default());
    assert_int_equal(Height_get(world, giant)->metres, 2);

    Patients patient;
    assert_true(Patients_get(world, giant, &patient));
    assert_int_equal(patient.weight->kilograms, 10);
}

TEST(a_system_is_ordered_against_one_of_another_module) {
    assert_ok(base_register(world));
    eg_entity giant = Giant_spawn(world, Giant_default());
    assert_ok(eg_run(world));
    assert_int_equal(Weight_get(world, giant)->kilograms, 22);
}

TEST(two_modules_each_have_their_own_health) {
    eg_entity e = eg_create(world);
    assert_ok(Health_set(world, e, (Health){7}));
    assert_true(rival_health(world, e) == 0.5);
    assert_int_equal(Health_get(world, e)->points, 7);
}

int main(int argc, char **argv) {
    return run_world_tests(top_register, argc, argv);
}
