#include "defaults.ecs.h"
#include "support/runner.h"

TEST(one_expression_of_the_type_itself_is_the_whole_value) {
    eg_entity e = eg_create(world);
    assert_ok(ByMacro_add(world, e));
    assert_int_equal(ByMacro_get(world, e)->g, 251);
    assert_int_equal(ByConstant_default().b, 3);
    assert_int_equal(ByCall_default().b, 9);
}

TEST(an_expression_of_another_type_goes_in_braces) {
    assert_int_equal(ByFirstMember_default().first.b, 255);
    assert_int_equal(ByFirstMember_default().second.b, 0);
}

TEST(a_type_without_members_takes_a_whole_value_or_a_list) {
    assert_int_equal((int)WholeVector_default()[3], 4);
    assert_int_equal((int)ListedVector_default()[3], 8);
}

TEST(a_const_bit_field_of_a_value_larger_than_the_stack_is_written) {
    Sealed *sealed = Sealed_mut(world);
    sealed->below = sealed->above = 31;
    const eg_field *level = &eg_type_of(world, Sealed_id())->fields[1];
    level->write_bits(sealed, 511);
    level->write_bits(sealed, 300);
    assert_int_equal(level->read_bits(sealed), 300);
    assert_int_equal(sealed->below + sealed->above, 62);
}

TEST(a_value_larger_than_the_stack_gets_its_default) {
    const Assigned *assigned = Assigned_get(world);
    assert_int_equal(assigned->seed, 7);
    assert_int_equal(assigned->tint.b, 5);
    assert_int_equal(assigned->cells[2199][1], 3);
    assert_int_equal(assigned->cells[2199][2], 0);
    assert_int_equal(Whole_get(world)->seed, 9);
}

TEST(a_value_larger_than_the_stack_is_queued_cloned_and_moved) {
    eg_entity e = eg_create(world);
    eg_defer_begin(world);
    assert_ok(Listed_add(world, e));
    assert_ok(eg_defer_end(world));
    eg_entity copy = eg_clone(world, world, e);
    assert_ok(ByCall_add(world, e));
    assert_ok(eg_destroy(world, e));
    assert_int_equal(Listed_get(world, copy)->seed, 8);
    assert_int_equal(Listed_get(world, copy)->tint.b, 3);
}

int main(int argc, char **argv) {
    return run_world_tests(defaults_register, argc, argv);
}
