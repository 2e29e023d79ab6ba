/* Reads the tree of a type's fields. */
#include "parse/reader.h"

#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "parse/comments.h"

/* What malloc promises. */
enum { MALLOC_ALIGNMENT = 16 };

typedef struct {
    CXCursor cursor;
    const Shape *shape;
} KnownShape;

static ShapeKind scalar_kind(CXType canonical) {
    switch (canonical.kind) {
    case CXType_Bool: return SHAPE_BOOL;
    case CXType_Char_S:
    case CXType_Char_U: return SHAPE_CHAR;
    case CXType_SChar:
    case CXType_Short:
    case CXType_Int:
    case CXType_Long:
    case CXType_LongLong: return SHAPE_SIGNED;
    case CXType_UChar:
    case CXType_UShort:
    case CXType_UInt:
    case CXType_ULong:
    case CXType_ULongLong: return SHAPE_UNSIGNED;
    case CXType_Float: return SHAPE_FLOAT;
    case CXType_Double: return SHAPE_DOUBLE;
    case CXType_LongDouble: return SHAPE_LONG_DOUBLE;
    case CXType_Pointer:
        return clang_getResultType(clang_getPointeeType(canonical)).kind == CXType_Invalid
                   ? SHAPE_POINTER
                   : SHAPE_FUNCTION_POINTER;
    case CXType_Atomic: return scalar_kind(clang_getCanonicalType(clang_Type_getValueType(canonical)));
    default: return SHAPE_BYTES;
    }
}

/* Microsoft's ABI makes every enum an int, where the others make it unsigned unless a constant is negative.
 * Going by their rule there too gives every platform the same code, scenes and deltas. */
static bool is_int_by_abi(const Reader *reader, CXType integer, CursorList children) {
    if (integer.kind != CXType_Int) return false;
    for (size_t i = 0; i < children.count; i++)
        if (clang_getCursorKind(children.items[i]) == CXCursor_EnumConstantDecl &&
            clang_getEnumConstantDeclValue(children.items[i]) < 0)
            return false;
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(reader->translation);
    const char *triple = take_string(clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    return strstr(triple, "-msvc") != NULL;
}

static void read_enum(Reader *reader, Shape *shape, CXCursor cursor) {
    CXType integer = clang_getCanonicalType(clang_getEnumDeclIntegerType(cursor));
    shape->kind = SHAPE_ENUM;
    CursorList children = cursor_children(cursor);
    shape->is_signed = (scalar_kind(integer) == SHAPE_SIGNED || integer.kind == CXType_Char_S) &&
                       !is_int_by_abi(reader, integer, children);

    for (size_t i = 0; i < children.count; i++) {
        CXCursor constant = children.items[i];
        if (clang_getCursorKind(constant) != CXCursor_EnumConstantDecl) continue;
        int64_t value = shape->is_signed ? clang_getEnumConstantDeclValue(constant)
                                         : (int64_t)clang_getEnumConstantDeclUnsignedValue(constant);
        Span span = reader_span(reader, clang_getCursorLocation(constant));
        StringList was = read_old_names(reader, constant, span, "value");
        const char *macro = reader_field_macro(reader, constant);
        if (macro && !string_equal(macro, "EG_WAS"))
            report_error(reader->report, span, "%s is for fields", macro);
        LIST_PUSH(shape->enumerators, (Enumerator){cursor_name(constant), value, was, span});
    }
}

/* The comment above the line is the field's only if the struct does not start on that line too. */
static const char *field_doc(Span field, Span record) {
    const char *doc = comment_after(field);
    if (doc || !field.source) return doc;
    Span line = span_place(field).line_text;
    return record.source == line.source && record.offset < line.offset ? comment_before(line) : NULL;
}

/* A bit-field has no sizeof, but its type has. An enum without a name goes by its integer type. */
static const char *spell_bit_field_type(CXType type) {
    StringList names = {0};
    CXType bare = type_peel(type, &names);
    if (names.count) return names.items[0];
    if (bare.kind == CXType_Enum) {
        CXCursor tag = clang_getTypeDeclaration(bare);
        if (tag_spelling(tag)) return tag_spelling(tag);
        bare = clang_getEnumDeclIntegerType(tag);
    }
    return bare.kind == CXType_Bool ? "bool" : take_string(clang_getTypeSpelling(bare));
}

/* NULL for an array, and for a struct without a name. */
static const char *spell_key_type(CXType type) {
    StringList names = {0};
    CXType bare = type_peel(type, &names);
    if (bare.kind == CXType_ConstantArray) return NULL;
    if (names.count || bare.kind != CXType_Record) return spell_bit_field_type(type);
    return tag_spelling(clang_getTypeDeclaration(bare));
}

/* "Point" or "struct Point"; NULL if C has no name for it. */
static const char *record_spelling(CXType record) {
    const char *spelling =
        take_string(clang_getTypeSpelling(clang_getCursorType(clang_getTypeDeclaration(record))));
    const char *last_word = strrchr(spelling, ' ');
    return is_identifier(last_word ? last_word + 1 : spelling) ? spelling : NULL;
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

/* EG_TEXT and EG_COUNT give a pointer the shape of what it owns. */
static void read_owned(Reader *reader, CXCursor cursor, Field *field) {
    AnnotationList texts = reader_annotations(reader, cursor, "EG_TEXT"),
                   counts = reader_annotations(reader, cursor, "EG_COUNT");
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

static bool is_atomic_with_entity(Reader *reader, CXType type) {
    type = clang_getCanonicalType(type);
    while (type.kind == CXType_ConstantArray) type = clang_getElementType(type);
    return type.kind == CXType_Atomic && reader_shape(reader, clang_Type_getValueType(type))->has_entity;
}

void reader_find_hidden_ids(Reader *reader, CXCursor declaration, const Shape *shape) {
    const Shape *leaf = shape_innermost(shape);
    CXType type = clang_getCursorType(declaration);

    if (leaf->kind == SHAPE_UNSIGNED && leaf->size == sizeof(uint64_t) &&
        leads_to_entity(declaration, type)) {
        /* The shapes of arrays, pointers and numbers are never shared. */
        ((Shape *)leaf)->kind = SHAPE_ENTITY;
        for (; shape; shape = shape_inner(shape)) ((Shape *)shape)->has_entity = true;
    } else if (leaf->kind == SHAPE_BYTES &&
               (leads_to_entity(declaration, type) || is_atomic_with_entity(reader, type))) {
        report_warning(
            reader->report, reader_span(reader, clang_getCursorLocation(declaration)),
            "'%s' has an eg_entity in a vector or an _Atomic struct, where clone, merge and load cannot "
            "rewrite it",
            cursor_name(declaration));
    }
}

static void read_field(Reader *reader, Shape *record, CXCursor cursor, Span record_span) {
    CXType type = clang_getCursorType(cursor), canonical = clang_getCanonicalType(type);
    bool is_bit_field = clang_Cursor_isBitField(cursor);
    Field field = {.name = cursor_name(cursor),
                   .bit_width = is_bit_field ? (unsigned)clang_getFieldDeclBitWidth(cursor) : 0,
                   .is_const = clang_isConstQualifiedType(canonical),
                   .transient = reader_has_annotation(reader, cursor, "EG_TRANSIENT"),
                   .span = reader_span(reader, clang_getCursorLocation(cursor))};

    if (reader_has_annotation(reader, cursor, "EG_OPTIONAL"))
        report_error(reader->report, field.span, "EG_OPTIONAL is for the pointers of a query");
    if (canonical.kind == CXType_IncompleteArray)
        report_error(
            reader->report, field.span,
            "'%s' is a flexible array member, but values have one size; give it a length, or use a pointer",
            field.name);
    record->is_irregular |= clang_Type_getSizeOf(type) <= 0;
    if ((is_bit_field && !field.name) || clang_Type_getSizeOf(type) <= 0) return;

    /* Some of an id's bits are no id. */
    field.shape = reader_shape(reader, is_bit_field ? canonical : type);
    field.is_key = reader_has_annotation(reader, cursor, "EG_KEY");
    field.key_type = field.is_key ? spell_key_type(type) : NULL;
    field.bit_type = is_bit_field ? spell_bit_field_type(type) : NULL;
    field.doc = field_doc(field.span, record_span);
    field.was = read_old_names(reader, cursor, field.span, "field");
    if (field.name) read_owned(reader, cursor, &field);
    reader_read_union_annotations(reader, cursor, record, &field);
    if (!is_bit_field) reader_find_hidden_ids(reader, cursor, field.shape);
    record->is_irregular |= field.shape->is_irregular;
    size_t used = field.name ? field.shape->size : field.shape->used_size;
    size_t end = (size_t)clang_Cursor_getOffsetOfField(cursor) / CHAR_BIT + used;
    if (!is_bit_field && used && end > record->used_size) record->used_size = end;
    LIST_PUSH(record->fields, field);
}

static long long round_up(long long size, long long alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static bool has_natural_size(CXType record, CursorList fields, bool is_union) {
    long long end = 0, strictest = 1;
    for (size_t i = 0; i < fields.count; i++) {
        CXType type = clang_getCursorType(fields.items[i]);
        long long size = clang_Type_getSizeOf(type), alignment = clang_Type_getAlignOf(type);
        if (clang_Cursor_isBitField(fields.items[i]) || size <= 0 || alignment <= 0) return false;
        if (!is_union) size += round_up(end, alignment);
        if (size > end) end = size;
        if (alignment > strictest) strictest = alignment;
    }
    return end && clang_Type_getAlignOf(record) == strictest &&
           clang_Type_getSizeOf(record) == round_up(end, strictest);
}

static void read_record(Reader *reader, Shape *shape, CXCursor cursor) {
    bool is_union = clang_getCursorKind(cursor) == CXCursor_UnionDecl;
    shape->kind = is_union ? SHAPE_UNION : SHAPE_STRUCT;
    CursorList fields = type_fields(clang_getCursorType(cursor));
    Span span = reader_span(reader, clang_getCursorLocation(cursor));
    reader->unit->describes_system_types |=
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
    for (size_t i = 0; i < fields.count; i++) read_field(reader, shape, fields.items[i], span);
    mark_counts(shape, shape);
    shape->is_irregular |= !shape->fields.count;
    shape->has_natural_size = has_natural_size(clang_getCursorType(cursor), fields, is_union);

    for (size_t i = shape->fields.count; i-- > 0;) {
        const Field *field = &shape->fields.items[i];
        shape->has_entity |= field->shape->has_entity;
        if (!field->name) shape->has_natural_size &= field->shape->has_natural_size;
        if (is_union && !field->bit_width && field->shape->size == shape->size) shape->filling_field = field;
    }
}

/* Another compiler has other members in max_align_t, atomic_flag and va_list. libclang's own headers
 * are known by a file that only their folder has. */
static bool is_built_in(Reader *reader, CXCursor record) {
    CXSourceLocation location = clang_getCursorLocation(record);
    const Source *source = reader_span(reader, location).source;
    return !source || (clang_Location_isInSystemHeader(location) &&
                       file_exists(path_join(path_folder(source->path), "__stddef_max_align_t.h")));
}

static const Shape *tag_shape(Reader *reader, CXType canonical, Shape *shape) {
    CXCursor cursor = clang_getTypeDeclaration(canonical);
    const char *key = string_format("%u", clang_hashCursor(cursor));
    KnownShape *known = map_get(&reader->shapes, key);
    if (known && clang_equalCursors(known->cursor, cursor)) return known->shape;

    /* It is known before it is read, because it may own an array of itself. */
    known = NEW(KnownShape);
    *known = (KnownShape){cursor, shape};
    map_put(&reader->shapes, key, known);
    shape->spelling = record_spelling(canonical);
    if (!clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        shape->extent = reader_extent(reader, clang_getCursorExtent(cursor));
    if (canonical.kind == CXType_Enum)
        read_enum(reader, shape, cursor);
    else if (is_built_in(reader, cursor))
        shape->kind = SHAPE_BYTES;
    else
        read_record(reader, shape, cursor);
    shape->is_irregular |= shape->kind == SHAPE_BYTES;
    return shape;
}

const Shape *reader_shape(Reader *reader, CXType type) {
    StringList names = {0};
    CXType bare = type_peel(type, &names);
    Shape *shape = NEW(Shape);
    shape->size = (size_t)clang_Type_getSizeOf(type);
    if (bare.kind == CXType_Record || bare.kind == CXType_Enum) return tag_shape(reader, bare, shape);

    if (bare.kind == CXType_ConstantArray) {
        shape->kind = SHAPE_ARRAY;
        shape->length = (size_t)clang_getArraySize(bare);
        shape->element = reader_shape(reader, clang_getArrayElementType(bare));
        shape->has_entity = shape->element->has_entity;
        shape->is_irregular = shape->element->is_irregular;
    } else {
        if (bare.kind == CXType_Atomic) type_peel(clang_Type_getValueType(bare), &names);
        shape->has_entity = names_hold_entity(&names);
        shape->kind = shape->has_entity ? SHAPE_ENTITY : scalar_kind(clang_getCanonicalType(type));
        shape->is_irregular = bare.kind == CXType_Atomic || shape->kind == SHAPE_BYTES;
    }
    return shape;
}
