/* Runs libclang on a file of our own that includes each listed header.
 *
 * What libclang does not tell, a probe finds out: a piece of C after the headers, which compiles or does not.
 */
#include "parse/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

/* It is not on disk. */
#define MAIN_FILE "ecsgen-headers.c"

/* A #line gives each probe this file name and its number, by which its errors are found. */
#define PROBE_FILE "ecsgen probe "

/* How many arguments a flag takes up if it would make libclang write a file; otherwise 0. */
static size_t output_flag_count(const char *flag) {
    static const char *const with_value[] = {"-MF", "-MT", "-MQ", "-MJ", "-o"};
    for (size_t i = 0; i < COUNT_OF(with_value); i++)
        if (string_equal(flag, with_value[i])) return 2;
    return string_starts_with(flag, "-M") || string_starts_with(flag, "-Wp,-M");
}

static StringList compiler_arguments(const ParseRequest *request) {
    /* Warnings are for the user's compiler to give, but for one that tells of a lost annotation. */
    static const char *const ours[] = {"-I",         STUB_DIR,          "-DECSGEN_PARSING",
                                       "-xc",        "-Wno-everything", "-Wignored-attributes",
                                       "-Wno-error", "-ferror-limit=0", "-fspell-checking"};
    StringList arguments = {0};
    /* Left to itself, libclang finds its own stdbool.h and the like only for some targets. */
    if (file_exists(LIBCLANG_RESOURCE_DIR "/include/stdbool.h"))
        LIST_PUSH(arguments, "-resource-dir=" LIBCLANG_RESOURCE_DIR);
    for (size_t i = 0; i < request->flags.count;) {
        size_t skipped = output_flag_count(request->flags.items[i]);
        if (!skipped) LIST_PUSH(arguments, request->flags.items[i]);
        i += skipped ? skipped : 1;
    }
    for (size_t i = 0; i < request->include_dirs.count; i++)
        LIST_PUSH(arguments, string_format("-I%s", request->include_dirs.items[i]));
    for (size_t i = 0; i < COUNT_OF(ours); i++) LIST_PUSH(arguments, ours[i]);
    return arguments;
}

bool reader_translate(Reader *reader, const char *appendix) {
    Text text = {0};
    for (size_t i = 0; i < reader->unit->headers.count && reader->unit->headers.items[i]->is_listed; i++)
        text_printf(&text, "#include \"%s\"\n", reader->unit->headers.items[i]->path);
    text_add(&text, appendix);

    LIST(struct CXUnsavedFile) files = {0};
    LIST_PUSH(files, (struct CXUnsavedFile){MAIN_FILE, text_string(&text), text.size});
    for (size_t i = 0; i < reader->stubs.count; i++)
        LIST_PUSH(files, (struct CXUnsavedFile){reader->stubs.items[i], text_string(&reader->stub_text),
                                                reader->stub_text.size});

    clang_disposeTranslationUnit(reader->translation);
    reader->translation = NULL;
    reader->last_file = NULL;
    reader->sources = (Map){0};

    /* Bodies are skipped because they may use names that are yet to be generated. */
    unsigned options = CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies;
    StringList arguments = compiler_arguments(reader->request);
    return clang_parseTranslationUnit2(reader->index, MAIN_FILE, arguments.items, (int)arguments.count,
                                       files.items, (unsigned)files.count, options,
                                       &reader->translation) == CXError_Success;
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    StringList *paths = data;
    if (depth) LIST_PUSH(*paths, file_path(file));
}

StringList reader_included_paths(const Reader *reader) {
    StringList paths = {0};
    if (reader->translation) clang_getInclusions(reader->translation, add_inclusion, &paths);
    return paths;
}

bool reader_includes(const Reader *reader, const char *path_ending) {
    StringList paths = reader_included_paths(reader);
    for (size_t i = 0; i < paths.count; i++)
        if (string_ends_with(paths.items[i], path_ending)) return true;
    return false;
}

Probe *reader_probe(Reader *reader, const char *code) {
    Probe *probe = NEW(Probe);
    probe->code = code;
    LIST_PUSH(reader->probes, probe);
    return probe;
}

static void record_probe_error(Reader *reader, CXDiagnostic diagnostic) {
    CXString file;
    ProbeError error = {.text = take_string(clang_getDiagnosticSpelling(diagnostic))};
    clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, &error.line, &error.column);
    const char *name = take_string(file);
    if (!string_starts_with(name, PROBE_FILE)) return;
    size_t index = strtoul(name + strlen(PROBE_FILE), NULL, 10);
    if (index < reader->probes.count) LIST_PUSH(reader->probes.items[index]->errors, error);
}

bool reader_run_probes(Reader *reader) {
    if (!reader->probes.count) return true;
    Text text = {0};
    text_add(&text, "#pragma clang diagnostic error \"-Wexcess-initializers\"\n");
    for (size_t i = 0; i < reader->probes.count; i++)
        text_printf(&text, "#line 1 \"" PROBE_FILE "%zu\"\n%s\n", i, reader->probes.items[i]->code);
    if (!reader_translate(reader, text_string(&text))) return false;

    for (unsigned i = 0; i < clang_getNumDiagnostics(reader->translation); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            record_probe_error(reader, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return true;
}
