#include "cli/arguments.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/os.h"
#include "base/suggest.h"
#include "cli/compiler_options.h"

const char arguments_help[] =
    "Usage: ecsgen [--module NAME] [-o DIR] [--depfile FILE] HEADER... [-- COMPILER_FLAGS]\n"
    "       ecsgen --check | --explain | --dot | --json HEADER... [-- COMPILER_FLAGS]\n"
    "\n"
    "Reads annotated C headers, and writes NAME.ecs.h and NAME.ecs.c.\n"
    "\n"
    "  --module NAME   the module; by default the first header's EG_MODULE, or else its stem\n"
    "  -o DIR          where to write; by default the current folder\n"
    "  --depfile FILE  also write a rule for Make or Ninja that lists every file read\n"
    "  --stamp FILE    touch FILE on success, and make it the target of that rule\n"
    "  --verify        write no code, but fail if the files that are there are out of date\n"
    "  --m4 PROGRAM    the GNU m4 to run, unless the variable M4 names one\n"
    "  --compiler WORD one of the compiler's options; those that bear on a header reach the parser\n"
    "  --check         only look for faults\n"
    "  --explain       print what each query matches, and the stages of the systems\n"
    "  --dot           print the schema as a Graphviz graph\n"
    "  --json          print the schema as JSON\n"
    "  --color WHEN    colour messages: auto, always or never\n"
    "  --help          print this\n"
    "  --version       print the version\n"
    "  @FILE           read more arguments from FILE, one a line\n"
    "\n"
    "COMPILER_FLAGS are those that choose what a header says, such as -I and -D.\n"
    "Exit status: 0, 1 for a fault in the input, 2 for a wrong call.\n";

static const char *const mode_flags[] = {
    [MODE_VERIFY] = "--verify", [MODE_CHECK] = "--check", [MODE_EXPLAIN] = "--explain", [MODE_DOT] = "--dot",
    [MODE_JSON] = "--json",     [MODE_HELP] = "--help",   [MODE_VERSION] = "--version"};

static bool add_lines(const char *path, StringList *words, Report *report) {
    Text text = {0};
    if (!file_read(path, &text)) {
        report_error(report, NOWHERE, "cannot read arguments from '%s': %s", path, strerror(errno));
        return false;
    }
    const char *at = text_string(&text);
    at += bom_size(at);
    while (*(at += strspn(at, "\r\n"))) {
        size_t size = strcspn(at, "\r\n");
        LIST_PUSH(*words, string_copy(at, size));
        at += size;
    }
    return true;
}

typedef struct {
    StringList words;
    size_t at;
    StringList compiler_options;
    Arguments *arguments;
    Report *report;
} Parser;

/* "--flag VALUE" and "--flag=VALUE", or "-o DIR" and "-oDIR". Returns whether the word is this flag. */
static bool read_value(Parser *parser, const char *flag, const char **value) {
    const char *word = parser->words.items[parser->at];
    if (!string_starts_with(word, flag)) return false;
    const char *rest = word + strlen(flag);
    bool is_long = flag[1] == '-';
    if (is_long && *rest && *rest != '=') return false;

    if (*rest)
        *value = rest + is_long;
    else
        *value = ++parser->at < parser->words.count ? parser->words.items[parser->at] : "";
    if (!**value || string_equal(*value, "--"))
        report_error(parser->report, NOWHERE, "'%s' needs a value", flag);
    return true;
}

static bool read_mode(Parser *parser, Mode mode) {
    const char *word = parser->words.items[parser->at];
    if (!string_equal(word, mode_flags[mode]) && !(mode == MODE_HELP && string_equal(word, "-h")))
        return false;
    Mode earlier = parser->arguments->mode;
    if (earlier != MODE_GENERATE && earlier != mode && earlier < MODE_HELP && mode < MODE_HELP)
        report_error(parser->report, NOWHERE, "'%s' does not go with '%s'", word, mode_flags[earlier]);
    if (earlier < MODE_HELP) parser->arguments->mode = mode;
    return true;
}

static void read_flag(Parser *parser) {
    Arguments *arguments = parser->arguments;
    const struct {
        const char *flag, **value;
    } valued[] = {{"--module", &arguments->request.module},
                  {"-o", &arguments->request.output_dir},
                  {"--depfile", &arguments->depfile},
                  {"--stamp", &arguments->stamp},
                  {"--m4", &arguments->m4},
                  {"--color", &arguments->colour}};
    const char *word = parser->words.items[parser->at];
    const char *option = NULL;
    if (read_value(parser, "--compiler", &option)) {
        LIST_PUSH(parser->compiler_options, option);
        return;
    }
    Suggestion suggestion = {.word = string_copy(word, strcspn(word, "="))};
    for (size_t i = 0; i < COUNT_OF(valued); i++) {
        if (read_value(parser, valued[i].flag, valued[i].value)) return;
        suggestion_offer(&suggestion, valued[i].flag);
    }
    for (Mode mode = MODE_VERIFY; mode <= MODE_VERSION; mode++) {
        if (read_mode(parser, mode)) return;
        suggestion_offer(&suggestion, mode_flags[mode]);
    }
    report_error(parser->report, NOWHERE, "unknown option '%s'%s", word,
                 suggestion_text(&suggestion, word[1] == '-' ? "" : "; compiler flags go after '--'"));
}

/* Such a flag would swallow the next one that libclang is given, which is ours. */
static void check_last_flag(const StringList *flags, Report *report) {
    static const char *const with_value[] = {"-I",       "-D",      "-U",        "-include",
                                             "-isystem", "-iquote", "-idirafter"};
    for (size_t i = 0; flags->count && i < COUNT_OF(with_value); i++)
        if (string_equal(flags->items[flags->count - 1], with_value[i]))
            report_error(report, NOWHERE, "'%s' needs a value", with_value[i]);
}

static void check(const Arguments *arguments, Report *report) {
    const char *module = arguments->request.module, *colour = arguments->colour;
    if (!arguments->request.headers.count) report_error(report, NOWHERE, "no header is given");
    check_last_flag(&arguments->request.flags, report);
    if (module && !is_identifier(module))
        report_error(report, NOWHERE, "the module's name starts C names, so it cannot be '%s'", module);
    if (!string_equal(colour, "auto") && !string_equal(colour, "always") && !string_equal(colour, "never"))
        report_error(report, NOWHERE, "'--color' takes auto, always or never, not '%s'", colour);
}

bool arguments_parse(const StringList *words, Arguments *arguments, Report *report) {
    *arguments = (Arguments){.request.output_dir = ".", .colour = "auto"};
    Parser parser = {.arguments = arguments, .report = report};
    for (size_t i = 0; i < words->count; i++) {
        if (words->items[i][0] != '@')
            LIST_PUSH(parser.words, words->items[i]);
        else if (!add_lines(words->items[i] + 1, &parser.words, report))
            return false;
    }
    for (bool in_flags = false; parser.at < parser.words.count; parser.at++) {
        const char *word = parser.words.items[parser.at];
        if (in_flags)
            LIST_PUSH(arguments->request.flags, word);
        else if (string_equal(word, "--"))
            in_flags = true;
        else if (word[0] == '-')
            read_flag(&parser);
        else
            LIST_PUSH(arguments->request.headers, os_plain_path(word));
    }
    arguments->request.flags = parser_flags(&parser.compiler_options, &arguments->request.flags);
    arguments->request.output_dir = os_plain_path(arguments->request.output_dir);
    if (arguments->depfile) arguments->depfile = os_plain_path(arguments->depfile);
    if (arguments->stamp) arguments->stamp = os_plain_path(arguments->stamp);
    if (!report->error_count && arguments->mode < MODE_HELP) check(arguments, report);
    return !report->error_count;
}
