/* Replays transcripts, and compares all that the tool prints. Each line of one is a mark, or belongs to the
 * mark before it:
 *
 *   === the behaviour that a test proves
 *   --- PATH       a file. Those before the first test are in every test.
 *   $ ecsgen ARGUMENTS
 *   what it prints, and then "exit N" unless that is 0
 *
 * Each test runs again with its files as Windows saves them, with a BOM and CRLF, and must print the same.
 * With UPDATE_TRANSCRIPTS=1 the transcripts are rewritten to what the tool prints now; read the diff. */
#include <stdlib.h>
#include <string.h>

#include "sandbox.h"

#define TEST_MARK "=== "
#define FILE_MARK "--- "
#define RUN_MARK "$ ecsgen"

typedef struct {
    const char *mark; /* the whole line */
    Text body;
} Section;

typedef struct {
    const char *path;
    LIST(Section) sections;
    size_t shared_count;
} Transcript;

typedef struct {
    Transcript *transcript;
    size_t first; /* its section with TEST_MARK */
} Case;

static bool is_mark(const Section *section, const char *mark) {
    return string_starts_with(section->mark, mark);
}

static Transcript *read_transcript(const char *path) {
    Transcript *transcript = NEW(Transcript);
    transcript->path = path;
    for (const char *at = sandbox_read(path); *at;) {
        size_t size = strcspn(at, "\n");
        Section line = {.mark = string_copy(at, size)};
        if (is_mark(&line, TEST_MARK) || is_mark(&line, FILE_MARK) || is_mark(&line, RUN_MARK))
            LIST_PUSH(transcript->sections, line);
        else
            text_printf(&transcript->sections.items[transcript->sections.count - 1].body, "%s\n", line.mark);
        at += size + (at[size] != '\0');
    }
    while (!is_mark(&transcript->sections.items[transcript->shared_count], TEST_MARK))
        transcript->shared_count++;
    return transcript;
}

static void write_file(const Section *section, bool as_windows) {
    Text text = {0};
    text_add(&text, as_windows ? "\xEF\xBB\xBF" : "");
    for (const char *at = text_string(&section->body); *at; at++) {
        if (*at == '\n' && as_windows) text_add_char(&text, '\r');
        text_add_char(&text, *at);
    }
    sandbox_write(section->mark + strlen(FILE_MARK), text_string(&text));
}

/* Blank lines at the end only set a transcript's parts apart. */
static const char *trimmed(const Text *text) {
    size_t size = text->size;
    while (size && text->bytes[size - 1] == '\n') size--;
    return string_copy(text_string(text), size);
}

static void run_command(Section *section, bool may_update) {
    Outcome outcome = sandbox_run(section->mark + strlen(RUN_MARK));
    Text printed = {0};
    text_printf(&printed, "%s%s", outcome.output, outcome.messages);
    if (outcome.status) text_printf(&printed, "exit %d\n", outcome.status);
    if (may_update && getenv("UPDATE_TRANSCRIPTS")) section->body = printed;
    if (!string_equal(trimmed(&printed), trimmed(&section->body)))
        fail_msg("%s\nprinted:\n%s\nexpected:\n%s", section->mark, text_string(&printed),
                 text_string(&section->body));
}

static void replay(const Case *test, bool as_windows) {
    const Transcript *transcript = test->transcript;
    Section *sections = transcript->sections.items;
    size_t commands = 0;
    for (size_t i = 0; i < transcript->shared_count; i++) write_file(&sections[i], as_windows);
    for (size_t i = test->first + 1; i < transcript->sections.count && !is_mark(&sections[i], TEST_MARK);
         i++) {
        if (is_mark(&sections[i], FILE_MARK)) {
            write_file(&sections[i], as_windows);
        } else {
            run_command(&sections[i], !as_windows);
            commands++;
        }
    }
    assert_true(commands > 0);
}

static void run_case(void **state) {
    replay(*state, false);
    assert_int_equal(sandbox_leave(NULL), 0);
    assert_int_equal(sandbox_enter(NULL), 0);
    replay(*state, true);
}

static bool rewrite(const Transcript *transcript) {
    Text text = {0};
    for (size_t i = 0; i < transcript->sections.count; i++) {
        const Section *section = &transcript->sections.items[i];
        const char *body = trimmed(&section->body);
        text_printf(&text, "%s%s\n%s%s", i && is_mark(section, TEST_MARK) ? "\n" : "", section->mark, body,
                    *body ? "\n" : "");
    }
    return file_write(transcript->path, &text);
}

static int run_transcript(const char *path) {
    Transcript *transcript = read_transcript(path);
    LIST(struct CMUnitTest) tests = {0};
    for (size_t i = 0; i < transcript->sections.count; i++) {
        const Section *section = &transcript->sections.items[i];
        if (!is_mark(section, TEST_MARK)) continue;
        Case *test = NEW(Case);
        *test = (Case){transcript, i};
        LIST_PUSH(tests, (struct CMUnitTest){section->mark + strlen(TEST_MARK), run_case, sandbox_enter,
                                             sandbox_leave, test});
    }
    int failed = _cmocka_run_group_tests(path_name(path), tests.items, tests.count, NULL, NULL);
    return failed + (getenv("UPDATE_TRANSCRIPTS") && !rewrite(transcript));
}

int main(int argc, char **argv) {
    int failed = argc < 2;
    for (int i = 1; i < argc; i++) {
        failed += run_transcript(argv[i]);
        memory_release();
    }
    return failed != 0;
}
