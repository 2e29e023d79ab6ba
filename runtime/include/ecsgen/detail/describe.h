/* Internal: what a generated source file is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_DESCRIBE_H
#define ECSGEN_DETAIL_DESCRIBE_H

#include <ecsgen/detail/generated.h>
#include <ecsgen/detail/join.h>

#include <string.h>

/* A default may leave out fields and inner braces, and reflection names deprecated fields too. */
/* clang-format off */
#define EG_BEGIN_DESCRIPTORS                                           \
    EG_BEGIN_GENERATED                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") \
    _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"")             \
    _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
/* clang-format on */
#define EG_END_DESCRIPTORS EG_END_GENERATED

/* The generator checks this too, but with its own flags. */
#define EG_ASSERT_STORABLE(T) \
    _Static_assert(sizeof(T) % _Alignof(T) == 0, "the size of " #T " must be a multiple of its alignment")

/* The type of a struct within a struct: without const, and at any address, as it may be in a packed one. */
#define EG_TYPE_OF_MEMBER(T, member) __typeof__((void)0, ((T *)0)->member) __attribute__((aligned(1)))

/* Parts of the initializer of an eg_field. */
#define EG_SIZE_OF_MEMBER(T, member) sizeof(((T *)0)->member)
#define EG_MEMBER(T, member) \
    .name = #member, .offset = offsetof(T, member), .size = EG_SIZE_OF_MEMBER(T, member)
#define EG_FIELDS(array) .field_count = sizeof(array) / sizeof(eg_field), .fields = (array)
#define EG_ENUMERATORS(array) \
    .enumerator_count = sizeof(array) / sizeof(eg_enumerator), .enumerators = (array)
#define EG_ARRAY(T, member, ...)                                                                       \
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

/* The rows of a Q_collect so far, in frame memory. */
typedef struct {
    size_t size, alignment; /* of a row */
    size_t count, capacity;
    char *rows;
} eg_collection;

#define EG_COLLECTION_OF(Row) \
    { .size = sizeof(Row), .alignment = _Alignof(Row) }

/* Appends a row. Without memory it leaves the collection empty. */
EG_INLINE bool eg_collect(eg_world *world, eg_collection *all, const void *row) {
    if (EG_UNLIKELY(all->count == all->capacity)) {
        all->capacity = all->count ? all->count * 2 : 16;
        all->rows = eg_frame_grow(world, all->rows, all->count * all->size, all->capacity * all->size,
                                  all->alignment);
        if (!all->rows) return false;
    }
    memcpy(all->rows + all->count++ * all->size, row, all->size);
    return true;
}

EG_INLINE void *eg_collected(const eg_collection *all, size_t *count) {
    if (count) *count = all->rows ? all->count : 0;
    return all->rows;
}

#endif
