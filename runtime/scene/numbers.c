#include "scene/numbers.h"

#include <ecsgen/detail/walk.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More than enough to round any long double that a person or a program writes. */
enum { MAX_DIGITS = 120, MAX_EXPONENT = 1000000000 };

/* The powers of ten that a double holds exactly. With digits that it holds too, one multiplication or
 * division rounds as the C library would. */
static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MAX_EXACT_POWER = sizeof powers / sizeof *powers - 1 };

static double times_ten_to(int64_t digits, int exponent) {
    return exponent < 0 ? (double)digits / powers[-exponent] : (double)digits * powers[exponent];
}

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

/* The bytes of a real that are not padding. */
static size_t real_bytes(size_t size) {
    return eg_data_size(&(eg_field){.kind = EG_KIND_FLOAT, .size = size});
}

static void put_long_double(long double value, void *real, size_t size) {
    memcpy(real, &value, real_bytes(size));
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
    if (FLT_EVAL_METHOD == 0 && size <= sizeof(double) && number.count <= DBL_DIG &&
        llabs(number.exponent) <= MAX_EXACT_POWER) {
        int64_t digits = 0;
        for (size_t i = 0; i < number.count; i++) digits = digits * 10 + (number.digits[i] - '0');
        double value = times_ten_to(digits, (int)number.exponent);
        return round_real(number.negative ? -value : value, real, size);
    }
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

/* Spelling. A real is rounded to more and more digits until the text reads back as the same bytes. The first
 * try has as many as the type always keeps: if a shorter text will do, it is that one without its trailing
 * zeros. */

/* The first digit times ten to the exponent, and so on down. */
typedef struct {
    char digits[EG_NUMBER_SIZE];
    int count, exponent;
} scientific;

size_t eg_spell_unsigned(char text[EG_NUMBER_SIZE], uint64_t value) {
    size_t length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) length++;
    for (size_t i = length; i--; value /= 10) text[i] = (char)('0' + value % 10);
    return length;
}

/* Without an exponent where that is easy to read. A whole number gets ".0". */
static size_t lay_out(char text[EG_NUMBER_SIZE], bool negative, const scientific *number) {
    int count = number->count;
    while (count > 1 && number->digits[count - 1] == '0') count--;
    bool plain = number->exponent >= -5 && number->exponent < 16;
    int first = plain ? number->exponent : 0;
    int last = first - count + 1;
    if (plain && last > -1) last = -1;

    char *end = text;
    if (negative) *end++ = '-';
    for (int place = first > 0 ? first : 0; place >= last; place--) {
        if (place == -1) *end++ = '.';
        *end++ = place <= first && first - place < count ? number->digits[first - place] : '0';
    }
    if (plain) return (size_t)(end - text);
    char exponent[EG_NUMBER_SIZE];
    size_t length = eg_spell_unsigned(exponent, (uint64_t)abs(number->exponent));
    *end++ = 'e';
    if (number->exponent < 0) *end++ = '-';
    memcpy(end, exponent, length);
    return (size_t)(end - text) + length;
}

/* A shortcut for the usual floats and doubles. */
static bool round_by_arithmetic(double value, bool is_float, scientific *number) {
    if (FLT_EVAL_METHOD != 0 || !(value >= 1e-7 && value < 1e15)) return false;
    int exponent = 0;
    while (value >= powers[exponent + 1]) exponent++;
    while (exponent <= 0 && value * powers[-exponent] < 1) exponent--;

    for (int count = is_float ? FLT_DIG : DBL_DIG; count <= (is_float ? FLT_DECIMAL_DIG : DBL_DIG); count++) {
        int shift = count - 1 - exponent;
        double power = powers[abs(shift)];
        int64_t digits = (int64_t)((shift < 0 ? value / power : value * power) + 0.5);
        double back = times_ten_to(digits, -shift);
        if ((is_float ? (float)back : back) != value) continue;
        number->count = (int)eg_spell_unsigned(number->digits, (uint64_t)digits);
        number->exponent = number->count - 1 - shift;
        return true;
    }
    return false;
}

static scientific round_by_library(long double value, size_t size, int count) {
    char text[2 * EG_NUMBER_SIZE];
    if (size > sizeof(double))
        snprintf(text, sizeof text, "%.*Le", count - 1, value);
    else
        snprintf(text, sizeof text, "%.*e", count - 1, (double)value);
    const char *exponent = strrchr(text, 'e');
    scientific number = {.count = count, .exponent = (int)strtol(exponent + 1, NULL, 10)};
    /* Between the first digit and the others is the locale's decimal point. */
    number.digits[0] = text[0];
    memcpy(number.digits + 1, exponent - (count - 1), (size_t)count - 1);
    return number;
}

static bool reads_back(const char *text, size_t length, const void *real, size_t size) {
    char back[sizeof(long double)];
    return !(eg_is_digit(text[length - 1]) ? eg_parse_real : eg_parse_real_word)(text, length, back, size) &&
           !memcmp(back, real, real_bytes(size));
}

static size_t spell_by_library(char text[EG_NUMBER_SIZE], long double value, const void *real, size_t size) {
    long double magnitude = fabsl(value);
    int count = size == sizeof(float) ? FLT_DIG : size == sizeof(double) ? DBL_DIG : LDBL_DIG;
    if (magnitude < (size == sizeof(float) ? FLT_MIN : size == sizeof(double) ? DBL_MIN : LDBL_MIN))
        count = 1;
    int binary_exponent = 0;
    bool power_of_two = frexpl(magnitude, &binary_exponent) == 0.5L;

    for (; count <= DECIMAL_DIG; count++) {
        scientific number = round_by_library(magnitude, size, count);
        size_t length = lay_out(text, value < 0, &number);
        if (reads_back(text, length, real, size)) return length;
        /* More numbers round to a power of two from above than from below. */
        if (!power_of_two || number.digits[count - 1]++ == '9') continue;
        length = lay_out(text, value < 0, &number);
        if (reads_back(text, length, real, size)) return length;
    }
    return 0;
}

static size_t spell_slowly(char text[EG_NUMBER_SIZE], long double value, const void *real, size_t size) {
    if (value == 0) return lay_out(text, signbit(value), &(scientific){.digits = "0", .count = 1});
    if (isfinite(value)) return spell_by_library(text, value, real, size);
    int length =
        snprintf(text, EG_NUMBER_SIZE, "%s%s", signbit(value) ? "-" : "", isinf(value) ? "inf" : "nan");
    return reads_back(text, (size_t)length, real, size) ? (size_t)length : 0;
}

size_t eg_spell_real(char text[EG_NUMBER_SIZE], const void *real, size_t size) {
    if (size > sizeof(double)) {
        long double wide = 0;
        memcpy(&wide, real, sizeof wide);
        return spell_slowly(text, wide, real, size);
    }
    float narrow = 0;
    double value = 0;
    if (size == sizeof narrow) {
        memcpy(&narrow, real, sizeof narrow);
        value = narrow;
    } else {
        memcpy(&value, real, sizeof value);
    }
    scientific number = {.count = 0};
    if (round_by_arithmetic(fabs(value), size == sizeof narrow, &number))
        return lay_out(text, value < 0, &number);
    return spell_slowly(text, value, real, size);
}
