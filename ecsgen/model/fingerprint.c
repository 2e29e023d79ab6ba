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

/* `seen` numbers the shapes, since one may lead back to itself. */
static void add_shape(Text *text, const Shape *shape, Map *seen) {
    const char *identity = string_format("%p", (const void *)shape), *number = map_get(seen, identity);
    if (number) {
        add_code(text, number);
        return;
    }
    map_put(seen, identity, (void *)string_format("%zu", seen->count));
    text_printf(text, "%s %zu{", shape_kind_name(shape->kind), shape->length);
    if (shape_inner(shape)) add_shape(text, shape_inner(shape), seen);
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
        add_shape(text, field->shape, seen);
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
    if (declaration->shape) add_shape(&text, declaration->shape, &(Map){0});
    add_members(&text, &declaration->members);
    return string_hash(text_string(&text));
}
