/* Checking the outline of JSON text, so that all later passes can run through it without looking for its end.
 */
#include "scene/source.h"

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
    const char *last = eg_skip_characters(at, source->end);
    if (last == source->end) return refuse_token(source, last, "the end of a string");
    if (*last == '"') return eg_skip_space(last + 1, source->end);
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
    return at < source->end && *at == ':' ? eg_skip_space(at + 1, source->end)
                                          : refuse_token(source, at, "':'");
}

static inline const char *check_scalar(eg_source *source, const char *at) {
    if (at < source->end && *at == '"') return check_string(source, at);
    const char *after = eg_skip_word(at, source->end);
    return after > at ? eg_skip_space(after, source->end) : refuse_token(source, at, "a value");
}

static inline const char *check_comma(eg_source *source, const char *at, char closer) {
    if (at == source->end || *at != ',')
        return refuse_token(source, at, closer == '}' ? "',' or '}'" : "',' or ']'");
    const char *next = eg_skip_space(at + 1, source->end);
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
        at = opens ? eg_skip_space(at + 1, end) : check_scalar(source, at);
        for (; at && at < end && *at == closers[depth - 1]; opens = false) {
            at = eg_skip_space(at + 1, end);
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
    const char *scene = eg_skip_space(source->begin, source->end);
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
