/* Reading numbers, references, text and raw bytes. */
#include "scene/decoder.h"
#include "scene/numbers.h"

#include <ecsgen/detail/descriptors.h>

#include <inttypes.h>
#include <math.h>

static eg_string string_of(const json_t *json) {
    return (eg_string){json_string_value(json), json_string_length(json)};
}

/* A string's characters, or a number as it is written: for one that a double does not hold exactly. */
static eg_string digits_of(eg_decoder *from, eg_target to) {
    if (json_is_string(to.json)) return string_of(to.json);
    return eg_text_of(&from->reader->source, eg_locate(&from->reader->source, to.step));
}

static eg_spelled as_written(eg_decoder *from, eg_target to) {
    return eg_quote(&from->reader->source, eg_locate(&from->reader->source, to.step));
}

static eg_number_result to_integer(eg_decoder *from, eg_target to, eg_integer *integer) {
    double value = json_real_value(to.json);
    if (json_is_real(to.json) && fabs(value) < (double)EG_EXACT_INTEGERS) {
        *integer = (eg_integer){(uint64_t)fabs(value), value < 0};
        return (double)integer->magnitude == fabs(value) ? EG_NUMBER_OK : EG_NUMBER_WRONG;
    }
    eg_string digits = digits_of(from, to);
    return eg_parse_integer(digits.bytes, digits.length, integer);
}

/* From -below to above. A negative one is given in two's complement. */
static bool read_integer(eg_decoder *from, eg_target to, uint64_t below, uint64_t above, uint64_t *value) {
    eg_integer integer = {0};
    eg_number_result result = to_integer(from, to, &integer);
    if (result == EG_NUMBER_WRONG) return eg_refuse_kind(from, to.step, "a whole number");
    if (result || integer.magnitude > (integer.negative ? below : above))
        return eg_refuse_field(from, to.step, "%s is out of its range, %s%" PRIu64 " to %" PRIu64,
                               as_written(from, to).text, below ? "-" : "", below, above);
    *value = integer.negative ? -integer.magnitude : integer.magnitude;
    return true;
}

static bool decode_integer(eg_decoder *from, eg_target to) {
    uint64_t above = UINT64_MAX >> (64 - eg_integer_bits(to.field));
    uint64_t below = 0;
    if (eg_integer_is_signed(to.field)) below = (above >>= 1) + 1;
    /* Whether plain char is signed depends on the machine. */
    if (to.field->kind == EG_KIND_CHAR && !to.field->bit_width) below = -SCHAR_MIN;
    uint64_t value = 0;
    if (!read_integer(from, to, below, above, &value)) return false;
    eg_scene_integer_put(to.field, to.place, value);
    return true;
}

static bool decode_bool(eg_decoder *from, eg_target to) {
    double number = json_is_real(to.json) ? json_real_value(to.json) : -1;
    if (!json_is_boolean(to.json) && number != 0 && number != 1)
        return eg_refuse_kind(from, to.step, "true or false");
    eg_scene_integer_put(to.field, to.place, json_is_true(to.json) || number == 1);
    return true;
}

static bool decode_char(eg_decoder *from, eg_target to) {
    if (!json_is_string(to.json) || to.field->bit_width) return decode_integer(from, to);
    if (json_string_length(to.json) > 1)
        return eg_refuse_kind(from, to.step, "one ASCII character or a number");
    *to.place = *json_string_value(to.json);
    return true;
}

static bool is_name(const json_t *json) {
    const char *text = json_string_value(json);
    return text && *text != '-' && (*text < '0' || *text > '9');
}

static bool decode_enum(eg_decoder *from, eg_target to) {
    if (!is_name(to.json)) return decode_integer(from, to);
    for (size_t i = 0; i < to.field->enumerator_count; i++) {
        const eg_enumerator *enumerator = &to.field->enumerators[i];
        if (!eg_string_is(string_of(to.json), enumerator->name)) continue;
        eg_scene_integer_put(to.field, to.place, (uint64_t)enumerator->value);
        return eg_scene_integer_get(to.field, to.place) == (uint64_t)enumerator->value ||
               eg_refuse_field(from, to.step, "%s is out of its range", enumerator->name);
    }
    return from->reader->job->options.skip_unknown ||
           eg_refuse_field(from, to.step, "its enum has no %s", as_written(from, to).text);
}

static bool decode_real(eg_decoder *from, eg_target to) {
    eg_number_result result = EG_NUMBER_WRONG;
    if (json_is_real(to.json) && to.field->size <= sizeof(double)) {
        result = eg_round_real(json_real_value(to.json), to.place, to.field->size);
    } else if (json_is_real(to.json) || json_is_string(to.json)) {
        eg_string digits = digits_of(from, to);
        result = eg_parse_real(digits.bytes, digits.length, to.place, to.field->size);
    }
    if (result == EG_NUMBER_WRONG) return eg_refuse_kind(from, to.step, "a number");
    return !result || eg_refuse_field(from, to.step, "%s is out of its range", as_written(from, to).text);
}

static bool read_named_id(eg_decoder *from, eg_target to, eg_entity *id) {
    const eg_known_type *known = eg_find_type(from->reader, string_of(to.json));
    *id = known ? known->type->id : eg_string_is(string_of(to.json), "any") ? EG_ANY : EG_NONE;
    if (*id || (from->reader->job->options.skip_unknown && strchr(json_string_value(to.json), '.')))
        return true;
    return eg_refuse_kind(from, to.step, "an entity's id, null or the name of a known type");
}

static bool decode_reference(eg_decoder *from, eg_target to) {
    eg_reader *reader = from->reader;
    eg_entity id = EG_NONE;
    if (!json_is_null(to.json) &&
        !(is_name(to.json) ? read_named_id(from, to, &id) : read_integer(from, to, 0, UINT64_MAX, &id)))
        return false;
    if (id && !(id & EG_TYPE_BIT) && !from->unions) {
        eg_entity entity = eg_side_entity(reader, id);
        if (!entity) return eg_refuse_field(from, to.step, "no entity of the scene has the id %" PRIu64, id);
        id = entity;
    }
    eg_scene_integer_put(to.field, to.place, id);
    return true;
}

static int hex_value(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* Fewer bytes than the field has leave zeros after them, so that a union may grow. */
static bool decode_bytes(eg_decoder *from, eg_target to) {
    const json_t *hex = json_object_size(to.json) == 1 ? json_object_get(to.json, "bytes") : NULL;
    if (!json_is_string(hex) || json_string_length(hex) % 2)
        return eg_refuse_kind(from, to.step, "{\"bytes\": \"...\"} with two hexadecimal digits a byte");
    size_t count = json_string_length(hex) / 2;
    size_t size = to.field->kind == EG_KIND_FLOAT && !eg_is_opaque(to.field) ? eg_real_bytes(to.field->size)
                                                                             : to.field->size;
    if (count > size || (count < size && !eg_is_opaque(to.field)))
        return eg_refuse_field(from, to.step, "%" PRIu64 " bytes are given for %" PRIu64, (uint64_t)count,
                               (uint64_t)size);
    memset(to.place, 0, to.field->size);
    const char *digits = json_string_value(hex);
    for (size_t i = 0; i < count; i++) {
        int high = hex_value(digits[2 * i]);
        int low = hex_value(digits[2 * i + 1]);
        if (high < 0 || low < 0)
            return eg_refuse_field(from, to.step, "its bytes are not hexadecimal digits");
        to.place[i] = (char)(high * 16 + low);
    }
    return true;
}

bool eg_decode_scalar(eg_decoder *from, eg_target to) {
    eg_kind kind = eg_kind_in_scene(to.field);
    /* Only in a union can a bool be neither true nor false. */
    bool may_be_bytes =
        kind == EG_KIND_FLOAT || (kind == EG_KIND_BOOL && from->unions && !to.field->bit_width);
    if (kind == EG_KIND_BYTES || (may_be_bytes && json_object_get(to.json, "bytes")))
        return decode_bytes(from, to);
    switch (kind) {
    case EG_KIND_BOOL: return decode_bool(from, to);
    case EG_KIND_CHAR: return decode_char(from, to);
    case EG_KIND_ENUM: return decode_enum(from, to);
    case EG_KIND_FLOAT: return decode_real(from, to);
    case EG_KIND_ENTITY: return decode_reference(from, to);
    case EG_KIND_POINTER: return eg_refuse_field(from, to.step, "a pointer cannot be loaded");
    default: return decode_integer(from, to);
    }
}

static void append(eg_target to, size_t size, size_t *length, eg_string piece) {
    if (*length <= size && piece.length <= size - *length)
        memcpy(to.place + *length, piece.bytes, piece.length);
    *length += piece.length;
}

bool eg_decode_text(eg_decoder *from, eg_target to, size_t size, size_t *length) {
    *length = 0;
    if (json_is_string(to.json)) {
        append(to, size, length, string_of(to.json));
        return true;
    }
    if (!json_is_array(to.json)) return eg_refuse_kind(from, to.step, "a string");
    for (eg_path_step step = {.outer = to.step}; step.index < json_array_size(to.json); step.index++) {
        eg_target piece = {.json = json_array_get(to.json, step.index), .step = &step};
        uint64_t byte = 0;
        if (json_is_string(piece.json))
            append(to, size, length, string_of(piece.json));
        else if (read_integer(from, piece, -SCHAR_MIN, UCHAR_MAX, &byte))
            append(to, size, length, (eg_string){&(char){(char)byte}, 1});
        else
            return false;
    }
    return true;
}
