/* Internal: what a generated source file is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_DESCRIBE_H
#define ECSGEN_DETAIL_DESCRIBE_H

#include <ecsgen/detail/generated.h>
#include <ecsgen/detail/join.h>

#include <string.h>

#define EG_BEGIN_DESCRIPTORS EG_BEGIN_GENERATED EG_ALLOW_SHORT_INITIALIZERS
#define EG_END_DESCRIPTORS EG_END_GENERATED

/* The generator checks this too, but with its own flags. */
#define EG_ASSERT_STORABLE(T) \
    _Static_assert(sizeof(T) % _Alignof(T) == 0, "the size of " #T " must be a multiple of its alignment")

/* The type of a struct within a struct: without const, and at any address, as it may be in a packed one. */
#define EG_TYPE_OF_MEMBER(T, member) __typeof__((void)0, ((T *)0)->member) __attribute__((aligned(1)))

/* Declares a member like that of another struct. */
#define EG_TWIN(T, member) __typeof__(((T *)0)->member) member

/* Parts of the initializer of an eg_field. */
#define EG_SIZE_OF_MEMBER(T, member) sizeof(((T *)0)->member)
#define EG_MEMBER(T, member) \
    .name = #member, .offset = offsetof(T, member), .size = EG_SIZE_OF_MEMBER(T, member)
#define EG_FIELDS(array) .field_count = sizeof(array) / sizeof(eg_field), .fields = (array)
#define EG_ENUMERATORS(array) \
    .enumerator_count = sizeof(array) / sizeof(eg_enumerator), .enumerators = (array)
#define EG_ARRAY_MEMBER(T, member, ...)                                                                \
    .kind = EG_KIND_ARRAY, .length = EG_SIZE_OF_MEMBER(T, member) / (EG_SIZE_OF_MEMBER(T, member[0])), \
    .field_count = 1, .fields = &(const eg_field) {                                                    \
        .size = EG_SIZE_OF_MEMBER(T, member[0]), __VA_ARGS__                                           \
    }

/* Writes a const bit-field, which cannot be assigned to. */
static inline void eg_write_masked(void *to, const void *from, const void *mask, size_t size) {
    unsigned char *target = to;
    const unsigned char *source = from, *bits = mask;
    for (size_t i = 0; i < size; i++) target[i] ^= (target[i] ^ source[i]) & bits[i];
}

#endif
