#include "base/array.h"

#include <string.h>

enum { FIRST_CAPACITY = 4 };

size_t eg_next_capacity(size_t capacity, size_t needed) {
    size_t doubled = capacity ? 2 * capacity : FIRST_CAPACITY;
    if (doubled > UINT32_MAX) doubled = UINT32_MAX;
    return doubled < needed ? needed : doubled;
}

bool eg_array_grow(const eg_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                   size_t item_size) {
    size_t larger = eg_next_capacity(*capacity, needed);
    size_t size = 0;
    if (larger > UINT32_MAX || !eg_size_of(larger, item_size, &size)) return false;

    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = eg_resize(allocator, memory, *capacity * item_size, size, EG_DEFAULT_ALIGNMENT);
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)larger;
    return true;
}

void eg_array_shrink(const eg_allocator *allocator, void *items, uint32_t *capacity, size_t kept,
                     size_t item_size) {
    if (eg_shrink(allocator, items, *capacity * item_size, kept * item_size, EG_DEFAULT_ALIGNMENT))
        *capacity = (uint32_t)kept;
}

void eg_array_release(const eg_allocator *allocator, void *array, size_t item_size) {
    EG_ARRAY(char) held;
    memcpy(&held, array, sizeof held);
    eg_release(allocator, held.items, held.capacity * item_size);
    memset(array, 0, sizeof held);
}
