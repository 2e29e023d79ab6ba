/* The JSON text of a scene that is being loaded.
 *
 * Jansson's tree of a whole scene would be many times the size of the world, and keeps no positions. So the
 * outline of the text, its brackets, commas, colons and quotes, is checked and walked here, and Jansson
 * parses one value at a time. A value is known by the address of its first byte. */
#ifndef EG_SCENE_SOURCE_H
#define EG_SCENE_SOURCE_H

#include "scene/fields.h"

#include <jansson.h>

typedef struct {
    eg_job *job;
    const char *begin, *end;
    json_t *string; /* holds the last string that had escapes */
} eg_source;

typedef struct {
    const char *bytes;
    size_t length;
} eg_string;

static inline bool eg_string_is(eg_string string, const char *text) {
    return strlen(text) == string.length && !memcmp(string.bytes, text, string.length);
}

/* Fails with EG_ERR_FORMAT and the line and column of `at`. Returns false. */
EG_COLD EG_PRINTF(3, 4) bool eg_refuse(eg_source *source, const char *at, const char *format, ...);

/* The start of the text at `at`, fit for a message. */
EG_COLD eg_spelled eg_quote(const eg_source *source, const char *at);

/* The end of the string or word at `at`, in any text; `at` itself if there is none. */
const char *eg_token_end(const eg_source *source, const char *at);

/* Checks that the text is one object with a sound outline, and returns it or NULL. The calls below rely on
 * that check. */
const char *eg_check_outline(eg_source *source);

/* The byte after a value. */
const char *eg_value_end(const eg_source *source, const char *value);

static inline eg_string eg_text_of(const eg_source *source, const char *value) {
    return (eg_string){value, (size_t)(eg_value_end(source, value) - value)};
}

/* A walk over the members of an object or the elements of an array. */
typedef struct {
    const char *key; /* in an object */
    const char *value;
    const char *next; /* the end of the value, for a caller that knows it, or NULL */
    bool in_object;
} eg_items;

static inline eg_items eg_items_of(const char *group) {
    return (eg_items){.next = group + 1, .in_object = *group == '{'};
}

/* At the end it returns false, and `next` is the end of the group. */
bool eg_next_item(const eg_source *source, eg_items *items);

/* The characters of a string, which last until the next call. */
bool eg_read_string(eg_source *source, const char *value, eg_string *string);

/* The value as Jansson's tree, in which every number is a double; or NULL. `end` gets the end of its text. */
json_t *eg_parse_value(eg_source *source, const char *value, const char **end);

/* The text of the value that the steps lead to. */
const char *eg_locate(eg_source *source, eg_path_step *step);

#endif
