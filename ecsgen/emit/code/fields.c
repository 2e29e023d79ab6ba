/* A struct or union gets a table of `members`, as they are declared. Where it is or directly holds a union it
 * gets a second one for `fields`, in which nothing overlaps. */
#include "emit/code/fields.h"

#include <inttypes.h>
#include <string.h>

/* ISO C promises no longer string literals. */
enum { MAX_DOC_SIZE = 4095 };

/* Where a value of some shape is found. */
typedef struct {
    M4 *m4;
    Reflection *reflection;
    const char *root;    /* a C type */
    const char *path;    /* a member designator within it; NULL for the root itself */
    const char *name;    /* to name its tables after */
    const Shape *record; /* the nearest struct or union around it that has a table of its own */
    bool behind_pointer; /* the path passes through one, so offsetof cannot take it */
    bool in_union;       /* nobody knows if an entity here is live, so it counts as a number */
    bool is_const;       /* something on the path is */
    bool for_fields;     /* the table is the one without overlaps */
} Site;

/* What has been written for a struct, union or enum. */
typedef struct {
    const char *key;
    const char *fields, *members; /* the names of its tables; NULL for one that would be empty */
    bool is_whole, is_declared;
} Tables;

static const char *describe(Site site, const Shape *shape);
static void add_members(Site site, const Shape *shape, Lines *rows);

const char *kind_constant(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_BOOL: return "EG_KIND_BOOL";
    case SHAPE_CHAR: return "EG_KIND_CHAR";
    case SHAPE_SIGNED: return "EG_KIND_INT";
    case SHAPE_UNSIGNED: return "EG_KIND_UINT";
    case SHAPE_FLOAT:
    case SHAPE_DOUBLE:
    case SHAPE_LONG_DOUBLE: return "EG_KIND_FLOAT";
    case SHAPE_ENTITY: return "EG_KIND_ENTITY";
    case SHAPE_POINTER:
    case SHAPE_FUNCTION_POINTER: return "EG_KIND_POINTER";
    case SHAPE_ENUM: return "EG_KIND_ENUM";
    case SHAPE_STRUCT: return "EG_KIND_STRUCT";
    case SHAPE_UNION: return "EG_KIND_UNION";
    default: return "EG_KIND_BYTES";
    }
}

static const char *kind_of(Site site, const Shape *shape) {
    return site.in_union && shape->kind == SHAPE_ENTITY ? "EG_KIND_UINT" : kind_constant(shape);
}

static bool has_table(const Shape *shape) {
    return shape->kind == SHAPE_STRUCT || shape->kind == SHAPE_UNION || shape->kind == SHAPE_ENUM;
}

static const char *path_to(Site site, const char *member) {
    return site.path ? string_format("%s.%s", site.path, member) : member;
}

static const char *string_literal(const char *string) {
    Text literal = {0};
    text_add_char(&literal, '"');
    for (size_t at = 0, size; string[at] && at + (size = utf8_size(string + at)) <= MAX_DOC_SIZE;
         at += size) {
        if (strchr("\"\\\n", string[at])) text_add_char(&literal, '\\');
        text_add_bytes(&literal, string[at] == '\n' ? "n" : string + at, size);
    }
    text_add_char(&literal, '"');
    return text_string(&literal);
}

/* The value of a const bit-field with every bit set. */
static const char *all_ones(const Field *field) {
    const Shape *shape = field->shape;
    bool is_unsigned = shape->kind == SHAPE_UNSIGNED || shape->kind == SHAPE_BOOL ||
                       (shape->kind == SHAPE_ENUM && !shape->is_signed);
    return is_unsigned ? string_format("0x%" PRIx64, UINT64_MAX >> (64 - field->bit_width)) : "-1";
}

/* The key of the functions that reach a bit-field, which are written on first use. */
static const char *bit_access(Site site, const Field *field) {
    M4 *m4 = site.m4;
    const char *identity = string_format("bits %s %s", site.root, path_to(site, field->name));
    const char *key = map_get(&site.reflection->keys, identity);
    if (key) return key;
    key = unique_name(&site.reflection->taken, string_format("%s_%s", site.name, field->name));
    map_put(&site.reflection->keys, identity, (void *)key);
    M4_CALL(m4, "eg_emit_bit_access", m4_text(m4, key), m4_text(m4, site.root), m4_text(m4, site.path),
            m4_text(m4, field->name), site.is_const || field->is_const ? all_ones(field) : "");
    return key;
}

/* Its name, place and shape. */
static void spell_named(Site site, const Field *field, Lines *row) {
    M4 *m4 = site.m4;
    Site inner = site;
    inner.path = path_to(site, field->name);
    inner.name = string_format("%s_%s", site.name, field->name);
    inner.is_const |= field->is_const;
    const char *shape = describe(inner, field->shape), *name = m4_text(m4, field->name);
    if (field->bit_width)
        ADD_LINE(row, "eg_emit_bit_field", m4_text(m4, bit_access(site, field)), name, shape,
                 m4_text(m4, field->bit_type), m4_number(field->bit_width));
    else
        ADD_LINE(row, "eg_emit_member", m4_text(m4, site.root), m4_text(m4, site.path), name, shape,
                 m4_flag(has_table(field->shape) || shape_inner(field->shape)));
}

static bool counts_a_kept_array(const Shape *within, const Field *count) {
    for (size_t i = 0; i < within->fields.count; i++) {
        const Field *field = &within->fields.items[i];
        if (field->transient) continue;
        if (field->name
                ? field->shape->owned && field->selector.text && !strcmp(field->selector.text, count->name)
                : counts_a_kept_array(field->shape, count))
            return true;
    }
    return false;
}

/* A count is transient exactly if its arrays are, so that a delta cannot part it from them. */
static bool is_transient(Site site, const Field *field) {
    return field->is_count ? !counts_a_kept_array(site.record, field) : field->transient;
}

static void add_attributes(Site site, const Field *field, Lines *row) {
    M4 *m4 = site.m4;
    if (is_transient(site, field)) ADD_LINE(row, "eg_emit_attribute_flag", "transient");
    if (field->is_count) ADD_LINE(row, "eg_emit_attribute_flag", "is_count");
    if (field->was.count) ADD_LINE(row, "eg_emit_attribute_was", m4_text(m4, quoted_list(&field->was)));
    if (field->doc) ADD_LINE(row, "eg_emit_attribute_doc", m4_text(m4, string_literal(field->doc)));

    Text cases = {0};
    for (size_t i = 0; i < field->cases.count; i++)
        text_printf(&cases, "%s%s", i ? ", " : "", field->cases.items[i].text);
    if (cases.size) ADD_LINE(row, "eg_emit_attribute_cases", m4_text(m4, cases.bytes));

    if (!field->selector.text) return;
    Lines selector = {0};
    const Field *named = shape_field_named(site.record, field->selector.text);
    spell_named(site, named, &selector);
    if (is_transient(site, named)) ADD_LINE(&selector, "eg_emit_attribute_flag", "transient");
    ADD_LINE(row, "eg_emit_attribute_selector", lines_argument(&selector));
}

/* A member that offsetof can take, at the very start of a struct or union; or NULL. */
static const Field *leading_field(const Shape *shape) {
    size_t count = shape->kind == SHAPE_UNION || !shape->fields.count ? shape->fields.count : 1;
    for (size_t i = 0; i < count; i++) {
        const Field *field = &shape->fields.items[i];
        if (!field->name) field = leading_field(field->shape);
        if (field && !field->bit_width) return field;
    }
    return NULL;
}

static void add_spans(Site site, const Shape *shape, const Field *first, Text *spans) {
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        if (!field->name)
            add_spans(site, field->shape, first, spans);
        else if (!field->bit_width)
            text_printf(spans, " EG_SPAN(%s, %s, %s, %s)", site.root, path_to(site, first->name),
                        path_to(site, field->name), field->name);
    }
}

/* An anonymous union reaches as far as its members do. Only the parser can see padding or bit-fields after
 * those, and its number holds only if the compiler agrees about the members. */
static const char *size_by_members(Site site, const Shape *shape, const Field *first) {
    Text spans = {0};
    add_spans(site, shape, first, &spans);
    const char *used = string_format("sizeof(union {%s })", text_string(&spans));
    if (shape->used_size == shape->size) return used;
    return string_format("EG_PARSED_SIZE(%zu, %s == %zu)", shape->size, used, shape->used_size);
}

static void add_extent(Site site, const Shape *shape, const Field *first, Lines *row) {
    M4 *m4 = site.m4;
    const char *root = m4_text(m4, site.root);
    Lines twins = {0};
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        if (field->name && !field->bit_width)
            ADD_LINE(&twins, "eg_emit_twin", root, m4_text(m4, path_to(site, field->name)),
                     m4_text(m4, field->name));
    }
    ADD_LINE(row, "eg_emit_attribute_extent", root, m4_text(m4, site.path), m4_text(m4, first->name),
             m4_text(m4, size_by_members(site, shape, first)),
             twins.count == shape->fields.count ? lines_argument(&twins) : "");
}

/* Returns false if there is no member to list. */
static bool define_table(Site site, const Shape *shape, const char *table) {
    Lines rows = {0};
    add_members(site, shape, &rows);
    if (!rows.count) return false;
    slot_lines(site.m4, "MEMBERS", &rows);
    M4_CALL(site.m4, "eg_emit_table", m4_text(site.m4, table));
    return true;
}

static void spell_anonymous(Site site, const Shape *shape, Lines *row) {
    const char *key = unique_name(&site.reflection->taken, string_format("%s_anonymous", site.name));
    const char *table = string_format("ecsgen_members_%s", key);
    if (define_table(site, shape, table))
        ADD_LINE(row, "eg_emit_anonymous", kind_of(site, shape), m4_text(site.m4, table));
}

/* Whether its members count as those of what holds it. */
static bool is_flattened(Site site, const Shape *holder, const Field *field) {
    const Shape *shape = field->shape;
    if (field->name) return false;
    if (!site.for_fields) return holder->kind == SHAPE_STRUCT && shape->kind == SHAPE_STRUCT;
    return shape->kind == SHAPE_STRUCT || shape->filling_field || !leading_field(shape);
}

static void add_member(Site site, const Shape *holder, const Field *field, Lines *rows) {
    if (is_flattened(site, holder, field)) {
        add_members(site, field->shape, rows);
        return;
    }
    Lines row = {0};
    const Field *first =
        !field->name && field->shape->kind == SHAPE_UNION ? leading_field(field->shape) : NULL;
    if (field->name)
        spell_named(site, field, &row);
    else if (site.for_fields)
        ADD_LINE(&row, "eg_emit_union_bytes", m4_text(site.m4, first->name));
    else
        spell_anonymous(site, field->shape, &row);
    if (!row.count) return;
    if (first) add_extent(site, field->shape, first, &row);
    add_attributes(site, first && site.for_fields ? &(Field){.was = first->was} : field, &row);
    ADD_LINE(rows, "eg_emit_row", lines_argument(&row));
}

static void add_members(Site site, const Shape *shape, Lines *rows) {
    site.in_union |= shape->kind == SHAPE_UNION && (site.for_fields || !shape_is_tagged(shape));
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        if (!site.for_fields || !shape->filling_field || field == shape->filling_field)
            add_member(site, shape, field, rows);
    }
}

/* As many rows as add_members gives. */
static size_t count_rows(Site site, const Shape *shape) {
    size_t count = 0;
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        if (site.for_fields && shape->filling_field && field != shape->filling_field) continue;
        count += is_flattened(site, shape, field) ? count_rows(site, field->shape) : 1;
    }
    return count;
}

/* Only the declared types have their aliases already. */
static const char *spell_root(M4 *m4, const char *spelling) {
    const char *safe = safe_spelling(spelling);
    if (safe != spelling) M4_CALL(m4, "eg_emit_root_alias", m4_text(m4, spelling), m4_text(m4, safe));
    return safe;
}

static void define_record(Site site, const Shape *shape, Tables *tables) {
    if (site.behind_pointer)
        site =
            (Site){site.m4, site.reflection, spell_root(site.m4, shape->spelling), .in_union = site.in_union};
    site.name = tables->key;
    site.record = shape;
    site.for_fields = false;
    bool has_two = shape_has_overlaps(shape);
    tables->members = string_format(has_two ? "ecsgen_members_%s" : "ecsgen_fields_%s", tables->key);
    if (shape->kind == SHAPE_STRUCT || shape->filling_field)
        tables->fields = string_format("ecsgen_fields_%s", tables->key);

    if (!define_table(site, shape, tables->members)) tables->fields = tables->members = NULL;
    site.for_fields = true;
    if (has_two && tables->fields && !define_table(site, shape, tables->fields)) tables->fields = NULL;
}

static void declare_ahead(Site site, const Shape *shape, Tables *tables) {
    const char *names[] = {tables->members, shape_has_overlaps(shape) ? tables->fields : NULL};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        site.for_fields = i;
        M4_CALL(site.m4, "eg_emit_table_ahead", m4_text(site.m4, names[i]),
                m4_number((long long)count_rows(site, shape)));
    }
    tables->is_declared = true;
}

static void define_enum(M4 *m4, const Shape *shape, Tables *tables) {
    Lines rows = {0};
    for (size_t i = 0; i < shape->enumerators.count; i++) {
        const Enumerator *constant = &shape->enumerators.items[i];
        ADD_LINE(&rows, "eg_emit_enumerator", m4_text(m4, constant->name),
                 m4_text(m4, quoted_list(&constant->was)));
    }
    if (!rows.count) return;
    slot_lines(m4, "MEMBERS", &rows);
    M4_CALL(m4, "eg_emit_enumerators", m4_text(m4, tables->key));
    tables->members = tables->key;
}

/* They are written on first use. */
static const Tables *tables_of(Site site, const Shape *shape) {
    bool hides_ids = site.in_union && shape->has_entity;
    const char *identity = string_format("%p %d", (const void *)shape, hides_ids);
    Tables *tables = map_get(&site.reflection->keys, identity);
    if (tables && !tables->is_whole && !tables->is_declared) declare_ahead(site, shape, tables);
    if (tables) return tables;

    tables = NEW(Tables);
    tables->key = unique_name(&site.reflection->taken, site.name);
    map_put(&site.reflection->keys, identity, tables);
    if (shape->kind == SHAPE_ENUM)
        define_enum(site.m4, shape, tables);
    else
        define_record(site, shape, tables);
    tables->is_whole = true;
    return tables;
}

/* A call that spells the kind of a value, and what goes with that kind. */
static const char *describe(Site site, const Shape *shape) {
    M4 *m4 = site.m4;
    Lines call = {0};
    const Tables *tables = has_table(shape) ? tables_of(site, shape) : NULL;
    if (shape_inner(shape)) {
        Site element = site;
        element.path = string_format("%s[0]", site.path);
        element.behind_pointer |= shape->owned != NULL;
        const char *inner = describe(element, shape_inner(shape));
        ADD_LINE(&call, shape->owned ? "eg_emit_shape_owning" : "eg_emit_shape_array", m4_text(m4, site.root),
                 m4_text(m4, site.path), inner);
    } else if (!tables || !tables->members) {
        ADD_LINE(&call, "eg_emit_shape", kind_of(site, shape));
    } else if (shape->kind == SHAPE_ENUM) {
        ADD_LINE(&call, "eg_emit_shape_enum", m4_text(m4, tables->key), m4_flag(shape->is_signed));
    } else {
        ADD_LINE(&call, "eg_emit_shape_record", kind_of(site, shape), m4_text(m4, tables->fields),
                 m4_text(m4, tables->members));
    }
    return lines_argument(&call);
}

static const char *define_layout(M4 *m4, Reflection *reflection, const char *spelling, const char *name,
                                 const Shape *shape, bool is_const) {
    Site site = {m4, reflection, spelling, .name = name, .is_const = is_const};
    return describe(site, shape);
}

static void define_older_forms(M4 *m4, Reflection *reflection, const Type *type) {
    Lines forms = {0};
    for (size_t i = 0; i < type->older_forms.count; i++) {
        const OlderForm *form = &type->older_forms.items[i];
        const char *name = string_format("%s_from_%s", type->name, form->name),
                   *root = spell_root(m4, form->spelling);
        const char *layout = define_layout(m4, reflection, root, name, form->shape, false);
        const char *key = m4_text(m4, unique_name(&reflection->taken, string_format("convert_%s", name)));
        M4_CALL(m4, "eg_emit_conversion", key, m4_text(m4, form->function),
                m4_text(m4, safe_spelling(type->spelling)), m4_text(m4, root));
        ADD_LINE(&forms, "eg_emit_older_form", key, m4_text(m4, root), layout);
    }
    slot_lines(m4, "OLDER", &forms);
    slot_count(m4, "OLDER_COUNT", forms.count);
}

void define_fields(M4 *m4, Reflection *reflection, const Type *type) {
    define_older_forms(m4, reflection, type);
    const Shape *shape = type->shape;
    M4_CALL(m4, "m4_define", "LAYOUT",
            define_layout(m4, reflection, safe_spelling(type->spelling), type->name, shape, type->is_const));
    const Tables *tables =
        shape->kind == SHAPE_STRUCT ? tables_of((Site){.m4 = m4, .reflection = reflection}, shape) : NULL;
    slot_text(m4, "TABLE", tables && tables->fields ? tables->key : NULL);
}
