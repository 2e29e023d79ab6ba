/* --dot: a node for each declaration, with its fields and options, and an edge wherever one names another. */
#include "emit/views.h"

/* A label is a list of lines, each set to the left. */
static void add_line(Text *label, int depth, const char *line) {
    text_printf(label, "%*s", 2 * depth, "");
    while (*line) {
        size_t size = utf8_size(line);
        if (*line == '"' || *line == '\\') text_add_char(label, '\\');
        if (*line == '&' || !size)
            text_printf(label, "&#%u;", (unsigned char)*line);
        else
            text_add_bytes(label, line, size);
        line += size ? size : 1;
    }
    text_add(label, "\\l");
}

static void add_option(Text *label, const char *word, const char *argument) {
    if (argument && *argument) add_line(label, 0, string_format("%s(%s)", word, argument));
}

static void add_words(Text *label, StringList words) {
    if (words.count) add_line(label, 0, string_join(&words, ", "));
}

static Text new_label(const char *kind, const Module *module, const char *name) {
    Text label = {0};
    add_line(&label, 0, string_format("%s %s", kind, short_name(module, name)));
    return label;
}

static void add_node(Text *out, const Module *module, const char *name, const Text *label,
                     const char *colour) {
    text_printf(out, "    \"%s\" [label=\"%s\", fillcolor=\"%s\"];\n", qualified_name(module, name),
                text_string(label), module->is_own ? colour : "white");
}

static void add_edge(Text *out, const char *from, const Module *module, const char *name, const char *label) {
    text_printf(out, "    \"%s\" -> \"%s\" [label=\"%s\"];\n", from, qualified_name(module, name), label);
}

static void add_edges(Text *out, const char *from, const TypeList *types, const char *label) {
    for (size_t i = 0; i < types->count; i++)
        add_edge(out, from, types->items[i]->module, types->items[i]->name, label);
}

static void add_field(Text *label, int depth, const Field *field) {
    const Shape *shape = field->shape;
    Text line = {0}, lengths = {0};
    for (; shape->kind == SHAPE_ARRAY; shape = shape->element) text_printf(&lengths, "[%zu]", shape->length);
    if (field->name) text_printf(&line, "%s%s: ", field->name, text_string(&lengths));
    text_add(&line, shape_kind_name(shape->kind));
    if (shape->kind == SHAPE_SIGNED || shape->kind == SHAPE_UNSIGNED || field->bit_width)
        text_printf(&line, " %zu", field->bit_width ? field->bit_width : 8 * shape->size);
    if (field->transient) text_add(&line, ", transient");
    if (field->was.count) text_printf(&line, ", was %s", string_join(&field->was, " or "));

    add_line(label, depth, text_string(&line));
    for (size_t i = 0; i < shape->fields.count; i++) add_field(label, depth + 1, &shape->fields.items[i]);
}

static void add_type(Text *out, const Type *type) {
    static const char *const colours[] = {"#dbe9f6", "#eeeeee", "#fde2cf", "#e2f0d9", "#d9f0ee"};
    Text label = new_label(type_kind_name(type->kind), type->module, type->name);
    add_words(&label, type_flag_names(type));
    add_option(&label, "default", type->default_text);
    add_option(&label, "keep", type->keep);
    add_option(&label, "drop", type->drop);
    add_option(&label, "copy", type->copy);
    add_option(&label, "was", string_join(&type->was, ", "));
    if (type->shape && type->shape->kind == SHAPE_STRUCT)
        for (size_t i = 0; i < type->shape->fields.count; i++)
            add_field(&label, 1, &type->shape->fields.items[i]);
    else if (type->shape)
        add_field(&label, 1, &(Field){.shape = type->shape});

    add_node(out, type->module, type->name, &label, colours[type->kind]);
    add_edges(out, qualified_name(type->module, type->name), &type->required, "requires");
}

static void add_bundle(Text *out, const Bundle *bundle) {
    const char *id = qualified_name(bundle->module, bundle->name);
    Text label = new_label("bundle", bundle->module, bundle->name);
    add_node(out, bundle->module, bundle->name, &label, "#fff4cc");
    for (size_t i = 0; i < bundle->members.count; i++) {
        const BundleMember *member = &bundle->members.items[i];
        add_edge(out, id, member->type->module, member->type->name, member->path);
    }
    add_edges(out, id, &bundle->has, "has");
}

static void add_query(Text *out, const Query *query) {
    Text label = new_label("query", query->module, query->name);
    for (size_t i = 0; i < query->clauses.count; i++) add_line(&label, 0, query->clauses.items[i].text);
    if (query->order) add_line(&label, 0, order_words(query->order));
    if (query->ways) add_line(&label, 0, ways_words(query->ways));
    for (size_t i = 0; i < query->fields.count; i++) {
        const RowField *field = &query->fields.items[i];
        add_line(&label, 1,
                 string_format("%s: %s%s%s", field->path, field->optional ? "optional " : "",
                               field->is_const ? "const " : "", field->type ? field->type->name : "entity"));
    }
    add_node(out, query->module, query->name, &label, "#e8dff5");

    TypeList reads = query_types(query, false), writes = query_types(query, true);
    add_edges(out, qualified_name(query->module, query->name), &reads, "reads");
    add_edges(out, qualified_name(query->module, query->name), &writes, "writes");
}

static void add_links(Text *out, const char *from, const SystemLinkList *links, const char *label) {
    for (size_t i = 0; i < links->count; i++)
        add_edge(out, from, links->items[i].system->module, links->items[i].system->name, label);
}

static void add_system(Text *out, const System *system) {
    const char *id = qualified_name(system->module, system->name);
    Text label = new_label("system", system->module, system->name);
    add_words(&label, system_flag_names(system));
    StringList schedules = system_schedule_names(system);
    add_option(&label, "in", string_join(&schedules, ", "));
    add_option(&label, "when", system->condition);
    add_node(out, system->module, system->name, &label, "#f9d9dc");

    for (size_t i = 0; i < system->queries.count; i++)
        add_edge(out, id, system->queries.items[i]->module, system->queries.items[i]->name, "uses");
    for (size_t i = 0; i < system->access.count; i++) {
        const Access *access = &system->access.items[i];
        if (access->listed_in_reads) add_edge(out, id, access->type->module, access->type->name, "reads");
        if (access->listed_in_writes) add_edge(out, id, access->type->module, access->type->name, "writes");
        if (access->sends) add_edge(out, id, access->type->module, access->type->name, "sends");
        if (access->receives) add_edge(out, id, access->type->module, access->type->name, "receives");
    }
    add_links(out, id, &system->after, "after");
    add_links(out, id, &system->before, "before");
}

void view_dot(const Schema *schema, Text *out) {
    text_printf(out, "digraph \"%s\" {\n", schema->module->name);
    text_add(out, "    rankdir=LR;\n"
                  "    node [shape=box, style=filled, fontname=\"monospace\"];\n"
                  "    edge [fontname=\"sans-serif\", fontsize=10];\n");
    for (size_t i = 0; i < schema->types.count; i++) add_type(out, schema->types.items[i]);
    for (size_t i = 0; i < schema->bundles.count; i++) add_bundle(out, schema->bundles.items[i]);
    for (size_t i = 0; i < schema->queries.count; i++) add_query(out, schema->queries.items[i]);
    for (size_t i = 0; i < schema->systems.count; i++) add_system(out, schema->systems.items[i]);
    text_add(out, "}\n");
}
