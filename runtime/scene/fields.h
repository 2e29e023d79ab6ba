/* How a scene spells each kind of field, and how a message names one. */
#ifndef EG_SCENE_FIELDS_H
#define EG_SCENE_FIELDS_H

#include "scene/job.h"

#include <ecsgen/detail/walk.h>

#include <stdio.h>

static inline unsigned eg_integer_bits(const eg_field *field) {
    return field->bit_width ? field->bit_width : (unsigned)field->size * CHAR_BIT;
}

static inline uint64_t eg_largest_integer(const eg_field *field) {
    return UINT64_MAX >> (64 - eg_integer_bits(field)) >> eg_is_signed(field);
}

/* Of an array, owned or not. */
static inline bool eg_is_text(const eg_field *array) {
    return eg_element_of(array)->kind == EG_KIND_CHAR;
}

/* Fields that have no spelling but their bytes. */
static inline bool eg_is_opaque(const eg_field *field) {
    switch (field->kind) {
    case EG_KIND_BYTES: return true;
    case EG_KIND_UNION: return !eg_member_count(field);
    case EG_KIND_INT:
    case EG_KIND_UINT:
    case EG_KIND_ENUM: return field->size > sizeof(uint64_t);
    case EG_KIND_FLOAT:
        return field->size != sizeof(float) && field->size != sizeof(double) &&
               field->size != sizeof(long double);
    default: return false;
    }
}

/* An id in a bit-field is a mere number, as it is to a merge. */
static inline eg_kind eg_kind_in_scene(const eg_field *field) {
    if (field->kind == EG_KIND_ENTITY && field->bit_width) return EG_KIND_UINT;
    return eg_is_opaque(field) ? EG_KIND_BYTES : field->kind;
}

/* An anonymous union's bytes stand under the name of a member at its start. */
static inline bool eg_starts_union(const eg_field *member, const eg_field *anonymous) {
    return anonymous->size && !member->bit_width && member->offset == anonymous->offset;
}

/* The size of an anonymous union may be only the generator's guess, so its holder has the last word. */
static inline size_t eg_room_of(const eg_field *anonymous, size_t holder_size) {
    size_t rest = holder_size - anonymous->offset;
    return anonymous->size < rest ? anonymous->size : rest;
}

/* The way from a type down to one of its fields. Each step lies on the stack of the call that took it. */
typedef struct eg_path_step {
    const struct eg_path_step *outer;
    eg_string name; /* without bytes for an array's element */
    size_t index;
} eg_path_step;

/* As in C: Inventory.slots[2].count */
static inline void eg_spell_steps(const eg_path_step *step, eg_spelled *spelled) {
    spelled->text[0] = '\0';
    if (step->outer) eg_spell_steps(step->outer, spelled);
    size_t length = strlen(spelled->text);
    char *end = spelled->text + length;
    size_t room = sizeof spelled->text - length;
    if (step->name.bytes)
        snprintf(end, room, "%s%.*s", length ? "." : "",
                 (int)(step->name.length < room ? step->name.length : room), step->name.bytes);
    else
        snprintf(end, room, "[%lu]", (unsigned long)step->index);
}

#endif
