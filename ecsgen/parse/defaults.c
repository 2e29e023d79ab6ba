/* Finds out what each default(...) is, and how to write it without the stack if it is large. A mistake in one
 * would otherwise show only in generated code, so libclang's errors are moved to the user's words. */
#include "parse/reader.h"

#include <string.h>

#include "grammar/options.h"

/* A thread in WebAssembly or in a job system may have 64 KiB of stack in all. */
enum { LARGEST_ON_STACK = 8192 };

struct DefaultProbes {
    Declaration *declaration;
    Phrase tokens;
    /* Each passes if the text is of that sort, and is NULL if it plainly is not. */
    const Probe *initializer, *whole, *whole_constant, *assignments;
};

static bool passes(const Probe *probe) {
    return probe && !probe->errors.count;
}

static const Probe *probe_assignments(Reader *reader, Declaration *declaration, Phrase tokens) {
    PhraseList parts = phrase_split(tokens);
    Text code = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (!token_is(parts.items[i].items, ".") || parts.items[i].count < 2) return NULL;
        const char *assignment = phrase_text((Phrase){parts.items[i].items + 1, parts.items[i].count - 1});
        LIST_PUSH(declaration->default_value.assignments, assignment);
        text_printf(&code, "_Static_assert(sizeof(((%s *)0)->%s, 0), \"\");", declaration->spelling,
                    assignment);
    }
    return reader_probe(reader, text_string(&code));
}

static void probe_default(Reader *reader, Declaration *declaration, Phrase tokens) {
    const char *type = declaration->spelling, *text = phrase_text(tokens);
    size_t number = reader->defaults.count;
    DefaultProbes *probes = NEW(DefaultProbes);
    *probes = (DefaultProbes){.declaration = declaration, .tokens = tokens};
    probes->initializer = reader_probe(
        reader, string_format("static const %s eg_detail_default_%zu = {\n%s};", type, number, text));
    LIST_PUSH(reader->defaults, probes);

    bool is_large = declaration->shape->size > LARGEST_ON_STACK;
    if (is_large) probes->assignments = probe_assignments(reader, declaration, tokens);
    bool is_scalar = !declaration->shape->fields.count && declaration->shape->kind != SHAPE_BYTES;
    if (strchr(".[{", *text) || is_scalar) return;
    probes->whole = reader_probe(
        reader,
        string_format("_Static_assert(__builtin_types_compatible_p(%s, __typeof__((void)0, %s)), \"\");",
                      type, text));
    if (is_large)
        probes->whole_constant =
            reader_probe(reader, string_format("static const %s *const eg_detail_address_%zu = &(%s);", type,
                                               number, text));
}

void reader_probe_defaults(Reader *reader) {
    for (size_t i = 0; i < reader->unit->declarations.count; i++) {
        Declaration *declaration = reader->unit->declarations.items[i];
        if (!declaration->shape || !declaration->header->is_listed) continue;
        Report ignored = {0}; /* the resolver reports these faults */
        TokenList tokens = options_parse(&declaration->annotation, &ignored)->of[OPTION_DEFAULT].arguments;
        if (tokens.count) probe_default(reader, declaration, (Phrase){tokens.items, tokens.count});
    }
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

static bool check_initializer(Reader *reader, const DefaultProbes *probes) {
    size_t errors_before = reader->report->error_count;
    for (size_t i = 0; i < probes->initializer->errors.count; i++) {
        ProbeError error = probes->initializer->errors.items[i];
        if (strstr(error.text, "compile-time constant")) continue; /* in a function it need not be */
        report_error(reader->report, span_of_column(probes->tokens, error.line == 1 ? 1 : error.column),
                     "in the default of '%s': %s", probes->declaration->name, reword(error.text));
    }
    return reader->report->error_count == errors_before;
}

static void resolve_default(Reader *reader, const DefaultProbes *probes) {
    Declaration *declaration = probes->declaration;
    DefaultValue *value = &declaration->default_value;
    value->is_whole = passes(probes->whole);
    if (!value->is_whole && !check_initializer(reader, probes)) return;
    if (declaration->shape->size <= LARGEST_ON_STACK) return;

    if (passes(probes->assignments))
        value->form = DEFAULT_ASSIGNED;
    else if (passes(value->is_whole ? probes->whole_constant : probes->initializer))
        value->form = DEFAULT_CONSTANT;
    else
        report_warning(reader->report, phrase_span(probes->tokens),
                       "this default puts a whole '%s', of %zu KiB, on the stack; make it constant, or give "
                       "fields one by one, as '.a.b = f()'",
                       declaration->name, declaration->shape->size / 1024);
}

void reader_resolve_defaults(Reader *reader) {
    for (size_t i = 0; i < reader->defaults.count; i++) resolve_default(reader, reader->defaults.items[i]);
}
