#include "parse/reader.h"

#include <string.h>

#include "base/os.h"

const char *take_string(CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = bytes ? string_copy(bytes, strlen(bytes)) : "";
    clang_disposeString(string);
    return copy;
}

const char *file_path(CXFile file) {
    return os_plain_path(take_string(clang_getFileName(file)));
}

const char *cursor_name(CXCursor cursor) {
    const char *name = take_string(clang_getCursorSpelling(cursor));
    return is_identifier(name) ? name : NULL;
}

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    CursorList *children = data;
    LIST_PUSH(*children, child);
    return CXChildVisit_Continue;
}

CursorList cursor_children(CXCursor cursor) {
    CursorList children = {0};
    clang_visitChildren(cursor, add_child, &children);
    return children;
}

Source *reader_source(Reader *reader, CXFile file) {
    if (file == reader->last_file) return reader->last_source;
    const char *path = file_path(file);
    while (string_starts_with(path, "./")) path += 2;

    Source *source = map_get(&reader->sources, path);
    if (!source) {
        source = NEW(Source);
        const char *text = clang_getFileContents(reader->translation, file, &source->size);
        source->path = path;
        source->text = text ? string_copy(text, source->size) : "";
        map_put(&reader->sources, path, source);
    }
    reader->last_file = file;
    reader->last_source = source;
    return source;
}

static Span span_at(Reader *reader, CXFile file, unsigned offset) {
    Source *source = file ? reader_source(reader, file) : NULL;
    return source && offset <= source->size ? span_of_word(source, offset) : NOWHERE;
}

Span reader_span(Reader *reader, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return span_at(reader, file, offset);
}

Span reader_extent(Reader *reader, CXSourceRange range) {
    Span start = reader_span(reader, clang_getRangeStart(range)),
         end = reader_span(reader, clang_getRangeEnd(range));
    start.size = start.source == end.source && start.offset < end.offset ? end.offset - start.offset : 0;
    return start;
}

Span reader_call_span(Reader *reader, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return span_at(reader, file, offset);
}

Span reader_macro_definition(Reader *reader, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    CXCursor call =
        clang_getCursor(reader->translation, clang_getLocationForOffset(reader->translation, file, offset));
    CXCursor definition = clang_getCursorReferenced(call);
    if (clang_getCursorKind(definition) != CXCursor_MacroDefinition) return NOWHERE;
    return reader_extent(reader, clang_getCursorExtent(definition));
}

AnnotationList reader_annotations(Reader *reader, CXCursor cursor, const char *macro) {
    AnnotationList found = {0};
    const char *prefix = string_format("ecsgen:%s:", macro);
    CursorList children = clang_Cursor_hasAttrs(cursor) ? cursor_children(cursor) : (CursorList){0};
    for (size_t i = 0; i < children.count; i++) {
        if (clang_getCursorKind(children.items[i]) != CXCursor_AnnotateAttr) continue;
        const char *text = take_string(clang_getCursorSpelling(children.items[i]));
        Span span = reader_call_span(reader, clang_getCursorLocation(children.items[i]));
        if (string_starts_with(text, prefix))
            LIST_PUSH(found, (Annotation){.text = text + strlen(prefix), .span = span});
    }
    return found;
}

bool reader_has_annotation(Reader *reader, CXCursor cursor, const char *macro) {
    return reader_annotations(reader, cursor, macro).count > 0;
}

static const char *const field_macros[] = {"EG_TEXT",      "EG_COUNT", "EG_SWITCH", "EG_CASE",
                                           "EG_TRANSIENT", "EG_KEY",   "EG_WAS"};

bool is_field_macro(const char *word) {
    for (size_t i = 0; i < COUNT_OF(field_macros); i++)
        if (string_equal(word, field_macros[i])) return true;
    return false;
}

const char *reader_field_macro(Reader *reader, CXCursor cursor) {
    for (size_t i = 0; i < COUNT_OF(field_macros); i++)
        if (reader_has_annotation(reader, cursor, field_macros[i])) return field_macros[i];
    return NULL;
}
