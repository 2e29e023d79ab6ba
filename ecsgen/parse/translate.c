/* Runs libclang on a file of our own that includes each listed header. */
#include "parse/reader.h"

#include <string.h>

#include "base/file.h"

/* Neither is on disk. */
#define MAIN_FILE "ecsgen-headers.c"
#define STUB_DIR "/ecsgen-stubs"

#define STUB_TEXT "#include <ecsgen/runtime.h>\n"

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
        LIST_PUSH(files, (struct CXUnsavedFile){reader->stubs.items[i], STUB_TEXT, strlen(STUB_TEXT)});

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

static bool is_stub(const Reader *reader, const char *path) {
    const char *resolved = path_resolve(path);
    for (size_t i = 0; i < reader->stubs.count; i++)
        if (string_equal(reader->stubs.items[i], resolved ? resolved : path)) return true;
    return false;
}

static bool add_stub(Reader *reader, const char *path) {
    if (is_stub(reader, path)) return false;
    const char *resolved = path_resolve(path);
    LIST_PUSH(reader->stubs, resolved ? resolved : path);
    return true;
}

bool reader_stub_missing_output(Reader *reader) {
    CursorList cursors = cursor_children(clang_getTranslationUnitCursor(reader->translation));
    bool added = false;
    for (size_t i = 0; i < cursors.count; i++) {
        CXCursor cursor = cursors.items[i];
        if (clang_getCursorKind(cursor) != CXCursor_InclusionDirective || clang_getIncludedFile(cursor))
            continue;
        const char *name = take_string(clang_getCursorSpelling(cursor));
        if (string_ends_with(name, ".ecs.h")) added |= add_stub(reader, path_join(STUB_DIR, name));
    }
    return added;
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    StringList *paths = data;
    if (depth) LIST_PUSH(*paths, take_string(clang_getFileName(file)));
}

static StringList included_paths(const Reader *reader) {
    StringList paths = {0};
    if (reader->translation) clang_getInclusions(reader->translation, add_inclusion, &paths);
    return paths;
}

/* Before the first parse this guesses where the header is, which usually saves a second one. */
bool reader_stub_own_output(Reader *reader, const char *module) {
    const char *name = string_format("%s.ecs.h", module);
    if (!reader->translation) {
        const char *written = path_join(reader->request->output_dir, name);
        if (file_exists(written)) add_stub(reader, written);
        return add_stub(reader, path_join(STUB_DIR, name));
    }
    StringList paths = included_paths(reader);
    bool added = false;
    for (size_t i = 0; i < paths.count; i++)
        if (string_equal(path_name(paths.items[i]), name)) added |= add_stub(reader, paths.items[i]);
    return added;
}

static bool declares_type_after(const Unit *unit, Span span) {
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Declaration *declaration = unit->declarations.items[i];
        if (declaration->spelling && declaration->span.source == span.source &&
            declaration->span.offset > span.offset)
            return true;
    }
    return false;
}

bool reader_includes_output_last(Reader *reader, const CursorList *cursors) {
    const char *name = string_format("%s.ecs.h", reader->unit->module);
    bool included = false;
    for (size_t i = 0; i < cursors->count; i++) {
        CXCursor cursor = cursors->items[i];
        if (clang_getCursorKind(cursor) != CXCursor_InclusionDirective ||
            !string_equal(path_name(take_string(clang_getCursorSpelling(cursor))), name))
            continue;
        if (declares_type_after(reader->unit, reader_span(reader, clang_getCursorLocation(cursor))))
            return false;
        included = true;
    }
    return included;
}

bool reader_includes(const Reader *reader, const char *path_ending) {
    StringList paths = included_paths(reader);
    for (size_t i = 0; i < paths.count; i++)
        if (string_ends_with(paths.items[i], path_ending)) return true;
    return false;
}

void reader_list_files(Reader *reader) {
    StringList paths = included_paths(reader);
    Map seen = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = path_resolve(paths.items[i]);
        if (!path || map_get(&seen, path) || is_stub(reader, path)) continue;
        map_put(&seen, path, reader);
        LIST_PUSH(reader->unit->files, path);
    }
}
