#include "parse/comments.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* Whether `c` after `previous` would open or close a comment, or start a trigraph. */
static bool needs_gap(char previous, char c) {
    return (previous == '/' && c == '*') || (previous == '*' && c == '/') || (previous == '?' && c == '?');
}

/* Bytes that are not UTF-8 are taken as Latin-1. */
static void add_safely(Text *doc, const char *at, const char *end) {
    for (char previous = ' '; at < end; previous = at[-1]) {
        size_t size = utf8_size(at);
        unsigned byte = (unsigned char)*at;
        if (needs_gap(previous, *at)) text_add_char(doc, ' ');
        if (!size)
            text_printf(doc, "%c%c", 0xC0U | byte >> 6U, 0x80U | (byte & 0x3FU));
        else if (iscntrl((int)byte))
            text_add_char(doc, ' ');
        else
            text_add_bytes(doc, at, size);
        at += size ? size : 1;
    }
}

/* Past the slashes and stars that decorate the start of a line. */
static const char *skip_markers(const char *at, const char *end, bool is_first, bool is_block) {
    at += strspn(at, " \t");
    if (is_first || !is_block)
        at += 2 + strspn(at + 2, is_block ? "*!<" : "/!<");
    else if (at[0] == '*' && (at[1] == '*' || isspace((unsigned char)at[1])))
        at += strspn(at, "*");
    if (*at == ' ') at++;
    return at < end ? at : end;
}

/* `end` is before the mark that closes a block comment. */
static const char *clean(const char *at, const char *end) {
    bool is_block = at[1] == '*';
    Text doc = {0};
    size_t line_breaks = 0;
    while (is_block && end > at + 2 && end[-1] == '*') end--;

    for (bool is_first = true; at < end; is_first = false) {
        const char *newline = memchr(at, '\n', (size_t)(end - at)), *last = newline ? newline : end;
        const char *first = skip_markers(at, last, is_first, is_block);
        while (last > first && (isspace((unsigned char)last[-1]) || last[-1] == '\\')) last--;
        if (last > first) {
            if (doc.size) text_add(&doc, line_breaks > 1 ? "\n\n" : "\n");
            add_safely(&doc, first, last);
            line_breaks = 0;
        }
        line_breaks++;
        at = newline ? newline + 1 : end;
    }
    return doc.bytes;
}

/* The first character on the line of `at` that is not blank. */
static const char *line_content(Source *source, const char *at) {
    const char *line =
        source->text + span_place((Span){source, (size_t)(at - source->text), 0}).line_text.offset;
    return line + strspn(line, " \t");
}

/* Back over blanks and at most one line end. */
static const char *skip_back(const char *start, const char *at) {
    for (int line_ends = 0; at > start && isspace((unsigned char)at[-1]); at--)
        if (at[-1] == '\n' && line_ends++) break;
    return at;
}

static const char *block_before(Source *source, const char *close) {
    for (const char *at = close - 2; at >= source->text; at--) {
        if (at[0] == '/' && at[1] == '*' && line_content(source, at) == at) return clean(at, close);
        if (at[0] == '*' && at[1] == '/') break;
    }
    return NULL;
}

static const char *lines_before(Source *source, const char *end) {
    const char *first = NULL;
    for (const char *at = end; at > source->text && at[-1] != '\n'; at = skip_back(source->text, first)) {
        const char *content = line_content(source, at - 1);
        if (content >= at || !string_starts_with(content, "//")) break;
        first = content;
    }
    return first ? clean(first, end) : NULL;
}

const char *comment_before(Span span) {
    if (!span.source) return NULL;
    const char *start = span.source->text, *end = skip_back(start, start + span.offset);
    const char *lines = lines_before(span.source, end);
    if (lines || end - start < 4 || end[-2] != '*' || end[-1] != '/') return lines;
    return block_before(span.source, end - 2);
}

const char *comment_after(Span span) {
    if (!span.source) return NULL;
    const char *at = span.source->text + span.offset;
    at += strcspn(at, ";\n");
    if (*at != ';') return NULL;
    at += 1 + strspn(at + 1, " \t");
    if (string_starts_with(at, "//")) return clean(at, at + strcspn(at, "\n"));
    const char *close = string_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
    return close ? clean(at, close) : NULL;
}
