#include "base/report.h"

#include <stdlib.h>
#include <string.h>

/* Of a longer line, only this many bytes are shown on each side of the caret. */
enum { CONTEXT_BYTES = 160 };

static void add(Report *report, Severity severity, Span span, const char *format, va_list values)
    PRINTF_LIKE(4, 0);

static void add(Report *report, Severity severity, Span span, const char *format, va_list values) {
    Text text = {0};
    text_vprintf(&text, format, values);
    LIST_PUSH(report->messages, (Message){severity, span, text_string(&text)});
    report->error_count += severity == SEVERITY_ERROR;
}

#define DEFINE_REPORTER(name, severity)                             \
    void name(Report *report, Span span, const char *format, ...) { \
        va_list values;                                             \
        va_start(values, format);                                   \
        add(report, severity, span, format, values);                \
        va_end(values);                                             \
    }

DEFINE_REPORTER(report_error, SEVERITY_ERROR)
DEFINE_REPORTER(report_warning, SEVERITY_WARNING)
DEFINE_REPORTER(report_note, SEVERITY_NOTE)

static bool continues_character(char c) {
    return ((unsigned char)c & 0xC0U) == 0x80;
}

/* The line, and under it a caret. Tabs are copied, so that the caret is right at any tab width. */
static void render_excerpt(Text *out, Span span, Place place, bool colour) {
    const char *line = span.source->text + place.line_text.offset;
    size_t size = place.line_text.size, caret = place.column - 1 < size ? place.column - 1 : size;
    size_t from = caret > CONTEXT_BYTES ? caret - CONTEXT_BYTES : 0;
    size_t to = size - caret > CONTEXT_BYTES ? caret + CONTEXT_BYTES : size;
    while (from > 0 && continues_character(line[from])) from--;
    while (to < size && continues_character(line[to])) to++;

    text_printf(out, "%s%.*s%s\n", from ? "..." : "", (int)(to - from), line + from, to < size ? "..." : "");
    text_add(out, from ? "   " : "");
    for (size_t i = from; i < caret; i++)
        if (!continues_character(line[i])) text_add_char(out, line[i] == '\t' ? '\t' : ' ');
    text_add(out, colour ? "\033[1;32m^" : "^");
    for (size_t i = caret + 1; i < caret + span.size && i < to; i++)
        if (!continues_character(line[i])) text_add_char(out, '~');
    text_add(out, colour ? "\033[0m\n" : "\n");
}

static void render_message(Text *out, const Message *message, bool colour) {
    static const char *const labels[] = {"error", "warning", "note"};
    static const char *const colours[] = {"31", "35", "36"};
    Span span = message->span;
    Place place = span.source ? span_place(span) : (Place){0};
    const char *where =
        span.source ? string_format("%s:%zu:%zu", span.source->path, place.line, place.column) : "ecsgen";

    if (colour)
        text_printf(out, "\033[1m%s: \033[%sm%s: \033[0;1m%s\033[0m\n", where, colours[message->severity],
                    labels[message->severity], message->text);
    else
        text_printf(out, "%s: %s: %s\n", where, labels[message->severity], message->text);
    if (span.source) render_excerpt(out, span, place, colour);
}

/* An error or a warning, and the notes after it. */
typedef struct {
    const Message *first;
    size_t count;
} Group;

static int compare_groups(const void *left, const void *right) {
    const Message *a = ((const Group *)left)->first, *b = ((const Group *)right)->first;
    int by_path =
        strcmp(a->span.source ? a->span.source->path : "", b->span.source ? b->span.source->path : "");
    if (by_path) return by_path;
    if (a->span.offset != b->span.offset) return a->span.offset < b->span.offset ? -1 : 1;
    return (a > b) - (a < b);
}

static bool repeats(const Message *a, const Message *b) {
    return a->span.source == b->span.source && a->span.offset == b->span.offset &&
           string_equal(a->text, b->text);
}

const char *report_render(const Report *report, bool colour) {
    LIST(Group) groups = {0};
    for (size_t i = 0; i < report->messages.count; i++) {
        const Message *message = &report->messages.items[i];
        if (message->severity != SEVERITY_NOTE || !groups.count) LIST_PUSH(groups, (Group){message, 0});
        groups.items[groups.count - 1].count++;
    }
    if (groups.count) qsort(groups.items, groups.count, sizeof(Group), compare_groups);

    Text out = {0};
    for (size_t i = 0; i < groups.count; i++) {
        Group group = groups.items[i];
        if (i && repeats(group.first, groups.items[i - 1].first)) continue;
        for (size_t j = 0; j < group.count; j++) render_message(&out, &group.first[j], colour);
    }
    return text_string(&out);
}
