/* The names that the headers declare at file scope: functions, types, variables, constants and macros. */
#include "parse/reader.h"

#include <string.h>

static const Signature *read_signature(CXCursor function) {
    Signature *signature = NEW(Signature);
    enum CXTypeKind result = clang_getCanonicalType(clang_getCursorResultType(function)).kind;
    signature->returns_void = result == CXType_Void;
    signature->returns_bool = result == CXType_Bool;
    signature->is_variadic = clang_Cursor_isVariadic(function);
    /* No other function can be a system, a hook or a condition, which spares reading most of a library's. */
    bool may_be_called = signature->returns_void || signature->returns_bool;
    for (int i = 0; may_be_called && i < clang_Cursor_getNumArguments(function); i++)
        LIST_PUSH(signature->parameters,
                  type_use(clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)i))));
    return signature;
}

/* The first ';' or '{' after a name that is not in a comment; or NUL. */
static char end_of_head(Span name) {
    for (const char *at = name.source->text + name.offset;;) {
        at += strcspn(at, ";{/");
        if (*at != '/') return *at;
        const char *end = at[1] == '*' ? strstr(at + 2, "*/") : at[1] == '/' ? strchr(at, '\n') : at;
        if (!end) return '\0';
        at = end + (at[1] == '*' ? 2 : 1);
    }
}

/* Bodies are not parsed, so the text must tell. Where a macro declares the function, one that says `static`
 * and has no brace is taken to be all of the declaration. */
static bool lacks_body(Reader *reader, CXCursor cursor) {
    if (clang_getCursorKind(cursor) != CXCursor_FunctionDecl ||
        clang_getCursorLinkage(cursor) != CXLinkage_Internal)
        return false;
    Span name = reader_call_span(reader, clang_getCursorLocation(cursor));
    if (!name.source || end_of_head(name) != ';') return false;
    if (string_equal(string_copy(name.source->text + name.offset, name.size), cursor_name(cursor)))
        return true;
    Span macro = reader_macro_definition(reader, clang_getCursorLocation(cursor));
    const char *text = macro.source ? string_copy(macro.source->text + macro.offset, macro.size) : "";
    return strstr(text, "static") && !strchr(text, '{');
}

static void add_identifier(Reader *reader, CXCursor cursor) {
    const char *name = cursor_name(cursor);
    if (name && string_equal(name, "_DEFAULT_SOURCE")) reader->unit->has_libc_extensions = true;
    if (name && map_get(&reader->stub_types, name)) return;
    /* The compiler's own names run to many thousands, and no generated name is among them. */
    if (!name || (name[0] == '_' && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))) return;
    Identifier *identifier = map_get(&reader->unit->identifiers_by_name, name);
    if (identifier && identifier->signature) {
        identifier->is_static_prototype = identifier->is_static_prototype && lacks_body(reader, cursor);
        return;
    }
    if (!identifier) {
        identifier = NEW(Identifier);
        map_put(&reader->unit->identifiers_by_name, name, identifier);
        LIST_PUSH(reader->unit->identifiers, identifier);
    }
    identifier->name = name;
    identifier->is_static_prototype = lacks_body(reader, cursor);
    identifier->is_static = clang_getCursorLinkage(cursor) == CXLinkage_Internal;
    identifier->has_storage_class = clang_Cursor_getStorageClass(cursor) != CX_SC_None;
    identifier->span = reader_span(reader, clang_getCursorLocation(cursor));
    if (clang_getCursorKind(cursor) == CXCursor_MacroDefinition) {
        identifier->is_plain_macro = !clang_Cursor_isMacroFunctionLike(cursor);
        identifier->is_users_macro = !clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
    }
    if (clang_getCursorKind(cursor) == CXCursor_FunctionDecl) identifier->signature = read_signature(cursor);
}

void reader_read_identifiers(Reader *reader, const CursorList *cursors) {
    for (size_t i = 0; i < cursors->count; i++) {
        CXCursor cursor = cursors->items[i];
        switch (clang_getCursorKind(cursor)) {
        case CXCursor_EnumDecl: {
            CursorList constants = cursor_children(cursor);
            reader_read_identifiers(reader, &constants);
            break;
        }
        case CXCursor_EnumConstantDecl:
        case CXCursor_FunctionDecl:
        case CXCursor_MacroDefinition:
        case CXCursor_TypedefDecl:
        case CXCursor_VarDecl: add_identifier(reader, cursor); break;
        default: break;
        }
    }
}

static bool is_feature_macro(const char *name) {
    return (name[0] == '_' && (string_ends_with(name, "_SOURCE") || string_ends_with(name, "_BITS"))) ||
           string_starts_with(name, "__STDC_WANT_");
}

void reader_read_feature_macros(Reader *reader, const CursorList *cursors) {
    for (size_t i = 0; i < cursors->count; i++) {
        CXCursor cursor = cursors->items[i];
        if (clang_getCursorKind(cursor) != CXCursor_MacroDefinition) continue;
        Span definition = reader_extent(reader, clang_getCursorExtent(cursor));
        if (!definition.source) continue;
        if (clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))) return;
        const char *text = string_copy(definition.source->text + definition.offset, definition.size);
        if (is_feature_macro(take_string(clang_getCursorSpelling(cursor))))
            LIST_PUSH(reader->unit->feature_macros, without_comments(text));
    }
}
