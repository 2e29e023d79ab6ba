/* Writing a reply. `key` is NULL within a list. Commas are put in as needed. */
#ifndef EG_INSPECTOR_JSON_H
#define EG_INSPECTOR_JSON_H

#include <ecsgen/runtime.h>

/* All zeros is an empty one. Its owner frees `text`. */
typedef struct {
    char *text;
    size_t size, capacity;
    bool failed; /* memory ran out */
} eg_json;

/* `bracket` is '{' or '[', and then its partner. */
void eg_json_open(eg_json *json, const char *key, char bracket);
void eg_json_close(eg_json *json, char bracket);

void eg_json_number(eg_json *json, const char *key, uint64_t number);
void eg_json_bool(eg_json *json, const char *key, bool truth);

/* NULL gives null. Long text is cut. */
void eg_json_text(eg_json *json, const char *key, const char *text);
EG_PRINTF(3, 4) void eg_json_format(eg_json *json, const char *key, const char *format, ...);

/* As text, since a JavaScript number cannot hold it. */
void eg_json_id(eg_json *json, const char *key, eg_entity id);

enum { EG_JSON_TEXT_SIZE = 4096 };

#endif
