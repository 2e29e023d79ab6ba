/* The annotations that say how a field is saved: EG_TEXT, EG_COUNT, EG_SWITCH and EG_CASE. */
#include "parse/reader.h"

#include <ctype.h>
#include <string.h>

#include "grammar/token.h"

/* What malloc promises. */
enum { MALLOC_ALIGNMENT = 16 };

static const char *const macros[] = {"EG_TEXT",      "EG_COUNT", "EG_SWITCH", "EG_CASE",
                                     "EG_TRANSIENT", "EG_KEY",   "EG_WAS"};

const char *cursor_field_macro(CXCursor cursor) {
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (cursor_notes(cursor, macros[i]).count) return macros[i];
    return NULL;
}

typedef LIST(Annotation) AnnotationList;

static AnnotationList notes_of(Reader *reader, CXCursor cursor, const char *macro) {
    AnnotationList notes = {0};
    const char *prefix = string_format("ecsgen:%s:", macro);
    CursorList children = clang_Cursor_hasAttrs(cursor) ? cursor_children(cursor) : (CursorList){0};
    for (size_t i = 0; i < children.count; i++) {
        if (clang_getCursorKind(children.items[i]) != CXCursor_AnnotateAttr) continue;
        const char *text = take_string(clang_getCursorSpelling(children.items[i]));
        Span span = reader_call_span(reader, clang_getCursorLocation(children.items[i]));
        if (string_starts_with(text, prefix))
            LIST_PUSH(notes, (Annotation){.text = text + strlen(prefix), .span = span});
    }
    return notes;
}

static bool read_selector(Reader *reader, const Annotation *note, const char *macro, Field *field) {
    Phrase tokens = annotation_tokens(note);
    if (field->selector.text)
        report_error(reader->report, note->span, "a field takes one EG_SWITCH or EG_COUNT");
    else if (tokens.count != 1 || !is_identifier(tokens.items->text))
        report_error(reader->report, tokens.count ? phrase_span(tokens) : note->span,
                     "%s takes the name of another field of the same struct", macro);
    else
        return (field->selector = (Argument){tokens.items->text, tokens.items->span}).text;
    return false;
}

static void read_switch(Reader *reader, const Annotation *note, Field *field) {
    if (field->shape->kind == SHAPE_UNION)
        read_selector(reader, note, "EG_SWITCH", field);
    else
        report_error(reader->report, note->span, "EG_SWITCH stands before a union");
}

static void read_cases(Reader *reader, const Annotation *note, const Shape *record, Field *field) {
    PhraseList values = phrase_split(annotation_tokens(note));
    if (record->kind != SHAPE_UNION)
        report_error(reader->report, note->span, "EG_CASE stands before a member of a union");
    else if (!values.count)
        report_error(reader->report, note->span, "EG_CASE takes the values for which this member is live");
    for (size_t i = 0; record->kind == SHAPE_UNION && i < values.count; i++)
        LIST_PUSH(field->cases, (Argument){phrase_text(values.items[i]), phrase_span(values.items[i])});
}

static const Shape *owning(CXType pointer, const Shape *element) {
    Shape *shape = NEW(Shape);
    *shape = (Shape){.kind = SHAPE_POINTER, .size = (size_t)clang_Type_getSizeOf(pointer), .owned = element};
    return shape;
}

/* A `char *` that owns its text, or an array of them; NULL for any other type. */
static const Shape *text_shape(Reader *reader, CXType type) {
    CXType bare = clang_getCanonicalType(type);
    if (bare.kind == CXType_ConstantArray) {
        Shape *array = NEW(Shape);
        *array = *reader_shape(reader, type);
        array->element = text_shape(reader, clang_getArrayElementType(bare));
        return array->element ? array : NULL;
    }
    CXType pointee = clang_getPointeeType(bare);
    bool is_text = pointee.kind == CXType_Char_S || pointee.kind == CXType_Char_U;
    return is_text ? owning(bare, reader_shape(reader, pointee)) : NULL;
}

/* Why there can be no owned array of it, or NULL. */
static const char *element_fault(CXType pointee) {
    CXType bare = clang_getCanonicalType(pointee);
    if (bare.kind == CXType_Invalid) return "stands before a pointer";
    if (bare.kind == CXType_Void || clang_getResultType(bare).kind != CXType_Invalid ||
        clang_Type_getSizeOf(bare) <= 0)
        return "needs a pointer to a complete type";
    if (clang_Type_getAlignOf(pointee) > MALLOC_ALIGNMENT)
        return "cannot load elements that need more alignment than malloc gives";
    while (bare.kind == CXType_ConstantArray) bare = clang_getArrayElementType(bare);
    return bare.kind == CXType_Record && !record_spelling(bare) ? "needs a name for the elements' type"
                                                                : NULL;
}

static void read_owned(Reader *reader, CXCursor cursor, Field *field) {
    AnnotationList texts = notes_of(reader, cursor, "EG_TEXT"), counts = notes_of(reader, cursor, "EG_COUNT");
    if (!texts.count && !counts.count) return;
    CXType type = clang_getCursorType(cursor);
    CXType element = counts.count ? clang_getPointeeType(type_peel(type, &(StringList){0})) : type;
    const char *fault = counts.count ? element_fault(element) : NULL;
    if (fault) {
        report_error(reader->report, counts.items->span, "EG_COUNT %s", fault);
        return;
    }
    const Shape *shape = texts.count ? text_shape(reader, element) : reader_shape(reader, element);
    if (!shape) {
        report_error(reader->report, texts.items->span, "EG_TEXT stands before a 'char *'%s",
                     counts.count ? ", or with EG_COUNT before a 'char **'" : "");
        return;
    }
    for (size_t i = 0; i < counts.count; i++)
        if (!read_selector(reader, &counts.items[i], "EG_COUNT", field)) return;
    field->shape = counts.count ? owning(type, shape) : shape;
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
static void read_notes_in_text(Reader *reader, const Shape *record, Field *field) {
    for (Span after = field->span; after.source;) {
        Annotation note = call_before(after.source, after.offset);
        const char *word = string_copy(after.source->text + note.span.offset, note.span.size);
        if (!*word || is_outside_code(note.span)) return;
        if (string_equal(word, "EG_SWITCH"))
            read_switch(reader, &note, field);
        else if (string_equal(word, "EG_CASE"))
            read_cases(reader, &note, record, field);
        else
            for (size_t i = 0; i < COUNT_OF(macros); i++)
                if (string_equal(word, macros[i])) report_lost_annotation(reader, note.span);
        after = note.span;
    }
}

void reader_read_field_notes(Reader *reader, CXCursor cursor, const Shape *record, Field *field) {
    if (!field->name) {
        read_notes_in_text(reader, record, field);
        return;
    }
    read_owned(reader, cursor, field);
    AnnotationList switches = notes_of(reader, cursor, "EG_SWITCH"),
                   cases = notes_of(reader, cursor, "EG_CASE");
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
