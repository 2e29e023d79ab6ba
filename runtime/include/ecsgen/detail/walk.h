/* Internal: the one way through the fields of a value. Not for programs; may change in any release.
 *
 * It decides which pieces a value has: the live member of a tagged union, the elements of an owned array, the
 * members of anonymous ones. Hashes, dumps, scenes and the rewriting of ids recurse over eg_pieces_of, and
 * differ only in what they do with a piece that has no pieces. A piece may lie at any alignment. */
#ifndef ECSGEN_DETAIL_WALK_H
#define ECSGEN_DETAIL_WALK_H

#include <ecsgen/reflect.h>

#include <float.h>
#include <limits.h>
#include <string.h>

EG_BEGIN_C

/* A field within one value. */
typedef struct {
    const eg_field *field;
    char *holder; /* what the field's offset counts from */
} eg_piece;

/* As with strchr, the caller knows whether the value may be written to. The type has data. */
static inline eg_piece eg_whole_value(const eg_type *type, const void *value) {
    eg_piece whole = {type->layout, (char *)(uintptr_t)value};
    return whole;
}

static inline char *eg_piece_bytes(eg_piece piece) {
    return piece.holder + piece.field->offset;
}

/* A member of a struct or union, or with the `selector` of a field, its neighbour. */
static inline eg_piece eg_member_piece(eg_piece record, const eg_field *member) {
    eg_piece piece = {member, record.field->anonymous ? record.holder : eg_piece_bytes(record)};
    return piece;
}

static inline eg_piece eg_selector_piece(eg_piece piece) {
    piece.field = piece.field->selector;
    return piece;
}

/* A description that is made by hand may have only `fields`. */
static inline const eg_field *eg_members_of(const eg_field *record) {
    return record->members ? record->members : record->fields;
}

static inline size_t eg_member_count(const eg_field *record) {
    return record->members ? record->member_count : record->field_count;
}

static inline bool eg_is_record(const eg_field *field) {
    return field->kind == EG_KIND_STRUCT || field->kind == EG_KIND_UNION;
}

/* A union of which nobody knows the live member. */
static inline bool eg_is_untagged(const eg_field *field) {
    return field->kind == EG_KIND_UNION && !field->selector;
}

/* Of an array, owned or not; else NULL. */
static inline const eg_field *eg_element_of(const eg_field *field) {
    return field->kind == EG_KIND_ARRAY ? field->fields : field->element;
}

/* Whether saves and hashes look at it. An array's length stands for its count. */
static inline bool eg_is_kept(const eg_field *field) {
    return !field->transient && !field->is_count;
}

/* The bytes of a number that are not padding. An x87 long double has ten. */
static inline size_t eg_data_size(const eg_field *field) {
    bool is_x87 = LDBL_MANT_DIG == 64 && field->kind == EG_KIND_FLOAT && field->size == sizeof(long double);
    return is_x87 ? 10 : field->size;
}

/* Whether it is a number, or an array of them, of which every bit is data. */
static inline bool eg_is_solid(const eg_field *field) {
    while (field->kind == EG_KIND_ARRAY) field = field->fields;
    if (eg_is_record(field)) return field->kind == EG_KIND_UNION && !eg_member_count(field);
    return field->kind != EG_KIND_POINTER && !field->bit_width && eg_data_size(field) == field->size;
}

/* The pieces of a piece, in declared order. */
typedef struct {
    eg_piece next;
    size_t left;
    size_t stride; /* between elements; 0 for members */
} eg_pieces;

/* The part of eg_pieces_of that is for unions and pointers. */
EG_API eg_pieces eg_varying_pieces(eg_piece piece);

/* The members of a struct; the live member of a tagged union, if any; the elements of an array, owned or
 * not; the characters of owned text, without its NUL. For an untagged union, members that together hold all
 * of its data. Transient pieces are among them. */
static inline eg_pieces eg_pieces_of(eg_piece piece) {
    const eg_field *field = piece.field;
    if (field->kind == EG_KIND_STRUCT) {
        eg_pieces members = {eg_member_piece(piece, eg_members_of(field)), eg_member_count(field), 0};
        return members;
    }
    if (field->kind != EG_KIND_ARRAY) return eg_varying_pieces(piece);
    eg_pieces elements = {{field->fields, eg_piece_bytes(piece)}, field->length, field->fields->size};
    return elements;
}

static inline bool eg_next_piece(eg_pieces *pieces, eg_piece *piece) {
    if (!pieces->left) return false;
    pieces->left--;
    *piece = pieces->next;
    if (pieces->stride)
        pieces->next.holder += pieces->stride;
    else
        pieces->next.field++;
    return true;
}

static inline bool eg_is_signed(const eg_field *field) {
    return field->kind == EG_KIND_INT || (field->kind == EG_KIND_ENUM && field->is_signed) ||
           (field->kind == EG_KIND_CHAR && field->bit_width && CHAR_MIN < 0);
}

/* For integers of up to 8 bytes, enums, bools, chars and ids, bit-fields too. Signed values are extended. */
EG_API uint64_t eg_integer_get(eg_piece piece);
EG_API void eg_integer_put(eg_piece piece, uint64_t value);

/* The member of a tagged union that is live while its selector has this value, or NULL. */
EG_API const eg_field *eg_member_for(const eg_field *tagged, uint64_t value);

static inline const eg_field *eg_live_member(eg_piece tagged) {
    return eg_member_for(tagged.field, eg_integer_get(eg_selector_piece(tagged)));
}

static inline char *eg_pointer_get(eg_piece piece) {
    char *pointer;
    memcpy(&pointer, eg_piece_bytes(piece), sizeof pointer);
    return pointer;
}

static inline void eg_pointer_put(eg_piece piece, const char *pointer) {
    memcpy(eg_piece_bytes(piece), &pointer, sizeof pointer);
}

/* Sets each bit that is data in any member, and leaves padding alone: over zeros, that gives a mask.
 * Pointers and transient fields count only with `all`. */
EG_API void eg_mark_data(eg_piece piece, bool all);

/* Frees the text and the arrays that a piece owns, and leaves NULL. */
EG_API void eg_free_owned(eg_piece piece);

/* Replaces each id in `count` adjacent values with what `map` gives for it. False if the type holds none. */
typedef eg_entity eg_id_map(void *context, eg_entity id);
EG_API bool eg_map_ids(const eg_type *type, void *values, size_t count, eg_id_map *map, void *context);

EG_END_C

#endif
