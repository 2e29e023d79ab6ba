#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Returns where `extra` more bytes go. The byte after them is zero, because new memory is. */
static char *extend(Text *text, size_t extra) {
    if (text->size + extra >= text->capacity) {
        text->capacity = 2 * text->size + extra + 16;
        char *grown = memory_alloc(text->capacity);
        if (text->size) memcpy(grown, text->bytes, text->size);
        text->bytes = grown;
    }
    text->size += extra;
    return text->bytes + text->size - extra;
}

void text_add_bytes(Text *text, const char *bytes, size_t size) {
    if (size) memcpy(extend(text, size), bytes, size);
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c) {
    *extend(text, 1) = c;
}

void text_vprintf(Text *text, const char *format, va_list values) {
    va_list measured;
    va_copy(measured, values);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size > 0) (void)vsnprintf(extend(text, (size_t)size), (size_t)size + 1, format, values);
}

void text_printf(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_vprintf(text, format, values);
    va_end(values);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

const char *string_copy(const char *bytes, size_t size) {
    return memcpy(memory_alloc(size + 1), bytes, size);
}

const char *string_format(const char *format, ...) {
    Text text = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&text, format, values);
    va_end(values);
    return text_string(&text);
}

bool string_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t size = strlen(string), suffix_size = strlen(suffix);
    return size >= suffix_size && string_equal(string + size - suffix_size, suffix);
}

const char *string_without(const char *string, char unwanted) {
    char *kept = memory_alloc(strlen(string) + 1), *end = kept;
    for (; *string; string++)
        if (*string != unwanted) *end++ = *string;
    return kept;
}

const char *string_join(const StringList *strings, const char *last) {
    Text text = {0};
    for (size_t i = 0; i < strings->count; i++) {
        if (i) text_add(&text, i + 1 == strings->count ? last : ", ");
        text_add(&text, strings->items[i]);
    }
    return text_string(&text);
}

bool is_identifier_char(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

bool is_identifier(const char *string) {
    const char *end = string;
    while (is_identifier_char(*end)) end++;
    return end > string && !*end && !isdigit((unsigned char)*string);
}

size_t bom_size(const char *string) {
    return string_starts_with(string, "\xEF\xBB\xBF") ? 3 : 0;
}

size_t utf8_size(const char *string) {
    static const unsigned long smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return 0;

    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    unsigned long code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) return 0;
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < smallest[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}
