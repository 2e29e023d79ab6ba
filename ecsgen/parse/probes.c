/* Questions that only a compiler can answer, each put as a piece of C after the headers. */
#include "parse/reader.h"

#include <stdlib.h>
#include <string.h>

#define FILE_PREFIX "ecsgen probe "

Probe *reader_probe(Reader *reader, const char *code) {
    Probe *probe = NEW(Probe);
    probe->code = code;
    LIST_PUSH(reader->probes, probe);
    return probe;
}

static void note_error(Reader *reader, CXDiagnostic diagnostic) {
    CXString file;
    ProbeError error = {.text = take_string(clang_getDiagnosticSpelling(diagnostic))};
    clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, &error.line, &error.column);
    const char *name = take_string(file);
    if (!string_starts_with(name, FILE_PREFIX)) return;
    size_t index = strtoul(name + strlen(FILE_PREFIX), NULL, 10);
    if (index < reader->probes.count) LIST_PUSH(reader->probes.items[index]->errors, error);
}

bool reader_run_probes(Reader *reader) {
    if (!reader->probes.count) return true;
    Text text = {0};
    text_add(&text, "#pragma clang diagnostic error \"-Wexcess-initializers\"\n");
    for (size_t i = 0; i < reader->probes.count; i++)
        text_printf(&text, "#line 1 \"" FILE_PREFIX "%zu\"\n%s\n", i, reader->probes.items[i]->code);
    if (!reader_translate(reader, text_string(&text))) return false;

    for (unsigned i = 0; i < clang_getNumDiagnostics(reader->translation); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) note_error(reader, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return true;
}
