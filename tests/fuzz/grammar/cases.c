/* Replays cases.txt: the fuzzer's seeds, and what it has found. A line starts with whether it is sound (+)
 * or has a fault (-). */
#include <stdio.h>
#include <string.h>

#include "target.h"
#include "test.h"

static void each_case_is_taken_or_refused_as_marked(void **state) {
    (void)state;
    FILE *file = fopen(CASES_FILE, "rb");
    assert_non_null(file);
    size_t count = 0;
    for (char line[1024]; fgets(line, sizeof line, file); count++) {
        size_t errors = grammar_run((const uint8_t *)line + 1, strlen(line + 1));
        if ((errors == 0) != (line[0] == '+')) fail_msg("%zu errors in %s", errors, line);
    }
    assert_int_equal(fclose(file), 0);
    assert_true(count > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_case_is_taken_or_refused_as_marked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
