/* The generator's layer over the operating system. The program also plays its own child process. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os.h"

#define FOLDER "tool-os café 日本"

static int failures;

static void expect(bool holds, const char *what) {
    if (!holds) printf("not so: %s\n", what);
    failures += !holds;
}

#define EXPECT(condition) expect(condition, #condition)

static bool write_string(const char *path, const char *string) {
    Text text = {0};
    text_add(&text, string);
    return file_write(path, &text);
}

static bool file_holds(const char *path, const char *string) {
    Text text = {0};
    return file_read(path, &text) && string_equal(text_string(&text), string);
}

static void check_paths(void) {
    EXPECT(string_equal(path_folder("/a/b.h"), "/a") && string_equal(path_folder("/a"), "/"));
    EXPECT(string_equal(path_folder("/"), "/") && string_equal(path_folder("a.h"), "."));
    EXPECT(string_equal(path_from("/a/build", "/a/src/game.h"), "../src/game.h"));
#ifdef _WIN32
    EXPECT(string_equal(os_plain_path("C:\\My Game\\game.h"), "C:/My Game/game.h"));
    EXPECT(string_equal(os_plain_path("\\\\?\\C:\\game.h"), "C:/game.h"));
    EXPECT(string_equal(os_plain_path("\\\\?\\UNC\\server\\share\\game.h"), "//server/share/game.h"));
    EXPECT(string_equal(path_folder("C:/game.h"), "C:/") && string_equal(path_folder("C:/"), "C:/"));
    EXPECT(string_equal(path_folder("//server/share/game.h"), "//server/share/"));
    EXPECT(string_equal(path_from("C:/build/out", "C:/src/game.h"), "../../src/game.h"));
    EXPECT(string_equal(path_from("D:/build", "C:/src/game.h"), "C:/src/game.h"));
#else
    EXPECT(string_equal(os_plain_path("a\\b"), "a\\b") && !os_root_size("C:/game.h"));
#endif
    puts("paths");
}

static void check_files(const char *folder) {
    const char *draft = path_join(folder, "draft"), *output = path_join(folder, "game.ecs.h");
    EXPECT(write_string(output, "old\n") && write_string(draft, "new\r\n\x1a\n"));
    EXPECT(os_replace(draft, output) && file_holds(output, "new\r\n\x1a\n"));
    EXPECT(os_entry(draft) == OS_NOTHING && os_entry(output) == OS_FILE && os_entry(folder) == OS_FOLDER);
    EXPECT(!os_replace(draft, output) && errno == ENOENT && file_exists(output));

    const char *resolved = os_resolve(path_join(folder, "../within/./game.ecs.h"));
    EXPECT(resolved && string_equal(resolved, output));
    os_remove(output);
    EXPECT(!os_resolve(output));
    puts("files");
}

/* It writes its arguments as errors, and copies its input a piece at a time, as m4 does. */
static int play_child(const StringList *words) {
    for (size_t i = 2; i < words->count; i++) (void)fprintf(stderr, "<%s>", words->items[i]);
    char chunk[512];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        (void)fwrite(chunk, 1, size, stdout);
    return words->count == 2 ? 3 : 0;
}

static void check_processes(const char *self) {
    Text input = {0};
    while (input.size < 1000000) text_add(&input, "m4_define(«a», «b») ");
    ProcessResult result = os_run(
        (const char *const[]){self, "child", "a b", "", "say \"hi\"", "C:\\dir\\", "\\\"", "é%PATH%&", NULL},
        &input);
    EXPECT(result.succeeded && string_equal(text_string(&result.output), text_string(&input)));
    EXPECT(string_equal(text_string(&result.errors), "<a b><><say \"hi\"><C:\\dir\\><\\\"><é%PATH%&>"));

    result = os_run((const char *const[]){self, "child", NULL}, &(Text){0});
    EXPECT(!result.start_error && !result.succeeded);
    result = os_run((const char *const[]){"./no such program", NULL}, &input);
    EXPECT(result.start_error == ENOENT && !result.succeeded);
    puts("processes");
}

int main(int argc, char **argv) {
    StringList words = os_start(argc, argv);
    if (words.count > 1) return play_child(&words);

    const char *self = os_own_path();
    if (!self) return EXIT_FAILURE;
    const char *found = program_in(path_folder(self), "tool_os");
    EXPECT(os_root_size(self) && found && string_equal(found, self));
    EXPECT(os_variable("PATH") && !program_on_path("no such program") && os_m4_folders().count);
    puts("its own files");

    const char *folder = path_join(path_folder(self), FOLDER "/within");
    EXPECT(folder_create(folder) && folder_create(folder));
    check_paths();
    check_files(folder);
    check_processes(self);
    memory_release();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
