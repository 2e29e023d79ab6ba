#include "scene/source.h"

#include "scene/numbers.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

/* These two are for any text. */

static inline const char *skip_space(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) at++;
    return at;
}

/* From an opening quote to the closing one, to a control character or to the end. */
static inline const char *skip_characters(const char *at, const char *end) {
    for (at++; at < end && *at != '"' && (unsigned char)*at >= ' '; at++)
        if (EG_UNLIKELY(*at == '\\') && at + 1 < end && (unsigned char)at[1] >= ' ') at++;
    return at;
}

/* Telling where something is wrong. */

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
    const char *last = skip_characters(at, source->end);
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

/* Checking the outline, so that all later passes can run through the text without looking for its end. */

static const char *refuse_token(eg_source *source, const char *at, const char *expected) {
    if (at == source->end)
        eg_refuse(source, at, "the text is cut short: expected %s", expected);
    else if (*at == '/' || *at == '#')
        eg_refuse(source, at, "expected %s; JSON has no comments", expected);
    else
        eg_refuse(source, at, "expected %s, not %s", expected, eg_quote(source, at).text);
    return NULL;
}

/* Each check returns the start of the next token, or NULL. */

static inline const char *check_string(eg_source *source, const char *at) {
    const char *last = skip_characters(at, source->end);
    if (last == source->end) return refuse_token(source, last, "the end of a string");
    if (*last == '"') return skip_space(last + 1, source->end);
    if (*last == '\n' || *last == '\r')
        eg_refuse(source, at, "a string is not closed on its line");
    else
        eg_refuse(source, last, "a control character in a string; write it as \\u%04x", (unsigned)*last);
    return NULL;
}

static inline const char *check_key(eg_source *source, const char *at) {
    if (at == source->end || *at != '"') return refuse_token(source, at, "a key in double quotes");
    at = check_string(source, at);
    if (!at) return NULL;
    return at < source->end && *at == ':' ? skip_space(at + 1, source->end) : refuse_token(source, at, "':'");
}

static inline const char *check_scalar(eg_source *source, const char *at) {
    if (at < source->end && *at == '"') return check_string(source, at);
    const char *after = eg_skip_word(at, source->end);
    return after > at ? skip_space(after, source->end) : refuse_token(source, at, "a value");
}

static inline const char *check_comma(eg_source *source, const char *at, char closer) {
    if (at == source->end || *at != ',')
        return refuse_token(source, at, closer == '}' ? "',' or '}'" : "',' or ']'");
    const char *next = skip_space(at + 1, source->end);
    if (next == source->end || *next != closer) return next;
    eg_refuse(source, at, "JSON allows no comma before '%c'", closer);
    return NULL;
}

static const char *check_group(eg_source *source, const char *at) {
    const char *end = source->end;
    char closers[EG_MAX_SCENE_DEPTH];
    size_t depth = 0;
    while (at) {
        bool opens = at < end && (*at == '{' || *at == '[');
        if (opens && depth == EG_MAX_SCENE_DEPTH) {
            eg_refuse(source, at, "nested deeper than EG_MAX_SCENE_DEPTH, %d", EG_MAX_SCENE_DEPTH);
            return NULL;
        }
        if (opens) closers[depth++] = *at == '{' ? '}' : ']';
        at = opens ? skip_space(at + 1, end) : check_scalar(source, at);
        for (; at && at < end && *at == closers[depth - 1]; opens = false) {
            at = skip_space(at + 1, end);
            if (!--depth) return at;
        }
        if (at && !opens) at = check_comma(source, at, closers[depth - 1]);
        if (at && closers[depth - 1] == '}') at = check_key(source, at);
    }
    return NULL;
}

static bool starts_with(const eg_source *source, const char *bytes, size_t length) {
    return (size_t)(source->end - source->begin) >= length && !memcmp(source->begin, bytes, length);
}

const char *eg_check_outline(eg_source *source) {
    if (starts_with(source, "\xEF\xBB\xBF", 3)) source->begin += 3;
    const char *scene = skip_space(source->begin, source->end);
    if (starts_with(source, "\xFF\xFE", 2) || starts_with(source, "\xFE\xFF", 2) ||
        starts_with(source, "{\0", 2) || starts_with(source, "\0{", 2)) {
        eg_refuse(source, source->begin, "the text is UTF-16; save it as UTF-8");
        return NULL;
    }
    if (scene == source->end || *scene != '{')
        return refuse_token(source, scene, "the '{' that starts a scene");
    const char *after = check_group(source, scene);
    if (after && after != source->end) return refuse_token(source, after, "nothing after the scene");
    return after ? scene : NULL;
}

/* The rest is for text whose outline has been checked, so that whatever opens also closes. */

static inline const char *string_end(const char *at) {
    for (at++; *at != '"'; at++)
        if (EG_UNLIKELY(*at == '\\')) at++;
    return at + 1;
}

static const char *group_end(const char *at) {
    enum { OTHER, QUOTE, OPENER, CLOSER };
    static const unsigned char classes[UCHAR_MAX + 1] = {
        ['"'] = QUOTE, ['{'] = OPENER, ['['] = OPENER, ['}'] = CLOSER, [']'] = CLOSER};
    for (size_t depth = 0;;) {
        while (classes[(unsigned char)*at] == OTHER) at++;
        if (*at == '"')
            at = string_end(at);
        else if (classes[(unsigned char)*at++] == OPENER)
            depth++;
        else if (!--depth)
            return at;
    }
}

const char *eg_value_end(const char *value, const char *end) {
    if (*value == '"') return string_end(value);
    return *value == '{' || *value == '[' ? group_end(value) : eg_skip_word(value, end);
}

bool eg_next_item(const eg_source *source, eg_items *items) {
    const char *end = source->end;
    const char *at = skip_space(items->next ? items->next : eg_value_end(items->value, end), end);
    if (*at == '}' || *at == ']') {
        items->next = at + 1;
        return false;
    }
    if (*at == ',') at = skip_space(at + 1, end);
    if (items->in_object) {
        items->key = at;
        const char *colon = skip_space(string_end(at), end);
        at = skip_space(colon + 1, end);
    }
    items->value = at;
    items->next = NULL;
    return true;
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

bool eg_refuse_value(eg_source *source, const char *value, const char *expected) {
    return eg_refuse(source, value, "expected %s, not %s", expected, eg_quote(source, value).text);
}

static bool refuse_key(eg_source *source, const char *at, const char *const *keys) {
    eg_spelled list = {""};
    for (size_t i = 0, length = 0; keys[i]; i++)
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s\"%s\"",
                                   !i            ? ""
                                   : keys[i + 1] ? ", "
                                                 : " and ",
                                   keys[i]);
    return eg_refuse(source, at, "unknown key %s; the keys here are %s", eg_quote(source, at).text,
                     list.text);
}

int eg_read_member(eg_source *source, const eg_items *member, const char *const *keys, eg_items *members) {
    eg_string key;
    if (!eg_read_string(source, member->key, &key)) return -1;
    int i = 0;
    while (keys[i] && !eg_string_is(key, keys[i])) i++;
    if (!keys[i])
        refuse_key(source, member->key, keys);
    else if (members[i].value)
        eg_refuse(source, member->key, "\"%s\" is given twice", keys[i]);
    else
        members[i] = *member;
    return source->job->status ? -1 : i;
}

bool eg_read_members(eg_source *source, eg_items *object, const char *const *keys, eg_items *members) {
    if (!eg_expect(source, object->value, '{', "an object")) return false;
    for (size_t i = 0; keys[i]; i++) members[i].value = NULL;
    eg_items items = eg_items_of(object->value);
    while (eg_next_item(source, &items))
        if (eg_read_member(source, &items, keys, members) < 0) return false;
    object->next = items.next;
    return true;
}
