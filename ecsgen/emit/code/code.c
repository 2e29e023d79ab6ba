#include "emit/code/code.h"

#include <string.h>

#include "base/file.h"
#include "emit/code/declarations.h"
#include "emit/code/macros.h"
#include "model/fingerprint.h"

enum { COLUMN_LIMIT = 110 };

typedef LIST(QueryLayout) LayoutList;

static void include_templates(M4 *m4) {
    static const char *const files[] = {
        "common.m4",   "module.m4",  "type.m4",     "defaults.m4", "proofs.m4",  "component.m4",
        "resource.m4", "message.m4", "relation.m4", "tree.m4",     "bundle.m4",  "fields.m4",
        "query.m4",    "rows.m4",    "join.m4",     "system.m4",   "tracking.m4"};
    for (size_t i = 0; i < COUNT_OF(files); i++) m4_include(m4, files[i]);
}

static void add_alias(M4 *m4, const char *spelling, Lines *aliases) {
    const char *alias = safe_spelling(spelling);
    if (alias != spelling) ADD_LINE(aliases, "eg_emit_alias", m4_text(m4, spelling), m4_text(m4, alias));
}

static void fill_aliases(M4 *m4, const Schema *schema) {
    Lines aliases = {0};
    for (size_t i = 0; i < schema->types.count; i++)
        add_alias(m4, schema->types.items[i]->spelling, &aliases);
    for (size_t i = 0; i < schema->bundles.count; i++)
        add_alias(m4, schema->bundles.items[i]->spelling, &aliases);
    for (size_t i = 0; i < schema->queries.count; i++)
        add_alias(m4, schema->queries.items[i]->spelling, &aliases);
    slot_lines(m4, "ALIASES", &aliases);
}

static void write_header(M4 *m4, const Schema *schema, const LayoutList *layouts) {
    const Module *module = schema->module;
    fill_includes(m4, schema);
    fill_aliases(m4, schema);
    M4_CALL(m4, "eg_emit_header_top", m4_text(m4, module->name),
            m4_text(m4, string_format("ECSGEN_MODULE_%s_H", module->name)));

    for (size_t i = 0; i < schema->types.count; i++)
        if (schema->types.items[i]->module->is_own) declare_type(m4, schema->types.items[i]);
    for (size_t i = 0; i < schema->bundles.count; i++)
        if (schema->bundles.items[i]->module->is_own) declare_bundle(m4, schema->bundles.items[i]);
    for (size_t i = 0; i < layouts->count; i++) declare_query(m4, &layouts->items[i]);
    M4_CALL(m4, "eg_emit_header_end");
}

/* Declaring these spares us the other modules' generated headers, which may not have been written yet. */
static void fill_imports(M4 *m4, const Schema *schema) {
    Lines externs = {0}, imports = {0};
    for (size_t i = 0; i < schema->types.count; i++) {
        const Type *type = schema->types.items[i];
        if (type->module->is_own) continue;
        ADD_LINE(&externs, "eg_emit_import_extern", "eg_type", type_descriptor(m4, type));
        ADD_LINE(&imports, "eg_emit_imported_type", type_descriptor(m4, type),
                 m4_text(m4, hash_literal(layout_fingerprint(type))), m4_text(m4, type->spelling));
    }
    for (size_t i = 0; i < schema->queries.count; i++) {
        const Query *query = schema->queries.items[i];
        if (query->module->is_own) continue;
        ADD_LINE(&externs, "eg_emit_import_extern", "eg_query", query_descriptor(m4, query));
        ADD_LINE(&imports, "eg_emit_imported_query", query_descriptor(m4, query),
                 m4_text(m4, fingerprint_of(query->module, query->name)));
    }
    slot_lines(m4, "EXTERNS", &externs);
    slot_lines(m4, "IMPORTS", &imports);
    slot_count(m4, "IMPORT_COUNT", imports.count);
}

static void define_module(M4 *m4, const Schema *schema) {
    slot_count(m4, "SYSTEM_COUNT", define_systems(m4, schema));

    Lines types = {0}, bundles = {0}, queries = {0};
    for (size_t i = 0; i < schema->bundles.count; i++)
        if (schema->bundles.items[i]->module->is_own)
            ADD_LINE(&bundles, "eg_emit_address", "        ",
                     bundle_descriptor(m4, schema->bundles.items[i]));
    for (size_t i = 0; i < schema->types.count; i++)
        ADD_LINE(&types, "eg_emit_address", "        ", type_descriptor(m4, schema->types.items[i]));
    for (size_t i = 0; i < schema->queries.count; i++)
        ADD_LINE(&queries, "eg_emit_address", "        ", query_descriptor(m4, schema->queries.items[i]));
    slot_lines(m4, "TYPES", &types);
    slot_count(m4, "TYPE_COUNT", types.count);
    slot_lines(m4, "BUNDLES", &bundles);
    slot_count(m4, "BUNDLE_COUNT", bundles.count);
    slot_lines(m4, "QUERIES", &queries);
    slot_count(m4, "QUERY_COUNT", queries.count);
    M4_CALL(m4, "eg_emit_register", m4_text(m4, schema->module->name));
}

static void write_source(M4 *m4, const Schema *schema, const LayoutList *layouts) {
    fill_imports(m4, schema);
    slot_flag(m4, "LIBC_EXTENSIONS", schema->module->needs_libc_extensions);
    M4_CALL(m4, "eg_emit_source_top", m4_text(m4, schema->module->name));
    write_conditional_checks(m4, schema->unit);
    M4_CALL(m4, "eg_emit_descriptors_top");
    write_proofs(m4, schema);

    Reflection reflection = {0};
    for (size_t i = 0; i < schema->types.count; i++)
        if (schema->types.items[i]->module->is_own) define_type(m4, &reflection, schema->types.items[i]);
    for (size_t i = 0; i < schema->bundles.count; i++)
        if (schema->bundles.items[i]->module->is_own) define_bundle(m4, schema->bundles.items[i]);
    for (size_t i = 0; i < layouts->count; i++) define_query(m4, &layouts->items[i]);
    define_module(m4, schema);
}

/* The length of the line up to its last parenthesis, if it is code that breaks there; otherwise 0. */
static size_t length_to_break(const char *line, size_t length) {
    if (string_starts_with(line, " *") || string_starts_with(line, "/*")) return 0;
    if (length > 2 && line[length - 1] == '\\') length -= 2;
    return length && line[length - 1] == '(' ? length : 0;
}

/* The templates never see the user's names, so they break each line that might be long, after an open
 * parenthesis. This appends the code without the breaks that prove needless. */
static void join_short_lines(const char *code, Text *output) {
    while (*code) {
        size_t length = strcspn(code, "\n"), kept = length_to_break(code, length);
        const char *next = code + length + (code[length] == '\n'), *rest = next + strspn(next, " ");
        bool joins = kept && kept + strcspn(rest, "\n") <= COLUMN_LIMIT;
        text_add_bytes(output, code, joins ? kept : (size_t)(next - code));
        code = joins ? rest : next;
    }
}

static bool run_script(M4 *m4, M4Setup setup, const char *name, Text *output, Report *report) {
    Text raw = {0};
    if (!m4_run(m4, setup, name, &raw, report)) return false;
    join_short_lines(text_string(&raw), output);
    return true;
}

bool emit_code(const Schema *schema, M4Setup setup, const StringList *include_dirs, Text *header,
               Text *source, Report *report) {
    LayoutList layouts = {0};
    for (size_t i = 0; i < schema->queries.count; i++)
        if (schema->queries.items[i]->module->is_own)
            LIST_PUSH(layouts, layout_of_query(schema->queries.items[i]));

    M4 header_script = {0}, source_script = {0};
    include_templates(&header_script);
    include_templates(&source_script);
    StringList templates = {0};
    for (size_t i = 0; i < header_script.templates.count; i++)
        LIST_PUSH(templates, path_join(setup.template_dir, header_script.templates.items[i]));
    StringList hidden = colliding_macros(schema, &templates, include_dirs, report);
    fill_macros(&header_script, schema->unit, &hidden);
    fill_macros(&source_script, schema->unit, &hidden);
    write_header(&header_script, schema, &layouts);
    write_source(&source_script, schema, &layouts);

    const char *name = schema->module->name;
    return run_script(&header_script, setup, string_format("%s.ecs.h", name), header, report) &&
           run_script(&source_script, setup, string_format("%s.ecs.c", name), source, report);
}
