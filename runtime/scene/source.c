/* Handing strings to Jansson, and telling where in the text something is wrong. */
#include "scene/source.h"

#include "scene/numbers.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_QUOTE = 80 };

static bool continues_character(char c) {
    return (c & 0xC0) == 0x80;
}

bool eg_refuse(eg_source *source, const char *at, const char *format, ...) {
    if (source->is_trying) {
        if (!source->job->status) source->job->status = EG_ERR_FORMAT;
        return false;
    }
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

/* `at` itself if no string or word starts there. */
static const char *token_end(const eg_source *source, const char *at) {
    if (*at != '"') return eg_skip_word(at, source->end);
    const char *last = eg_skip_characters(at, source->end);
    return last + (last < source->end && *last == '"');
}

eg_spelled eg_quote(const eg_source *source, const char *at) {
    eg_spelled quote;
    unsigned char first = (unsigned char)*at;
    const char *end = token_end(source, at);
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

static json_t *parse_string(eg_source *source, const char *value) {
    size_t length = eg_text_of(source, value).length;
    json_error_t error;
    errno = 0;
    json_t *tree = json_loadb(value, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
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
    source->string = parse_string(source, value);
    *string = (eg_string){json_string_value(source->string), json_string_length(source->string)};
    return source->string != NULL;
}

static bool is_json_word(eg_string word) {
    double real;
    return eg_is_among(word, (const char *const[]){"true", "false", "null", NULL}) ||
           eg_parse_real(word.bytes, word.length, &real, sizeof real) != EG_NUMBER_WRONG;
}

/* The recursion stops at EG_MAX_SCENE_DEPTH. */
bool eg_pass_over(eg_source *source, eg_items *item) {
    const char *value = item->value;
    eg_string text;
    if (*value == '"') return eg_read_string(source, value, &text);
    if (*value != '{' && *value != '[')
        return is_json_word(eg_text_of(source, value)) ||
               eg_refuse(source, value, "invalid token near '%s'", eg_quote(source, value).text);
    eg_items inner = eg_items_of(value);
    while (eg_next_item(source, &inner))
        if ((inner.key && !eg_read_string(source, inner.key, &text)) || !eg_pass_over(source, &inner))
            return false;
    item->next = inner.next;
    return true;
}
