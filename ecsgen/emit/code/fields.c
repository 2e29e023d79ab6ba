#include "emit/code/fields.h"

#include <inttypes.h>

/* Where a value of some shape is found. */
typedef struct {
    M4 *m4;
    Reflection *reflection;
    const char *holder; /* a C type */
    const char *path;   /* a member designator within it; NULL for the holder itself */
    const char *name;   /* to name its tables after */
    bool in_union;      /* nobody knows if an entity here is live, so it counts as a number */
    bool is_const;      /* the holder is */
    bool transient;     /* within an anonymous member that is */
} Site;

static const char *describe(Site site, const Shape *shape);
static void add_members(Site site, const Shape *shape, Lines *members);

static const char *kind_of(Site site, const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_BOOL: return "EG_KIND_BOOL";
    case SHAPE_CHAR: return "EG_KIND_CHAR";
    case SHAPE_SIGNED: return "EG_KIND_INT";
    case SHAPE_UNSIGNED: return "EG_KIND_UINT";
    case SHAPE_FLOAT:
    case SHAPE_DOUBLE:
    case SHAPE_LONG_DOUBLE: return "EG_KIND_FLOAT";
    case SHAPE_ENTITY: return site.in_union ? "EG_KIND_UINT" : "EG_KIND_ENTITY";
    case SHAPE_POINTER:
    case SHAPE_FUNCTION_POINTER: return "EG_KIND_POINTER";
    case SHAPE_ENUM: return "EG_KIND_ENUM";
    case SHAPE_STRUCT: return "EG_KIND_STRUCT";
    case SHAPE_UNION: return "EG_KIND_UNION";
    default: return "EG_KIND_BYTES";
    }
}

static bool has_table(const Shape *shape) {
    return shape->kind == SHAPE_STRUCT || shape->kind == SHAPE_UNION || shape->kind == SHAPE_ENUM;
}

/* The value of a const bit-field with every bit set. */
static const char *all_ones(const Field *field) {
    const Shape *shape = field->shape;
    bool is_unsigned = shape->kind == SHAPE_UNSIGNED || shape->kind == SHAPE_BOOL ||
                       (shape->kind == SHAPE_ENUM && !shape->is_signed);
    return is_unsigned ? string_format("0x%" PRIx64, UINT64_MAX >> (64 - field->bit_width)) : "-1";
}

static void add_named_member(Site site, const Field *field, Lines *members) {
    M4 *m4 = site.m4;
    const char *holder = m4_text(m4, site.holder), *name = m4_text(m4, field->name);
    const char *transient = m4_flag(site.transient || field->transient);
    const char *was = m4_text(m4, quoted_list(&field->was));
    site.path = field->name;
    site.name = string_format("%s_%s", site.name, field->name);
    const char *shape = describe(site, field->shape);
    if (!field->bit_width) {
        ADD_LINE(members, "eg_emit_member", holder, name, shape, transient, was,
                 m4_flag(has_table(field->shape) || field->shape->element));
        return;
    }

    const char *key = m4_text(m4, unique_name(&site.reflection->taken, site.name));
    M4_CALL(m4, "eg_emit_bit_access", key, holder, name,
            site.is_const || field->is_const ? all_ones(field) : "");
    ADD_LINE(members, "eg_emit_bit_field", key, name, shape, transient, was, m4_text(m4, field->bit_type),
             m4_number(field->bit_width));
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

/* An anonymous union has no sizeof, so it is measured by a twin with members of the same types. Where a
 * member has no type to ask for, the size is the parser's. */
static const char *union_size(Site site, const Shape *shape) {
    Lines twins = {0};
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        if (!field->name || field->bit_width) return m4_number((long long)shape->size);
        ADD_LINE(&twins, "eg_emit_twin", m4_text(site.m4, site.holder), m4_text(site.m4, field->name));
    }
    Lines size = {0};
    ADD_LINE(&size, "eg_emit_union_size", lines_argument(&twins));
    return lines_argument(&size);
}

static void add_union_bytes(Site site, const Shape *shape, const Field *first, Lines *members) {
    M4 *m4 = site.m4;
    ADD_LINE(members, "eg_emit_union_bytes", m4_text(m4, site.holder), m4_text(m4, first->name),
             union_size(site, shape), m4_flag(site.transient), m4_text(m4, quoted_list(&first->was)));
}

static void add_member(Site site, const Field *field, Lines *members) {
    if (field->name) {
        add_named_member(site, field, members);
        return;
    }
    const Shape *shape = field->shape;
    site.transient |= field->transient;
    const Field *first = shape->kind == SHAPE_UNION && !shape->filling_field ? leading_field(shape) : NULL;
    if (first)
        add_union_bytes(site, shape, first, members);
    else
        add_members(site, shape, members);
}

static void add_members(Site site, const Shape *shape, Lines *members) {
    site.in_union |= shape->kind == SHAPE_UNION;
    if (shape->filling_field) {
        add_member(site, shape->filling_field, members);
        return;
    }
    for (size_t i = 0; i < shape->fields.count; i++) add_member(site, &shape->fields.items[i], members);
}

/* Returns false if there is no member to list. */
static bool define_record(Site site, const Shape *shape, const char *key) {
    M4 *m4 = site.m4;
    if (!shape->fields.count || (shape->kind == SHAPE_UNION && !shape->filling_field)) return false;
    if (site.path) {
        M4_CALL(m4, "eg_emit_part", m4_text(m4, key), m4_text(m4, site.holder), m4_text(m4, site.path));
        site.holder = string_format("ecsgen_part_%s", key);
        site.is_const = false;
    }
    site.name = key;
    site.transient = false;

    Lines members = {0};
    add_members(site, shape, &members);
    if (!members.count) return false;
    slot_lines(m4, "MEMBERS", &members);
    M4_CALL(m4, "eg_emit_fields", m4_text(m4, key));
    return true;
}

static bool define_enum(M4 *m4, const Shape *shape, const char *key) {
    Lines members = {0};
    for (size_t i = 0; i < shape->enumerators.count; i++)
        ADD_LINE(&members, "eg_emit_enumerator", m4_text(m4, shape->enumerators.items[i].name));
    if (!members.count) return false;
    slot_lines(m4, "MEMBERS", &members);
    M4_CALL(m4, "eg_emit_enumerators", m4_text(m4, key));
    return true;
}

/* The name of the table of a struct, union or enum, which is written on first use; "" if it has none. */
static const char *table_of(Site site, const Shape *shape) {
    const char *identity = string_format("%p %d", (const void *)shape, site.in_union && shape->has_entity);
    const char *key = map_get(&site.reflection->keys, identity);
    if (key) return key;

    key = unique_name(&site.reflection->taken, site.name);
    if (!(shape->kind == SHAPE_ENUM ? define_enum(site.m4, shape, key) : define_record(site, shape, key)))
        key = "";
    map_put(&site.reflection->keys, identity, (void *)key);
    return key;
}

/* A call that spells the kind of a value, and what goes with that kind. */
static const char *describe(Site site, const Shape *shape) {
    M4 *m4 = site.m4;
    Lines call = {0};
    const char *table = has_table(shape) ? m4_text(m4, table_of(site, shape)) : "";
    if (shape->kind == SHAPE_ARRAY) {
        Site element = site;
        element.path = string_format("%s[0]", site.path);
        const char *inner = describe(element, shape->element);
        ADD_LINE(&call, "eg_emit_shape_array", m4_text(m4, site.holder), m4_text(m4, site.path), inner);
    } else if (!*table) {
        ADD_LINE(&call, "eg_emit_shape", kind_of(site, shape));
    } else if (shape->kind == SHAPE_ENUM) {
        ADD_LINE(&call, "eg_emit_shape_enum", table, m4_flag(shape->is_signed));
    } else {
        ADD_LINE(&call, "eg_emit_shape_record", kind_of(site, shape), table);
    }
    return lines_argument(&call);
}

static void find_macros(const Shape *shape, Map *seen, StringList *macros) {
    while (shape->element) shape = shape->element;
    for (size_t i = 0; i < shape->fields.count; i++) {
        Field *field = &shape->fields.items[i];
        find_macros(field->shape, seen, macros);
        if (!field->is_macro || map_get(seen, field->name)) continue;
        map_put(seen, field->name, field);
        LIST_PUSH(*macros, field->name);
    }
}

static void call_for_each(M4 *m4, const char *macro, const StringList *names) {
    for (size_t i = 0; i < names->count; i++)
        M4_CALL(m4, macro, m4_text(m4, names->items[i]), m4_flag(i == 0));
}

void define_fields(M4 *m4, Reflection *reflection, const Type *type) {
    Site site = {.m4 = m4,
                 .reflection = reflection,
                 .holder = safe_spelling(type->spelling),
                 .name = type->name,
                 .is_const = type->is_const};
    StringList macros = {0};
    find_macros(type->shape, &(Map){0}, &macros);
    call_for_each(m4, "eg_emit_hide_macro", &macros);
    const char *layout = describe(site, type->shape);
    call_for_each(m4, "eg_emit_restore_macro", &macros);
    M4_CALL(m4, "m4_define", "LAYOUT", layout);
    slot_text(m4, "TABLE", type->shape->kind == SHAPE_STRUCT ? table_of(site, type->shape) : NULL);
}
