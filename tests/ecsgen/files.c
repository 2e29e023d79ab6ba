/* What the tool leaves on disk, and how it behaves as a program. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os.h"
#include "cli/compiler_options.h"
#include "sandbox.h"

#define SCHEMA "#include <ecsgen/schema.h>\n"
#define GAME SCHEMA "EG_COMPONENT() typedef struct { float x; } Position;\n"

static void assert_runs(const char *arguments) {
    Outcome outcome = sandbox_run(arguments);
    assert_string_equal(outcome.messages, "");
    assert_int_equal(outcome.status, 0);
}

static void assert_fails(const char *arguments, const char *messages) {
    Outcome outcome = sandbox_run(arguments);
    assert_string_equal(outcome.messages, messages);
    assert_int_equal(outcome.status, 1);
}

static void make_old(const char *path) {
    const struct timespec long_ago[] = {{1, 0}, {1, 0}};
    assert_int_equal(utimensat(AT_FDCWD, path, long_ago, 0), 0);
}

static bool is_old(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mtime == 1;
}

static size_t count_files(const char *pattern) {
    glob_t found;
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void outputs_that_would_not_change_are_left_alone_and_the_stamp_is_touched(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    assert_runs("-o a/b --stamp a/stamp game.h");
    make_old("a/b/game.ecs.h");
    make_old("a/b/game.ecs.c");
    make_old("a/stamp");
    assert_runs("-oa/b/ --stamp=a/stamp game.h");
    assert_true(is_old("a/b/game.ecs.h") && is_old("a/b/game.ecs.c"));
    assert_false(is_old("a/stamp"));

    sandbox_write("game.h", GAME "EG_TAG(Frozen);\n");
    assert_runs("-o a/b game.h");
    assert_holds(sandbox_read("a/b/game.ecs.h"), "Frozen_add");
    assert_int_equal(count_files("a/b/*"), 2);
}

static void a_fault_touches_no_output(void **state) {
    (void)state;
    sandbox_write("game.h", GAME "EG_TAG(Frozen, requires(Nothing));\n");
    sandbox_write("game.ecs.h", "old");
    assert_int_equal(sandbox_run("--depfile game.d --stamp stamp game.h").status, 1);
    assert_string_equal(sandbox_read("game.ecs.h"), "old");
    assert_int_equal(count_files("*"), 2);
}

static void one_output_that_cannot_be_written_keeps_all_from_changing(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    sandbox_write("game.ecs.h", "old");
    assert_fails(
        "--depfile game.h/d game.h",
        "ecsgen: error: cannot write 'game.h/d': Not a directory; choose a folder that you can write to\n");
    assert_true(folder_create("game.ecs.c"));
    assert_fails(
        "game.h",
        "ecsgen: error: cannot write 'game.ecs.c': Is a directory; choose a folder that you can write to\n");
    assert_string_equal(sandbox_read("game.ecs.h"), "old");
    assert_int_equal(count_files("*"), 3);
}

static void an_output_may_not_replace_a_header(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    assert_fails("--depfile game.h game.h",
                 "ecsgen: error: 'game.h' is one of the headers; give the output another name\n");
    assert_string_equal(sandbox_read("game.h"), GAME);
}

static void the_depfile_lists_each_header_once_but_not_the_output(void **state) {
    (void)state;
    sandbox_write("a b/$#.h", "");
    sandbox_write("game.h", "#pragma once\n#include \"a b/$#.h\"\n#include \"a b/$#.h\"\n" GAME
                            "#include \"game.ecs.h\"\n");
    assert_runs("--depfile game.d game.h");
    assert_runs("--depfile game.d game.h");
    const char *rule = sandbox_read("game.d"), *here = path_resolve(".");
    const char *start =
        string_format("game.ecs.h game.ecs.c: \\\n  %s/game.h \\\n  %s/a\\ b/$$\\#.h \\\n", here, here);
    assert_true(string_starts_with(rule, start));
    assert_null(strstr(rule + strlen(start), "#.h \\"));
    assert_null(strstr(rule, "/game.ecs.h"));
    assert_holds(rule, "/ecsgen/schema.h:\n");

    assert_runs("--depfile game.d --stamp 'my stamp' game.h");
    assert_true(string_starts_with(sandbox_read("game.d"), "my\\ stamp: \\\n"));
    assert_null(strstr(sandbox_read("game.d"), ".h:"));
}

static void the_same_input_gives_the_same_bytes_wherever_and_however_it_is_saved(void **state) {
    (void)state;
    sandbox_write("a/game.h", SCHEMA
                  "/* One\n * two */\nEG_COMPONENT(default(1,\n 2))\ntypedef struct { int x, y; } P;\n");
    sandbox_write("é b/game.h", "\xEF\xBB\xBF#include <ecsgen/schema.h>\r\n/* One\r\n * two */\r\n"
                                "EG_COMPONENT(default(1,\r\n 2))\r\ntypedef struct { int x, y; } P;\r\n");
    assert_runs("-o one a/game.h -- -Ia");
    assert_runs(string_format("-o two/deep '%s' -- -I 'é b'", path_resolve("é b/game.h")));
    assert_string_equal(sandbox_read("one/game.ecs.h"), sandbox_read("two/deep/game.ecs.h"));
    assert_string_equal(sandbox_read("one/game.ecs.c"), sandbox_read("two/deep/game.ecs.c"));
}

static void assert_includes(const char *arguments, const char *output, const char *path) {
    assert_runs(arguments);
    assert_holds(sandbox_read(output), string_format("#include \"%s\"\n", path));
}

static void a_header_is_included_by_its_shortest_unambiguous_path(void **state) {
    (void)state;
    sandbox_write("src/ecs/game.h", GAME);
    sandbox_write("other/game.h", "");
    assert_int_equal(symlink("src/ecs", "link"), 0);
    assert_includes("src/ecs/game.h -- -I. -iquote src -isystemsrc/ecs", "game.ecs.h", "game.h");
    assert_includes("src/ecs/game.h -- -Isrc -Isrc/ecs -Iother", "game.ecs.h", "ecs/game.h");
    assert_includes("-o other src/ecs/game.h -- -Isrc -Isrc/ecs", "other/game.ecs.h", "ecs/game.h");
    assert_includes("link/game.h -- -Isrc", "game.ecs.h", "ecs/game.h");
    assert_includes("-o out/./x/../y/ src/ecs/game.h", "out/y/game.ecs.h", "../../src/ecs/game.h");
    assert_includes("-o src/ecs src/ecs/game.h", "src/ecs/game.ecs.h", "game.h");
}

static void the_users_text_reaches_the_output_as_it_is(void **state) {
    (void)state;
    sandbox_write("game.h", SCHEMA "/* Déjà «vu», `m4_dnl' @0@ $1 # ( */\n"
                                   "EG_COMPONENT(default(.m4_define = \"«»`',@1@ eg_emit_x $@\"))\n"
                                   "typedef struct { char m4_define[32]; } m4_dnl;\n");
    assert_runs("game.h");
    assert_holds(sandbox_read("game.ecs.h"), "Déjà «vu», `m4_dnl' @0@ $1 # (");
    assert_holds(sandbox_read("game.ecs.h"), " m4_dnl_set(");
    assert_holds(sandbox_read("game.ecs.c"), ".m4_define = \"«»`',@1@ eg_emit_x $@\"");
}

static void flags_that_would_write_files_are_passed_over(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    assert_runs("--check game.h -- -MD -MF made.d -MT x -Wp,-MD,made2.d -o made.o -c -Werror -Wlogical-op");
    assert_int_equal(count_files("*"), 1);
}

static void a_header_in_utf16_is_refused_with_advice(void **state) {
    (void)state;
    Text text = {0};
    text_add_bytes(&text, "\xFF\xFE#\0i\0", 6);
    assert_true(file_write("game.h", &text));
    assert_fails("game.h",
                 "ecsgen: error: 'game.h' is not text in UTF-8; if it is in UTF-16, save it as UTF-8\n");
}

static void missing_m4_or_templates_say_what_to_do(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    setenv("M4", "./no-m4", 1);
    assert_fails("game.h", "ecsgen: error: cannot run './no-m4': No such file or directory; install GNU m4, "
                           "or set M4 to its path\n");
    setenv("M4", "", 1);
    setenv("ECSGEN_TEMPLATES", "nowhere", 1);
    assert_holds(sandbox_run("game.h").messages, "cannot read the template 'nowhere/common.m4'");
    assert_int_equal(count_files("*"), 1);
}

static void templates_in_the_working_folder_are_not_read(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    sandbox_write("common.m4", "m4_m4exit(1)\n");
    assert_int_equal(sandbox_run("game.h").status, 0);
}

static void m4_runs_though_the_caller_ignores_its_children(void **state) {
    (void)state;
    sandbox_write("game.h", GAME);
    (void)signal(SIGCHLD, SIG_IGN);
    int status = sandbox_run("game.h").status;
    assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
    assert_int_equal(status, 0);
}

static void a_clash_with_the_spatial_module_tells_the_way_around_it(void **state) {
    (void)state;
    sandbox_write("ecsgen/spatial.h", "typedef struct { float scale; } Transform;\n");
    sandbox_write("raylib.h", "typedef struct Transform { float translation[3]; } Transform;\n");
    sandbox_write("game.h", "#include <raylib.h>\n#include <ecsgen/spatial.h>\n");
    assert_holds(sandbox_run("game.h -- -I.").messages,
                 "write '#define Transform LibraryTransform' before its #include");
}

static const char *picked_from(const char *line) {
    StringList options = {0};
    LIST_PUSH(options, string_format("SHELL:%s", line));
    StringList flags = parser_flags(&options, &(StringList){0});
    return string_join(&flags, ", ");
}

static void only_options_that_bear_on_a_header_reach_the_parser(void **state) {
    (void)state;
    assert_string_equal(picked_from("-O2 -D A -Werror -Wp,-DB=1,-UC -MF -Dfile -fipa-pta --define-macro=E"),
                        "-D, A, -D, B=1, -U, C, -D, E");
    assert_string_equal(picked_from("/nologo /DA /I \"C:/My SDK\" /FIpch.h /MDd /std:c17 /utf-8"),
                        "-D, A, -I, C:/My SDK, -include, pch.h, -std=c17, -D_DEFAULT_SOURCE");
    assert_string_equal(picked_from("-std=c11 -std=gnu23 -std=c++17 -Xclang -include-pch -Xclang a.pch -m32"),
                        "-m32, -std=gnu2x");
    assert_string_equal(picked_from("-DA=\\\"b\\\" '-DC=d e' -D"), "-D, A=\"b\", -D, C=d e");
}

static void thousands_of_declarations_in_long_chains_are_checked(void **state) {
    (void)state;
    Text text = {0};
    text_add(&text, SCHEMA);
    for (int i = 0; i < 3000; i++)
        text_printf(&text, "EG_TAG(T%d, requires(T%d));\nEG_SYSTEM(after(s%d)) void s%d(eg_world *);\n", i,
                    i / 2 + 3000, (i + 1) % 3000, i);
    for (int i = 3000; i < 4500; i++) text_printf(&text, "EG_TAG(T%d);\n", i);
    sandbox_write("big.h", text_string(&text));
    Outcome outcome = sandbox_run("--check big.h");
    assert_true(string_starts_with(outcome.messages,
                                   "big.h:3:17: error: 's0' must run both after and before 's1'\n"));
    assert_null(strstr(outcome.messages + strlen("big.h:3:17: error"), "error"));
}

static ProcessResult run_program(const char *program, const char *first, const char *second) {
    return os_run((const char *const[]){program, first, second, NULL}, &(Text){0});
}

static void the_program_prints_results_and_messages_apart_and_without_colour_in_a_pipe(void **state) {
    (void)state;
    ProcessResult version = run_program(TOOL, "--version", NULL),
                  wrong = run_program(TOOL, "--check", "none.h");
    assert_true(version.succeeded && !version.errors.size);
    assert_true(string_starts_with(text_string(&version.output), "ecsgen "));
    assert_holds(text_string(&version.output), "\nlibclang: ");
    assert_true(!wrong.succeeded && !wrong.output.size);
    assert_string_equal(text_string(&wrong.errors),
                        "ecsgen: error: cannot read 'none.h': No such file or directory\n");
}

static void colour_is_for_terminals_unless_asked_otherwise(void **state) {
    (void)state;
    sandbox_write("game.h", SCHEMA "EG_TAG(A, b);\n");
    StringList words = {0};
    LIST_PUSH(words, "game.h");
    const char *coloured =
        "\033[1mgame.h:2:11: \033[31merror: \033[0;1mEG_TAG has no option 'b'; it takes requires, toggle, "
        "sparse, was and transient\033[0m\nEG_TAG(A, b);\n          \033[1;32m^\033[0m\n";
    assert_string_equal(run_ecsgen("ecsgen", &words, true).messages, coloured);
    assert_string_equal(sandbox_run("--color always game.h").messages, coloured);
    LIST_PUSH(words, "--color=never");
    assert_null(strchr(run_ecsgen("ecsgen", &words, true).messages, '\033'));
}

/* The first bytes that the program writes to a terminal, for a wrong call. */
static const char *terminal_output(const char *variable, const char *value) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    pid_t child = fork();
    if (child == 0) {
        dup2(screen, STDERR_FILENO);
        execle(TOOL, TOOL, NULL, (const char *const[]){string_format("%s=%s", variable, value), NULL});
        _exit(1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WEXITSTATUS(status), 2);

    char start[4];
    assert_int_equal(read(terminal, start, sizeof start), sizeof start);
    close(screen);
    close(terminal);
    return string_copy(start, sizeof start);
}

static void a_terminal_gets_colour_unless_it_is_dumb_or_asks_for_none(void **state) {
    (void)state;
    assert_string_equal(terminal_output("TERM", "xterm"), "\033[1m");
    assert_string_equal(terminal_output("NO_COLOR", ""), "\033[1m");
    assert_string_equal(terminal_output("TERM", "dumb"), "ecsg");
    assert_string_equal(terminal_output("NO_COLOR", "1"), "ecsg");
}

static void a_tool_in_a_prefix_takes_its_files_from_there(void **state) {
    (void)state;
    Text tool = {0};
    assert_true(folder_create("my prefix/bin") && folder_create("my prefix/share/ecsgen/templates"));
    assert_true(file_read(TOOL, &tool) && file_write("my prefix/bin/ecsgen", &tool));
    assert_int_equal(chmod("my prefix/bin/ecsgen", 0700), 0);
    sandbox_write("my prefix/include/ecsgen/schema.h", "#error from the prefix\n");
    sandbox_write("game.h", GAME);
    ProcessResult result = run_program("my prefix/bin/ecsgen", "--check", "game.h");
    assert_holds(text_string(&result.errors),
                 "/my prefix/include/ecsgen/schema.h:1:2: error: from the prefix");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(outputs_that_would_not_change_are_left_alone_and_the_stamp_is_touched),
        SANDBOX_TEST(a_fault_touches_no_output),
        SANDBOX_TEST(one_output_that_cannot_be_written_keeps_all_from_changing),
        SANDBOX_TEST(an_output_may_not_replace_a_header),
        SANDBOX_TEST(the_depfile_lists_each_header_once_but_not_the_output),
        SANDBOX_TEST(the_same_input_gives_the_same_bytes_wherever_and_however_it_is_saved),
        SANDBOX_TEST(a_header_is_included_by_its_shortest_unambiguous_path),
        SANDBOX_TEST(the_users_text_reaches_the_output_as_it_is),
        SANDBOX_TEST(flags_that_would_write_files_are_passed_over),
        SANDBOX_TEST(a_header_in_utf16_is_refused_with_advice),
        SANDBOX_TEST(missing_m4_or_templates_say_what_to_do),
        SANDBOX_TEST(templates_in_the_working_folder_are_not_read),
        SANDBOX_TEST(m4_runs_though_the_caller_ignores_its_children),
        SANDBOX_TEST(a_clash_with_the_spatial_module_tells_the_way_around_it),
        SANDBOX_TEST(only_options_that_bear_on_a_header_reach_the_parser),
        SANDBOX_TEST(thousands_of_declarations_in_long_chains_are_checked),
        SANDBOX_TEST(the_program_prints_results_and_messages_apart_and_without_colour_in_a_pipe),
        SANDBOX_TEST(colour_is_for_terminals_unless_asked_otherwise),
        SANDBOX_TEST(a_terminal_gets_colour_unless_it_is_dumb_or_asks_for_none),
        SANDBOX_TEST(a_tool_in_a_prefix_takes_its_files_from_there),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    memory_release();
    return failed;
}
