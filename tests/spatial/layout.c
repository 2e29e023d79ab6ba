/* Built with flags that change cglm's alignments, against a library that was built without them. */
#include "naive.h"

TEST(the_program_and_the_library_agree_on_layouts) {
    assert_int_equal(eg_type_of(world, Transform_id())->size, sizeof(Transform));
    assert_int_equal(eg_type_of(world, Transform_id())->alignment, _Alignof(Transform));
    assert_int_equal(eg_type_of(world, Transform_id())->fields[2].offset, offsetof(Transform, scale));
    assert_int_equal(eg_type_of(world, GlobalTransform_id())->alignment, _Alignof(GlobalTransform));
}

TEST(cglm_works_on_the_worlds_own_matrices) {
    eg_entity child = node_at(world, node_at(world, EG_NONE, 1), 2);
    assert_ok(GlobalTransform_set(world, child, GlobalTransform_default()));
    assert_ok(eg_run(world));
    mat4s *matrix = &GlobalTransform_mut(world, child)->matrix;
    glm_mat4_mul(matrix->raw, matrix->raw, matrix->raw);
    assert_float_equal(x_of(world, child), 6, 0);
}

int main(int argc, char **argv) {
    return run_world_tests(register_both, argc, argv);
}
