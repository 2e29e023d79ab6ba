#include "target.h"

#include <stdlib.h>
#include <string.h>

#include "emit/views.h"
#include "resolve/resolve.h"

typedef struct {
    const char *name;
    AnnotationKind kind;
    const char *arguments; /* unless the input gives others */
    const char *fields;    /* a capital points to that type; a small letter is an id; a digit is a subject */
} Fixture;

/* Those without arguments are declared only if the input names them. */
static const Fixture fixtures[] = {
    {"A", ANNOTATION_COMPONENT, "", ""},     {"B", ANNOTATION_COMPONENT, "requires(A)", ""},
    {"G", ANNOTATION_TAG, "G, toggle", ""},  {"C", ANNOTATION_RESOURCE, "", ""},
    {"T", ANNOTATION_RELATION, "tree", ""},  {"S", ANNOTATION_RELATION, "symmetric", ""},
    {"R", ANNOTATION_RELATION_TAG, "R", ""}, {"U", ANNOTATION_BUNDLE, NULL, "A"},
    {"P", ANNOTATION_QUERY, NULL, "A"},      {"Q", ANNOTATION_QUERY, NULL, "01"},
    {"V", ANNOTATION_QUERY, NULL, "01S"},    {"W", ANNOTATION_QUERY, NULL, "BkTTC"},
    {"s", ANNOTATION_SYSTEM, NULL, "share"}, {"t", ANNOTATION_SYSTEM, NULL, ""},
    {"u", ANNOTATION_SYSTEM, NULL, ""},
};

static TypeUse named(const char *name) {
    TypeUse use = {.canonical = name};
    LIST_PUSH(use.names, name);
    return use;
}

static TypeUse pointer_to(const char *name) {
    TypeUse *pointee = NEW(TypeUse);
    *pointee = named(name);
    return (TypeUse){.canonical = "pointer", .pointee = pointee};
}

static Member member_of(char code, size_t index, bool by_value) {
    const char *name = string_copy(&code, 1);
    if (code >= 'a') return (Member){.name = name, .type.is_entity = true};
    if (code >= 'A')
        return (Member){.name = string_format("f%zu", index),
                        .type = by_value ? named(name) : pointer_to(name)};
    Member subject = {.name = code == '0' ? "a" : "b", .type.is_struct = true};
    LIST_PUSH(subject.members, member_of('A', 0, false));
    return subject;
}

static void add_function(Unit *unit, const char *name, bool takes_share) {
    Signature *signature = NEW(Signature);
    signature->returns_void = true;
    LIST_PUSH(signature->parameters, pointer_to("struct eg_world"));
    if (takes_share) LIST_PUSH(signature->parameters, named("eg_share"));
    Identifier *function = NEW(Identifier);
    *function = (Identifier){.name = name, .signature = signature};
    LIST_PUSH(unit->identifiers, function);
    map_put(&unit->identifiers_by_name, name, function);
}

/* The arguments that the input gives to a name, or NULL. */
static const char *arguments_for(const char *input, const char *name) {
    for (const char *at = input; *at; at += strspn(at, "|\n")) {
        size_t size = strcspn(at, "|\n");
        if (size >= 2 && at[0] == name[0] && at[1] == ' ') return string_copy(at + 2, size - 2);
        at += size;
    }
    return NULL;
}

static void declare(Unit *unit, const Fixture *fixture, const char *arguments) {
    static const Shape number = {.kind = SHAPE_FLOAT, .size = sizeof(float)};
    const char *macro = annotation_macro(fixture->kind);
    Source *source = NEW(Source);
    *source = (Source){.path = fixture->name, .text = string_format("%s(%s)", macro, arguments)};
    source->size = strlen(source->text);

    Declaration *declaration = NEW(Declaration);
    Span span = {source, 0, strlen(macro)};
    *declaration = (Declaration){.annotation = {.kind = fixture->kind, .text = arguments, .span = span},
                                 .header = unit->headers.items[0],
                                 .name = fixture->name,
                                 .span = span,
                                 .type = named(fixture->name)};
    LIST_PUSH(unit->declarations, declaration);
    if (fixture->kind == ANNOTATION_SYSTEM) {
        add_function(unit, fixture->name, *fixture->fields);
    } else if (!annotation_stands_alone(fixture->kind)) {
        declaration->spelling = fixture->name;
        declaration->shape = *fixture->fields ? NULL : &number;
        for (size_t i = 0; fixture->fields[i]; i++)
            LIST_PUSH(declaration->members,
                      member_of(fixture->fields[i], i, fixture->kind == ANNOTATION_BUNDLE));
    }
}

size_t grammar_run(const uint8_t *data, size_t size) {
    const char *input = string_copy(size ? (const char *)data : "", size);
    Header header = {.path = "m.h", .include = "m.h", .is_listed = true};
    Unit unit = {.module = "m"};
    LIST_PUSH(unit.headers, &header);
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const char *given = arguments_for(input, fixtures[i].name);
        if (given || fixtures[i].arguments)
            declare(&unit, &fixtures[i], given ? given : fixtures[i].arguments);
    }

    Report report = {0};
    Schema schema = resolve_schema(&unit, &report);
    if (!report.error_count) {
        Text out = {0};
        view_explain(&schema, &out, &report);
        view_json(&schema, &out);
        view_dot(&schema, &out);
    }
    for (size_t i = 0; i < report.messages.count; i++) {
        Span span = report.messages.items[i].span;
        if (span.source && span.offset + span.size > span.source->size) abort();
    }
    report_render(&report, false);
    memory_release();
    return report.error_count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    grammar_run(data, size);
    return 0;
}
