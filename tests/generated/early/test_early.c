/* This comes first, as in a program that includes the annotated header for its types. */
#include "early.h"

#include "early.ecs.h"
#include "support/runner.h"

TEST(a_header_that_starts_with_its_own_output_may_be_included_first) {
    assert_ok(Score_add(world, eg_create(world)));
    int sum = 0;
    Scores_each(world, row) sum += *row.score;
    assert_int_equal(sum, 6);
}

int main(int argc, char **argv) {
    return run_world_tests(early_register, argc, argv);
}
