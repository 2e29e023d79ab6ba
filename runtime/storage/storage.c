#include "storage/storage.h"

#include "storage/archetype.h"

EG_COLD bool eg_storage_init(eg_storage *storage, eg_allocator allocator) {
    *storage = (eg_storage){.allocator = allocator, .tick = 1};
    if (eg_records_reserve(storage, 1) != EG_OK) return false;
    storage->head.records[storage->head.record_count++] = (eg_record){.flags = EG_FLAG_FREE};
    for (int i = EG_NOWHERE; i <= EG_BARE; i++)
        if (!eg_archetype_new_bare(storage)) return false;
    return true;
}

EG_COLD void eg_storage_free(eg_storage *storage) {
    const eg_allocator *allocator = &storage->allocator;
    for (uint32_t i = 0; i < storage->archetypes.count; i++)
        if (!eg_archetype_at(storage, i)->freed) eg_archetype_free(storage, eg_archetype_at(storage, i));
    for (uint32_t i = 0; i < storage->archetypes.count; i++)
        eg_release(allocator, eg_archetype_at(storage, i), sizeof(eg_archetype));
    while (storage->types.count) eg_types_pop(storage);

    eg_array_free(allocator, &storage->archetypes);
    eg_array_free(allocator, &storage->types);
    eg_array_free(allocator, &storage->sparse);
    eg_array_free(allocator, &storage->scratch_keys);
    eg_map_free(allocator, &storage->archetypes_by_hash);
    eg_map_free(allocator, &storage->id_index);
    eg_map_free(allocator, &storage->types_by_key);
    eg_dirty_free(allocator, &storage->moved);
    eg_release(allocator, storage->head.slot_tables, storage->slot_table_capacity * sizeof(eg_slot_table));
    eg_release(allocator, storage->head.records, storage->record_capacity * sizeof(eg_record));
}
