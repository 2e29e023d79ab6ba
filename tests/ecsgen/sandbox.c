#include "sandbox.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder, *previous_folder;

/* libclang leaks the files that it was handed when it refuses a flag. LeakSanitizer calls this. */
const char *__lsan_default_suppressions(void);  // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:libLLVM\n";
}

int sandbox_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    Text pattern = {0};
    text_printf(&pattern, "%s/ecsgen-test-XXXXXX", parent ? parent : "/tmp");
    previous_folder = path_resolve(".");
    folder = mkdtemp(pattern.bytes);
    return folder ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int sandbox_leave(void **state) {
    (void)state;
    unsetenv("M4");
    unsetenv("ECSGEN_KEEP_M4");
    unsetenv("ECSGEN_TEMPLATES");
    return chdir(previous_folder) || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void sandbox_write(const char *path, const char *content) {
    Text text = {0};
    text_add(&text, content);
    assert_true(folder_create(path_folder(path)));
    assert_true(file_write(path, &text));
}

const char *sandbox_read(const char *path) {
    Text text = {0};
    if (!file_read(path, &text)) fail_msg("cannot read %s", path);
    return text_string(&text);
}

Outcome sandbox_run(const char *arguments) {
    StringList words = {0};
    for (const char *at = arguments; *(at += strspn(at, " "));) {
        size_t quote = *at == '\'', size = strcspn(at + quote, quote ? "'" : " ");
        LIST_PUSH(words, string_copy(at + quote, size));
        at += size + 2 * quote;
    }
    return run_ecsgen("ecsgen", &words, false);
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected \"%s\" in:\n%s", part, text);
}
