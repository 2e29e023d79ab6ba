#include "scene/tokens.h"

#include <limits.h>

static inline const char *string_end(const char *at) {
    for (at++; *at != '"'; at++)
        if (EG_UNLIKELY(*at == '\\')) at++;
    return at + 1;
}

static const char *group_end(const char *at) {
    enum { OTHER, QUOTE, OPENER, CLOSER };
    static const unsigned char classes[UCHAR_MAX + 1] = {
        ['"'] = QUOTE, ['{'] = OPENER, ['['] = OPENER, ['}'] = CLOSER, [']'] = CLOSER};
    for (size_t depth = 0;;) {
        while (classes[(unsigned char)*at] == OTHER) at++;
        if (*at == '"')
            at = string_end(at);
        else if (classes[(unsigned char)*at++] == OPENER)
            depth++;
        else if (!--depth)
            return at;
    }
}

const char *eg_value_end(const char *value, const char *end) {
    if (*value == '"') return string_end(value);
    return *value == '{' || *value == '[' ? group_end(value) : eg_skip_word(value, end);
}

bool eg_step(eg_items *items, const char *end) {
    const char *at = eg_skip_space(items->next ? items->next : eg_value_end(items->value, end), end);
    if (*at == '}' || *at == ']') {
        items->next = at + 1;
        return false;
    }
    if (*at == ',') at = eg_skip_space(at + 1, end);
    if (items->in_object) {
        items->key = at;
        const char *colon = eg_skip_space(string_end(at), end);
        at = eg_skip_space(colon + 1, end);
    }
    items->value = at;
    items->next = NULL;
    return true;
}
