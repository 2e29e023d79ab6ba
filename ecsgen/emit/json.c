/* --json. docs/generator.md describes the format; add to it freely, but change nothing that is there. */
#include <inttypes.h>

#include "emit/json_writer.h"
#include "emit/views.h"

enum { FORMAT_VERSION = 1 };

static const char *type_reference(const Type *type) {
    return type ? qualified_name(type->module, type->name) : NULL;
}

static void write_types(Json *json, const char *key, const TypeList *types) {
    StringList names = {0};
    for (size_t i = 0; i < types->count; i++) LIST_PUSH(names, type_reference(types->items[i]));
    json_strings(json, key, &names);
}

static void open_declaration(Json *json, const Module *module, const char *name, const char *doc) {
    json_open(json, NULL, '{');
    json_string(json, "name", name);
    json_string(json, "module", module->name);
    json_string(json, "doc", doc);
}

static void write_enumerators(Json *json, const Shape *shape) {
    json_bool(json, "signed", shape->is_signed);
    json_open(json, "values", '{');
    for (size_t i = 0; i < shape->enumerators.count; i++) {
        Enumerator named = shape->enumerators.items[i];
        json_raw(json, named.name,
                 shape->is_signed ? string_format("%" PRId64, named.value)
                                  : string_format("%" PRIu64, (uint64_t)named.value));
    }
    json_close(json, '}');
}

static void write_shape(Json *json, const char *key, const Shape *shape);

static void write_fields(Json *json, const Shape *shape) {
    json_open(json, "fields", '[');
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        json_open(json, NULL, '{');
        json_string(json, "name", field->name);
        if (field->doc) json_string(json, "doc", field->doc);
        if (field->bit_width) json_size(json, "bits", field->bit_width);
        if (field->transient) json_bool(json, "transient", true);
        if (field->was.count) json_strings(json, "was", &field->was);
        if (field->selector.text)
            json_string(json, field->shape->owned ? "count" : "switch", field->selector.text);
        StringList cases = {0};
        for (size_t k = 0; k < field->cases.count; k++) LIST_PUSH(cases, field->cases.items[k].text);
        if (cases.count) json_strings(json, "cases", &cases);
        write_shape(json, "shape", field->shape);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_shape(Json *json, const char *key, const Shape *shape) {
    json_open(json, key, '{');
    json_string(json, "kind", shape_kind_name(shape->kind));
    json_size(json, "size", shape->size);
    if (shape->owned) json_bool(json, "owns", true);
    if (shape->kind == SHAPE_ENUM) write_enumerators(json, shape);
    if (shape->kind == SHAPE_STRUCT || shape->kind == SHAPE_UNION) write_fields(json, shape);
    if (shape->kind == SHAPE_ARRAY) {
        json_size(json, "length", shape->length);
        write_shape(json, "element", shape->element);
    }
    json_close(json, '}');
}

static void write_type(Json *json, const Type *type) {
    StringList flags = type_flag_names(type);
    open_declaration(json, type->module, type->name, type->doc);
    json_string(json, "kind", type_kind_name(type->kind));
    json_string(json, "c_type", type->spelling);
    json_strings(json, "options", &flags);
    write_types(json, "requires", &type->required);
    write_types(json, "requires_all", &type->closure);
    json_string(json, "default", type->default_text);
    json_string(json, "drop", type->drop);
    json_string(json, "copy", type->copy);
    if (type->keep) json_string(json, "keep", type->keep);
    json_strings(json, "was", &type->was);
    if (type->shape)
        write_shape(json, "shape", type->shape);
    else
        json_string(json, "shape", NULL);
    json_close(json, '}');
}

static void write_bundle(Json *json, const Bundle *bundle) {
    open_declaration(json, bundle->module, bundle->name, bundle->doc);
    json_string(json, "c_type", bundle->spelling);
    json_open(json, "members", '[');
    for (size_t i = 0; i < bundle->members.count; i++) {
        json_open(json, NULL, '{');
        json_string(json, "path", bundle->members.items[i].path);
        json_string(json, "type", type_reference(bundle->members.items[i].type));
        json_close(json, '}');
    }
    json_close(json, ']');
    write_types(json, "has", &bundle->has);
    write_types(json, "implied", &bundle->implied);
    json_close(json, '}');
}

static const char *term_reference(const Query *query, const Term *term) {
    return term->type ? type_reference(term->type) : term_name(query, term);
}

static void write_subject(Json *json, const Subject *subject) {
    StringList roles = {0};
    if (subject->is_entity) LIST_PUSH(roles, "entity");
    if (subject->is_tag) LIST_PUSH(roles, "tag");
    if (subject->is_relation_kind) LIST_PUSH(roles, "relation");
    json_open(json, NULL, '{');
    json_string(json, "name", subject->name);
    json_strings(json, "roles", &roles);
    json_bool(json, "in_row", subject->in_row);
    json_close(json, '}');
}

static void write_row_field(Json *json, const Query *query, const RowField *field) {
    static const char *const kinds[] = {"id", "component", "resource", "pair"};
    json_open(json, NULL, '{');
    json_string(json, "path", field->path);
    json_string(json, "kind", kinds[field->kind]);
    if (field->subject != NO_INDEX) json_string(json, "subject", subject_name(query, field->subject));
    if (field->kind == ROW_PAIR) json_size(json, "clause", (size_t)field->clause);
    if (field->type) json_string(json, "type", type_reference(field->type));
    if (field->type) json_bool(json, "writes", !field->is_const);
    if (field->kind == ROW_COMPONENT) json_bool(json, "optional", field->optional);
    if (field->inherited) json_bool(json, "inherited", true);
    json_close(json, '}');
}

static void write_clause(Json *json, const Query *query, const Clause *clause) {
    static const char *const kinds[] = {"has", "lacks", "changed", "pair", "not pair", "is not"};
    static const char *const reaches[] = {"direct", "nearest", "deep"};
    StringList terms = {0};
    for (size_t i = 0; i < clause->terms.count; i++)
        LIST_PUSH(terms, term_reference(query, &clause->terms.items[i]));

    json_open(json, NULL, '{');
    json_string(json, "text", clause->text);
    json_string(json, "kind", kinds[clause->kind]);
    json_string(json, "from", subject_name(query, clause->from));
    if (terms.count) json_strings(json, "any_of", &terms);
    if (clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR)
        json_string(json, "relation", term_reference(query, &clause->relation));
    if (clause->to != NO_INDEX) json_string(json, "to", subject_name(query, clause->to));
    if (clause->kind == CLAUSE_PAIR) json_string(json, "reach", reaches[clause->reach]);
    if (clause->kind == CLAUSE_PAIR) json_bool(json, "maybe", clause->maybe);
    json_close(json, '}');
}

static void write_query(Json *json, const Query *query) {
    open_declaration(json, query->module, query->name, query->doc);
    json_string(json, "c_type", query->spelling);
    json_open(json, "subjects", '[');
    for (size_t i = 0; i < query->subjects.count; i++) write_subject(json, &query->subjects.items[i]);
    json_close(json, ']');
    json_open(json, "fields", '[');
    for (size_t i = 0; i < query->fields.count; i++) write_row_field(json, query, &query->fields.items[i]);
    json_close(json, ']');
    json_open(json, "clauses", '[');
    for (size_t i = 0; i < query->clauses.count; i++) write_clause(json, query, &query->clauses.items[i]);
    json_close(json, ']');
    json_string(json, "order", order_words(query->order));
    json_string(json, "ways", ways_words(query->ways));
    StringList keys = {0}, inactive = {0};
    for (size_t i = 0; i < query->keys.count; i++)
        LIST_PUSH(keys, string_format("%s%s", query->keys.items[i].text,
                                      query->keys.items[i].descending ? " descending" : ""));
    for (size_t i = 0; i < query->subjects.count; i++)
        if (query->subjects.items[i].may_be_inactive) LIST_PUSH(inactive, query->subjects.items[i].name);
    if (keys.count) json_strings(json, "order_by", &keys);
    if (inactive.count) json_strings(json, "may_be_inactive", &inactive);
    json_close(json, '}');
}

static void write_links(Json *json, const char *key, const SystemLinkList *links) {
    StringList names = {0};
    for (size_t i = 0; i < links->count; i++)
        LIST_PUSH(names, qualified_name(links->items[i].system->module, links->items[i].system->name));
    json_strings(json, key, &names);
}

static void write_system(Json *json, const System *system) {
    StringList flags = system_flag_names(system), queries = {0};
    TypeList reads = system_types(system, false), writes = system_types(system, true);
    for (size_t i = 0; i < system->queries.count; i++)
        LIST_PUSH(queries, qualified_name(system->queries.items[i]->module, system->queries.items[i]->name));

    open_declaration(json, system->module, system->name, system->doc);
    StringList schedules = system_schedule_names(system);
    json_string(json, "schedule", schedules.count ? schedules.items[0] : NULL);
    json_strings(json, "schedules", &schedules);
    json_string(json, "when", system->condition);
    json_strings(json, "options", &flags);
    json_bool(json, "runs_alone", !system->declares_access);
    json_strings(json, "uses", &queries);
    write_types(json, "reads", &reads);
    write_types(json, "writes", &writes);
    TypeList sends = system_messages(system, true), receives = system_messages(system, false);
    write_types(json, "sends", &sends);
    write_types(json, "receives", &receives);
    write_links(json, "after", &system->after);
    write_links(json, "before", &system->before);
    json_close(json, '}');
}

static void write_module(Json *json, const char *key, const Module *module) {
    json_open(json, key, '{');
    json_string(json, "name", module->name);
    json_strings(json, "headers", &module->headers);
    json_close(json, '}');
}

static void write_import(Json *json, const Module *module) {
    write_module(json, NULL, module);
}

#define WRITE_LIST(json, key, list, write_item)                                      \
    do {                                                                             \
        json_open(json, key, '[');                                                   \
        for (size_t i = 0; i < (list).count; i++) write_item(json, (list).items[i]); \
        json_close(json, ']');                                                       \
    } while (0)

void view_json(const Schema *schema, Text *out) {
    Json *json = &(Json){.out = out};
    json_open(json, NULL, '{');
    json_size(json, "format", FORMAT_VERSION);
    write_module(json, "module", schema->module);
    WRITE_LIST(json, "imports", schema->imported, write_import);
    WRITE_LIST(json, "types", schema->types, write_type);
    WRITE_LIST(json, "bundles", schema->bundles, write_bundle);
    WRITE_LIST(json, "queries", schema->queries, write_query);
    WRITE_LIST(json, "systems", schema->systems, write_system);
    json_close(json, '}');
}
