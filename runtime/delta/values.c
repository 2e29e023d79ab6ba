#include "delta/values.h"

#include <ecsgen/delta.h>

#include <stdlib.h>

/* What a selector governs comes after the other members, so that a reader has the selector first, and no
 * bytes can make the two disagree. */
enum { PLAIN_TURN, ANONYMOUS_TURN, SELECTED_TURN, TURN_COUNT };

static int turn_of(const eg_field *field) {
    return field->selector ? SELECTED_TURN : field->anonymous ? ANONYMOUS_TURN : PLAIN_TURN;
}

static int turns_in(const eg_field *field) {
    return eg_is_record(field) ? TURN_COUNT : 1;
}

/* The field itself if it is a pointer that owns nothing; for an untagged union, any such pointer within. */
static const eg_field *raw_pointer_in(const eg_field *field, bool overlaps) {
    if (field->transient) return NULL;
    if (field->kind == EG_KIND_POINTER) return field->element ? NULL : field;
    if (!overlaps && !eg_is_untagged(field)) return NULL;
    const eg_field *found = NULL;
    for (size_t i = 0; !found && i < eg_member_count(field); i++)
        found = raw_pointer_in(&eg_members_of(field)[i], true);
    return found;
}

static bool is_swapped(const eg_field *field) {
    return !eg_is_little_endian() && field->kind != EG_KIND_BYTES && field->kind != EG_KIND_UNION &&
           field->size <= sizeof(uint64_t);
}

static void copy_number(char *to, const char *from, const eg_field *field) {
    size_t size = eg_data_size(field);
    for (size_t i = 0; i < size; i++) to[i] = from[is_swapped(field) ? size - 1 - i : i];
}

/* As eg_is_solid, where also the bytes are in the order of the wire and any of them are valid. */
static bool is_plain_bytes(const eg_field *field) {
    if (field->kind == EG_KIND_ARRAY) return is_plain_bytes(field->fields);
    if (field->kind != EG_KIND_STRUCT)
        return !eg_is_record(field) && field->kind != EG_KIND_POINTER && field->kind != EG_KIND_BOOL &&
               !field->bit_width && eg_data_size(field) == field->size &&
               (field->size == 1 || !is_swapped(field));
    size_t end = 0;
    for (size_t i = 0; i < eg_member_count(field); i++) {
        const eg_field *member = &eg_members_of(field)[i];
        if (member->transient || member->anonymous || member->offset != end || !is_plain_bytes(member))
            return false;
        end += member->size;
    }
    return !field->anonymous && end == field->size;
}

bool eg_is_self_encoding(const eg_type *type) {
    return is_plain_bytes(type->layout);
}

static bool refuse_to_encode(eg_value_encoder *encoder, eg_status status, const eg_field *field,
                             const char *why) {
    *encoder = (eg_value_encoder){encoder->out, field->name, why, status};
    return false;
}

/* An array's count is a field of its own, so only whether the array is NULL is left to tell. */
static bool encode_length(eg_value_encoder *encoder, eg_piece piece, size_t length) {
    bool is_null = !eg_pointer_get(piece);
    if (!piece.field->selector) {
        eg_wire_put_varint(&encoder->out, is_null ? 0 : length + 1);
        return true;
    }
    uint64_t count = eg_integer_get(eg_selector_piece(piece));
    if (count) eg_wire_put_number(&encoder->out, !is_null, 1);
    return is_null || count == length ||
           refuse_to_encode(encoder, EG_ERR_INVALID, piece.field, "has a count below 0");
}

/* `overlaps`: the piece is within a union whose live member nobody knows. */
static bool encode_piece(eg_value_encoder *encoder, eg_piece piece, int depth, bool overlaps) {
    const eg_field *field = piece.field, *element = eg_element_of(field);
    eg_wire_out *out = &encoder->out;
    if (field->transient) return true;
    const eg_field *pointer = overlaps ? NULL : raw_pointer_in(field, false);
    if (pointer)
        return refuse_to_encode(encoder, EG_ERR_INVALID, pointer,
                                "is a pointer; mark it EG_TRANSIENT, EG_TEXT or EG_COUNT");
    if (depth > EG_MAX_DELTA_NESTING)
        return refuse_to_encode(encoder, EG_ERR_LIMIT, field, "lies deeper than EG_MAX_DELTA_NESTING");
    if (field->bit_width) {
        eg_wire_put_number(out, eg_integer_get(piece), (field->bit_width + 7) / 8);
        return true;
    }
    if (eg_is_leaf(field)) {
        char *room = eg_wire_extend(out, eg_data_size(field));
        if (room) copy_number(room, eg_piece_bytes(piece), field);
        return true;
    }
    const eg_pieces all = eg_pieces_of(piece);
    if (field->element && !encode_length(encoder, piece, all.left)) return false;
    if (element && is_plain_bytes(element)) {
        eg_wire_put(out, all.next.holder, all.left * element->size);
        return true;
    }
    for (int turn = 0; turn < turns_in(field); turn++) {
        eg_pieces pieces = all;
        for (eg_piece inner; eg_next_piece(&pieces, &inner);) {
            /* Every owned element takes a byte at least, so that a few bytes cannot ask for much memory. */
            if (field->element) eg_wire_put_number(out, 0, 1);
            if ((element || turn_of(inner.field) == turn) &&
                !encode_piece(encoder, inner, depth + 1, overlaps || eg_is_untagged(field)))
                return false;
        }
    }
    return true;
}

bool eg_encode_value(eg_value_encoder *encoder, const eg_type *type, const void *value) {
    encoder->out.size = 0;
    if (encode_piece(encoder, eg_whole_value(type, value), 0, false) && encoder->out.failed)
        encoder->status = EG_ERR_MEMORY;
    return !encoder->status;
}

static eg_status decode_text(eg_wire_in *in, eg_piece piece) {
    uint64_t size = eg_wire_take_varint(in);
    if (!size) return EG_OK;
    const char *bytes = eg_wire_take(in, size - 1);
    if (!bytes || memchr(bytes, 0, (size_t)size - 1)) return EG_ERR_FORMAT;
    char *text = calloc((size_t)size, 1);
    if (!text) return EG_ERR_MEMORY;
    eg_pointer_put(piece, memcpy(text, bytes, (size_t)size - 1));
    return EG_OK;
}

/* Characters get a NUL after them, as they do from a scene. */
static eg_status allocate_elements(eg_wire_in *in, eg_piece piece) {
    const eg_field *element = piece.field->element;
    uint64_t count = eg_integer_get(eg_selector_piece(piece));
    if (!count || !eg_wire_take_number(in, 1)) return EG_OK;
    if (count > in->left / (is_plain_bytes(element) ? element->size : 1)) return EG_ERR_FORMAT;
    eg_pointer_put(piece, calloc((size_t)count + (element->kind == EG_KIND_CHAR), element->size));
    return eg_pointer_get(piece) ? EG_OK : EG_ERR_MEMORY;
}

static eg_status decode_number(eg_wire_in *in, eg_piece piece, bool overlaps) {
    const eg_field *field = piece.field;
    if (field->bit_width) {
        eg_integer_put(piece, eg_wire_take_number(in, (field->bit_width + 7) / 8));
        return EG_OK;
    }
    const char *bytes = eg_wire_take(in, eg_data_size(field));
    if (!bytes || (field->kind == EG_KIND_BOOL && !overlaps && eg_wire_number(bytes, field->size) > 1))
        return EG_ERR_FORMAT;
    copy_number(eg_piece_bytes(piece), bytes, field);
    return EG_OK;
}

static eg_status decode_piece(eg_wire_in *in, eg_piece piece, int depth, bool overlaps) {
    const eg_field *field = piece.field, *element = eg_element_of(field);
    if (field->transient) return EG_OK;
    if (in->failed || (!overlaps && raw_pointer_in(field, false)) || depth > EG_MAX_DELTA_NESTING)
        return EG_ERR_FORMAT;
    if (eg_is_leaf(field)) return decode_number(in, piece, overlaps);
    if (field->element && !field->selector) return decode_text(in, piece);
    eg_status status = field->element ? allocate_elements(in, piece) : EG_OK;
    const eg_pieces all = eg_pieces_of(piece);
    if (!status && element && is_plain_bytes(element)) {
        const char *bytes = eg_wire_take(in, (uint64_t)all.left * element->size);
        if (bytes && all.left) memcpy(all.next.holder, bytes, all.left * element->size);
        return EG_OK;
    }
    for (int turn = 0; turn < turns_in(field); turn++) {
        eg_pieces pieces = all;
        for (eg_piece inner; !status && eg_next_piece(&pieces, &inner);) {
            if (field->element) eg_wire_take(in, 1);
            if (element || turn_of(inner.field) == turn)
                status = decode_piece(in, inner, depth + 1, overlaps || eg_is_untagged(field));
        }
    }
    return status;
}

eg_status eg_decode_value(eg_wire_in *in, const eg_type *type, void *value) {
    eg_status status = decode_piece(in, eg_whole_value(type, value), 0, false);
    return !status && in->failed ? EG_ERR_FORMAT : status;
}

/* A transient array that shares its count with one that is sent is given up when the count changes. */
static bool loses_its_count(eg_piece to, eg_piece from) {
    return to.field->element && to.field->selector && !to.field->selector->transient &&
           eg_integer_get(eg_selector_piece(to)) != eg_integer_get(eg_selector_piece(from));
}

/* It leaves zeros behind, which `drop` accepts. */
static void move_transient_fields(eg_piece to, eg_piece from) {
    const eg_field *field = to.field, *element = eg_element_of(field);
    if (field->transient && field->bit_width) {
        eg_integer_put(to, eg_integer_get(from));
    } else if (field->transient && !field->anonymous) {
        if (loses_its_count(to, from)) return;
        memcpy(eg_piece_bytes(to), eg_piece_bytes(from), field->size);
        memset(eg_piece_bytes(from), 0, field->size);
    } else if (element ? eg_is_record(element) || eg_element_of(element)
                       : eg_is_record(field) && !eg_is_untagged(field)) {
        eg_pieces targets = eg_pieces_of(to), sources = eg_pieces_of(from);
        for (eg_piece target, source; eg_next_piece(&targets, &target) && eg_next_piece(&sources, &source);)
            if (target.field == source.field) move_transient_fields(target, source);
    }
}

void eg_replace_value(const eg_type *type, void *living, void *decoded) {
    move_transient_fields(eg_whole_value(type, decoded), eg_whole_value(type, living));
    if (type->internal.drop) type->internal.drop(living);
    memcpy(living, decoded, type->size);
}

typedef struct field_trail {
    const eg_field *members;
    const struct field_trail *outer;
} field_trail;

static uint64_t mix_name(uint64_t hash, const eg_field *field) {
    const char *name = field && field->name ? field->name : "";
    return eg_wire_mix_bytes(hash, name, strlen(name));
}

/* The trail stops the circle of a type that owns an array of itself. */
static uint64_t mix_layout(uint64_t hash, const eg_field *field, const field_trail *outer) {
    if (field->transient) return hash;
    hash = eg_wire_mix(eg_wire_mix(mix_name(mix_name(hash, field), field->selector), field->kind),
                       field->bit_width);
    for (size_t i = 0; i < field->case_count; i++) hash = eg_wire_mix(hash, (uint64_t)field->cases[i]);
    if (eg_element_of(field))
        return mix_layout(eg_wire_mix(hash, field->length), eg_element_of(field), outer);
    if (eg_is_leaf(field))
        return field->kind == EG_KIND_POINTER ? hash : eg_wire_mix(hash, eg_data_size(field));
    field_trail trail = {eg_members_of(field), outer};
    for (; outer; outer = outer->outer)
        if (outer->members == trail.members) return hash;
    for (size_t i = 0; i < eg_member_count(field); i++) hash = mix_layout(hash, &trail.members[i], &trail);
    return eg_wire_mix(hash, EG_KIND_STRUCT);
}

uint64_t eg_layout_hash(const eg_type *type) {
    uint64_t hash = eg_wire_mix(eg_wire_mix(1, type->role), type->options);
    return type->size ? mix_layout(hash, type->layout, NULL) : hash;
}
