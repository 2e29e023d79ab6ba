/* A mistake in default(...) would otherwise show only in generated code. So the headers are parsed once more,
 * with each default on a line of its own after them, and libclang's errors are moved to the user's words. */
#include "parse/reader.h"

#include <string.h>

#include "grammar/options.h"

typedef struct {
    const Declaration *declaration;
    Phrase tokens;
} Default;

typedef LIST(Default) DefaultList;

static DefaultList find_defaults(const Unit *unit) {
    DefaultList defaults = {0};
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Declaration *declaration = unit->declarations.items[i];
        if (!declaration->shape || !declaration->header->is_listed) continue;
        Report ignored = {0}; /* the resolver reports these faults */
        TokenList tokens = options_parse(&declaration->annotation, &ignored)->of[OPTION_DEFAULT].arguments;
        if (tokens.count) LIST_PUSH(defaults, (Default){declaration, {tokens.items, tokens.count}});
    }
    return defaults;
}

static Span span_of_column(Phrase tokens, unsigned column) {
    size_t i = 0;
    while (i + 1 < tokens.count && tokens.items[i + 1].offset - tokens.items[0].offset < column) i++;
    return tokens.items[i].span;
}

/* libclang's versions word some errors differently, and name a struct without a tag by its path. */
static const char *reword(const char *text) {
    const char *type = strstr(text, " in type '");
    if (!type) return text;
    const char *guess = strstr(type, "; did you mean");
    return string_format("%.*s%s", (int)(type - text), text, guess ? guess : "");
}

static void report_fault(Reader *reader, const DefaultList *defaults, CXDiagnostic diagnostic) {
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    CXString file;
    unsigned line, column;
    clang_getPresumedLocation(location, &file, &line, &column);
    size_t index = (line - 1) / 2;
    if (!string_equal(take_string(file), "defaults") || index >= defaults->count) return;

    /* Generated code sets the default in a function, where it need not be constant. */
    const char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
    if (strstr(text, "compile-time constant")) return;

    const Default *wrong = &defaults->items[index];
    report_error(reader->report, span_of_column(wrong->tokens, line % 2 ? 1 : column),
                 "in the default of '%s': %s", wrong->declaration->name, reword(text));
}

void reader_check_defaults(Reader *reader) {
    DefaultList defaults = find_defaults(reader->unit);
    if (!defaults.count) return;

    /* Line 2n + 1 opens the nth default, and line 2n + 2 starts with its text. */
    Text text = {0};
    text_add(&text, "#pragma clang diagnostic error \"-Wexcess-initializers\"\n#line 1 \"defaults\"\n");
    for (size_t i = 0; i < defaults.count; i++)
        text_printf(&text, "static const %s eg_detail_default_%zu = {\n%s};\n",
                    defaults.items[i].declaration->spelling, i, phrase_text(defaults.items[i].tokens));
    if (!reader_translate(reader, text_string(&text))) return;

    for (unsigned i = 0; i < clang_getNumDiagnostics(reader->translation); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(reader->translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            report_fault(reader, &defaults, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
}
