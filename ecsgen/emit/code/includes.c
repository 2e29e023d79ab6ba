/* How the generated header includes the annotated ones.
 *
 * The source file is C, and calls the user's systems and hooks, which may be written in C++. So those must be
 * declared with C linkage, but the libraries that the headers include might not bear it. The annotations,
 * which are nothing to a compiler, are therefore redefined for a while to start that linkage. */
#include "emit/code/declarations.h"

#include <string.h>

typedef struct {
    bool of_each_system;                   /* EG_SYSTEM says extern "C" of its own function */
    bool from_kind[ANNOTATION_KIND_COUNT]; /* these start it for the rest of the header */
    bool from_top;                         /* some function stands before every annotation */
} Linkage;

static const Identifier *function_of(const Unit *unit, const Declaration *system) {
    return map_get(&unit->identifiers_by_name, system->name);
}

/* extern "C" cannot stand before `static` or `extern`, or before a function that was declared without it. */
static bool systems_are_plain(const Unit *unit) {
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Declaration *system = unit->declarations.items[i];
        if (system->annotation.kind != ANNOTATION_SYSTEM) continue;
        const Identifier *function = function_of(unit, system);
        if (!function || function->has_storage_class || function->span.offset != system->span.offset)
            return false;
    }
    return true;
}

/* A header that has a part for C++ sees to its linkage itself. */
static void give_c_linkage(Linkage *linkage, const Unit *unit, const Identifier *function) {
    Span span = function->span;
    if (function->is_static || !span.source || strstr(span.source->text, "__cplusplus")) return;
    const Annotation *before = NULL;
    for (size_t i = 0; i < unit->declarations.count; i++) {
        const Annotation *annotation = &unit->declarations.items[i]->annotation;
        if (annotation->span.source == span.source && annotation->span.offset <= span.offset)
            before = annotation;
    }
    *(before ? &linkage->from_kind[before->kind] : &linkage->from_top) = true;
}

static Linkage linkage_of(const Schema *schema) {
    const Unit *unit = schema->unit;
    Linkage linkage = {0};
    bool are_plain = systems_are_plain(unit);
    for (size_t i = 0; i < schema->systems.count && schema->systems.items[i]->module->is_own; i++) {
        linkage.of_each_system = are_plain;
        if (!are_plain)
            give_c_linkage(&linkage, unit,
                           map_get(&unit->identifiers_by_name, schema->systems.items[i]->name));
    }
    for (size_t i = 0; i < schema->callbacks.count; i++)
        give_c_linkage(&linkage, unit, schema->callbacks.items[i]);
    return linkage;
}

/* Returns what opens a block around each include, or "". */
static const char *fill_linkage(M4 *m4, const Schema *schema) {
    Linkage linkage = linkage_of(schema);
    const char *opening = linkage.from_top ? "EG_BEGIN_C" : "";
    Lines define = {0}, restore = {0};
    for (AnnotationKind kind = 0; kind < ANNOTATION_KIND_COUNT && !linkage.from_top; kind++) {
        const char *macro = annotation_macro(kind), *meaning = "extern \"C\"";
        if (linkage.from_kind[kind]) {
            opening = "EG_BEGIN_CXX";
            meaning = annotation_stands_alone(kind) ? "EG_END_C EG_BEGIN_C struct eg_unused"
                                                    : "EG_END_C EG_BEGIN_C";
        } else if (kind != ANNOTATION_SYSTEM || !linkage.of_each_system) {
            continue;
        }
        ADD_LINE(&define, "eg_emit_redefine", macro,
                 m4_text(m4, string_format("%s(...) %s", macro, meaning)));
        ADD_LINE(&restore, "eg_emit_pop_macro", macro);
    }
    slot_flag(m4, "HAS_LINKAGE", define.count > 0);
    slot_lines(m4, "DEFINE_LINKAGE", &define);
    slot_lines(m4, "RESTORE_LINKAGE", &restore);
    return opening;
}

void fill_includes(M4 *m4, const Schema *schema) {
    const Module *module = schema->module;
    OwnOutput output = module->own_output;
    const char *mark =
        output.place == OUTPUT_BEFORE_TYPES ? string_format("ECSGEN_SEEN_%s", module->name) : NULL;
    const char *opening = fill_linkage(m4, schema);
    Lines includes = {0};
    for (size_t i = 0; i < module->headers.count; i++) {
        const char *header = m4_text(m4, module->headers.items[i]);
        if (*opening) ADD_LINE(&includes, "eg_emit_line", opening);
        if (output.place == OUTPUT_AFTER_TYPES)
            ADD_LINE(&includes, "eg_emit_include_once", header,
                     m4_text(m4, string_format("ECSGEN_INCLUDE_%zu_OF_%s", i + 1, module->name)));
        else
            ADD_LINE(&includes, mark && i > output.header ? "eg_emit_include_if_seen" : "eg_emit_include",
                     header);
        if (*opening) ADD_LINE(&includes, "eg_emit_line", "EG_END_C");
    }
    slot_lines(m4, "INCLUDES", &includes);
    slot_flag(m4, "REENTERED", output.place == OUTPUT_AFTER_TYPES);
    slot_text(m4, "SEEN", mark);
}
