/* Joins an annotation to the declaration after it, and checks that this is of the right sort. */
#include "parse/reader.h"

#include <string.h>

#include "grammar/options.h"
#include "parse/comments.h"

static bool is_tag(CXCursor cursor) {
    enum CXCursorKind kind = clang_getCursorKind(cursor);
    return kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl || kind == CXCursor_EnumDecl;
}

static bool is_typedef(CXCursor cursor) {
    return clang_getCursorKind(cursor) == CXCursor_TypedefDecl;
}

static CXSourceLocation start_of(CXCursor cursor) {
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

static bool defines(CXCursor outer, CXCursor tag) {
    CursorList children = cursor_children(outer);
    for (size_t i = 0; i < children.count; i++)
        if (is_tag(children.items[i]) && clang_equalCursors(children.items[i], tag)) return true;
    return false;
}

/* libclang lists the structs that a declaration defines, or is the first to mention,
 * before that declaration. */
static size_t skip_inner_tags(Reader *reader, const CursorList *cursors, size_t at) {
    size_t after = at;
    while (after < cursors->count && is_tag(cursors->items[after])) after++;
    if (after == at || after == cursors->count) return at;

    CXCursor tag = cursors->items[at], outer = cursors->items[after];
    if (clang_isCursorDefinition(tag)) return is_typedef(outer) && defines(outer, tag) ? after : at;
    return reader_call_span(reader, start_of(outer)).offset <= reader_call_span(reader, start_of(tag)).offset
               ? after
               : at;
}

/* Whether a whole #if ... #endif with a declaration in it lies between the two. The annotation was then
 * surely meant for that declaration. */
static bool passes_over_block(Span annotation, Span target) {
    const char *text = annotation.source->text;
    int depth = 0;
    bool has_declaration = false;
    for (size_t i = annotation.offset; i < target.offset; i++) {
        has_declaration |= depth > 0 && text[i] == ';';
        if (text[i] != '#') continue;
        const char *directive = text + i + 1 + strspn(text + i + 1, " \t");
        if (string_starts_with(directive, "if")) depth++;
        if (string_starts_with(directive, "endif") && depth > 0 && --depth == 0 && has_declaration)
            return true;
    }
    return false;
}

static bool fits(AnnotationKind kind, CXCursor cursor) {
    if (kind == ANNOTATION_SYSTEM) return clang_getCursorKind(cursor) == CXCursor_FunctionDecl;
    return is_typedef(cursor) || (is_tag(cursor) && clang_isCursorDefinition(cursor) && cursor_name(cursor));
}

/* The index of the annotation's declaration; 0, and reported, if it has none. */
static size_t find_target(Reader *reader, const Annotation *annotation, const CursorList *cursors,
                          size_t marker) {
    const char *macro = annotation_macro(annotation->kind);
    size_t at = skip_inner_tags(reader, cursors, marker + 1);
    Span start = at < cursors->count ? reader_call_span(reader, start_of(cursors->items[at])) : NOWHERE;

    if (start.source != annotation->span.source || !fits(annotation->kind, cursors->items[at])) {
        report_error(reader->report, annotation->span, "%s must stand before %s", macro,
                     annotation->kind == ANNOTATION_SYSTEM ? "the declaration of a function"
                                                           : "a typedef, or 'struct Name {...};'");
        return 0;
    }
    if (passes_over_block(annotation->span, start)) {
        report_error(reader->report, annotation->span,
                     "the declaration after this %s is left out by #if; move the annotation inside", macro);
        return 0;
    }
    return at;
}

/* The tag of `typedef struct X {...} Y;` or `typedef struct X X;`. Other typedefs only borrow a type. */
static const char *own_tag(CXCursor typedef_cursor, const char *name) {
    CXType type = clang_getTypedefDeclUnderlyingType(typedef_cursor);
    CXCursor tag = clang_getTypeDeclaration(type);
    const char *tag_name = is_tag(tag) ? cursor_name(tag) : NULL;
    return tag_name && (string_equal(tag_name, name) || defines(typedef_cursor, tag)) ? tag_spelling(tag)
                                                                                      : NULL;
}

/* Why a type cannot be stored, or NULL. */
static const char *storage_fault(CXType type, bool must_be_struct) {
    CXType canonical = clang_getCanonicalType(type);
    long long size = clang_Type_getSizeOf(type), alignment = clang_Type_getAlignOf(type);
    if (must_be_struct && clang_getCursorKind(clang_getTypeDeclaration(canonical)) != CXCursor_StructDecl)
        return "must be a struct";
    if (clang_getArrayElementType(canonical).kind != CXType_Invalid)
        return "is a bare array; wrap it in a struct";
    if (clang_getResultType(canonical).kind != CXType_Invalid) return "is a function; use a pointer to it";
    if (size < 0) return "is incomplete; its definition must be in the headers";
    if (must_be_struct)
        return clang_isConstQualifiedType(canonical) ? "is const, so it could not be filled in" : NULL;
    if (size == 0) return "is empty; use EG_TAG or EG_RELATION_TAG for what has no data";
    if (size % alignment == 0) return NULL;
    return string_format(
        "has size %lld and alignment %lld, so there can be no array of it; wrap it in a struct", size,
        alignment);
}

/* What libclang has complained of is not what the user meant, so it is not judged again. */
static bool has_error_of_c(Reader *reader, Span start, CXCursor cursor) {
    if (!reader->errors.count) return false;
    size_t end = reader_call_span(reader, clang_getRangeEnd(clang_getCursorExtent(cursor))).offset;
    for (size_t i = 0; i < reader->errors.count; i++) {
        Span error = reader->errors.items[i];
        if (error.source == start.source && error.offset >= start.offset && error.offset <= end) return true;
    }
    CXCursor definition = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(cursor)));
    return clang_isInvalidDeclaration(cursor) || clang_isInvalidDeclaration(definition);
}

static void read_type(Reader *reader, Declaration *declaration, CXCursor cursor) {
    AnnotationKind kind = declaration->annotation.kind;
    bool has_members = kind == ANNOTATION_QUERY || kind == ANNOTATION_BUNDLE;
    CXType type = clang_getCursorType(cursor);
    declaration->spelling = is_typedef(cursor) ? declaration->name : tag_spelling(cursor);
    declaration->type = type_use(type);
    declaration->tag_spelling = is_typedef(cursor) ? own_tag(cursor, declaration->name) : NULL;
    if (declaration->is_faulty) return;

    const char *fault = storage_fault(type, has_members);
    declaration->is_faulty = fault != NULL;
    if (fault)
        report_error(reader->report, declaration->span, "'%s' %s", declaration->name, fault);
    else if (has_members)
        declaration->members = reader_members(reader, type, kind == ANNOTATION_QUERY);
    else
        declaration->shape = reader_shape(reader, type);
    if (declaration->shape) reader_find_hidden_ids(reader, cursor, declaration->shape);

    if (reader_has_annotation(reader, cursor, "EG_TRANSIENT") ||
        reader_has_annotation(reader, cursor, "EG_WAS"))
        report_error(
            reader->report, declaration->span,
            "EG_TRANSIENT and EG_WAS are for fields; for all of '%s', use the option 'transient' or 'was'",
            declaration->name);
    else if (reader_field_macro(reader, cursor))
        report_error(reader->report, declaration->span, "%s is for fields; wrap '%s' in a struct",
                     reader_field_macro(reader, cursor), declaration->name);
}

/* A typedef of that name, or else a struct, union or enum. */
static const CXCursor *type_named(const CursorList *cursors, const char *name) {
    const CXCursor *found = NULL;
    for (size_t i = 0; i < cursors->count; i++) {
        const CXCursor *cursor = &cursors->items[i];
        const char *own = is_typedef(*cursor) || is_tag(*cursor) ? cursor_name(*cursor) : NULL;
        if (own && string_equal(own, name) && (!found || is_typedef(*cursor))) found = cursor;
    }
    return found;
}

/* The resolver reads the options again, and tells their faults. */
static void read_older_forms(Reader *reader, Declaration *declaration, const CursorList *cursors) {
    const TokenList *words =
        &options_parse(&declaration->annotation, &(Report){0})->of[OPTION_FROM].arguments;
    for (size_t i = 0; i < words->count; i += 2) {
        OlderForm form = {.name = words->items[i].text, .span = words->items[i].span};
        const CXCursor *cursor = type_named(cursors, form.name);
        const char *fault =
            cursor ? storage_fault(clang_getCursorType(*cursor), false) : "is not a type of the headers";
        if (fault) {
            report_error(reader->report, form.span, "'%s' %s", form.name, fault);
        } else {
            form.spelling = is_typedef(*cursor) ? form.name : tag_spelling(*cursor);
            form.canonical = type_use(clang_getCursorType(*cursor)).canonical;
            form.shape = reader_shape(reader, clang_getCursorType(*cursor));
        }
        LIST_PUSH(declaration->older_forms, form);
    }
}

void reader_bind(Reader *reader, Declaration *declaration, const CursorList *cursors, size_t marker) {
    size_t at = find_target(reader, &declaration->annotation, cursors, marker);
    if (!at) return;
    CXCursor cursor = cursors->items[at];
    declaration->name = take_string(clang_getCursorSpelling(cursor));
    declaration->span = reader_span(reader, clang_getCursorLocation(cursor));
    declaration->is_faulty = has_error_of_c(reader, declaration->annotation.span, cursor);
    if (!declaration->doc) declaration->doc = comment_before(reader_call_span(reader, start_of(cursor)));

    if (at + 1 < cursors->count && !is_tag(cursor) &&
        clang_equalLocations(start_of(cursor), start_of(cursors->items[at + 1])))
        report_error(reader->report, reader_span(reader, clang_getCursorLocation(cursors->items[at + 1])),
                     "%s takes one name, which is '%s'; declare this one apart",
                     annotation_macro(declaration->annotation.kind), declaration->name);
    if (declaration->annotation.kind != ANNOTATION_SYSTEM) read_type(reader, declaration, cursor);
    if (declaration->shape) read_older_forms(reader, declaration, cursors);
}
