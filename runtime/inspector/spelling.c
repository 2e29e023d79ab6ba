/* One leaf as text, and back. */
#include "inspector/values.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

enum { TEXT_SIZE = EG_JSON_TEXT_SIZE, NUMBER_SIZE = 128 };

typedef union {
    float single;
    double twice;
    long double longest;
} any_float;

static long double float_get(eg_piece leaf) {
    any_float number = {0};
    memcpy(&number, eg_piece_bytes(leaf), leaf.field->size);
    if (leaf.field->size == sizeof(float)) return number.single;
    return leaf.field->size == sizeof(double) ? number.twice : number.longest;
}

/* Reads in the field's own precision, so that nothing is rounded twice. */
static long double read_float(const char *text, char **end, size_t size, any_float *number) {
    if (size == sizeof(float)) return number->single = strtof(text, end);
    if (size == sizeof(double)) return number->twice = strtod(text, end);
    return number->longest = strtold(text, end);
}

/* The page always has a point, and the C library what the game's locale says. */
static void replace_letter(char *text, char letter, char replacement) {
    char *place = strchr(text, letter);
    if (place) *place = replacement;
}

/* With the fewest digits, from six up, that give the number back. */
static void spell_float(eg_piece leaf, char *text) {
    long double value = float_get(leaf);
    any_float scratch;
    for (int digits = leaf.field->size == sizeof(float) ? FLT_DIG : DBL_DIG; digits <= DECIMAL_DIG;
         digits++) {
        snprintf(text, TEXT_SIZE, "%.*Lg", digits, value);
        if (isnan(value) || read_float(text, NULL, leaf.field->size, &scratch) == value) break;
    }
    replace_letter(text, *localeconv()->decimal_point, '.');
}

static bool is_float(const eg_field *field) {
    return field->kind == EG_KIND_FLOAT && field->size >= sizeof(float) && field->size <= sizeof(any_float);
}

static bool is_integer(const eg_field *field) {
    return field->kind <= EG_KIND_ENTITY && field->kind != EG_KIND_FLOAT && field->size <= sizeof(uint64_t);
}

static void spell_integer(eg_piece leaf, char *text) {
    const eg_field *field = leaf.field;
    uint64_t number = eg_integer_get(leaf);
    if (field->kind == EG_KIND_BOOL)
        snprintf(text, TEXT_SIZE, "%s", number ? "true" : "false");
    else if (eg_is_signed(field))
        snprintf(text, TEXT_SIZE, "%" PRId64, (int64_t)number);
    else
        snprintf(text, TEXT_SIZE, "%" PRIu64, number);
    for (size_t i = field->enumerator_count; i-- > 0;)
        if ((uint64_t)field->enumerators[i].value == number)
            snprintf(text, TEXT_SIZE, "%s", field->enumerators[i].name);
}

static bool spell_text(const char *letters, size_t most, char *text) {
    size_t length = 0;
    while (letters && length < most && length < TEXT_SIZE && letters[length]) length++;
    snprintf(text, TEXT_SIZE, "%.*s", (int)length, letters ? letters : "");
    return length < TEXT_SIZE;
}

bool eg_leaf_spell(eg_piece leaf, char text[EG_JSON_TEXT_SIZE]) {
    const eg_field *field = leaf.field;
    const char *bytes = eg_piece_bytes(leaf);
    bool is_pointer = field->kind == EG_KIND_POINTER;
    *text = '\0';
    if (eg_leaf_is_text(field))
        return spell_text(is_pointer ? eg_pointer_get(leaf) : bytes, is_pointer ? SIZE_MAX : field->size,
                          text);
    if (is_pointer) {
        snprintf(text, TEXT_SIZE, "0x%" PRIxPTR, (uintptr_t)eg_pointer_get(leaf));
    } else if (is_float(field)) {
        spell_float(leaf, text);
    } else if (is_integer(field)) {
        spell_integer(leaf, text);
    } else {
        for (size_t i = 0; i < field->size && 2 * i + 2 < TEXT_SIZE; i++)
            snprintf(text + 2 * i, 3, "%02x", (unsigned char)bytes[i]);
        return 2 * field->size < TEXT_SIZE && !eg_is_record(field) && field->kind != EG_KIND_ARRAY;
    }
    return true;
}

static bool is_end(const char *start, const char *end) {
    return end != start && !end[strspn(end, " ")];
}

static bool parse_float(eg_ask *ask, eg_piece leaf, const char *text) {
    char local[NUMBER_SIZE], *end;
    snprintf(local, sizeof local, "%s", text);
    replace_letter(local, '.', *localeconv()->decimal_point);
    any_float number = {0};
    errno = 0;
    long double value = read_float(local, &end, leaf.field->size, &number);
    if (strlen(text) >= sizeof local || !is_end(local, end))
        return eg_ask_refuse(ask, "That is not a number.");
    if (errno == ERANGE && isinf(value)) return eg_ask_refuse(ask, "That is too large for this field.");
    memcpy(eg_piece_bytes(leaf), &number, eg_data_size(leaf.field));
    return true;
}

static bool parse_number(eg_ask *ask, const eg_field *field, const char *text, uint64_t *number) {
    unsigned bits = field->bit_width ? field->bit_width : 8 * (unsigned)field->size;
    uint64_t most = UINT64_MAX >> (64 - bits) >> eg_is_signed(field);
    uint64_t most_below = eg_is_signed(field) ? most + 1 : 0;
    text += strspn(text, " ");
    bool negative = *text == '-';
    const char *digits = text + negative;
    char *end;
    errno = 0;
    uint64_t size = strtoull(digits, &end, digits[0] == '0' && digits[1] == 'x' ? 16 : 10);
    *number = negative ? 0 - size : size;
    if (*digits >= '0' && *digits <= '9' && is_end(digits, end) && !errno &&
        size <= (negative ? most_below : most))
        return true;
    return eg_ask_refuse(ask, "Give %sa whole number from %" PRId64 " to %" PRIu64 ".",
                         field->kind == EG_KIND_ENUM ? "one of its names, or " : "",
                         (int64_t)(0 - most_below), most);
}

bool eg_parse_entity(eg_ask *ask, const char *text, eg_entity *entity) {
    const char *digits = text + (*text == '#');
    bool is_number = *digits && !digits[strspn(digits, "0123456789")];
    errno = 0;
    *entity = is_number ? strtoull(digits, NULL, 10) : eg_lookup(ask->world, text);
    if (is_number && *text == '#')
        *entity = *entity <= UINT32_MAX ? eg_probe_entity(ask->world, (uint32_t)*entity) : EG_NONE;
    return (!errno && (*entity || !*text || (is_number && *text != '#'))) ||
           eg_ask_refuse(ask, "No entity has that name or number.");
}

static bool parse_integer(eg_ask *ask, const eg_field *field, const char *text, uint64_t *number) {
    if (field->kind == EG_KIND_ENTITY) return eg_parse_entity(ask, text, number);
    if (field->kind == EG_KIND_BOOL) {
        *number = strcmp(text, "true") == 0;
        return *number || strcmp(text, "false") == 0 || eg_ask_refuse(ask, "Give true or false.");
    }
    for (size_t i = 0; i < field->enumerator_count; i++) {
        *number = (uint64_t)field->enumerators[i].value;
        if (strcmp(text, field->enumerators[i].name) == 0) return true;
    }
    return parse_number(ask, field, text, number);
}

static bool parse_bytes(eg_ask *ask, eg_piece leaf, const char *text) {
    size_t size = leaf.field->size;
    if (strlen(text) != 2 * size || text[strspn(text, "0123456789abcdefABCDEF")])
        return eg_ask_refuse(ask, "Give %lu hexadecimal digits.", 2 * (unsigned long)size);
    for (size_t i = 0; i < size; i++)
        eg_piece_bytes(leaf)[i] = (char)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

bool eg_leaf_parse(eg_ask *ask, eg_piece leaf, const char *text) {
    const eg_field *field = leaf.field;
    if (eg_leaf_is_text(field)) {
        size_t length = strlen(text);
        if (length >= field->size)
            return eg_ask_refuse(ask, "There is room for %lu bytes.", (unsigned long)field->size - 1);
        memset(eg_piece_bytes(leaf), 0, field->size);
        memcpy(eg_piece_bytes(leaf), text, length);
        return true;
    }
    if (is_float(field)) return parse_float(ask, leaf, text);
    if (!is_integer(field)) return parse_bytes(ask, leaf, text);
    uint64_t number = 0;
    if (!parse_integer(ask, field, text, &number)) return false;
    eg_integer_put(leaf, number);
    return true;
}
