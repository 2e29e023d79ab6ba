/* Text that a transcript cannot hold: bytes that are not UTF-8, control characters and very long lines. */
#include <string.h>

#include "base/report.h"
#include "base/suggest.h"
#include "sandbox.h"

static void only_the_shortest_form_of_a_character_is_utf8(void **state) {
    (void)state;
    static const char *const valid[] = {"a", "é", "€", "\xEE\x80\x80", "\xF4\x8F\xBF\xBF"};
    static const char *const invalid[] = {"\x80", "\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                          "\xFF"};
    for (size_t i = 0; i < COUNT_OF(valid); i++) assert_int_equal(utf8_size(valid[i]), strlen(valid[i]));
    for (size_t i = 0; i < COUNT_OF(invalid); i++) assert_int_equal(utf8_size(invalid[i]), 0);
}

static void latin1_in_a_header_comes_out_as_valid_json_and_dot(void **state) {
    (void)state;
    sandbox_write("game.h", "#include <ecsgen/schema.h>\n/* caf\xE9\tau\x01lait */\n"
                            "EG_COMPONENT(default(\"\xE9\t\")) typedef struct { char s[4]; } A;\n");
    const char *json = sandbox_run("--json game.h").output;
    assert_holds(json, "\"doc\": \"café au lait\"");
    assert_holds(json, "\"default\": \"\\\"\\u00e9\\u0009\\\"\"");
    assert_holds(sandbox_run("--dot game.h").output, "default(\\\"&#233;");
}

static const char *render_at(const char *text, const char *word) {
    Source source = {.path = "a.h", .text = text, .size = strlen(text)};
    Report report = {0};
    report_error(&report, (Span){&source, (size_t)(strstr(text, word) - text), strlen(word)}, "no");
    return report_render(&report, false);
}

static void the_caret_follows_tabs_accents_and_any_line_end(void **state) {
    (void)state;
    assert_string_equal(render_at("one\rtwo\r\n\té näme;", "näme"),
                        "a.h:3:5: error: no\n\té näme;\n\t  ^~~~\n");
    assert_string_equal(render_at("a two\nlines", "two\nlines"), "a.h:1:3: error: no\na two\n  ^~~\n");
}

static void a_very_long_line_is_cut_around_the_caret_between_characters(void **state) {
    (void)state;
    Text side = {0};
    for (int i = 0; i < 500; i++) text_add(&side, "é");
    const char *line = string_format("%s xyz%s", side.bytes, side.bytes);
    assert_string_equal(render_at(line, "xyz"),
                        string_format("a.h:1:1002: error: no\n...%.160s xyz%.158s...\n%84s^~~\n", side.bytes,
                                      side.bytes, ""));
}

static const char *closest(const char *word, const char *first, const char *second) {
    Suggestion suggestion = {.word = word};
    suggestion_offer(&suggestion, first);
    suggestion_offer(&suggestion, second);
    return suggestion.best;
}

static void only_the_closest_near_word_is_suggested(void **state) {
    (void)state;
    assert_string_equal(closest("Postiion", "Postings", "Position"), "Position");
    assert_string_equal(closest("health", "Health", "Wealth"), "Health");
    assert_null(closest("a", "b", "a"));
    assert_null(closest("Mass", "Position", "M"));
    assert_null(closest(string_format("%070d", 1), string_format("%070d", 2), "x"));
}

static void a_file_that_is_not_c_stops_after_fifty_errors(void **state) {
    (void)state;
    Text text = {0};
    for (int i = 0; i < 500; i++) text_printf(&text, "unknown x%d;\n", i);
    sandbox_write("notes.h", text.bytes);
    const char *messages = sandbox_run("notes.h").messages;
    assert_holds(messages, "notes.h:50:1: error");
    assert_null(strstr(messages, "notes.h:51:"));
}

static const char *check_query(size_t subjects, size_t fields, size_t clauses) {
    Text text = {0};
    text_add(&text,
             "#include <ecsgen/schema.h>\nEG_COMPONENT() typedef int A; EG_RELATION_TAG(R);\nEG_QUERY(");
    for (size_t i = 0; i < clauses; i++) text_printf(&text, "R s%zu,", i % (subjects - 1));
    text_add(&text, ") typedef struct {");
    for (size_t i = 0; i < fields; i++) text_printf(&text, "A *a%zu;", i);
    text_add(&text, "}\nQ;\n");
    sandbox_write("q.h", text.bytes);
    return sandbox_run("--check q.h").messages;
}

static void a_query_may_reach_each_limit_but_not_pass_it(void **state) {
    (void)state;
    assert_string_equal(check_query(16, 100, 100), "");
    assert_string_equal(check_query(17, 1, 16),
                        "q.h:4:1: error: query 'Q' has 17 subjects, and the limit is 16\nQ;\n^\n");
    assert_string_equal(check_query(2, 101, 1),
                        "q.h:4:1: error: query 'Q' has 101 fields, and the limit is 100\nQ;\n^\n");
    assert_string_equal(check_query(2, 1, 101),
                        "q.h:4:1: error: query 'Q' has 101 clauses, and the limit is 100\nQ;\n^\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(only_the_shortest_form_of_a_character_is_utf8),
        SANDBOX_TEST(latin1_in_a_header_comes_out_as_valid_json_and_dot),
        SANDBOX_TEST(the_caret_follows_tabs_accents_and_any_line_end),
        SANDBOX_TEST(a_very_long_line_is_cut_around_the_caret_between_characters),
        SANDBOX_TEST(only_the_closest_near_word_is_suggested),
        SANDBOX_TEST(a_file_that_is_not_c_stops_after_fifty_errors),
        SANDBOX_TEST(a_query_may_reach_each_limit_but_not_pass_it),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    memory_release();
    return failed;
}
