/* Writes indented JSON. A key is NULL for the outermost value and within an array. */
#ifndef ECSGEN_EMIT_JSON_WRITER_H
#define ECSGEN_EMIT_JSON_WRITER_H

#include "base/text.h"

typedef struct {
    Text *out;
    int depth;
    bool needs_comma;
} Json;

/* With '{' or '[', and then '}' or ']'. */
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* NULL is written as null. Bytes that are not UTF-8 are taken as Latin-1. */
void json_string(Json *json, const char *key, const char *value);
void json_strings(Json *json, const char *key, const StringList *values);
void json_bool(Json *json, const char *key, bool value);
void json_size(Json *json, const char *key, size_t value);

/* A value that is JSON already. */
void json_raw(Json *json, const char *key, const char *value);

#endif
