/* The JSON text of a scene that is being loaded.
 *
 * Jansson decodes strings: escapes, surrogates and UTF-8. The rest is ours, because Jansson can only make a
 * whole tree. That takes some forty bytes for each number, keeps no positions for messages, and holds
 * numbers as doubles or signed integers, which lose a uint64_t, a long double, and the difference between 1
 * and 1.0000000000000001. */
#ifndef EG_SCENE_SOURCE_H
#define EG_SCENE_SOURCE_H

#include "scene/path.h"

#include <jansson.h>

typedef struct {
    eg_job *job;
    const char *begin, *end;
    json_t *string; /* holds the last string that had escapes */
    bool is_trying; /* a failure will be taken back, so it needs no message */
} eg_source;

/* Fails with EG_ERR_FORMAT and the line and column of `at`. Returns false. */
EG_COLD EG_PRINTF(3, 4) bool eg_refuse(eg_source *source, const char *at, const char *format, ...);

/* The start of the text at `at`, fit for a message. */
EG_COLD eg_spelled eg_quote(const eg_source *source, const char *at);

/* outline.c: checks that the text is one object whose brackets, commas, colons and quotes are sound, and
 * returns it or NULL. The calls below rely on that check. */
const char *eg_check_outline(eg_source *source);

static inline bool eg_next_item(const eg_source *source, eg_items *items) {
    return eg_step(items, source->end);
}

static inline eg_string eg_text_of(const eg_source *source, const char *value) {
    return (eg_string){value, (size_t)(eg_value_end(value, source->end) - value)};
}

static inline bool eg_is_word(const eg_source *source, const char *value, const char *word) {
    return *value == *word && eg_string_is(eg_text_of(source, value), word);
}

/* The characters of a string, which last until the next call. */
bool eg_read_string(eg_source *source, const char *value, eg_string *string);

/* Checks that a value which nobody reads is JSON, and moves past it. */
bool eg_pass_over(eg_source *source, eg_items *item);

#endif
