/* JSON text as it is written. It gathers in a buffer, which is the result or goes to a file piece by piece.
 * After a failure the calls here still work, and write nothing that lasts. */
#ifndef EG_SCENE_OUTPUT_H
#define EG_SCENE_OUTPUT_H

#include "scene/files.h"

typedef struct {
    eg_job *job;
    const eg_draft *file; /* NULL to keep all text */
    char *text;           /* from malloc, because the caller may come to own it */
    size_t length, capacity;
    uint64_t flushed;    /* bytes that have gone to the file */
    uint64_t line_start; /* as a position */
    unsigned depth;      /* open objects and arrays */
} eg_output;

static inline uint64_t eg_output_position(const eg_output *out) {
    return out->flushed + out->length;
}

bool eg_output_grow(eg_output *out, size_t extra);

/* Passes the buffer on to the file, if `all` or if it is full enough.
 * Returns whether the job is still going. */
bool eg_output_flush(eg_output *out, bool all);

/* There is always room for a NUL besides. */
static inline bool eg_output_reserve(eg_output *out, size_t extra) {
    return EG_LIKELY(extra < out->capacity - out->length) || eg_output_grow(out, extra);
}

static inline void eg_put_bytes(eg_output *out, const char *bytes, size_t length) {
    if (!eg_output_reserve(out, length)) return;
    memcpy(out->text + out->length, bytes, length);
    out->length += length;
}

static inline void eg_put(eg_output *out, const char *text) {
    eg_put_bytes(out, text, strlen(text));
}

/* Ends the line, and indents the next. */
void eg_put_line(eg_output *out);

/* An object or an array. Without `items_a_line` it stays on one line. */
typedef struct {
    size_t count, items_a_line;
    char closer;
} eg_group;

/* `opener` is '{' or '['. */
eg_group eg_begin_group(eg_output *out, char opener, size_t items_a_line);
void eg_begin_item(eg_output *out, eg_group *group);
void eg_end_group(eg_output *out, const eg_group *group);

/* `key` needs no escapes. */
static inline void eg_begin_member(eg_output *out, eg_group *group, const char *key) {
    size_t length = strlen(key);
    eg_begin_item(out, group);
    if (!eg_output_reserve(out, length + 4)) return;
    char *end = out->text + out->length;
    *end = '"';
    memcpy(end + 1, key, length);
    memcpy(end + 1 + length, "\": ", 4);
    out->length += length + 4;
}

/* A member that is left out while it is empty: its group begins with its first item. */
typedef struct {
    eg_group *outer;
    const char *key;
    char opener;
    eg_group group;
} eg_section;

void eg_begin_in_section(eg_output *out, eg_section *section);
void eg_end_section(eg_output *out, const eg_section *section);

/* In quotes if `quoted`, or if a double could not hold it. */
void eg_put_integer(eg_output *out, uint64_t magnitude, bool negative, bool quoted);

/* "module.Name" */
void eg_put_type(eg_output *out, const eg_type *type);

/* The type, or with NULL the entity, in quotes and with a colon. */
void eg_put_key(eg_output *out, const eg_type *type, eg_entity id);

/* A string; or with `in_pieces`, or for what is not UTF-8, an array of strings and bytes. */
void eg_put_text(eg_output *out, const char *text, size_t length, bool in_pieces);

/* {"bytes": "00ff"}, or that object's one member. Unless `mask` is NULL, bits outside it are written as 0. */
void eg_put_hex(eg_output *out, const char *bytes, const char *mask, size_t size);
void eg_put_hex_member(eg_output *out, eg_group *object, const char *bytes, const char *mask, size_t size);

#endif
