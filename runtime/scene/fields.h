/* Reaching a field through reflection. Its place may have any alignment. */
#ifndef EG_SCENE_FIELDS_H
#define EG_SCENE_FIELDS_H

#include "scene/job.h"

#include <limits.h>

/* The way from a type down to one of its fields. Each step lies on the stack of the call that took it. */
typedef struct eg_path_step {
    struct eg_path_step *outer;
    const char *name; /* NULL for an array's element */
    size_t index;

    /* Loading. The first step has its text from the start; the others look for theirs when it is needed. */
    const char *text;
    size_t text_index; /* of the element that `text` is */
} eg_path_step;

typedef struct {
    char text[256];
} eg_spelled;

/* As in C: Inventory.slots[2].count */
eg_spelled eg_spell_steps(const eg_path_step *step);

static inline unsigned eg_integer_bits(const eg_field *field) {
    return field->bit_width ? field->bit_width : (unsigned)field->size * CHAR_BIT;
}

static inline bool eg_integer_is_signed(const eg_field *field) {
    return field->kind == EG_KIND_INT || (field->kind == EG_KIND_ENUM && field->is_signed) ||
           (field->kind == EG_KIND_CHAR && field->bit_width && CHAR_MIN < 0);
}

static inline bool eg_is_text(const eg_field *array) {
    return array->fields->kind == EG_KIND_CHAR;
}

/* Fields that have no spelling but their bytes. */
static inline bool eg_is_opaque(const eg_field *field) {
    switch (field->kind) {
    case EG_KIND_BYTES: return true;
    case EG_KIND_UNION: return !field->field_count;
    case EG_KIND_INT:
    case EG_KIND_UINT:
    case EG_KIND_ENUM: return field->size > sizeof(uint64_t);
    case EG_KIND_FLOAT:
        return field->size != sizeof(float) && field->size != sizeof(double) &&
               field->size != sizeof(long double);
    default: return false;
    }
}

/* How the field is spelled. An id in a bit-field is a mere number, as it is to a merge. */
static inline eg_kind eg_kind_in_scene(const eg_field *field) {
    if (field->kind == EG_KIND_ENTITY && field->bit_width) return EG_KIND_UINT;
    return eg_is_opaque(field) ? EG_KIND_BYTES : field->kind;
}

/* For a bit-field, `place` is the struct that holds it. Signed values are extended. */
uint64_t eg_scene_integer_get(const eg_field *field, const char *place);
void eg_scene_integer_put(const eg_field *field, char *place, uint64_t value);

#endif
