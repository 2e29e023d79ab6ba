/* Growable arrays. All zeros is an empty one. */
#ifndef EG_BASE_ARRAY_H
#define EG_BASE_ARRAY_H

#include "base/allocator.h"
#include "base/assert.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type. */
#define EG_ARRAY(Item)            \
    struct {                      \
        Item *items;              \
        uint32_t count, capacity; \
    }

typedef EG_ARRAY(uint32_t) eg_index_array;
typedef EG_ARRAY(uint64_t) eg_word_array;

/* `items` is the address of the array's pointer. */
bool eg_array_grow(const eg_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                   size_t item_size);

/* Makes room for `needed` items in all. */
#define eg_array_reserve(allocator, array, needed) \
    (EG_LIKELY((needed) <= (array)->capacity) ||   \
     eg_array_grow(allocator, &(array)->items, &(array)->capacity, needed, sizeof(*(array)->items)))

#define eg_array_push(allocator, array, ...)                           \
    (eg_array_reserve(allocator, array, (size_t)(array)->count + 1) && \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Leaves room for `kept` items only, if it can. */
void eg_array_shrink(const eg_allocator *allocator, void *items, uint32_t *capacity, size_t kept,
                     size_t item_size);

#define eg_array_trim(allocator, array) \
    eg_array_shrink(allocator, &(array)->items, &(array)->capacity, (array)->count, sizeof(*(array)->items))

#define eg_array_bytes(array) ((array)->capacity * sizeof(*(array)->items))

/* `array` is an EG_ARRAY, and is left empty. */
void eg_array_release(const eg_allocator *allocator, void *array, size_t item_size);

#define eg_array_free(allocator, array) eg_array_release(allocator, array, sizeof(*(array)->items))

/* Twice `capacity`, or `needed` if that is more. */
size_t eg_next_capacity(size_t capacity, size_t needed);

static inline void eg_reverse_indices(uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t held = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = held;
    }
}

#endif
