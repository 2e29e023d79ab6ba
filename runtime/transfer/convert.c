#include "transfer/convert.h"

#include "storage/types.h"

#include <stdlib.h>

bool eg_was_named(const char *const *was, const char *name) {
    for (; was && *was; was++)
        if (strcmp(*was, name) == 0) return true;
    return false;
}

typedef struct shape_trail {
    const eg_field *members;
    const struct shape_trail *outer;
} shape_trail;

/* The trail stops the circle of a type that owns an array of itself. */
static bool shapes_agree(const eg_field *a, const eg_field *b, const shape_trail *outer) {
    if (a->kind != b->kind || a->offset != b->offset || a->size != b->size || a->bit_width != b->bit_width ||
        strcmp(a->name ? a->name : "", b->name ? b->name : "") != 0 ||
        a->enumerator_count != b->enumerator_count || !a->element != !b->element)
        return false;
    for (size_t i = 0; i < a->enumerator_count; i++)
        if (a->enumerators[i].value != b->enumerators[i].value ||
            strcmp(a->enumerators[i].name, b->enumerators[i].name) != 0)
            return false;
    if (eg_element_of(a)) return shapes_agree(eg_element_of(a), eg_element_of(b), outer);
    shape_trail trail = {eg_members_of(a), outer};
    for (; outer; outer = outer->outer)
        if (outer->members == trail.members) return true;
    for (size_t i = 0; i < eg_member_count(a) && eg_member_count(a) == eg_member_count(b); i++)
        if (!shapes_agree(&trail.members[i], &eg_members_of(b)[i], &trail)) return false;
    return eg_member_count(a) == eg_member_count(b);
}

bool eg_same_shape(const eg_field *a, const eg_field *b) {
    return shapes_agree(a, b, NULL);
}

static bool is_whole_number(const eg_field *field) {
    return field->kind <= EG_KIND_ENUM && field->kind != EG_KIND_FLOAT && field->size <= sizeof(uint64_t);
}

typedef union {
    float single;
    double twice;
    long double extended;
} any_real;

static long double real_of(eg_piece piece) {
    if (is_whole_number(piece.field))
        return eg_is_signed(piece.field) ? (long double)(int64_t)eg_integer_get(piece)
                                         : (long double)eg_integer_get(piece);
    any_real real;
    size_t size = piece.field->size;
    memcpy(&real, eg_piece_bytes(piece), size);
    return size == sizeof(float) ? real.single : size == sizeof(double) ? real.twice : real.extended;
}

static bool put_real(eg_piece to, long double value) {
    any_real real = {.extended = 0};
    size_t size = to.field->size;
    long double most = size == sizeof(float) ? FLT_MAX : size == sizeof(double) ? DBL_MAX : LDBL_MAX;
    if ((value > most && value <= LDBL_MAX) || (value < -most && value >= -LDBL_MAX)) return false;
    if (size == sizeof(float))
        real.single = (float)value;
    else if (size == sizeof(double))
        real.twice = (double)value;
    else
        real.extended = value;
    memcpy(eg_piece_bytes(to), &real, size);
    return true;
}

/* False if it does not fit. */
static bool put_whole_number(eg_piece to, uint64_t value, bool is_negative) {
    if (to.field->kind == EG_KIND_BOOL && value > 1) return false;
    eg_integer_put(to, value);
    return eg_integer_get(to) == value && is_negative == (eg_is_signed(to.field) && (int64_t)value < 0);
}

static bool convert_enum(eg_piece to, const char *name) {
    for (int by_old_name = 0; by_old_name < 2; by_old_name++) {
        for (size_t i = 0; i < to.field->enumerator_count; i++) {
            const eg_enumerator *now = &to.field->enumerators[i];
            if (by_old_name ? !eg_was_named(now->was, name) : strcmp(now->name, name) != 0) continue;
            eg_integer_put(to, (uint64_t)now->value);
            return true;
        }
    }
    return false;
}

static bool convert_number(eg_piece to, eg_piece from) {
    if (to.field->kind == EG_KIND_FLOAT) return put_real(to, real_of(from));
    if (from.field->kind == EG_KIND_FLOAT) {
        long double value = real_of(from);
        if (!(value >= -0x1p63L && value < 0x1p64L)) return false;
        uint64_t whole = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
        return put_whole_number(to, whole, value < 0) && real_of(to) == value;
    }
    uint64_t value = eg_integer_get(from);
    for (size_t i = 0; to.field->kind == EG_KIND_ENUM && i < from.field->enumerator_count; i++)
        if ((uint64_t)from.field->enumerators[i].value == value)
            return convert_enum(to, from.field->enumerators[i].name);
    return put_whole_number(to, value, eg_is_signed(from.field) && (int64_t)value < 0);
}

static bool has_room(eg_conversion *conversion, bool allocated) {
    if (!allocated) conversion->status = EG_ERR_MEMORY;
    return allocated;
}

/* Notes an old piece that has no new place, or with `block` an old array that has been replaced. */
static bool leave_over(eg_conversion *conversion, eg_piece piece, void *block) {
    conversion->has_lost_field |= !block && !piece.field->transient;
    bool may_own = block || eg_is_record(piece.field) || eg_element_of(piece.field);
    return !may_own || has_room(conversion, eg_array_push(conversion->allocator, &conversion->leftovers,
                                                          (eg_leftover){piece, block}));
}

/* It looks into anonymous members too. The field of the result is NULL if there is none. */
static eg_piece member_called(eg_piece record, const char *name, bool by_old_name) {
    for (size_t i = 0; i < eg_member_count(record.field); i++) {
        eg_piece member = eg_member_piece(record, &eg_members_of(record.field)[i]);
        if (member.field->anonymous)
            member = member_called(member, name, by_old_name);
        else if (by_old_name ? !eg_was_named(member.field->was, name) : strcmp(member.field->name, name) != 0)
            continue;
        if (member.field) return member;
    }
    return (eg_piece){0};
}

static bool convert_piece(eg_conversion *conversion, eg_piece to, eg_piece from);

static bool convert_members(eg_conversion *conversion, eg_piece to, eg_piece from) {
    eg_pieces members = eg_pieces_of(from);
    for (eg_piece old; eg_next_piece(&members, &old);) {
        if (old.field->anonymous) {
            if (!convert_members(conversion, to, old)) return false;
            continue;
        }
        eg_piece now = member_called(to, old.field->name, false);
        if (!now.field) now = member_called(to, old.field->name, true);
        if (now.field ? !convert_piece(conversion, now, old) : !leave_over(conversion, old, NULL))
            return false;
    }
    return true;
}

static bool convert_elements(eg_conversion *conversion, eg_pieces targets, eg_piece from) {
    eg_pieces sources = eg_pieces_of(from);
    for (eg_piece target, source; eg_next_piece(&sources, &source);)
        if (eg_next_piece(&targets, &target) ? !convert_piece(conversion, target, source)
                                             : !leave_over(conversion, source, NULL))
            return false;
    return true;
}

static bool is_owned_text(const eg_field *field) {
    return field->element && !field->selector;
}

static bool is_text(const eg_field *field) {
    return is_owned_text(field) || (field->kind == EG_KIND_ARRAY && field->fields->kind == EG_KIND_CHAR);
}

/* Zeroed memory for a converted value to own. NULL if there is none. */
static char *new_array(eg_conversion *conversion, size_t count, size_t size) {
    if (!has_room(conversion, eg_array_push(conversion->allocator, &conversion->new_arrays, NULL)))
        return NULL;
    char *array = conversion->new_arrays.items[conversion->new_arrays.count - 1] = calloc(count, size);
    return has_room(conversion, array != NULL) ? array : NULL;
}

static bool refuse_field(eg_conversion *conversion, const eg_field *old) {
    conversion->status = EG_ERR_FORMAT;
    conversion->field = old->name;
    return false;
}

/* To or from an array of char. Text may lack its NUL only in an array as long as the one that it was in. */
static bool convert_text(eg_conversion *conversion, eg_piece to, eg_piece from) {
    eg_pieces old = eg_pieces_of(from);
    const char *text = old.next.holder;
    size_t length = 0;
    while (length < old.left && text[length]) length++;
    if (is_owned_text(to.field)) {
        char *copy = new_array(conversion, length + 1, 1);
        if (copy) eg_pointer_put(to, memcpy(copy, text, length));
        return copy != NULL;
    }
    size_t room = to.field->length;
    if (length >= room && (is_owned_text(from.field) || old.left != room) && !to.field->transient)
        return refuse_field(conversion, from.field);
    memset(eg_piece_bytes(to), 0, room);
    if (text) memcpy(eg_piece_bytes(to), text, old.left <= room ? old.left : length < room ? length : 0);
    return !is_owned_text(from.field) || !text || leave_over(conversion, from, eg_pointer_get(from));
}

/* As in a scene, an array's length sets its count, whatever that is called now. */
static bool convert_pointer(eg_conversion *conversion, eg_piece to, eg_piece from) {
    const eg_field *element = to.field->element;
    size_t count = from.field->selector ? eg_pieces_of(from).left : 0;
    eg_pointer_put(to, eg_pointer_get(from));
    if (count && to.field->selector && !put_whole_number(eg_selector_piece(to), count, false))
        return refuse_field(conversion, from.field);
    if (!count || !element || eg_same_shape(element, from.field->element)) return true;
    char *array = new_array(conversion, count, element->size);
    eg_pointer_put(to, array);
    return array && convert_elements(conversion, (eg_pieces){{element, array}, count, element->size}, from) &&
           leave_over(conversion, from, eg_pointer_get(from));
}

static bool convert_piece(eg_conversion *conversion, eg_piece to, eg_piece from) {
    const eg_field *now = to.field, *old = from.field;
    if (eg_is_record(now) && eg_is_record(old)) return convert_members(conversion, to, from);
    if (is_text(now) && is_text(old) && !(is_owned_text(now) && is_owned_text(old)))
        return convert_text(conversion, to, from);
    if (now->kind == old->kind && now->kind == EG_KIND_ARRAY)
        return convert_elements(conversion, eg_pieces_of(to), from);
    if (now->kind == old->kind && now->kind == EG_KIND_POINTER) return convert_pointer(conversion, to, from);
    if (now->kind == old->kind && now->size == old->size && !now->bit_width && !old->bit_width &&
        now->kind != EG_KIND_ENUM) {
        memcpy(eg_piece_bytes(to), eg_piece_bytes(from), now->size);
        return true;
    }
    bool are_numbers = (is_whole_number(now) || now->kind == EG_KIND_FLOAT) &&
                       (is_whole_number(old) || old->kind == EG_KIND_FLOAT);
    return (are_numbers && convert_number(to, from)) || now->transient || refuse_field(conversion, old);
}

/* Keeps the conversion only if every field finds its place. */
static bool fits_exactly(eg_conversion *conversion, eg_piece to, eg_piece from) {
    uint32_t arrays = conversion->new_arrays.count, leftovers = conversion->leftovers.count;
    conversion->has_lost_field = false;
    if (convert_piece(conversion, to, from) && !conversion->has_lost_field) return true;
    while (conversion->new_arrays.count > arrays)
        free(conversion->new_arrays.items[--conversion->new_arrays.count]);
    conversion->leftovers.count = leftovers;
    if (conversion->status == EG_ERR_FORMAT) conversion->status = EG_OK;
    return false;
}

static bool convert_through(eg_conversion *conversion, const eg_older_form *form, void *value, eg_piece old) {
    size_t size = form->layout->size;
    char *older = eg_allocate(conversion->allocator, size, form->alignment);
    bool fits = has_room(conversion, older != NULL) &&
                fits_exactly(conversion, (eg_piece){form->layout, memset(older, 0, size)}, old);
    if (fits) form->convert(value, older);
    eg_release(conversion->allocator, older, size);
    return fits;
}

bool eg_convert_value(eg_conversion *conversion, const eg_type *type, void *value, eg_piece old) {
    eg_value_initialize(type, value);
    if (type->older_count) {
        if (fits_exactly(conversion, eg_whole_value(type, value), old)) return true;
        eg_value_initialize(type, value);
    }
    for (size_t i = 0; i < type->older_count && !conversion->status; i++)
        if (convert_through(conversion, &type->older_forms[i], value, old)) return true;
    return !conversion->status && convert_piece(conversion, eg_whole_value(type, value), old);
}

void eg_conversion_end(eg_conversion *conversion, bool keeps_new_values) {
    for (uint32_t i = 0; !keeps_new_values && i < conversion->new_arrays.count; i++)
        free(conversion->new_arrays.items[i]);
    for (uint32_t i = 0; keeps_new_values && i < conversion->leftovers.count; i++) {
        const eg_leftover *leftover = &conversion->leftovers.items[i];
        leftover->block ? free(leftover->block) : eg_free_owned(leftover->piece);
    }
    eg_array_free(conversion->allocator, &conversion->new_arrays);
    eg_array_free(conversion->allocator, &conversion->leftovers);
}
