/* Checking the outline of JSON text, and then walking it. */
#include "scene/source.h"

enum { OTHER, SPACE, QUOTE, OPENER, CLOSER };

static inline int class_of(char c) {
    static const unsigned char classes[UCHAR_MAX + 1] = {
        [' '] = SPACE,  ['\n'] = SPACE, ['\r'] = SPACE, ['\t'] = SPACE, ['"'] = QUOTE,
        ['{'] = OPENER, ['['] = OPENER, ['}'] = CLOSER, [']'] = CLOSER};
    return classes[(unsigned char)c];
}

static inline const char *skip_space(const char *at, const char *end) {
    while (at < end && class_of(*at) == SPACE) at++;
    return at;
}

/* A number, true, false or null; or a misspelling of one, which is refused when it is read. */
static inline const char *skip_word(const char *at, const char *end) {
    while (at < end && ((*at >= '0' && *at <= '9') || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') ||
                        *at == '.' || *at == '-' || *at == '+' || *at == '_'))
        at++;
    return at;
}

/* Stops at the closing quote, at a control character or at the end. */
static inline const char *skip_characters(const char *at, const char *end) {
    for (at++; at < end && *at != '"' && (unsigned char)*at >= ' '; at++)
        if (EG_UNLIKELY(*at == '\\') && at + 1 < end && (unsigned char)at[1] >= ' ') at++;
    return at;
}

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
    const char *after = skip_word(at, source->end);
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

/* The rest is for checked text, in which whatever opens also closes. */

static inline const char *string_end(const char *at) {
    for (at++; *at != '"'; at++)
        if (EG_UNLIKELY(*at == '\\')) at++;
    return at + 1;
}

static const char *group_end(const char *at) {
    for (size_t depth = 0;;) {
        while (class_of(*at) < QUOTE) at++;
        if (*at == '"')
            at = string_end(at);
        else if (class_of(*at++) == OPENER)
            depth++;
        else if (!--depth)
            return at;
    }
}

const char *eg_value_end(const eg_source *source, const char *value) {
    if (*value == '"') return string_end(value);
    return class_of(*value) == OPENER ? group_end(value) : skip_word(value, source->end);
}

const char *eg_token_end(const eg_source *source, const char *at) {
    if (*at != '"') return skip_word(at, source->end);
    const char *last = skip_characters(at, source->end);
    return last + (last < source->end && *last == '"');
}

bool eg_next_item(const eg_source *source, eg_items *items) {
    const char *end = source->end;
    const char *at = skip_space(items->next ? items->next : eg_value_end(source, items->value), end);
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
