#include "storage/column.h"

EG_COLD eg_column eg_column_for(const eg_storage *storage, uint64_t key) {
    eg_column column = {.key = key};
    if (eg_is_type_id(key)) {
        column.registered = eg_registered_as(storage, key);
        column.toggles = column.registered->type->options & EG_OPTION_TOGGLE;
        column.has_ticks = column.registered->has_ticks;
    } else if (eg_is_pair_key(key) && eg_key_target(key)) {
        column.registered = eg_registered_as(storage, eg_key_wildcard(key));
    }
    if (column.registered) column.size = column.registered->type->size;
    return column;
}

EG_COLD bool eg_column_reserve(const eg_allocator *allocator, eg_column *column, uint32_t capacity) {
    if ((column->toggles && !eg_words_cover(allocator, &column->switches, capacity)) ||
        (column->has_ticks && !eg_words_cover(allocator, &column->ticks, capacity)))
        return false;
    if (!column->size || capacity <= column->capacity) return true;

    size_t size = 0;
    if (!eg_size_of(capacity, column->size, &size)) return false;
    char *data = eg_resize(allocator, column->data, column->capacity * column->size, size,
                           column->registered->type->alignment);
    if (!data) return false;
    column->data = data;
    column->capacity = capacity;
    return true;
}

EG_COLD void eg_column_shrink(const eg_allocator *allocator, eg_column *column, uint32_t capacity) {
    eg_words_shrink(allocator, &column->switches, capacity);
    if (column->size && eg_shrink(allocator, &column->data, column->capacity * column->size,
                                  capacity * column->size, column->registered->type->alignment))
        column->capacity = capacity;
}

void eg_column_drop(const eg_column *column, uint32_t count) {
    if (column->size && column->registered->type->internal.drop)
        for (uint32_t row = 0; row < count; row++)
            eg_value_drop(column->registered->type, eg_column_value(column, row));
}

EG_COLD void eg_column_free(const eg_allocator *allocator, eg_column *column, uint32_t count) {
    eg_column_drop(column, count);
    eg_release(allocator, column->data, column->capacity * column->size);
    eg_words_free(allocator, &column->switches);
    eg_words_free(allocator, &column->ticks);
}

size_t eg_column_bytes(const eg_column *column) {
    return column->capacity * column->size + eg_words_bytes(&column->switches) +
           eg_words_bytes(&column->ticks);
}
