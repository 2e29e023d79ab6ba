/* Finds the ids whose name libclang hides: behind typeof it shows only the bare type. */
#include "parse/reader.h"

static CXCursor first_operand(CXCursor cursor) {
    CursorList children = cursor_children(cursor);
    for (size_t i = 0; i < children.count; i++) {
        enum CXCursorKind kind = clang_getCursorKind(children.items[i]);
        if (kind == CXCursor_TypeRef || clang_isExpression(kind)) return children.items[i];
    }
    return clang_getNullCursor();
}

/* Whether `type`, which is written at `place`, is eg_entity, or an array of it or a pointer to it. */
static bool leads_to_entity(CXCursor place, CXType type) {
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

static bool is_atomic_with_entity(Reader *reader, CXType type) {
    type = clang_getCanonicalType(type);
    while (type.kind == CXType_ConstantArray) type = clang_getElementType(type);
    return type.kind == CXType_Atomic && reader_shape(reader, clang_Type_getValueType(type))->has_entity;
}

void reader_find_hidden_ids(Reader *reader, CXCursor declaration, const Shape *shape) {
    const Shape *leaf = shape;
    while (leaf->element || leaf->owned) leaf = leaf->element ? leaf->element : leaf->owned;
    CXType type = clang_getCursorType(declaration);

    if (leaf->kind == SHAPE_UNSIGNED && leaf->size == sizeof(uint64_t) &&
        leads_to_entity(declaration, type)) {
        /* The shapes of arrays, pointers and numbers are never shared. */
        ((Shape *)leaf)->kind = SHAPE_ENTITY;
        for (; shape; shape = shape->element ? shape->element : shape->owned)
            ((Shape *)shape)->has_entity = true;
    } else if (leaf->kind == SHAPE_BYTES &&
               (leads_to_entity(declaration, type) || is_atomic_with_entity(reader, type))) {
        report_warning(
            reader->report, reader_span(reader, clang_getCursorLocation(declaration)),
            "'%s' has an eg_entity in a vector or an _Atomic struct, where clone, merge and load cannot "
            "rewrite it",
            cursor_name(declaration));
    }
}
