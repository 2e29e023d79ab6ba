/* Numbers to text and back, exactly and in any locale. A real is a float, a double or a long double, told
 * apart by its size. It is moved as bytes, because loading a signalling NaN may change it.
 *
 * Jansson has neither the shortest spelling nor any real but double. */
#ifndef EG_SCENE_NUMBERS_H
#define EG_SCENE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EG_NUMBER_SIZE = 64 };

static inline bool eg_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Writes no NUL. Returns the length. */
size_t eg_spell_unsigned(char text[EG_NUMBER_SIZE], uint64_t value);

/* The shortest text that gives the same bytes back: a number, "inf", "-inf", "nan" or "-nan". Returns its
 * length, or 0 if there is none, as for a NaN with a payload. */
size_t eg_spell_real(char text[EG_NUMBER_SIZE], const void *real, size_t size);

typedef enum { EG_NUMBER_OK, EG_NUMBER_WRONG, EG_NUMBER_TOO_LARGE } eg_number_result;

typedef struct {
    uint64_t magnitude;
    bool negative;
} eg_integer;

/* Takes every JSON number that is whole, such as 12, 12.0 and 1.2e1. */
eg_number_result eg_parse_integer(const char *text, size_t length, eg_integer *integer);

/* Takes a JSON number. */
eg_number_result eg_parse_real(const char *text, size_t length, void *real, size_t size);

/* Takes the words for infinity and NaN, in either case. */
eg_number_result eg_parse_real_word(const char *word, size_t length, void *real, size_t size);

#endif
