#include "emit/code/wrap.h"

#include <string.h>

enum { COLUMN_LIMIT = 110 };

/* The length of the line up to its last parenthesis, if it is code that breaks there; otherwise 0. */
static size_t length_to_break(const char *line, size_t length) {
    if (string_starts_with(line, " *") || string_starts_with(line, "/*")) return 0;
    if (length > 2 && line[length - 1] == '\\') length -= 2;
    return length && line[length - 1] == '(' ? length : 0;
}

void join_short_lines(const char *code, Text *output) {
    while (*code) {
        size_t length = strcspn(code, "\n"), kept = length_to_break(code, length);
        const char *next = code + length + (code[length] == '\n'), *rest = next + strspn(next, " ");
        bool joins = kept && kept + strcspn(rest, "\n") <= COLUMN_LIMIT;
        text_add_bytes(output, code, joins ? kept : (size_t)(next - code));
        code = joins ? rest : next;
    }
}
