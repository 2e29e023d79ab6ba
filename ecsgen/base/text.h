/* Strings, and text that is built piece by piece. */
#ifndef ECSGEN_BASE_TEXT_H
#define ECSGEN_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define PRINTF_LIKE(format_at, values_at)
#endif

/* All zeros is empty. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add_char(Text *text, char c);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list values) PRINTF_LIKE(2, 0);

/* Never NULL. It lasts until the text next changes. */
const char *text_string(const Text *text);

const char *string_copy(const char *bytes, size_t size);
const char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
const char *string_without(const char *string, char unwanted);

/* `words` has a space before and after each: " one two ". */
bool string_is_among(const char *word, const char *words);

/* FNV-1a. The ids of types come from it, so it must never change. */
uint64_t string_hash(const char *string);

/* "a", "a and b", "a, b and c", with `last` in the place of " and ". */
const char *string_join(const StringList *strings, const char *last);

/* Bytes outside ASCII count as letters, as they do for gcc and clang. */
bool is_identifier_char(char c);
bool is_identifier(const char *string);

/* The next identifier or number in a text, which `at` is moved past; NULL at the end. */
const char *next_word(const char **at);

/* C with spaces for its comments, and for the line ends that a backslash takes away. Offsets stay the same.
 */
const char *without_comments(const char *code);

/* 3 if the text starts with a byte order mark, else 0. */
size_t bom_size(const char *string);

/* The size of the valid UTF-8 character that a string starts with, or 0. */
size_t utf8_size(const char *string);

#endif
