/* Handing values to Jansson, and telling where in the text something is wrong. */
#include "scene/source.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_QUOTE = 80 };

static bool continues_character(char c) {
    return (c & 0xC0) == 0x80;
}

bool eg_refuse(eg_source *source, const char *at, const char *format, ...) {
    uint64_t line = 1;
    uint64_t column = 1;
    for (const char *c = source->begin; c < at; c++) {
        bool ends_line = *c == '\n' || (*c == '\r' && (c + 1 == source->end || c[1] != '\n'));
        line += ends_line;
        column = ends_line ? 1 : column + !continues_character(*c);
    }
    char cause[EG_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *path = source->job->path;
    return eg_job_fail(source->job, EG_ERR_FORMAT, "%.400s%sline %" PRIu64 ", column %" PRIu64 ": %s",
                       path ? path : "", path ? ", " : "", line, column, cause);
}

eg_spelled eg_quote(const eg_source *source, const char *at) {
    eg_spelled quote;
    unsigned char first = (unsigned char)*at;
    const char *end = eg_token_end(source, at);
    if (end == at) {
        if (first == '{' || first == '[')
            snprintf(quote.text, sizeof quote.text, "an %s", first == '{' ? "object" : "array");
        else
            snprintf(quote.text, sizeof quote.text, first > ' ' && first <= '~' ? "'%c'" : "the byte 0x%02x",
                     first);
        return quote;
    }
    int length = 0;
    while (at + length < end && length < MAX_QUOTE && (unsigned char)at[length] >= ' ') length++;
    while (length && at + length < end && continues_character(at[length])) length--;
    snprintf(quote.text, sizeof quote.text, "%.*s%s", length, at, at + length < end ? "..." : "");
    return quote;
}

json_t *eg_parse_value(eg_source *source, const char *value, const char **end) {
    *end = eg_value_end(source, value);
    size_t length = (size_t)(*end - value);
    if (length > EG_MAX_SCENE_VALUE_SIZE) {
        eg_refuse(source, value, "the value is larger than EG_MAX_SCENE_VALUE_SIZE, %u MiB",
                  (unsigned)(EG_MAX_SCENE_VALUE_SIZE >> 20));
        return NULL;
    }
    json_error_t error;
    size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    errno = 0;
    json_t *tree = json_loadb(value, length, flags, &error);
    if (tree) return tree;
    /* Without memory, Jansson gives no reason or a wrong one. */
    if (errno == ENOMEM || !error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        eg_job_fail_memory(source->job);
    else if (json_error_code(&error) == json_error_invalid_utf8)
        eg_refuse(source, value + error.position, "the text is not UTF-8: %s", error.text);
    else
        eg_refuse(source, value + (error.position > 0 ? error.position - 1 : 0), "%s", error.text);
    return NULL;
}

bool eg_read_string(eg_source *source, const char *value, eg_string *string) {
    const char *end = value + 1;
    while (*end != '"' && *end != '\\' && !(*end & 0x80)) end++;
    *string = (eg_string){value + 1, (size_t)(end - value - 1)};
    if (EG_LIKELY(*end == '"')) return true;

    json_decref(source->string);
    source->string = eg_parse_value(source, value, &end);
    *string = (eg_string){json_string_value(source->string), json_string_length(source->string)};
    return source->string != NULL;
}

/* An array's elements are asked for in order, so the search goes on from the last one found. The recursion is
 * as deep as the type's declaration. */
const char *eg_locate(eg_source *source, eg_path_step *step) {
    if (!step->outer) return step->text;
    const char *group = eg_locate(source, step->outer);
    eg_items items = eg_items_of(group);
    if (step->name) {
        for (eg_string key; eg_next_item(source, &items) && eg_read_string(source, items.key, &key);)
            if (eg_string_is(key, step->name)) return items.value;
        return group;
    }
    if (step->text) {
        items = (eg_items){.value = step->text};
    } else {
        eg_next_item(source, &items);
        step->text_index = 0;
    }
    for (; step->text_index < step->index; step->text_index++) eg_next_item(source, &items);
    return step->text = items.value;
}
