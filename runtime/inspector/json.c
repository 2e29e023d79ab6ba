#include "inspector/json.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void add(eg_json *json, const char *bytes, size_t size) {
    if (json->failed || !size) return;
    if (json->capacity - json->size < size) {
        size_t capacity = 2 * json->capacity + size + 1024;
        char *text = realloc(json->text, capacity);
        json->failed = !text;
        if (!text) return;
        json->text = text;
        json->capacity = capacity;
    }
    memcpy(json->text + json->size, bytes, size);
    json->size += size;
}

static void add_word(eg_json *json, const char *word) {
    add(json, word, strlen(word));
}

static void begin_value(eg_json *json, const char *key) {
    if (json->size && !strchr("{[", json->text[json->size - 1])) add_word(json, ",");
    if (!key) return;
    add_word(json, "\"");
    add_word(json, key);
    add_word(json, "\":");
}

void eg_json_open(eg_json *json, const char *key, char bracket) {
    begin_value(json, key);
    add(json, &bracket, 1);
}

void eg_json_close(eg_json *json, char bracket) {
    add(json, &bracket, 1);
}

void eg_json_number(eg_json *json, const char *key, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    begin_value(json, key);
    add(json, digits + first, sizeof digits - first);
}

void eg_json_bool(eg_json *json, const char *key, bool truth) {
    begin_value(json, key);
    add_word(json, truth ? "true" : "false");
}

/* Bytes that are not UTF-8 are sent as they are, and the browser shows a mark for them. */
void eg_json_text(eg_json *json, const char *key, const char *text) {
    begin_value(json, key);
    add_word(json, text ? "\"" : "null");
    if (!text) return;
    size_t plain = 0, at = 0;
    for (; at < EG_JSON_TEXT_SIZE && text[at]; at++) {
        unsigned char letter = (unsigned char)text[at];
        if (letter >= ' ' && letter != '"' && letter != '\\') continue;
        char escape[8];
        snprintf(escape, sizeof escape, "\\u%04x", letter);
        add(json, text + plain, at - plain);
        add_word(json, escape);
        plain = at + 1;
    }
    add(json, text + plain, at - plain);
    add_word(json, text[at] ? "...\"" : "\"");
}

void eg_json_format(eg_json *json, const char *key, const char *format, ...) {
    char text[EG_JSON_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    eg_json_text(json, key, text);
}

void eg_json_id(eg_json *json, const char *key, eg_entity id) {
    eg_json_format(json, key, "%" PRIu64, id);
}
