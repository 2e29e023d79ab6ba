/* Stand-ins for the generated headers that the user's headers include, which are missing or stale. */
#include "parse/reader.h"

#include <string.h>

#include "base/file.h"
#include "base/os.h"

/* libclang finds a file that is not on disk only by the very path that it puts together. */
static const char *stub_path(const char *name) {
    return string_format(STUB_DIR OS_SEPARATOR "%s", name);
}

bool reader_is_stub(const Reader *reader, const char *path) {
    const char *resolved = path_resolve(path);
    for (size_t i = 0; i < reader->stubs.count; i++)
        if (string_equal(os_plain_path(reader->stubs.items[i]), resolved ? resolved : os_plain_path(path)))
            return true;
    return false;
}

static bool add_stub(Reader *reader, const char *path) {
    if (reader_is_stub(reader, path)) return false;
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
        if (string_ends_with(name, ".ecs.h")) added |= add_stub(reader, stub_path(name));
    }
    return added;
}

/* Before the first parse this guesses where the header is, which usually saves a second one. */
bool reader_stub_own_output(Reader *reader, const char *module) {
    const char *name = string_format("%s.ecs.h", module);
    if (!reader->translation) {
        text_add(&reader->stub_text, "#include <ecsgen/runtime.h>\n");
        const char *written = path_join(reader->request->output_dir, name);
        if (file_exists(written)) add_stub(reader, written);
        return add_stub(reader, stub_path(name));
    }
    StringList paths = reader_included_paths(reader);
    bool added = false;
    for (size_t i = 0; i < paths.count; i++)
        if (string_equal(path_name(paths.items[i]), name)) added |= add_stub(reader, paths.items[i]);
    return added;
}

static bool looks_generated(const char *type) {
    return string_ends_with(type, "_event") || string_ends_with(type, "_iter") ||
           string_ends_with(type, "_batch");
}

bool reader_stub_generated_types(Reader *reader) {
    bool added = false;
    for (unsigned i = 0; i < clang_getNumDiagnostics(reader->translation); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
        clang_disposeDiagnostic(diagnostic);
        if (!string_starts_with(text, "unknown type name '")) continue;

        text = strchr(text, '\'') + 1;
        const char *name = string_copy(text, strcspn(text, "'"));
        if (!looks_generated(name) || !map_add(&reader->stub_types, name)) continue;
        text_printf(&reader->stub_text, "typedef struct %s %s;\n", name, name);
        added = true;
    }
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

/* `stack` has the #include that led to the file, then the one that led there, and so on up to our own file,
 * whose nth line includes the nth header. */
static void note_own_output(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    Reader *reader = data;
    OwnOutput *output = &reader->unit->own_output;
    const char *name = path_name(file_path(file));
    if (output->place == OUTPUT_BEFORE_TYPES ||
        !string_equal(name, string_format("%s.ecs.h", reader->unit->module)))
        return;

    CXFile outermost;
    unsigned line;
    clang_getFileLocation(stack[depth - 1], &outermost, &line, NULL, NULL);
    if (!outermost) return; /* by -include, as in a precompiled header */
    *output = (OwnOutput){OUTPUT_AFTER_TYPES, line - 1};
    for (unsigned i = 0; i < depth; i++)
        if (declares_type_after(reader->unit, reader_span(reader, stack[i])))
            output->place = OUTPUT_BEFORE_TYPES;
}

void reader_find_own_output(Reader *reader) {
    clang_getInclusions(reader->translation, note_own_output, reader);
}
