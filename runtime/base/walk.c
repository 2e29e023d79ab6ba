/* Recursion here is as deep as a type's declaration, or as its owned arrays are nested. */
#include <ecsgen/detail/walk.h>

#include <stdlib.h>

/* Where the low `size` bytes of a uint64_t are. */
static size_t low_bytes(size_t size) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one ? 0 : sizeof(uint64_t) - size;
}

uint64_t eg_integer_get(eg_piece piece) {
    const eg_field *field = piece.field;
    if (field->bit_width) {
        /* MSVC extends the sign of any enum. */
        uint64_t mask = eg_is_signed(field) ? UINT64_MAX : UINT64_MAX >> (64 - field->bit_width);
        return field->read_bits(piece.holder) & mask;
    }
    uint64_t value = 0;
    memcpy((char *)&value + low_bytes(field->size), eg_piece_bytes(piece), field->size);
    uint64_t sign = eg_is_signed(field) ? UINT64_C(1) << (field->size * CHAR_BIT - 1) : 0;
    return (value ^ sign) - sign;
}

void eg_integer_put(eg_piece piece, uint64_t value) {
    const eg_field *field = piece.field;
    if (field->bit_width)
        field->write_bits(piece.holder, value);
    else
        memcpy(eg_piece_bytes(piece), (const char *)&value + low_bytes(field->size), field->size);
}

const eg_field *eg_member_for(const eg_field *tagged, uint64_t value) {
    /* A constant may be signed where its field is not, as that of a char is. */
    uint64_t bits = UINT64_MAX >> (64 - tagged->selector->size * CHAR_BIT);
    const eg_field *members = eg_members_of(tagged);
    for (size_t i = 0; i < eg_member_count(tagged); i++)
        for (size_t k = 0; k < members[i].case_count; k++)
            if (!(((uint64_t)members[i].cases[k] ^ value) & bits)) return &members[i];
    return NULL;
}

/* Bytes in `fields` may stand for an anonymous union, padding and all. */
static bool fills(const eg_field *member, const eg_field *whole) {
    return member->size == whole->size && member->kind != EG_KIND_BYTES && !member->transient &&
           eg_is_solid(member);
}

static eg_pieces members_of(eg_piece record) {
    const eg_field *field = record.field;
    const eg_field *first = eg_members_of(field);
    size_t count = eg_member_count(field);
    if (field->selector) {
        first = eg_live_member(record);
        count = first != NULL;
    } else if (field->field_count && fills(field->fields, field)) {
        first = field->fields;
        count = 1;
    }
    return (eg_pieces){eg_member_piece(record, first), count, 0};
}

static size_t owned_length(eg_piece pointer) {
    const char *first = eg_pointer_get(pointer);
    if (!first) return 0;
    if (!pointer.field->selector) return strlen(first);
    uint64_t count = eg_integer_get(eg_selector_piece(pointer));
    return (int64_t)count < 0 ? 0 : (size_t)count;
}

eg_pieces eg_varying_pieces(eg_piece piece) {
    const eg_field *element = piece.field->element;
    if (piece.field->kind == EG_KIND_UNION) return members_of(piece);
    if (element) return (eg_pieces){{element, eg_pointer_get(piece)}, owned_length(piece), element->size};
    return (eg_pieces){piece, 0, 0};
}

void eg_mark_data(eg_piece piece, bool all) {
    const eg_field *field = piece.field;
    if (!all && (field->transient || field->kind == EG_KIND_POINTER)) return;
    if (field->bit_width) {
        field->write_bits(piece.holder, UINT64_MAX);
    } else if (eg_is_solid(field) || !(eg_is_record(field) || field->kind == EG_KIND_ARRAY)) {
        memset(eg_piece_bytes(piece), UCHAR_MAX, eg_data_size(field));
    } else if (eg_is_record(field)) {
        for (size_t i = 0; i < eg_member_count(field); i++)
            eg_mark_data(eg_member_piece(piece, &eg_members_of(field)[i]), all);
    } else {
        eg_piece element;
        for (eg_pieces elements = eg_pieces_of(piece); eg_next_piece(&elements, &element);)
            eg_mark_data(element, all);
    }
}

void eg_free_owned(eg_piece piece) {
    const eg_field *element = eg_element_of(piece.field);
    if (piece.field->transient) return;
    if (!element || !eg_is_solid(element)) {
        eg_piece inner;
        for (eg_pieces pieces = eg_pieces_of(piece); eg_next_piece(&pieces, &inner);) eg_free_owned(inner);
    }
    if (!piece.field->element) return;
    free(eg_pointer_get(piece));
    eg_pointer_put(piece, NULL);
}

/* An owned array may hold its own type, so records in one are not looked into. */
static bool may_hold_ids(const eg_field *field) {
    if (field->kind == EG_KIND_ARRAY) return may_hold_ids(field->fields);
    if (field->element) return eg_is_record(field->element) || may_hold_ids(field->element);
    for (size_t i = 0; !eg_is_untagged(field) && i < eg_member_count(field); i++)
        if (may_hold_ids(&eg_members_of(field)[i])) return true;
    return field->kind == EG_KIND_ENTITY && !field->bit_width;
}

typedef struct {
    eg_id_map *map;
    void *context;
} mapping;

/* One field of `count` holders, `stride` bytes apart, so that a column is walked field by field. What a
 * transient field points to may be shared with the value that this one was copied from. */
static void map_ids(const mapping *by, eg_piece first, size_t count, size_t stride, bool in_transient) {
    const eg_field *field = first.field;
    in_transient |= field->transient;
    if (!may_hold_ids(field) || (field->element && in_transient)) return;
    if (field->kind == EG_KIND_STRUCT) {
        eg_piece member;
        for (eg_pieces members = eg_pieces_of(first); eg_next_piece(&members, &member);)
            map_ids(by, member, count, stride, in_transient);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        eg_piece piece = {field, first.holder + i * stride};
        if (field->kind == EG_KIND_ENTITY) {
            eg_entity id = EG_NONE;
            memcpy(&id, eg_piece_bytes(piece), sizeof id);
            eg_entity mapped = by->map(by->context, id);
            if (mapped != id) memcpy(eg_piece_bytes(piece), &mapped, sizeof mapped);
        } else {
            eg_pieces pieces = eg_pieces_of(piece);
            if (pieces.left) map_ids(by, pieces.next, pieces.left, pieces.stride, in_transient);
        }
    }
}

bool eg_map_ids(const eg_type *type, void *values, size_t count, eg_id_map *map, void *context) {
    if (!type->layout || !may_hold_ids(type->layout)) return false;
    if (count) map_ids(&(mapping){map, context}, eg_whole_value(type, values), count, type->size, false);
    return true;
}
