#include "parse/parse.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "parse/include_path.h"
#include "parse/reader.h"

const char *parse_library_version(void) {
    return take_string(clang_getClangVersion());
}

static bool check_readable(const char *path, Report *report) {
    Text text = {0};
    if (!file_read(path, &text))
        report_error(report, NOWHERE, "cannot read '%s': %s", path, strerror(errno));
    else if (strpbrk(path, "\"\r\n"))
        report_error(report, NOWHERE, "C cannot include '%s': its path has a quote or a line break", path);
    else if (strlen(text_string(&text)) < text.size)
        report_error(report, NOWHERE, "'%s' is not text in UTF-8; if it is in UTF-16, save it as UTF-8",
                     path);
    else
        return true;
    return false;
}

static bool list_headers(Reader *reader) {
    bool readable = true;
    for (size_t i = 0; i < reader->request->headers.count; i++) {
        const char *path = reader->request->headers.items[i];
        const char *resolved = check_readable(path, reader->report) ? path_resolve(path) : NULL;
        readable &= resolved != NULL;
        if (!resolved || map_get(&reader->headers, resolved)) continue;

        Header *header = NEW(Header);
        *header = (Header){.path = path, .include = include_path(reader->request, path), .is_listed = true};
        map_put(&reader->headers, resolved, header);
        LIST_PUSH(reader->unit->headers, header);
    }
    return readable;
}

/* The file's name up to its first dot, made into an identifier. */
static const char *stem_of(const char *path) {
    const char *name = path_name(path);
    Text stem = {0};
    if (*name == '.' || (*name >= '0' && *name <= '9')) text_add_char(&stem, '_');
    for (; *name && *name != '.'; name++) text_add_char(&stem, is_identifier_char(*name) ? *name : '_');
    return text_string(&stem);
}

static const char *module_name(const Reader *reader) {
    const Header *first = reader->unit->headers.items[0];
    if (reader->request->module) return reader->request->module;
    return first->module ? first->module : stem_of(first->path);
}

/* A header may include its own output, which is missing or stale, and may be the one to say what that is
 * called. So parse until every such header is stubbed. Only the last parse's faults count. */
static bool translate_without_outputs(Reader *reader, CursorList *cursors) {
    Report before = *reader->report;
    reader_stub_own_output(reader, module_name(reader));
    do {
        *reader->report = before;
        if (!reader_translate(reader, "")) return false;
        *cursors = cursor_children(clang_getTranslationUnitCursor(reader->translation));
        reader_read_modules(reader, cursors);
    } while (reader_stub_missing_output(reader) || reader_stub_own_output(reader, module_name(reader)) ||
             reader_stub_generated_types(reader));
    return true;
}

static void list_files(Reader *reader) {
    StringList paths = reader_included_paths(reader);
    Map seen = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = path_resolve(paths.items[i]);
        if (path && !reader_is_stub(reader, path) && map_add(&seen, path))
            LIST_PUSH(reader->unit->files, path);
    }
}

static void ask_compiler(Reader *reader) {
    reader_probe_conditionals(reader);
    reader_probe_defaults(reader);
    if (!reader_run_probes(reader)) return;
    reader_resolve_conditionals(reader);
    reader_resolve_defaults(reader);
}

static ParseResult read_unit(Reader *reader) {
    CursorList cursors = {0};
    ParseResult result = PARSE_BAD_FLAGS;
    if (translate_without_outputs(reader, &cursors))
        result = reader_report_diagnostics(reader);
    else
        report_error(reader->report, NOWHERE, "libclang refuses one of the compiler flags: %s",
                     string_join(&reader->request->flags, ", "));
    if (result == PARSE_BAD_FLAGS)
        report_note(reader->report, NOWHERE,
                    "pass only flags that choose what a header says, such as -I and -D");
    if (result != PARSE_DONE) return result;

    reader->unit->module = module_name(reader);
    reader_read_identifiers(reader, &cursors);
    reader_read_feature_macros(reader, &cursors);
    reader_read_declarations(reader, &cursors);
    reader_find_own_output(reader);
    list_files(reader);
    if (!reader->errors.count) ask_compiler(reader);
    return PARSE_DONE;
}

ParseResult parse_headers(const ParseRequest *request, Unit *unit, Report *report) {
    Reader reader = {.request = request, .unit = unit, .report = report};
    if (!list_headers(&reader)) return PARSE_BAD_HEADERS;

    reader.index = clang_createIndex(0, 0);
    ParseResult result = read_unit(&reader);
    clang_disposeTranslationUnit(reader.translation);
    clang_disposeIndex(reader.index);
    return result;
}
