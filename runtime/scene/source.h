/* The JSON text of a scene that is being loaded. A value is known by the address of its first byte.
 *
 * Jansson decodes strings: escapes, surrogates and UTF-8. The rest is ours, because Jansson can only make a
 * whole tree. That takes some forty bytes for each number, keeps no positions for messages, and holds
 * numbers as doubles or signed integers, which lose a uint64_t, a long double, and the difference between 1
 * and 1.0000000000000001. */
#ifndef EG_SCENE_SOURCE_H
#define EG_SCENE_SOURCE_H

#include "scene/job.h"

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

/* Checks that the text is one object whose brackets, commas, colons and quotes are sound, and
 * returns it or NULL. The calls below rely on that check. */
const char *eg_check_outline(eg_source *source);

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
bool eg_next_item(const eg_source *source, eg_items *items);

/* A number, true, false or null; or a misspelling of one, which is refused when it is read. */
static inline const char *eg_skip_word(const char *at, const char *end) {
    while (at < end && ((*at >= '0' && *at <= '9') || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') ||
                        *at == '.' || *at == '-' || *at == '+' || *at == '_'))
        at++;
    return at;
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

/* Fails the load with what was expected instead. Returns false. */
EG_COLD bool eg_refuse_value(eg_source *source, const char *value, const char *expected);

static inline bool eg_expect(eg_source *source, const char *value, char opener, const char *expected) {
    return EG_LIKELY(*value == opener) || eg_refuse_value(source, value, expected);
}

/* Notes one member of an object that may have only these keys, and returns which it is; or fails with -1. */
int eg_read_member(eg_source *source, const eg_items *member, const char *const *keys, eg_items *members);

/* The same for all of them. A missing one gets a NULL value. */
bool eg_read_members(eg_source *source, eg_items *object, const char *const *keys, eg_items *members);

#endif
