/* Finds each #if that would change the schema if the compiler decided it otherwise than the parser did, so
 * that generated code can test its condition again. libclang tells only which text it skipped, so the
 * directives are read here. */
#include "parse/reader.h"

#include <ctype.h>
#include <string.h>

/* The body of a struct, union or enum, within the type of a declaration. */
typedef struct {
    const Shape *shape;
    const char *owner;
} Body;

typedef struct {
    const char *earlier_failed; /* "!(A) && " for each branch before this one */
    const char *condition;      /* "(B)", or "1" for an #else */
    bool is_skipped;
} Branch;

typedef struct {
    Reader *reader;
    LIST(Body) bodies;
    Map annotation_words, seen;

    /* Of the file that is being read */
    Source *source;
    LIST(Span) skipped;
    LIST(Branch) open;
} Search;

static void find_bodies(Search *search, const Shape *shape, const char *owner) {
    shape = shape_innermost(shape);
    if (!shape->extent.source || !map_add_address(&search->seen, shape)) return;
    for (size_t i = 0; i < shape->fields.count; i++) find_bodies(search, shape->fields.items[i].shape, owner);
    /* After those within it, so that the first match is the innermost. */
    LIST_PUSH(search->bodies, (Body){shape, owner});
}

static bool lies_within(Span span, const Source *source, size_t offset) {
    return span.source == source && span.offset < offset && offset < span.offset + span.size;
}

static void read_directive(Search *search, const char *line, size_t next_line) {
    line += strspn(line, " \t");
    const char *rest = line;
    while (isalpha((unsigned char)*rest)) rest++;
    const char *word = string_copy(line, (size_t)(rest - line));
    rest += strspn(rest, " \t");
    size_t size = strlen(rest);
    while (size && isspace((unsigned char)rest[size - 1])) size--;

    Branch branch = {.earlier_failed = "", .condition = "1"};
    bool continues = string_starts_with(word, "el");
    if ((continues || string_equal(word, "endif")) && search->open.count) {
        Branch last = search->open.items[--search->open.count];
        branch.earlier_failed = string_format("%s!%s && ", last.earlier_failed, last.condition);
    }
    if (!continues && !string_starts_with(word, "if")) return;
    if (!string_equal(word, "else"))
        branch.condition = string_format(string_ends_with(word, "ndef")  ? "(!defined %.*s)"
                                         : string_ends_with(word, "def") ? "(defined %.*s)"
                                                                         : "(%.*s)",
                                         (int)size, rest);
    for (size_t i = 0; i < search->skipped.count; i++)
        branch.is_skipped |= lies_within(search->skipped.items[i], search->source, next_line);
    LIST_PUSH(search->open, branch);
}

/* NULL if the line is not skipped, or can never be read. */
static const char *condition_of_line(const Search *search) {
    Text text = {0};
    for (size_t i = 0; i < search->open.count; i++) {
        const Branch *branch = &search->open.items[i];
        if (string_equal(branch->condition, "(0)")) return NULL;
        if (branch->is_skipped)
            text_printf(&text, "%s%s%s", text.size ? " && " : "", branch->earlier_failed, branch->condition);
    }
    if (string_ends_with(text_string(&text), " && 1"))
        return string_copy(text.bytes, text.size - strlen(" && 1"));
    return text.bytes;
}

/* No flag can make the parser another compiler, and such branches say the same thing in other words. */
static bool asks_about_compiler(const char *condition) {
    static const char *const marks[] = {"__clang",     "__GNUC", "_MSC_",      "__TINYC",
                                        "__cplusplus", "__has_", "__STDC",     "__STRICT",
                                        "__SSE",       "__AVX",  "__ARM_NEON", "ECSGEN_PARSING"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(condition, marks[i])) return true;
    return false;
}

static bool has_annotation(const Search *search, const char *line) {
    for (const char *word; (word = next_word(&line));)
        if (map_get(&search->annotation_words, word)) return true;
    return false;
}

/* Whether it changes how a field is saved in a way that no claim about C types can notice. */
static bool affects_saving(const char *line) {
    bool is_typedef = string_starts_with(line, "typedef") && !strpbrk(line, "({");
    /* A header that also serves without ecsgen may #define an annotation away, so the name does not count. */
    if (*line == '#' && next_word(&line)) next_word(&line);
    for (const char *word; (word = next_word(&line));)
        if (is_field_macro(word) || (is_typedef && string_equal(word, "eg_entity"))) return true;
    return false;
}

static void add_conditional(Search *search, Conditional conditional) {
    if (asks_about_compiler(conditional.condition)) return;
    const char *owner = conditional.owner ? conditional.owner : "";
    if (!map_add(&search->seen,
                 string_format("%s %d %s", owner, conditional.is_counted, conditional.condition)))
        return;
    LIST_PUSH(search->reader->unit->conditionals, conditional);
    LIST_PUSH(search->reader->conditional_probes,
              reader_probe(search->reader, string_format("#if %s\n#error\n#endif", conditional.condition)));
}

/* The innermost that a place of the file lies in, or NULL. */
static const Body *body_at(const Search *search, size_t offset) {
    for (size_t i = 0; i < search->bodies.count; i++)
        if (lies_within(search->bodies.items[i].shape->extent, search->source, offset))
            return &search->bodies.items[i];
    return NULL;
}

/* The compiler must skip the line too, if it is a member, an enum constant or an annotation. */
static void read_skipped_line(Search *search, const char *line, const Body *body, bool is_listed) {
    Conditional conditional = {.condition = condition_of_line(search), .owner = body ? body->owner : NULL};
    bool is_code = *line != '#';
    bool matters = affects_saving(line) || (is_code && (body || (is_listed && has_annotation(search, line))));
    if (!conditional.condition || !matters) return;
    conditional.is_counted =
        body && shape_can_be_counted(body->shape) && !strstr(line, "EG_") && !strstr(line, "eg_entity");
    add_conditional(search, conditional);
}

static bool is_include_guard(const Search *search, const Branch *branch) {
    const char *rest = branch->condition + strlen("(!defined");
    return string_starts_with(branch->condition, "(!defined ") &&
           unit_has_macro(search->reader->unit, next_word(&rest));
}

/* The compiler must read this line too. For a member that needs no test, since generated code names it. */
static void read_parsed_line(Search *search, const Body *body) {
    for (size_t i = 0; i < search->open.count; i++) {
        const Branch *branch = &search->open.items[i];
        const char *condition = string_format("!(%s%s)", branch->earlier_failed, branch->condition);
        if (!is_include_guard(search, branch))
            add_conditional(search,
                            (Conditional){.condition = condition, .owner = body ? body->owner : NULL});
    }
}

static void read_line(Search *search, const char *line, size_t offset, bool is_listed) {
    if (!search->open.count) return;
    if (search->open.items[search->open.count - 1].is_skipped)
        read_skipped_line(search, line, body_at(search, offset), is_listed);
    else if (affects_saving(line))
        read_parsed_line(search, body_at(search, offset));
}

static void list_skipped(Search *search, CXFile file) {
    CXSourceRangeList *ranges = clang_getSkippedRanges(search->reader->translation, file);
    search->skipped.count = 0;
    for (unsigned i = 0; i < ranges->count; i++) {
        Span span = reader_extent(search->reader, ranges->ranges[i]);
        span.source = search->source;
        LIST_PUSH(search->skipped, span);
    }
    clang_disposeSourceRangeList(ranges);
}

static void search_file(Search *search, CXFile file, bool is_listed) {
    if (!file) return;
    search->source = reader_source(search->reader, file);
    if (!map_add(&search->seen, search->source->path)) return;
    list_skipped(search, file);
    search->open.count = 0;

    const char *text = without_comments(search->source->text);
    for (const char *at = text + bom_size(text); *(at += strspn(at, " \t\r\n"));) {
        size_t size = strcspn(at, "\r\n"), offset = (size_t)(at - text);
        const char *line = string_copy(at, size);
        at += size;
        if (*line == '#' && !string_starts_with(line + 1 + strspn(line + 1, " \t"), "define"))
            read_directive(search, line + 1, offset + size + strspn(at, "\r\n"));
        else
            read_line(search, line, offset, is_listed);
    }
}

void reader_probe_conditionals(Reader *reader) {
    Search search = {.reader = reader};
    const Unit *unit = reader->unit;
    for (AnnotationKind kind = ANNOTATION_MODULE + 1; kind < ANNOTATION_KIND_COUNT; kind++)
        map_add(&search.annotation_words, annotation_macro(kind));
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Declaration *declaration = unit->declarations.items[i];
        Span macro = declaration->annotation.span; /* perhaps the user's own wrapper */
        map_add(&search.annotation_words, string_copy(macro.source->text + macro.offset, macro.size));
        if (declaration->shape && declaration->header->is_listed)
            find_bodies(&search, declaration->shape, declaration->name);
    }
    for (size_t i = 0; i < unit->headers.count && unit->headers.items[i]->is_listed; i++)
        search_file(&search, clang_getFile(reader->translation, unit->headers.items[i]->path), true);
    for (size_t i = 0; i < search.bodies.count; i++)
        search_file(&search,
                    clang_getFile(reader->translation, search.bodies.items[i].shape->extent.source->path),
                    false);
}

/* Generated code can ask only after the headers. A condition that holds there even for the parser depends on
 * a macro that the headers change on the way, and so proves nothing. */
void reader_resolve_conditionals(Reader *reader) {
    Unit *unit = reader->unit;
    unit->conditionals.count = 0;
    for (size_t i = 0; i < reader->conditional_probes.count; i++)
        if (!reader->conditional_probes.items[i]->errors.count)
            unit->conditionals.items[unit->conditionals.count++] = unit->conditionals.items[i];
}
