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

static CXCursor first_operand(CXCursor cursor) {
    CursorList children = cursor_children(cursor);
    for (size_t i = 0; i < children.count; i++) {
        enum CXCursorKind kind = clang_getCursorKind(children.items[i]);
        if (kind == CXCursor_TypeRef || clang_isExpression(kind)) return children.items[i];
    }
    return clang_getNullCursor();
}

/* Behind typeof libclang shows only the bare type, so this follows the operand to where it is declared. */
bool leads_to_entity(CXCursor place, CXType type) {
    switch (type.kind) {
    case CXType_Elaborated: return leads_to_entity(place, clang_Type_getNamedType(type));
    case CXType_Atomic: return leads_to_entity(place, clang_Type_getValueType(type));
    case CXType_Pointer: return leads_to_entity(place, clang_getPointeeType(type));
    case CXType_ConstantArray:
    case CXType_Vector:
    case CXType_ExtVector: return leads_to_entity(place, clang_getElementType(type));
    case CXType_Typedef:
        place = clang_getTypeDeclaration(type);
        return string_equal(take_string(clang_getCursorSpelling(place)), "eg_entity") ||
               leads_to_entity(place, clang_getTypedefDeclUnderlyingType(place));
    case CXType_Unexposed: {
        enum CXCursorKind kind = clang_getCursorKind(place);
        bool names_another = kind == CXCursor_MemberRefExpr || kind == CXCursor_DeclRefExpr;
        place = names_another ? clang_getCursorReferenced(place) : first_operand(place);
        return !clang_Cursor_isNull(place) && leads_to_entity(place, clang_getCursorType(place));
    }
    default: return false;
    }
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
                     .optional = reader_has_annotation(reader, field, "EG_OPTIONAL"),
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
        if (reader_has_annotation(reader, field, "EG_TRANSIENT") ||
            reader_has_annotation(reader, field, "EG_WAS"))
            report_error(reader->report, member.span,
                         "EG_TRANSIENT and EG_WAS are for the fields of components, relations and resources");
        else if (reader_field_macro(reader, field))
            report_error(reader->report, member.span,
                         "%s is for the fields of components, relations and resources",
                         reader_field_macro(reader, field));
        if (is_query && member.type.is_struct) {
            CursorList inner = type_fields(clang_getCursorType(field));
            for (size_t j = 0; j < inner.count; j++)
                LIST_PUSH(member.members, read_member(reader, inner.items[j]));
        }
        LIST_PUSH(members, member);
    }
    return members;
}
