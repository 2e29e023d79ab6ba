/* The values that a graft brings, and the ids in them. The recursion is as deep as a type's declaration. */
#include "transfer/graft.h"

static bool is_opened(const eg_field *field) {
    return field->kind == EG_KIND_STRUCT || field->kind == EG_KIND_ARRAY;
}

static bool holds_ids(const eg_field *field) {
    for (size_t i = 0; is_opened(field) && i < field->field_count; i++)
        if (holds_ids(&field->fields[i])) return true;
    return field->kind == EG_KIND_ENTITY && !field->bit_width;
}

/* One field of `count` holders, `stride` bytes apart. A packed struct may leave an id unaligned. */
static void rewrite(const eg_graft *graft, const eg_field *field, char *holders, size_t count,
                    size_t stride) {
    if (!holds_ids(field)) return;
    char *first = holders + field->offset;
    if (field->kind == EG_KIND_STRUCT) {
        for (size_t i = 0; i < field->field_count; i++)
            rewrite(graft, &field->fields[i], first, count, stride);
    } else if (field->kind == EG_KIND_ARRAY) {
        for (size_t i = 0; i < count; i++)
            rewrite(graft, field->fields, first + i * stride, field->length, field->fields->size);
    } else {
        for (size_t i = 0; i < count; i++) {
            eg_entity id = EG_NONE;
            memcpy(&id, first + i * stride, sizeof id);
            id = eg_graft_id(graft, id);
            memcpy(first + i * stride, &id, sizeof id);
        }
    }
}

void eg_graft_rewrite(const eg_graft *graft, const eg_type *type, void *values, size_t count) {
    if (type->layout) rewrite(graft, type->layout, values, count, type->size);
}

void eg_graft_values(const eg_graft *graft, const eg_type *type, void *to, const void *from, size_t count) {
    if (graft->members)
        eg_values_duplicate(type, to, from, count);
    else
        memcpy(to, from, count * type->size);
    eg_graft_rewrite(graft, type, to, count);
}
