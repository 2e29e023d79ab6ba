#include "scene/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More than enough to round any long double that a person or a program writes. */
enum { MAX_DIGITS = 120, MAX_EXPONENT = 1000000000 };

/* The digits times ten to the exponent. They start with no zero, and there are none for 0. */
typedef struct {
    char digits[MAX_DIGITS + EG_NUMBER_SIZE];
    size_t count;
    int64_t exponent;
    bool negative;
} decimal;

typedef struct {
    const char *at, *end;
} span;

static bool take(span *text, char c) {
    bool there = text->at < text->end && *text->at == c;
    text->at += there;
    return there;
}

static bool at_digit(const span *text) {
    return text->at < text->end && eg_is_digit(*text->at);
}

static bool take_digits(span *text, decimal *number, bool fraction) {
    bool any = at_digit(text);
    for (; at_digit(text); text->at++) {
        number->exponent -= fraction;
        if (number->count == MAX_DIGITS) {
            number->exponent++;
            if (*text->at != '0') number->digits[MAX_DIGITS - 1] = '1';
        } else if (number->count || *text->at != '0') {
            number->digits[number->count++] = *text->at;
        }
    }
    return any;
}

static bool take_exponent(span *text, decimal *number) {
    bool negative = !take(text, '+') && take(text, '-');
    bool any = at_digit(text);
    int64_t exponent = 0;
    for (; at_digit(text); text->at++)
        if (exponent < MAX_EXPONENT) exponent = exponent * 10 + (*text->at - '0');
    number->exponent += negative ? -exponent : exponent;
    return any;
}

static bool parse_decimal(span text, decimal *number) {
    number->count = 0;
    number->exponent = 0;
    number->negative = take(&text, '-');
    if (!take(&text, '0') && !take_digits(&text, number, false)) return false;
    if (take(&text, '.') && !take_digits(&text, number, true)) return false;
    if ((take(&text, 'e') || take(&text, 'E')) && !take_exponent(&text, number)) return false;
    return text.at == text.end;
}

eg_number_result eg_parse_integer(const char *text, size_t length, eg_integer *integer) {
    decimal number;
    if (!parse_decimal((span){text, text + length}, &number)) return EG_NUMBER_WRONG;
    for (; number.count && number.exponent < 0; number.exponent++)
        if (number.digits[--number.count] != '0') return EG_NUMBER_WRONG;

    uint64_t value = 0;
    for (int64_t i = 0; number.count && i < (int64_t)number.count + number.exponent; i++) {
        unsigned digit = i < (int64_t)number.count ? (unsigned)(number.digits[i] - '0') : 0;
        if (value > (UINT64_MAX - digit) / 10) return EG_NUMBER_TOO_LARGE;
        value = value * 10 + digit;
    }
    *integer = (eg_integer){value, number.negative && value};
    return EG_NUMBER_OK;
}

size_t eg_real_bytes(size_t size) {
    enum { X87_BYTES = 10 };
    return size > sizeof(double) && LDBL_MANT_DIG == 64 ? X87_BYTES : size;
}

static void put_long_double(long double value, void *real, size_t size) {
    memcpy(real, &value, eg_real_bytes(size));
}

static eg_number_result round_real(double value, void *real, size_t size) {
    float narrow = (float)value;
    if (size == sizeof narrow && isinf(narrow) && !isinf(value)) return EG_NUMBER_TOO_LARGE;
    if (size == sizeof narrow)
        memcpy(real, &narrow, sizeof narrow);
    else
        memcpy(real, &value, sizeof value);
    return EG_NUMBER_OK;
}

static bool is_word(span text, const char *word) {
    if ((size_t)(text.end - text.at) != strlen(word)) return false;
    for (; *word; word++)
        if ((*text.at++ | ('a' - 'A')) != *word) return false;
    return true;
}

eg_number_result eg_parse_real_word(const char *word, size_t length, void *real, size_t size) {
    span text = {word, word + length};
    double sign = take(&text, '-') ? -1 : 1;
    bool infinite = is_word(text, "inf") || is_word(text, "infinity");
    if (!infinite && !is_word(text, "nan")) return EG_NUMBER_WRONG;
    double value = copysign(infinite ? INFINITY : NAN, sign);
    if (size <= sizeof(double)) return round_real(value, real, size);
    put_long_double(value, real, size);
    return EG_NUMBER_OK;
}

/* The C library gets the number without a decimal point, which is the one thing that locales differ in. */
eg_number_result eg_parse_real(const char *text, size_t length, void *real, size_t size) {
    decimal number;
    if (!parse_decimal((span){text, text + length}, &number)) return EG_NUMBER_WRONG;
    if (!number.count) number.digits[number.count++] = '0';
    char *end = number.digits + number.count;
    *end++ = 'e';
    *end++ = number.exponent < 0 ? '-' : '+';
    char exponent[EG_NUMBER_SIZE];
    size_t exponent_length = eg_spell_unsigned(exponent, (uint64_t)llabs(number.exponent));
    memcpy(end, exponent, exponent_length);
    end[exponent_length] = '\0';

    if (size <= sizeof(double)) {
        double value = strtod(number.digits, NULL);
        return isinf(value) ? EG_NUMBER_TOO_LARGE : round_real(number.negative ? -value : value, real, size);
    }
    long double value = strtold(number.digits, NULL);
    if (isinf(value)) return EG_NUMBER_TOO_LARGE;
    put_long_double(number.negative ? -value : value, real, size);
    return EG_NUMBER_OK;
}
