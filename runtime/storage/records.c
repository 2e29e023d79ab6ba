#include "storage/records.h"

#include <string.h>

/* Beyond this, huge pages leave few faults to save. */
enum { MOST_BYTES_AT_ONCE = 4 << 20 };

EG_COLD eg_status eg_records_grow(eg_storage *storage, size_t count) {
    const size_t most_records = (size_t)EG_MAX_ENTITIES + 1;
    size_t fresh = count - storage->free_count;
    if (fresh > most_records - storage->head.record_count) return EG_ERR_LIMIT;

    size_t capacity = eg_next_capacity(storage->record_capacity, storage->head.record_count + fresh);
    if (capacity > most_records) capacity = most_records;
    size_t size = 0;
    if (!eg_size_of(capacity, sizeof(eg_record), &size)) return EG_ERR_MEMORY;
    if (!eg_dirty_cover(&storage->allocator, &storage->moved, capacity)) return EG_ERR_MEMORY;
    eg_record *records = eg_resize(&storage->allocator, storage->head.records,
                                   storage->record_capacity * sizeof(eg_record), size, sizeof(eg_record));
    if (!records) return EG_ERR_MEMORY;
    if (size < MOST_BYTES_AT_ONCE)
        eg_will_write(records + storage->record_capacity,
                      size - storage->record_capacity * sizeof(eg_record));
    storage->head.records = records;
    storage->record_capacity = (uint32_t)capacity;
    return EG_OK;
}

void eg_record_undo(eg_storage *storage, uint32_t index) {
    eg_record_at(storage, index)->generation--;
    eg_record_free(storage, index);
}

void eg_records_new(eg_storage *storage, uint32_t count, uint32_t *indices) {
    EG_ASSERT(count <= storage->record_capacity - storage->head.record_count + storage->free_count);
    for (; count && storage->first_free; count--) *indices++ = eg_index_of(eg_record_new(storage));
    uint32_t first = (uint32_t)storage->head.record_count;
    eg_will_write(eg_record_at(storage, first), count * sizeof(eg_record));
    memset(eg_record_at(storage, first), 0, count * sizeof(eg_record));
    for (uint32_t i = 0; i < count; i++) indices[i] = first + i;
    storage->head.record_count += count;
    storage->alive_count += count;
}

void eg_records_free_all(eg_storage *storage) {

    for (uint32_t index = (uint32_t)storage->head.record_count; index-- > 0;)
        if (eg_record_at(storage, index)->place.archetype) eg_record_free(storage, index);
}
