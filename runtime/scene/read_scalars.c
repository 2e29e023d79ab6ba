/* Reading numbers, text, raw bytes, and the names and ids of entities. */
#include "scene/decoder.h"
#include "scene/numbers.h"

#include <ecsgen/detail/descriptors.h>

#include <inttypes.h>
#include <stdarg.h>

bool eg_refuse_field(eg_decoder *from, const eg_target *to, const char *format, ...) {
    if (from->source->is_trying) return eg_refuse(from->source, to->json->value, "no fit");
    char cause[EG_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    eg_spelled path;
    eg_spell_steps(&to->step, &path);
    return eg_refuse(from->source, to->json->value, "%s: %s", path.text, cause);
}

static eg_spelled as_written(eg_decoder *from, const eg_target *to) {
    return eg_quote(from->source, to->json->value);
}

static bool is_group(const eg_target *to) {
    return *to->json->value == '{' || *to->json->value == '[';
}

/* A word that is not JSON at all is told as that. */
bool eg_refuse_kind(eg_decoder *from, const eg_target *to, const char *expected) {
    return (is_group(to) || eg_pass_over(from->source, to->json)) &&
           eg_refuse_field(from, to, "expected %s, not %s", expected, as_written(from, to).text);
}

static bool is_quoted(const eg_target *to) {
    return *to->json->value == '"';
}

/* A string's characters, or a word as it is written; nothing for an object or an array. */
static bool read_token(eg_decoder *from, const eg_target *to, eg_string *token) {
    const char *value = to->json->value;
    if (is_quoted(to)) return eg_read_string(from->source, value, token);
    const char *end = eg_skip_word(value, from->source->end);
    if (end > value) to->json->next = end;
    *token = (eg_string){value, (size_t)(end - value)};
    return true;
}

static bool is_name(const eg_target *to, eg_string token) {
    return is_quoted(to) && !(token.length && (*token.bytes == '-' || eg_is_digit(*token.bytes)));
}

/* From -below to above. A negative one is given in two's complement. */
static bool read_integer(eg_decoder *from, const eg_target *to, eg_string digits, uint64_t below,
                         uint64_t above, uint64_t *value) {
    eg_integer integer = {0};
    eg_number_result result = eg_parse_integer(digits.bytes, digits.length, &integer);
    if (result == EG_NUMBER_WRONG) return eg_refuse_kind(from, to, "a whole number");
    if (result || integer.magnitude > (integer.negative ? below : above))
        return eg_refuse_field(from, to, "%s is out of its range, %s%" PRIu64 " to %" PRIu64,
                               as_written(from, to).text, below ? "-" : "", below, above);
    *value = integer.negative ? 0 - integer.magnitude : integer.magnitude;
    return true;
}

static bool decode_integer(eg_decoder *from, const eg_target *to, eg_string token) {
    const eg_field *field = to->piece.field;
    uint64_t above = eg_largest_integer(field);
    uint64_t below = eg_is_signed(field) ? above + 1 : 0;
    /* Whether plain char is signed depends on the machine. */
    if (field->kind == EG_KIND_CHAR && !field->bit_width) below = -SCHAR_MIN;

    /* The field may have been a char. */
    char code[EG_NUMBER_SIZE];
    if (is_quoted(to) && token.length == 1 && !eg_is_digit(*token.bytes))
        token = (eg_string){code, eg_spell_unsigned(code, (unsigned char)*token.bytes)};
    uint64_t value = 0;
    if (!read_integer(from, to, token, below, above, &value)) return false;
    eg_integer_put(to->piece, value);
    return true;
}

static bool decode_bool(eg_decoder *from, const eg_target *to, eg_string token) {
    eg_integer number = {eg_string_is(token, "true"), false};
    bool is_bool = number.magnitude || eg_string_is(token, "false") ||
                   (!eg_parse_integer(token.bytes, token.length, &number) && !number.negative);
    if (!is_bool || number.magnitude > 1 || is_quoted(to)) return eg_refuse_kind(from, to, "true or false");
    eg_integer_put(to->piece, number.magnitude);
    return true;
}

static bool decode_char(eg_decoder *from, const eg_target *to, eg_string token) {
    if (!is_quoted(to) || to->piece.field->bit_width) return decode_integer(from, to, token);
    if (token.length > 1) return eg_refuse_kind(from, to, "one ASCII character or a number");
    *eg_piece_bytes(to->piece) = token.length ? *token.bytes : '\0';
    return true;
}

static const eg_enumerator *find_enumerator(const eg_field *field, eg_string name) {
    for (size_t i = 0; i < field->enumerator_count; i++)
        if (eg_string_is(name, field->enumerators[i].name)) return &field->enumerators[i];
    for (size_t i = 0; i < field->enumerator_count; i++)
        if (eg_is_among(name, field->enumerators[i].was)) return &field->enumerators[i];
    return NULL;
}

static bool decode_enum(eg_decoder *from, const eg_target *to, eg_string token) {
    if (!is_name(to, token)) return decode_integer(from, to, token);
    const eg_enumerator *found = find_enumerator(to->piece.field, token);
    if (!found)
        return from->skips || eg_refuse_field(from, to, "its enum has no %s", as_written(from, to).text);
    eg_integer_put(to->piece, (uint64_t)found->value);
    return eg_integer_get(to->piece) == (uint64_t)found->value ||
           eg_refuse_field(from, to, "%s is out of its range", found->name);
}

static bool decode_real(eg_decoder *from, const eg_target *to, eg_string token) {
    char *place = eg_piece_bytes(to->piece);
    size_t size = to->piece.field->size;
    eg_number_result result = eg_parse_real(token.bytes, token.length, place, size);
    if (result == EG_NUMBER_WRONG && is_quoted(to))
        result = eg_parse_real_word(token.bytes, token.length, place, size);
    if (result == EG_NUMBER_WRONG) return eg_refuse_kind(from, to, "a number");
    return !result ||
           eg_refuse_field(from, to, "%s is out of its range, and would overflow", as_written(from, to).text);
}

static bool read_type_id(eg_decoder *from, const eg_target *to, eg_string name, eg_entity *id) {
    const eg_known_type *known = eg_find_type(from->reader, name);
    *id = known ? known->type->id : eg_string_is(name, "any") ? EG_ANY : EG_NONE;
    return *id || (from->skips && memchr(name.bytes, '.', name.length)) ||
           eg_refuse_kind(from, to, "an entity's id, null, {\"named\": ...} or the name of a known type");
}

static bool decode_reference(eg_decoder *from, const eg_target *to, eg_string token) {
    eg_reader *reader = from->reader;
    eg_entity id = EG_NONE;
    eg_entity entity = EG_NONE;
    if (*to->json->value == '{') {
        if (!eg_read_entity(reader, to->json->value, &entity)) return false;
    } else if (is_name(to, token)) {
        if (!read_type_id(from, to, token, &id)) return false;
    } else if (!eg_string_is(token, "null")) {
        if (!read_integer(from, to, token, 0, UINT64_MAX, &id)) return false;
        if (id && !(id & EG_TYPE_BIT) && !from->unions && !(entity = eg_side_entity(reader, id)))
            return eg_refuse_field(from, to, "no entity of the scene has the id %" PRIu64, id);
    }
    eg_integer_put(to->piece, entity ? eg_id_in_world(reader, entity) : id);
    return true;
}

static int hex_value(char c) {
    if (eg_is_digit(c)) return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

eg_string eg_hex_digits(eg_decoder *from, const char *value) {
    eg_source *source = from->source;
    eg_items items = eg_items_of(value);
    eg_string text;
    bool is_bytes = *value == '{' && eg_next_item(source, &items) && *items.value == '"' &&
                    eg_read_string(source, items.key, &text) && eg_string_is(text, "bytes") &&
                    eg_read_string(source, items.value, &text) && !eg_next_item(source, &items);
    return is_bytes ? text : (eg_string){0};
}

bool eg_decode_bytes(eg_decoder *from, const eg_target *to, size_t least, size_t most) {
    eg_string digits = eg_hex_digits(from, to->json->value);
    if (!digits.bytes || digits.length % 2)
        return eg_refuse_kind(from, to, "{\"bytes\": \"...\"} with two hexadecimal digits a byte");
    size_t count = digits.length / 2;
    if (count < least || count > most)
        return eg_refuse_field(from, to, "%" PRIu64 " bytes are given for %" PRIu64, (uint64_t)count,
                               (uint64_t)most);
    char *place = eg_piece_bytes(to->piece);
    for (size_t i = 0; i < count; i++) {
        int high = hex_value(digits.bytes[2 * i]);
        int low = hex_value(digits.bytes[2 * i + 1]);
        if (high < 0 || low < 0) return eg_refuse_field(from, to, "its bytes are not hexadecimal digits");
        place[i] = (char)(high * 16 + low);
    }
    return true;
}

bool eg_decode_scalar(eg_decoder *from, const eg_target *to) {
    const eg_field *field = to->piece.field;
    eg_kind kind = eg_kind_in_scene(field);
    if (kind == EG_KIND_BYTES) {
        memset(eg_piece_bytes(to->piece), 0, field->size);
        return eg_decode_bytes(from, to, 0, field->size);
    }
    /* A NaN with a payload, or a bool that is neither true nor false. */
    if (*to->json->value == '{' && (kind == EG_KIND_FLOAT || (kind == EG_KIND_BOOL && from->unions)) &&
        !field->bit_width)
        return eg_decode_bytes(from, to, eg_data_size(field), eg_data_size(field));

    eg_string token;
    if (!read_token(from, to, &token)) return false;
    switch (kind) {
    case EG_KIND_BOOL: return decode_bool(from, to, token);
    case EG_KIND_CHAR: return decode_char(from, to, token);
    case EG_KIND_ENUM: return decode_enum(from, to, token);
    case EG_KIND_FLOAT: return decode_real(from, to, token);
    case EG_KIND_ENTITY: return decode_reference(from, to, token);
    case EG_KIND_POINTER: return eg_refuse_field(from, to, "a pointer cannot be loaded");
    default: return decode_integer(from, to, token);
    }
}

static bool append(eg_decoder *from, const eg_target *to, char *place, size_t size, size_t *length) {
    eg_string bytes;
    if (!read_token(from, to, &bytes)) return false;
    char byte = 0;
    if (!is_quoted(to)) {
        uint64_t number = 0;
        if (!read_integer(from, to, bytes, -SCHAR_MIN, UCHAR_MAX, &number)) return false;
        byte = (char)number;
        bytes = (eg_string){&byte, 1};
    }
    if (*length < size && bytes.length <= size - *length) memcpy(place + *length, bytes.bytes, bytes.length);
    *length += bytes.length;
    return true;
}

bool eg_decode_text(eg_decoder *from, const eg_target *to, char *place, size_t size, size_t *length) {
    *length = 0;
    if (is_quoted(to)) return append(from, to, place, size, length);
    if (*to->json->value != '[') return eg_refuse_kind(from, to, "a string");
    eg_items items = eg_items_of(to->json->value);
    for (eg_target item = {.json = &items, .step.outer = &to->step}; eg_next_item(from->source, &items);
         item.step.index++)
        if (!append(from, &item, place, size, length)) return false;
    to->json->next = items.next;
    return true;
}

/* No text is longer than its JSON. */
bool eg_read_name(eg_reader *reader, eg_items *item) {
    size_t size = eg_text_of(&reader->source, item->value).length;
    size_t length = 0;
    eg_decoder from = {reader, &reader->source, .skips = false};
    eg_target to = {.json = item, .step.name = eg_string_of("name")};
    if (!eg_list_reserve(reader->job, &reader->name, size + 1) ||
        !eg_decode_text(&from, &to, reader->name.items, size, &length))
        return false;
    if (length > EG_MAX_NAME_LENGTH)
        return eg_refuse_field(&from, &to, "it is longer than EG_MAX_NAME_LENGTH, %u bytes",
                               EG_MAX_NAME_LENGTH);
    reader->name.items[length] = '\0';
    return strlen(reader->name.items) == length || eg_refuse_field(&from, &to, "a name cannot hold a NUL");
}

bool eg_read_id(eg_reader *reader, const char *value, eg_entity *id) {
    eg_source *source = &reader->source;
    eg_string digits = eg_text_of(source, value);
    if (*value == '"' && !eg_read_string(source, value, &digits)) return false;
    eg_integer integer = {0};
    if (eg_parse_integer(digits.bytes, digits.length, &integer) || integer.negative || !integer.magnitude ||
        integer.magnitude & EG_TYPE_BIT)
        return eg_refuse(source, value, "expected an id, a whole number from 1 to %" PRIu64 ", not %s",
                         EG_TYPE_BIT - 1, eg_quote(source, value).text);
    *id = integer.magnitude;
    return true;
}

/* The parts of instances have names too, but the scene does not list them. */
static bool read_named(eg_reader *reader, const char *value, eg_entity *entity) {
    eg_items name;
    if (!eg_read_members(&reader->source, &(eg_items){.value = value}, (const char *const[]){"named", NULL},
                         &name))
        return false;
    if (!name.value) return eg_refuse_value(&reader->source, value, "an id or {\"named\": ...}");
    if (!eg_read_name(reader, &name)) return false;
    *entity = eg_lookup(reader->side, reader->name.items);
    if (*entity && *entity <= reader->listed.count) return true;
    eg_entity in_world = eg_lookup(reader->job->world, reader->name.items);
    if (!in_world)
        return eg_refuse(&reader->source, name.value, "no entity of the scene or of the world is named %s",
                         eg_quote(&reader->source, name.value).text);
    return (*entity = eg_stand_in_for(reader, in_world)) != EG_NONE;
}

bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity) {
    if (*value == '{') return read_named(reader, value, entity);
    eg_entity id = EG_NONE;
    if (!eg_read_id(reader, value, &id)) return false;
    *entity = eg_side_entity(reader, id);
    return *entity || eg_refuse(&reader->source, value, "no entity of the scene has the id %" PRIu64, id);
}
