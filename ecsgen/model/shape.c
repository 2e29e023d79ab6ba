#include "model/shape.h"

#include "base/text.h"

const Shape *shape_inner(const Shape *shape) {
    return shape->element ? shape->element : shape->owned;
}

const Shape *shape_innermost(const Shape *shape) {
    while (shape_inner(shape)) shape = shape_inner(shape);
    return shape;
}

bool shape_can_be_counted(const Shape *shape) {
    return shape->kind == SHAPE_STRUCT && !shape->is_irregular;
}

bool shape_has_overlaps(const Shape *shape) {
    for (size_t i = 0; i < shape->fields.count; i++)
        if (!shape->fields.items[i].name && shape_has_overlaps(shape->fields.items[i].shape)) return true;
    return shape->kind == SHAPE_UNION;
}

const char *shape_kind_name(ShapeKind kind) {
    static const char *const names[] = {
        "bool",   "char",    "signed",           "unsigned", "float",  "double", "long double", "enum",
        "entity", "pointer", "function pointer", "array",    "struct", "union",  "bytes"};
    return names[kind];
}

Field *shape_field_named(const Shape *record, const char *name) {
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = &record->fields.items[i];
        if (!field->name) field = shape_field_named(field->shape, name);
        if (field && string_equal(field->name, name)) return field;
    }
    return NULL;
}

void shape_offer_fields(const Shape *record, Suggestion *suggestion) {
    for (const Field *field = record->fields.items; field < record->fields.items + record->fields.count;
         field++) {
        if (field->name)
            suggestion_offer(suggestion, field->name);
        else
            shape_offer_fields(field->shape, suggestion);
    }
}

bool shape_is_tagged(const Shape *shape) {
    for (size_t i = 0; shape->kind == SHAPE_UNION && i < shape->fields.count; i++)
        if (shape->fields.items[i].cases.count) return true;
    return false;
}
