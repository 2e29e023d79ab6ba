#include "base/source.h"

#include <string.h>

#include "base/text.h"

static void index_lines(Source *source) {
    LIST_PUSH(source->line_starts, bom_size(source->text));
    for (size_t i = 0; i < source->size; i++) {
        char c = source->text[i];
        if (c == '\n' || (c == '\r' && source->text[i + 1] != '\n')) LIST_PUSH(source->line_starts, i + 1);
    }
}

Place span_place(Span span) {
    Source *source = span.source;
    if (!source->line_starts.count) index_lines(source);

    size_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= span.offset)
            low = middle;
        else
            high = middle;
    }
    size_t start = source->line_starts.items[low];
    size_t column = span.offset > start ? span.offset - start : 0;
    return (Place){low + 1, column + 1, {source, start, strcspn(source->text + start, "\r\n")}};
}

Span span_join(Span first, Span last) {
    if (first.source == last.source && last.offset >= first.offset)
        first.size = last.offset + last.size - first.offset;
    return first;
}

Span span_of_word(Source *source, size_t offset) {
    size_t size = 0;
    while (is_identifier_char(source->text[offset + size])) size++;
    return (Span){source, offset, size ? size : 1};
}
