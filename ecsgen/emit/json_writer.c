#include "emit/json_writer.h"

static const char *quoted(const char *string) {
    if (!string) return "null";
    Text text = {0};
    text_add_char(&text, '"');
    while (*string) {
        size_t size = utf8_size(string);
        unsigned byte = (unsigned char)*string;
        if (byte == '"' || byte == '\\' || byte == '\n')
            text_printf(&text, "\\%c", byte == '\n' ? 'n' : *string);
        else if (byte < ' ' || !size)
            text_printf(&text, "\\u%04x", byte);
        else
            text_add_bytes(&text, string, size);
        string += size ? size : 1;
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

void json_raw(Json *json, const char *key, const char *value) {
    if (json->depth) text_printf(json->out, "%s\n%*s", json->needs_comma ? "," : "", 2 * json->depth, "");
    if (key) text_printf(json->out, "\"%s\": ", key);
    text_add(json->out, value);
    json->needs_comma = true;
}

void json_open(Json *json, const char *key, char bracket) {
    json_raw(json, key, (char[]){bracket, 0});
    json->depth++;
    json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
    json->depth--;
    if (json->needs_comma) text_printf(json->out, "\n%*s", 2 * json->depth, "");
    text_add_char(json->out, bracket);
    if (!json->depth) text_add_char(json->out, '\n');
    json->needs_comma = true;
}

void json_string(Json *json, const char *key, const char *value) {
    json_raw(json, key, quoted(value));
}

void json_strings(Json *json, const char *key, const StringList *values) {
    StringList items = {0};
    for (size_t i = 0; i < values->count; i++) LIST_PUSH(items, quoted(values->items[i]));
    json_raw(json, key, string_format("[%s]", string_join(&items, ", ")));
}

void json_bool(Json *json, const char *key, bool value) {
    json_raw(json, key, value ? "true" : "false");
}

void json_size(Json *json, const char *key, size_t value) {
    json_raw(json, key, string_format("%zu", value));
}
