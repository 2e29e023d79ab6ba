/* Which comment is a declaration's, and what is left of it. */
#include <string.h>

#include "sandbox.h"

/* The "doc" values in the JSON of a header, joined by bars. */
static const char *docs_of(const char *header) {
    sandbox_write("game.h", string_format("#include <ecsgen/schema.h>\n%s\n", header));
    Outcome outcome = sandbox_run("--json game.h");
    assert_string_equal(outcome.messages, "");
    Text docs = {0};
    for (const char *at = outcome.output; (at = strstr(at, "\"doc\": "));) {
        at += strlen("\"doc\": ");
        text_printf(&docs, "%s%.*s", docs.size ? "|" : "", (int)strcspn(at, "\n") - 1, at);
    }
    return text_string(&docs);
}

static void every_style_of_comment_loses_its_markers(void **state) {
    (void)state;
    assert_string_equal(docs_of("/**\n * One.\n *\n *\n *   Two.\n **/\nEG_TAG(A);"), "\"One.\\n\\n  Two.\"");
    assert_string_equal(docs_of("/*! One\n   *two* */ EG_TAG(A);"), "\"One\\n*two*\"");
    assert_string_equal(docs_of("  /// One\n  //\n  //! Two\n  EG_TAG(A);"), "\"One\\n\\nTwo\"");
    assert_string_equal(docs_of("/**/\nEG_TAG(A);\n/*******/\nEG_TAG(B);"), "null|null");
}

static void a_comment_may_stand_before_between_or_after(void **state) {
    (void)state;
    assert_string_equal(docs_of("/* a */\nEG_COMPONENT(default({1}))\ntypedef struct { int x[1]; } A;"),
                        "\"a\"");
    assert_string_equal(docs_of("EG_COMPONENT()\n// a\ntypedef int A;"), "\"a\"");
    assert_string_equal(docs_of("EG_TAG(A); ///< a\nEG_TAG(B); /* b */\nEG_TAG(C);"), "\"a\"|\"b\"|null");
    assert_string_equal(docs_of("#define NUMBER(n) EG_COMPONENT() typedef int n\n/* a */\nNUMBER(A);"),
                        "\"a\"");
    assert_string_equal(docs_of("EG_COMPONENT() struct A {\n/* x */\nint x;\nint y; // y\nint z;\n};"),
                        "null|\"x\"|\"y\"");
}

static void a_comment_that_is_set_apart_is_not_taken(void **state) {
    (void)state;
    assert_string_equal(docs_of("/* Tags */\n\nEG_TAG(A);"), "null");
    assert_string_equal(docs_of("// Tags\n\n// a\nEG_TAG(A);"), "\"a\"");
    assert_string_equal(docs_of("/* one */\nextern int x; /* x */\nEG_TAG(A);"), "null");
}

static void a_comment_cannot_break_the_one_that_it_is_put_in(void **state) {
    (void)state;
    assert_string_equal(docs_of("// a */ b /* c ?\?/ d\nEG_TAG(A);"), "\"a * / b / * c ? ?/ d\"");
    assert_string_equal(docs_of("/* a /* b \\\n c */\nEG_TAG(A);"), "\"a / * b\\nc\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_style_of_comment_loses_its_markers),
        SANDBOX_TEST(a_comment_may_stand_before_between_or_after),
        SANDBOX_TEST(a_comment_that_is_set_apart_is_not_taken),
        SANDBOX_TEST(a_comment_cannot_break_the_one_that_it_is_put_in),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    memory_release();
    return failed;
}
