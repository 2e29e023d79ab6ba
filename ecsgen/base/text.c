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

bool string_is_among(const char *word, const char *words) {
    return strstr(words, string_format(" %s ", word)) != NULL;
}

const char *string_without(const char *string, char unwanted) {
    char *kept = memory_alloc(strlen(string) + 1), *end = kept;
    for (; *string; string++)
        if (*string != unwanted) *end++ = *string;
    return kept;
}

uint64_t string_hash(const char *string) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *string; string++) hash = (hash ^ (unsigned char)*string) * UINT64_C(0x100000001b3);
    return hash;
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

const char *next_word(const char **at) {
    while (**at && !is_identifier_char(**at)) ++*at;
    const char *start = *at;
    while (is_identifier_char(**at)) ++*at;
    return *start ? string_copy(start, (size_t)(*at - start)) : NULL;
}

static size_t splice_size(const char *at) {
    if (string_starts_with(at, "\\\r\n")) return 3;
    return string_starts_with(at, "\\\n") ? 2 : 0;
}

/* Of the comment or the continued line end that the code starts with, or 0. */
static size_t blank_size(const char *code) {
    const char *end = code;
    if (string_starts_with(code, "/*")) {
        end = strstr(code + 2, "*/");
        return end ? (size_t)(end - code) + 2 : strlen(code);
    }
    if (!string_starts_with(code, "//")) return splice_size(code);
    while (*end && *end != '\n') end += splice_size(end) ? splice_size(end) : 1;
    return (size_t)(end - code);
}

const char *without_comments(const char *code) {
    char *copy = memcpy(memory_alloc(strlen(code) + 1), code, strlen(code)), quote = 0;
    for (char *at = copy; *at;) {
        size_t blank = quote ? splice_size(at) : blank_size(at);
        memset(at, ' ', blank);
        if (*at == quote || *at == '\n')
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        at += blank ? blank : 1 + (size_t)(quote && *at == '\\' && at[1]);
    }
    return copy;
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
