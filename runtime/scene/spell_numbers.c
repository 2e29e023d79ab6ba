/* A real is rounded to more and more digits until the text reads back as the same bytes. The first try has as
 * many as the type always keeps: if a shorter text will do, it is that one without its trailing zeros. */
#include "scene/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* A shortcut for the usual floats and doubles. Where both the digits and the power of ten are exact doubles,
 * one multiplication or division gives what reading the text would. */
static bool round_by_arithmetic(double value, bool is_float, scientific *number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (FLT_EVAL_METHOD != 0 || !(value >= 1e-7 && value < 1e15)) return false;
    int exponent = 0;
    while (value >= powers[exponent + 1]) exponent++;
    while (exponent <= 0 && value * powers[-exponent] < 1) exponent--;

    for (int count = is_float ? FLT_DIG : DBL_DIG; count <= (is_float ? FLT_DECIMAL_DIG : DBL_DIG); count++) {
        int shift = count - 1 - exponent;
        double power = powers[abs(shift)];
        int64_t digits = (int64_t)((shift < 0 ? value / power : value * power) + 0.5);
        double back = shift < 0 ? (double)digits * power : (double)digits / power;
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
           !memcmp(back, real, eg_real_bytes(size));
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
