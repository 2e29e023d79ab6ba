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

static bool is_at_annotation(Span span) {
    for (AnnotationKind kind = 0; kind < ANNOTATION_KIND_COUNT; kind++) {
        const char *macro = annotation_macro(kind);
        if (span.size == strlen(macro) && string_starts_with(span.source->text + span.offset, macro))
            return true;
    }
    return false;
}

static ParseResult report_error_of(Reader *reader, CXDiagnostic diagnostic, const char *text) {
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    Span span = reader_span(reader, location);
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

    if (string_ends_with(text, "file not found"))
        report_note(reader->report, NOWHERE, "give its folder after '--', as -I FOLDER");
    else if (is_at_annotation(span))
        report_note(
            reader->report, NOWHERE,
            "an annotation needs <ecsgen/schema.h>, and stands at file scope before a whole declaration");
    return PARSE_BAD_HEADERS;
}

ParseResult reader_report_diagnostics(Reader *reader) {
    ParseResult result = PARSE_DONE;
    unsigned count = clang_getNumDiagnostics(reader->translation);
    for (unsigned i = 0; i < count && result != PARSE_BAD_FLAGS; i++) {
        if (reader->report->error_count >= MOST_ERRORS && result == PARSE_BAD_HEADERS) break;
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            result = report_error_of(reader, diagnostic, text);
        else if (strstr(text, "'annotate'"))
            report_error(reader->report, reader_call_span(reader, clang_getDiagnosticLocation(diagnostic)),
                         "this annotation has no effect here; put it before a field that has a name");
        clang_disposeDiagnostic(diagnostic);
    }
    return result;
}
