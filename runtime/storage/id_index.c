#include "storage/id_index.h"

#include "storage/archetype.h"

size_t eg_span_rows(eg_archetype_span span) {
    size_t rows = 0;
    for (uint32_t i = 0; i < span.count; i++) rows += span.items[i]->count;
    return rows;
}

EG_COLD bool eg_id_index_reserve(eg_storage *storage, const uint64_t *keys, uint32_t count) {
    const eg_allocator *allocator = &storage->allocator;
    for (uint32_t i = 0; i < count; i++) {
        eg_archetype_list *list = eg_map_pointer(&storage->id_index, keys[i]);
        if (!list) {
            if (!eg_map_reserve(allocator, &storage->id_index, 1)) return false;
            list = eg_allocate_zeroed(allocator, sizeof *list);
            if (!list) return false;
            eg_map_put(&storage->id_index, keys[i])->pointer = list;
        }
        if (!eg_array_reserve(allocator, list, (size_t)list->count + 1)) return false;
    }
    return true;
}

EG_COLD void eg_id_index_forget(eg_storage *storage, const uint64_t *keys, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        eg_archetype_list *list = eg_map_pointer(&storage->id_index, keys[i]);
        if (!list || list->count) continue;
        eg_array_free(&storage->allocator, list);
        eg_release(&storage->allocator, list, sizeof *list);
        eg_map_remove(&storage->id_index, keys[i]);
    }
}

EG_COLD void eg_id_index_add(eg_storage *storage, eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        eg_column *column = &archetype->columns[i];
        eg_archetype_list *list = eg_map_pointer(&storage->id_index, column->key);
        column->index_position = list->count;
        list->items[list->count++] = archetype;
    }
}

EG_COLD void eg_id_index_remove(eg_storage *storage, eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const eg_column *column = &archetype->columns[i];
        eg_archetype_list *list = eg_map_pointer(&storage->id_index, column->key);
        eg_archetype *last = list->items[--list->count];
        list->items[column->index_position] = last;
        eg_column_of(last, column->key)->index_position = column->index_position;
        if (!list->count) eg_id_index_forget(storage, &column->key, 1);
    }
}

void eg_id_index_trim(eg_storage *storage) {
    eg_map_trim(&storage->allocator, &storage->id_index);
    for (uint32_t i = 0; i < storage->id_index.capacity; i++) {
        if (!storage->id_index.entries[i].key) continue;
        eg_archetype_list *list = storage->id_index.entries[i].pointer;
        eg_array_trim(&storage->allocator, list);
    }
}

size_t eg_id_index_bytes(const eg_storage *storage) {
    size_t bytes = eg_map_bytes(&storage->id_index);
    for (uint32_t i = 0; i < storage->id_index.capacity; i++) {
        if (!storage->id_index.entries[i].key) continue;
        const eg_archetype_list *list = storage->id_index.entries[i].pointer;
        bytes += sizeof *list + eg_array_bytes(list);
    }
    return bytes;
}
