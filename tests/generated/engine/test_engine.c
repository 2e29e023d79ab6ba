#include "engine.h"

#include "engine.ecs.h"

#if !defined(world) || !defined(row) || size != 12 || LOUD != 100
#error "the engine's macros must outlast the generated header"
#endif
#undef world
#undef value
#undef name
#undef size
#undef row

#include "support/runner.h"

TEST(ids_are_rewritten_however_they_are_declared) {
    eg_entity e = eg_create(world);
    assert_ok(Follower_add(world, e));
    Follower *follower = Follower_mut(world, e);
    follower->by_type = follower->by_member = follower->by_array[1] = follower->by_element = e;
    follower->atomic = follower->number = follower->aim.target = e;
    assert_ok(Owner_set(world, e, e));

    eg_entity copy = eg_clone(world, world, e);
    follower = Follower_mut(world, copy);
    assert_int_equal(follower->by_type, copy);
    assert_int_equal(follower->by_member, copy);
    assert_int_equal(follower->by_array[1], copy);
    assert_int_equal(follower->by_element, copy);
    assert_int_equal(follower->atomic, copy);
    assert_int_equal(follower->aim.target, copy);
    assert_int_equal(*Owner_get(world, copy), copy);
    assert_int_equal(follower->number, e);
}

TEST(an_enum_constant_keeps_its_value_under_a_macro) {
    const eg_field *noise = eg_type_of(world, Bell_id())->fields;
    assert_string_equal(noise->enumerators[1].name, "LOUD");
    assert_int_equal(noise->enumerators[1].value, 1);
}

TEST(a_default_may_use_a_macro_that_generated_code_sets_aside) {
    assert_ok(Bell_add(world, eg_create(world)));
    int reach = 0;
    Bells_each(world, row) reach += row.bell->reach;
    assert_int_equal(reach, 12);
}

int main(int argc, char **argv) {
    return run_world_tests(engine_register, argc, argv);
}
