/* Passes on what libclang found wrong. */
#include "parse/reader.h"

#include <string.h>

/* Beyond this many, the file is probably not C at all. */
enum { MOST_ERRORS = 50 };

static void report_notes(Reader *reader, CXDiagnostic diagnostic) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        CXSourceLocation location = clang_getDiagnosticLocation(note);
        const char *text = take_string(clang_getDiagnosticSpelling(note));
        if (!clang_Location_isFromMainFile(location) && !string_starts_with(text, "expanded from"))
            report_note(reader->report, reader_span(reader, location), "%s", text);
        clang_disposeDiagnostic(note);
    }
}

static bool starts_with_annotation(const char *text) {
    for (AnnotationKind kind = 0; kind < ANNOTATION_KIND_COUNT; kind++)
        if (string_starts_with(text, string_format("%s(", annotation_macro(kind)))) return true;
    return false;
}

static bool is_name_of_spatial(const char *name) {
    return string_is_among(name, " Transform GlobalTransform Visibility Shown ");
}

static void advise(Reader *reader, Span span, const char *text) {
    const char *line = span.source->text + span_place(span).line_text.offset;
    const char *name = string_copy(span.source->text + span.offset, span.size);
    if (string_ends_with(text, "file not found"))
        report_note(reader->report, NOWHERE, "give its folder after '--', as -I FOLDER");
    else if (strstr(text, "redefinition") && reader_includes(reader, "ecsgen/spatial.h") &&
             is_name_of_spatial(name))
        report_note(
            reader->report, NOWHERE,
            "to use a library that has a '%s' too, write '#define %s Library%s' before its #include and "
            "'#undef %s' after it; see \"Beside raylib\" in docs/spatial.md",
            name, name, name, name);
    else if (!reader_includes(reader, "ecsgen/schema.h") &&
             starts_with_annotation(line + strspn(line, " \t")))
        report_note(reader->report, NOWHERE, "annotations need #include <ecsgen/schema.h>");
    else if (starts_with_annotation(span.source->text + span.offset))
        report_note(reader->report, NOWHERE,
                    "an annotation stands at file scope, before a whole declaration");
}

static ParseResult report_error_of(Reader *reader, CXDiagnostic diagnostic, const char *text) {
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    Span span = reader_span(reader, location);
    const char *category = take_string(clang_getDiagnosticCategoryText(diagnostic));
    bool is_of_meaning = string_equal(category, "Semantic Issue");
    if (!span.source && (is_of_meaning || string_equal(category, "Parse Issue"))) {
        report_error(reader->report, NOWHERE, "in the headers: %s", text);
        return PARSE_BAD_HEADERS;
    }
    if (!span.source) {
        report_error(reader->report, NOWHERE, "libclang refuses the compiler flags: %s", text);
        return PARSE_BAD_FLAGS;
    }
    /* Only the end of the input lies in our own file. */
    if (clang_Location_isFromMainFile(location))
        report_error(reader->report, NOWHERE, "at the end of the headers: %s", text);
    else
        report_error(reader->report, span, "%s", text);
    report_notes(reader, diagnostic);
    advise(reader, span, text);
    LIST_PUSH(reader->errors, reader_call_span(reader, location));

    /* After an error of meaning, such as an unknown type, every declaration is still there to be checked. */
    return is_of_meaning && reader->errors.count < MOST_ERRORS ? PARSE_DONE : PARSE_BAD_HEADERS;
}

ParseResult reader_report_diagnostics(Reader *reader) {
    ParseResult worst = PARSE_DONE;
    unsigned count = clang_getNumDiagnostics(reader->translation);
    for (unsigned i = 0; i < count && worst != PARSE_BAD_FLAGS && reader->errors.count < MOST_ERRORS; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            ParseResult result = report_error_of(reader, diagnostic, text);
            if (result > worst) worst = result;
        } else if (strstr(text, "'annotate'")) {
            report_lost_annotation(reader, reader_call_span(reader, clang_getDiagnosticLocation(diagnostic)));
        }
        clang_disposeDiagnostic(diagnostic);
    }
    return worst;
}

void report_lost_annotation(Reader *reader, Span span) {
    report_error(reader->report, span,
                 "this annotation has no effect here; put it before a field that has a name");
}
