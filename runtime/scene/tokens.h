/* Finding one's way in JSON text. A value is known by the address of its first byte. Nothing here fails. */
#ifndef EG_SCENE_TOKENS_H
#define EG_SCENE_TOKENS_H

#include <ecsgen/detail/compiler.h>

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
} eg_string;

static inline eg_string eg_string_of(const char *text) {
    return (eg_string){text, strlen(text)};
}

static inline bool eg_string_is(eg_string string, const char *text) {
    return strlen(text) == string.length && !memcmp(string.bytes, text, string.length);
}

/* `names` is NULL, or ends with NULL. */
static inline bool eg_is_among(eg_string string, const char *const *names) {
    while (names && *names)
        if (eg_string_is(string, *names++)) return true;
    return false;
}

/* These three are for any text. */

static inline const char *eg_skip_space(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) at++;
    return at;
}

/* A number, true, false or null; or a misspelling of one, which is refused when it is read. */
static inline const char *eg_skip_word(const char *at, const char *end) {
    while (at < end && ((*at >= '0' && *at <= '9') || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') ||
                        *at == '.' || *at == '-' || *at == '+' || *at == '_'))
        at++;
    return at;
}

/* From an opening quote to the closing one, to a control character or to the end. */
static inline const char *eg_skip_characters(const char *at, const char *end) {
    for (at++; at < end && *at != '"' && (unsigned char)*at >= ' '; at++)
        if (EG_UNLIKELY(*at == '\\') && at + 1 < end && (unsigned char)at[1] >= ' ') at++;
    return at;
}

/* The rest is for text whose outline has been checked, so that whatever opens also closes. */

/* A walk over the members of an object or the elements of an array. Whoever reads a value to its end sets
 * `next`, so that it is not scanned again. */
typedef struct {
    const char *key; /* in an object */
    const char *value;
    const char *next; /* the end of the value, or NULL */
    bool in_object;
} eg_items;

static inline eg_items eg_items_of(const char *group) {
    return (eg_items){.next = group + 1, .in_object = *group == '{'};
}

/* The byte after a value. */
const char *eg_value_end(const char *value, const char *end);

/* At the end it returns false, and `next` is the end of the group. */
bool eg_step(eg_items *items, const char *end);

#endif
