/* The m4 driver, with the real m4. */
#include <stdlib.h>

#include "cli/install.h"
#include "emit/m4.h"
#include "sandbox.h"

static M4 with_template(const char *text) {
    M4 m4 = {0};
    sandbox_write("t/test.m4", text);
    m4_include(&m4, "test.m4");
    return m4;
}

/* The output, or else the messages. */
static const char *run(M4 *m4) {
    Text output = {0};
    Report report = {0};
    bool ok = m4_run(m4, (M4Setup){install_find_m4(NULL), "t"}, "name", &output, &report);
    assert_int_equal(ok, report.error_count == 0);
    return string_format("%s%s", text_string(&output), report_render(&report, false));
}

static void any_text_comes_back_byte_for_byte(void **state) {
    (void)state;
    static const char *const pieces[] = {"«",       "»",  "`",  "'",   ",",    "(",      ")",
                                         "#",       "$1", "$@", "@0@", "@",    "m4_dnl", "eg_emit_line",
                                         "__gnu__", "\n", " ",  "\\",  "\xFF", "é"};
    M4 m4 = with_template("Prose is dropped.\nm4_define(«eg_emit_line», «<$1>\n»)\n");
    Text expected = {0};
    uint32_t random = 1;
    for (int i = 0; i < 20000; i++) { /* more than a pipe holds, each way */
        Text text = {0};
        for (int j = 0; j < 6; j++) {
            random = random * 1664525U + 1013904223U;
            text_add(&text, pieces[(random >> 16U) % COUNT_OF(pieces)]);
        }
        M4_CALL(&m4, "eg_emit_line", m4_text(&m4, text_string(&text)));
        text_printf(&expected, "<%s>\n", text_string(&text));
    }
    assert_true(string_equal(run(&m4), text_string(&expected)));
}

static void templates_can_compare_texts_and_keep_their_own_at_signs(void **state) {
    (void)state;
    M4 m4 = with_template("m4_define(«eg_emit_same», «m4_ifelse(«$1», «$2», yes, no) $3 @ @1 @99@;»)");
    M4_CALL(&m4, "eg_emit_same", m4_text(&m4, "a"), m4_text(&m4, "a"), m4_number(-3));
    M4_CALL(&m4, "eg_emit_same", m4_text(&m4, NULL), m4_text(&m4, "b"), m4_flag(true));
    M4_CALL(&m4, "eg_emit_same", m4_text(&m4, ""), m4_flag(false), "word");
    assert_string_equal(run(&m4), "yes -3 @ @1 @99@;no 1 @ @1 @99@;yes word @ @1 @99@;");
}

static void later_lines_of_a_text_are_indented_like_the_first(void **state) {
    (void)state;
    M4 m4 = with_template("m4_define(«eg_emit_block», «{\n    $1\n}»)");
    M4_CALL(&m4, "eg_emit_block", m4_text(&m4, "a\n\nb\n"));
    assert_string_equal(run(&m4), "{\n    a\n\n    b\n\n}");
}

static void a_misspelt_macro_fails_the_run(void **state) {
    (void)state;
    M4 m4 = with_template("m4_define(«eg_emit_a», «eg_emit_b(1)\n»)");
    M4_CALL(&m4, "eg_emit_a");
    assert_string_equal(run(&m4), "ecsgen: error: a template left this unexpanded: eg_emit_b(1)\n");
    M4_CALL(&m4, "eg_emit_c");
    for (int i = 0; i < 20000; i++) M4_CALL(&m4, "eg_emit_a"); /* m4 stops reading before these */
    assert_holds(run(&m4), "m4' failed on the templates, which need GNU m4 1.4 or later\necsgen: note: ");
    assert_holds(run(&m4), "eg_emit_c");
}

static void the_script_can_be_kept_for_debugging(void **state) {
    (void)state;
    M4 m4 = with_template("m4_define(«eg_emit_a», «a»)");
    M4_CALL(&m4, "eg_emit_a");
    setenv("ECSGEN_KEEP_M4", "t", 1);
    assert_string_equal(run(&m4), "a");
    assert_holds(sandbox_read("t/name.m4"), "eg_emit_a");
    setenv("ECSGEN_KEEP_M4", "missing", 1);
    assert_string_equal(run(&m4), "aecsgen: warning: cannot keep the m4 script in 'missing'\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(any_text_comes_back_byte_for_byte),
        SANDBOX_TEST(templates_can_compare_texts_and_keep_their_own_at_signs),
        SANDBOX_TEST(later_lines_of_a_text_are_indented_like_the_first),
        SANDBOX_TEST(a_misspelt_macro_fails_the_run),
        SANDBOX_TEST(the_script_can_be_kept_for_debugging),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    memory_release();
    return failed;
}
