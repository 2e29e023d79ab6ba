#include "libc.ecs.h"
#include "support/runner.h"

TEST(a_struct_of_libc_has_one_size_in_strict_c_and_in_the_generated_file) {
    const eg_type *date = eg_type_of(world, Date_id());
    assert_int_equal(date->size, sizeof(struct tm));
    assert_string_equal(date->fields[0].name, "tm_sec");
}

TEST(the_structs_of_the_compiler_go_by_their_bytes) {
    const eg_field *fields = eg_type_of(world, BuiltIn_id())->fields;
    assert_int_equal(fields[0].kind, EG_KIND_BYTES);
    assert_int_equal(fields[1].kind, EG_KIND_BYTES);
    assert_int_equal(fields[1].size, sizeof(max_align_t));
}

TEST(a_component_may_be_atomic) {
    eg_entity e = eg_create(world);
    assert_ok(Counter_set(world, e, 2));
    assert_int_equal(atomic_fetch_add(Counter_mut(world, e), 1), 2);
}

TEST(an_atomic_id_is_rewritten_in_a_clone) {
    eg_entity e = eg_create(world);
    assert_ok(Lock_add(world, e));
    Lock_mut(world, e)->holder = e;
    eg_entity copy = eg_clone(world, world, e);
    assert_int_equal(Lock_get(world, copy)->holder, copy);
}

int main(int argc, char **argv) {
    return run_world_tests(libc_register, argc, argv);
}
