/* Internal: how generated code spells an eg_field. Not for programs; may change in any release.
 *
 * A struct within a struct may have no name, so its members go by their path from the outermost type T. */
#ifndef ECSGEN_DETAIL_DESCRIBE_FIELDS_H
#define ECSGEN_DETAIL_DESCRIBE_FIELDS_H

#include <ecsgen/reflect.h>

#define EG_SIZE_OF_MEMBER(T, member) sizeof(((T *)0)->member)
#define EG_INNER_OFFSET(T, path, member) (offsetof(T, path.member) - offsetof(T, path))

/* The bytes from the start of one member to the end of another, as the declaration of an array. */
#define EG_SPAN(T, first, last, name) \
    char name[offsetof(T, last) - offsetof(T, first) + EG_SIZE_OF_MEMBER(T, last)];

/* A compiler that refuses the width says the name. */
#define EG_PARSED_SIZE(size, holds) \
    ((size) + 0 * sizeof(struct { int anonymous_union_has_another_size_than_ecsgen_saw : (holds) ? 1 : -1; }))

#define EG_MEMBER(T, member) \
    .name = #member, .offset = offsetof(T, member), .size = EG_SIZE_OF_MEMBER(T, member)
#define EG_INNER_MEMBER(T, path, member) \
    .name = #member, .offset = EG_INNER_OFFSET(T, path, member), .size = EG_SIZE_OF_MEMBER(T, path.member)

#define EG_FIELDS(array) .field_count = sizeof(array) / sizeof(eg_field), .fields = (array)
#define EG_MEMBERS(array) .member_count = sizeof(array) / sizeof(eg_field), .members = (array)
#define EG_RECORD(array) EG_FIELDS(array), EG_MEMBERS(array)
#define EG_ENUMERATORS(array) \
    .enumerator_count = sizeof(array) / sizeof(eg_enumerator), .enumerators = (array)
#define EG_CASES(...)                                                                                    \
    .case_count = sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t), .cases = (const int64_t[]) { \
        __VA_ARGS__                                                                                      \
    }

#define EG_ARRAY_MEMBER(T, member, ...)                                                                \
    .kind = EG_KIND_ARRAY, .length = EG_SIZE_OF_MEMBER(T, member) / (EG_SIZE_OF_MEMBER(T, member[0])), \
    .field_count = 1, .fields = &(const eg_field) {                                                    \
        .size = EG_SIZE_OF_MEMBER(T, member[0]), __VA_ARGS__                                           \
    }
#define EG_OWNING_MEMBER(T, member, ...)                     \
    .kind = EG_KIND_POINTER, .element = &(const eg_field) {  \
        .size = EG_SIZE_OF_MEMBER(T, member[0]), __VA_ARGS__ \
    }

/* Writes a const bit-field, which cannot be assigned to. `mask` has the field's bits set, in a holder that
 * lies at `offset`. */
static inline void eg_write_const_bits(void *holder, uint64_t value, const void *mask, size_t offset,
                                       size_t size) {
    const uint16_t one = 1;
    bool is_little_endian = *(const unsigned char *)&one;
    for (size_t n = 0; n < size; n++) {
        size_t at = is_little_endian ? n : size - 1 - n;
        unsigned char *byte = (unsigned char *)holder + at;
        unsigned bits = ((const unsigned char *)mask)[offset + at];
        for (unsigned bit = 1; bit <= bits; bit <<= 1) {
            if (!(bits & bit)) continue;
            *byte = (unsigned char)(value & 1 ? *byte | bit : *byte & ~bit);
            value >>= 1;
        }
    }
}

#endif
