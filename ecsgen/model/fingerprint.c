#include "model/fingerprint.h"

#include <inttypes.h>

#include "base/text.h"

/* A space counts only between two words. */
static void add_code(Text *text, const char *code) {
    for (const char *at = code; at && *at; at++)
        if (*at != ' ' || (at > code && is_identifier_char(at[-1]) && is_identifier_char(at[1])))
            text_add_char(text, *at);
    text_add_char(text, ';');
}

static bool has_members_outside(const Shape *shape, const Source *header) {
    if (shape->fields.count) return shape->fields.items->span.source != header;
    return shape->enumerators.count && shape->enumerators.items->span.source != header;
}

/* `seen` numbers the shapes, since one may lead back to itself. With `only`, what other files declare is left
 * out, and so are the lengths of arrays. */
static void add_shape(Text *text, const Shape *shape, Map *seen, const Source *only) {
    if (only && has_members_outside(shape, only)) return;
    const char *identity = string_format("%p", (const void *)shape), *number = map_get(seen, identity);
    if (number) {
        add_code(text, number);
        return;
    }
    map_put(seen, identity, (void *)string_format("%zu", seen->count));
    text_printf(text, "%s %zu{", shape_kind_name(shape->kind), only ? 0 : shape->length);
    if (shape_inner(shape)) add_shape(text, shape_inner(shape), seen, only);
    for (size_t i = 0; i < shape->enumerators.count; i++) {
        const Enumerator *constant = &shape->enumerators.items[i];
        text_printf(text, "%s=%" PRId64 " %s;", constant->name, constant->value,
                    string_join(&constant->was, ", "));
    }
    for (size_t i = 0; i < shape->fields.count; i++) {
        const Field *field = &shape->fields.items[i];
        add_code(text, field->name);
        text_printf(text, "%u %d %d %s;", field->bit_width, field->is_key, field->transient,
                    string_join(&field->was, ", "));
        add_code(text, field->selector.text);
        for (size_t j = 0; j < field->cases.count; j++) add_code(text, field->cases.items[j].text);
        add_shape(text, field->shape, seen, only);
    }
    text_add_char(text, '}');
}

static void add_members(Text *text, const MemberList *members) {
    for (size_t i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        const TypeUse *type = member->type.pointee ? member->type.pointee : &member->type;
        add_code(text, member->name);
        add_code(text, type->names.count ? type->names.items[0] : NULL);
        text_printf(text, "%d %d{", type->is_const, member->optional);
        add_members(text, &member->members);
        text_add_char(text, '}');
    }
}

uint64_t declaration_fingerprint(const Declaration *declaration) {
    Text text = {0};
    text_printf(&text, "%s %s;", annotation_macro(declaration->annotation.kind), declaration->name);
    add_code(&text, declaration->annotation.text);
    if (declaration->shape) add_shape(&text, declaration->shape, &(Map){0}, NULL);
    add_members(&text, &declaration->members);
    return string_hash(text_string(&text));
}

uint64_t layout_fingerprint(const Type *type) {
    const Declaration *declaration = map_get(&type->module->declarations, type->name);
    StringList flags = type_flag_names(type);
    Text text = {0};
    text_printf(&text, "%s %s;", type_kind_name(type->kind), string_join(&flags, ", "));
    if (declaration->shape)
        add_shape(&text, declaration->shape, &(Map){0}, declaration->annotation.span.source);
    return string_hash(text_string(&text));
}
