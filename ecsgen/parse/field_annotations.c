/* The arguments of the annotations on a field: EG_WAS, EG_COUNT, EG_SWITCH and EG_CASE. */
#include "parse/reader.h"

#include <ctype.h>
#include <string.h>

#include "grammar/token.h"

StringList read_old_names(Reader *reader, CXCursor cursor, Span span, const char *what) {
    AnnotationList annotations = reader_annotations(reader, cursor, "EG_WAS");
    StringList was = {0};
    for (size_t i = 0; i < annotations.count; i++) {
        PhraseList names = phrase_split(annotation_tokens(&(Annotation){.text = annotations.items[i].text}));
        bool valid = names.count > 0;
        for (size_t j = 0; j < names.count; j++) {
            LIST_PUSH(was, phrase_text(names.items[j]));
            valid &= is_identifier(was.items[was.count - 1]);
        }
        if (!valid)
            report_error(reader->report, span, "EG_WAS takes this %s's old name: EG_WAS(old_name)", what);
    }
    return was;
}

bool read_selector(Reader *reader, const Annotation *annotation, const char *macro, Field *field) {
    Phrase tokens = annotation_tokens(annotation);
    if (field->selector.text)
        report_error(reader->report, annotation->span, "a field takes one EG_SWITCH or EG_COUNT");
    else if (tokens.count != 1 || !is_identifier(tokens.items->text))
        report_error(reader->report, tokens.count ? phrase_span(tokens) : annotation->span,
                     "%s takes the name of another field of the same struct", macro);
    else
        return (field->selector = (Argument){tokens.items->text, tokens.items->span}).text;
    return false;
}

static void read_switch(Reader *reader, const Annotation *annotation, Field *field) {
    if (field->shape->kind == SHAPE_UNION)
        read_selector(reader, annotation, "EG_SWITCH", field);
    else
        report_error(reader->report, annotation->span, "EG_SWITCH stands before a union");
}

static void read_cases(Reader *reader, const Annotation *annotation, const Shape *record, Field *field) {
    PhraseList values = phrase_split(annotation_tokens(annotation));
    if (record->kind != SHAPE_UNION)
        report_error(reader->report, annotation->span, "EG_CASE stands before a member of a union");
    else if (!values.count)
        report_error(reader->report, annotation->span,
                     "EG_CASE takes the values for which this member is live");
    for (size_t i = 0; record->kind == SHAPE_UNION && i < values.count; i++)
        LIST_PUSH(field->cases, (Argument){phrase_text(values.items[i]), phrase_span(values.items[i])});
}

/* Back over blanks and block comments. */
static size_t skip_back(const char *text, size_t at) {
    for (;;) {
        while (at && isspace((unsigned char)text[at - 1])) at--;
        if (at < 4 || text[at - 1] != '/' || text[at - 2] != '*') return at;
        for (at -= 4; at && (text[at] != '/' || text[at + 1] != '*');) at--;
    }
}

/* The word that ends before `at`, with its arguments if it has any. */
static Annotation call_before(Source *source, size_t at) {
    const char *text = source->text;
    size_t end = at = skip_back(text, at);
    for (size_t depth = 0; at && (depth || (at == end && text[at - 1] == ')')); at--)
        depth += (size_t)(text[at - 1] == ')') - (text[at - 1] == '(');
    const char *arguments = end - at > 2 ? string_copy(text + at + 1, end - at - 2) : "";
    for (end = at = skip_back(text, at); at && is_identifier_char(text[at - 1]);) at--;
    return (Annotation){.text = arguments, .span = {source, at, end - at}};
}

/* Whether a // comment or a directive has begun on the line before this place. */
static bool is_outside_code(Span word) {
    Span line = span_place(word).line_text;
    const char *before = string_copy(word.source->text + line.offset, word.offset - line.offset);
    return strstr(before, "//") || strchr(before, '#');
}

/* On an anonymous struct or union libclang drops an attribute without a word, so look in the text. */
static void read_annotations_in_text(Reader *reader, const Shape *record, Field *field) {
    for (Span after = field->span; after.source;) {
        Annotation annotation = call_before(after.source, after.offset);
        const char *word = string_copy(after.source->text + annotation.span.offset, annotation.span.size);
        if (!*word || is_outside_code(annotation.span)) return;
        if (string_equal(word, "EG_SWITCH"))
            read_switch(reader, &annotation, field);
        else if (string_equal(word, "EG_CASE"))
            read_cases(reader, &annotation, record, field);
        else if (is_field_macro(word))
            report_lost_annotation(reader, annotation.span);
        after = annotation.span;
    }
}

void reader_read_union_annotations(Reader *reader, CXCursor cursor, const Shape *record, Field *field) {
    if (!field->name) {
        read_annotations_in_text(reader, record, field);
        return;
    }
    AnnotationList switches = reader_annotations(reader, cursor, "EG_SWITCH"),
                   cases = reader_annotations(reader, cursor, "EG_CASE");
    for (size_t i = 0; i < switches.count; i++) read_switch(reader, &switches.items[i], field);
    for (size_t i = 0; i < cases.count; i++) read_cases(reader, &cases.items[i], record, field);
}

void mark_counts(const Shape *record, const Shape *within) {
    for (size_t i = 0; i < within->fields.count; i++) {
        const Field *field = &within->fields.items[i];
        Field *count = field->shape->owned && field->selector.text
                           ? shape_field_named(record, field->selector.text)
                           : NULL;
        if (count) count->is_count = true;
        if (!field->name) mark_counts(record, field->shape);
    }
}
