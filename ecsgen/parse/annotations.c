/* Finds the marker declarations that <ecsgen/schema.h> makes of annotations. */
#include "parse/reader.h"

#include <string.h>

#include "base/file.h"
#include "grammar/options.h"
#include "parse/comments.h"
#include "parse/include_path.h"

static bool read_annotation(Reader *reader, CXCursor cursor, AnnotationKind kind, Annotation *annotation) {
    if (clang_getCursorKind(cursor) != CXCursor_VarDecl) return false;
    const char *macro = annotation_macro(kind);
    AnnotationList found = reader_annotations(reader, cursor, macro);
    if (!found.count) return false;

    CXSourceLocation location = clang_getCursorLocation(cursor);
    Span span = reader_call_span(reader, location);
    if (!span.source) return false;
    *annotation = (Annotation){.kind = kind, .text = found.items->text, .span = span};
    if (span.size != strlen(macro) || !string_starts_with(span.source->text + span.offset, macro))
        annotation->wrapper = reader_macro_definition(reader, location);
    return true;
}

/* One file may go by several paths; each is remembered, to resolve it only once. */
static Header *header_of(Reader *reader, const Source *source) {
    Header *header = map_get(&reader->headers, source->path);
    if (header) return header;
    const char *resolved = path_resolve(source->path);
    if (!resolved) resolved = source->path;

    header = map_get(&reader->headers, resolved);
    if (!header) {
        header = NEW(Header);
        *header = (Header){.path = source->path, .include = include_path(reader->request, source->path)};
        map_put(&reader->headers, resolved, header);
        LIST_PUSH(reader->unit->headers, header);
    }
    map_put(&reader->headers, source->path, header);
    return header;
}

void reader_read_modules(Reader *reader, const CursorList *cursors) {
    for (size_t i = 0; i < cursors->count; i++) {
        Annotation annotation;
        if (!read_annotation(reader, cursors->items[i], ANNOTATION_MODULE, &annotation)) continue;
        const Token *name = options_parse_name(&annotation, reader->report);
        if (!name) continue;
        options_parse(&annotation, reader->report);

        Header *header = header_of(reader, annotation.span.source);
        if (!header->module) {
            header->module = name->text;
            header->module_span = name->span;
        } else if (!token_is(name, header->module)) {
            report_error(reader->report, name->span, "this header already belongs to module '%s'",
                         header->module);
            report_note(reader->report, header->module_span, "it says so here");
        }
    }
}

static void read_declaration(Reader *reader, const Annotation *annotation, const CursorList *cursors,
                             size_t at) {
    Declaration *declaration = NEW(Declaration);
    declaration->annotation = *annotation;
    declaration->header = header_of(reader, annotation->span.source);
    declaration->doc = comment_before(annotation->span);

    if (annotation_stands_alone(annotation->kind)) {
        const Token *name = options_parse_name(annotation, reader->report);
        if (!name) return;
        declaration->name = name->text;
        declaration->span = name->span;
    } else {
        reader_bind(reader, declaration, cursors, at);
        if (!declaration->name) return;
    }
    if (!declaration->doc) declaration->doc = comment_after(declaration->span);
    LIST_PUSH(reader->unit->declarations, declaration);
}

void reader_read_declarations(Reader *reader, const CursorList *cursors) {
    for (size_t i = 0; i < cursors->count; i++) {
        Annotation annotation;
        for (AnnotationKind kind = ANNOTATION_MODULE + 1; kind < ANNOTATION_KIND_COUNT; kind++) {
            if (!read_annotation(reader, cursors->items[i], kind, &annotation)) continue;
            read_declaration(reader, &annotation, cursors, i);
            break;
        }
    }
}
