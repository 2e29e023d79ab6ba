/* C types by the names that they are used under: in queries, bundles and function declarations. */
#include "parse/reader.h"

#include <string.h>

const char *tag_spelling(CXCursor cursor) {
    enum CXCursorKind kind = clang_getCursorKind(cursor);
    const char *name = cursor_name(cursor);
    const char *keyword = kind == CXCursor_StructDecl  ? "struct"
                          : kind == CXCursor_UnionDecl ? "union"
                                                       : "enum";
    return name ? string_format("%s %s", keyword, name) : NULL;
}

CXType type_peel(CXType type, StringList *names) {
    for (;;) {
        if (type.kind == CXType_Elaborated) {
            type = clang_Type_getNamedType(type);
        } else if (type.kind == CXType_Typedef) {
            CXCursor declaration = clang_getTypeDeclaration(type);
            LIST_PUSH(*names, take_string(clang_getCursorSpelling(declaration)));
            type = clang_getTypedefDeclUnderlyingType(declaration);
        } else {
            /* The canonical type would lose the names within these. */
            bool has_inner_names = type.kind == CXType_Pointer || type.kind == CXType_ConstantArray ||
                                   type.kind == CXType_Atomic;
            return has_inner_names ? type : clang_getCanonicalType(type);
        }
    }
}

bool names_hold_entity(const StringList *names) {
    for (size_t i = 0; i < names->count; i++)
        if (string_equal(names->items[i], "eg_entity")) return true;
    return false;
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    CursorList *fields = data;
    LIST_PUSH(*fields, field);
    return CXVisit_Continue;
}

CursorList type_fields(CXType record) {
    CursorList fields = {0};
    clang_Type_visitFields(clang_getCanonicalType(record), add_field, &fields);
    return fields;
}

/* "const int" and "int *const" lose the const that is their own. */
static const char *without_const(const char *spelling) {
    const char *after_star = strstr(spelling, "*const");
    if (!after_star) return spelling + (string_starts_with(spelling, "const ") ? strlen("const ") : 0);
    while (strstr(after_star + 1, "*const")) after_star = strstr(after_star + 1, "*const");
    return string_format("%.*s*%s", (int)(after_star - spelling), spelling, after_star + strlen("*const"));
}

TypeUse type_use(CXType type) {
    CXType canonical = clang_getCanonicalType(type);
    TypeUse use = {.is_const = clang_isConstQualifiedType(canonical),
                   .is_volatile = clang_isVolatileQualifiedType(canonical)};
    CXType bare = type_peel(type, &use.names);
    use.canonical = take_string(clang_getTypeSpelling(canonical));
    if (use.is_const) use.canonical = without_const(use.canonical);
    use.is_entity = names_hold_entity(&use.names);

    if (bare.kind == CXType_Pointer) {
        TypeUse *pointee = NEW(TypeUse);
        *pointee = type_use(clang_getPointeeType(bare));
        use.pointee = pointee;
    } else if (bare.kind == CXType_Record || bare.kind == CXType_Enum) {
        CXCursor tag = clang_getTypeDeclaration(bare);
        const char *spelling = tag_spelling(tag);
        use.is_struct = clang_getCursorKind(tag) == CXCursor_StructDecl;
        if (spelling) LIST_PUSH(use.names, spelling);
    }
    return use;
}

static Span type_span_of(Reader *reader, CXCursor field, Span otherwise) {
    CursorList children = cursor_children(field);
    for (size_t i = 0; i < children.count; i++)
        if (clang_getCursorKind(children.items[i]) == CXCursor_TypeRef)
            return reader_span(reader, clang_getCursorLocation(children.items[i]));
    return otherwise;
}

static Member read_member(Reader *reader, CXCursor field) {
    Member member = {.name = cursor_name(field),
                     .type = type_use(clang_getCursorType(field)),
                     .optional = cursor_notes(field, "EG_OPTIONAL").count > 0,
                     .is_bit_field = clang_Cursor_isBitField(field),
                     .span = reader_span(reader, clang_getCursorLocation(field))};
    member.type_span = type_span_of(reader, field, member.span);
    return member;
}

MemberList reader_members(Reader *reader, CXType record, bool is_query) {
    MemberList members = {0};
    CursorList fields = type_fields(record);
    for (size_t i = 0; i < fields.count; i++) {
        CXCursor field = fields.items[i];
        Member member = read_member(reader, field);
        if (cursor_notes(field, "EG_TRANSIENT").count || cursor_notes(field, "EG_WAS").count)
            report_error(reader->report, member.span,
                         "EG_TRANSIENT and EG_WAS are for the fields of components, relations and resources");
        else if (cursor_field_macro(field))
            report_error(reader->report, member.span,
                         "%s is for the fields of components, relations and resources",
                         cursor_field_macro(field));
        if (is_query && member.type.is_struct) {
            CursorList inner = type_fields(clang_getCursorType(field));
            for (size_t j = 0; j < inner.count; j++)
                LIST_PUSH(member.members, read_member(reader, inner.items[j]));
        }
        LIST_PUSH(members, member);
    }
    return members;
}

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

/* Bodies are not parsed, so the text must tell. What a macro declares is given the benefit of the doubt. */
static bool is_static_prototype(Reader *reader, CXCursor cursor) {
    if (clang_getCursorKind(cursor) != CXCursor_FunctionDecl ||
        clang_getCursorLinkage(cursor) != CXLinkage_Internal)
        return false;
    Span name = reader_call_span(reader, clang_getCursorLocation(cursor));
    if (!name.source || !string_starts_with(name.source->text + name.offset, cursor_name(cursor)))
        return false;
    const char *rest = name.source->text + name.offset;
    return rest[strcspn(rest, ";{")] == ';';
}

static void add_identifier(Reader *reader, CXCursor cursor) {
    const char *name = cursor_name(cursor);
    if (name && string_equal(name, "_DEFAULT_SOURCE")) reader->unit->has_libc_extensions = true;
    if (name && map_get(&reader->stub_types, name)) return;
    /* The compiler's own names run to many thousands, and no generated name is among them. */
    if (!name || (name[0] == '_' && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))) return;
    Identifier *identifier = map_get(&reader->unit->identifiers_by_name, name);
    if (identifier && identifier->signature) {
        identifier->is_private = identifier->is_private && is_static_prototype(reader, cursor);
        return;
    }
    if (!identifier) {
        identifier = NEW(Identifier);
        map_put(&reader->unit->identifiers_by_name, name, identifier);
        LIST_PUSH(reader->unit->identifiers, identifier);
    }
    identifier->name = name;
    identifier->is_private = is_static_prototype(reader, cursor);
    identifier->is_static = clang_getCursorLinkage(cursor) == CXLinkage_Internal;
    identifier->has_storage_class = clang_Cursor_getStorageClass(cursor) != CX_SC_None;
    identifier->span = reader_span(reader, clang_getCursorLocation(cursor));
    if (clang_getCursorKind(cursor) == CXCursor_MacroDefinition)
        identifier->is_plain_macro = !clang_Cursor_isMacroFunctionLike(cursor);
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
