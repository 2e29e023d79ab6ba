#include "storage/types.h"

#include "storage/archetype.h"
#include "storage/id_index.h"

eg_registered *eg_types_add(eg_storage *storage, const eg_type *type) {
    const eg_allocator *allocator = &storage->allocator;
    if (!eg_array_reserve(allocator, &storage->types, storage->types.count + 1) ||
        !eg_map_reserve(allocator, &storage->types_by_key, 2))
        return NULL;
    eg_registered *registered = eg_allocate_zeroed(allocator, sizeof *registered);
    if (!registered) return NULL;
    registered->type = type;

    if (type->role == EG_ROLE_RESOURCE) {
        registered->resource = eg_allocate(allocator, type->size, type->alignment);
        if (!registered->resource) {
            eg_release(allocator, registered, sizeof *registered);
            return NULL;
        }
        eg_value_initialize(type, registered->resource);
    }
    storage->types.items[storage->types.count++] = registered;
    eg_map_put(&storage->types_by_key, type->id)->pointer = registered;
    if (type->options & EG_OPTION_FRAGMENTING)
        eg_map_put(&storage->types_by_key, eg_pair_key(type->id, 0))->pointer = registered;
    return registered;
}

void eg_types_pop(eg_storage *storage) {
    const eg_allocator *allocator = &storage->allocator;
    eg_registered *registered = storage->types.items[--storage->types.count];
    const eg_type *type = registered->type;
    eg_map_remove(&storage->types_by_key, type->id);
    if (type->options & EG_OPTION_FRAGMENTING)
        eg_map_remove(&storage->types_by_key, eg_pair_key(type->id, 0));
    if (registered->resource) eg_value_drop(type, registered->resource);
    eg_release(allocator, registered->resource, type->size);
    eg_array_free(allocator, &registered->required_by);
    eg_array_free(allocator, &registered->observers);
    if (registered->owned_bytes) eg_release(allocator, (void *)type, registered->owned_bytes);
    eg_release(allocator, registered, sizeof *registered);
}

bool eg_types_watch(eg_storage *storage, eg_registered *registered) {
    if (registered->watched) return true;
    eg_entity id = registered->type->id;
    eg_archetype_span holders = eg_archetypes_with(storage, id);
    for (uint32_t i = 0; i < holders.count; i++) {
        eg_archetype *archetype = holders.items[i];
        if (!eg_words_cover(&storage->allocator, &eg_column_of(archetype, id)->ticks, archetype->allocated))
            return false;
    }
    registered->watched = true;
    for (uint32_t i = 0; i < holders.count; i++) {
        eg_archetype *archetype = holders.items[i];
        eg_column *column = eg_column_of(archetype, id);
        column->watched = archetype->has_bits = true;
        eg_slot_in(&archetype->slot_table, id)->watched = true;
        eg_column_stamp(column, 0, archetype->count, storage->tick);
    }
    return true;
}

void eg_values_duplicate(const eg_type *type, void *to, const void *from, size_t count) {
    size_t size = count * type->size;
    if (!size) return;
    if (!type->internal.copy) {
        memcpy(to, from, size);
        return;
    }
    memset(to, 0, size);
    for (size_t offset = 0; offset < size; offset += type->size)
        type->internal.copy((char *)to + offset, (const char *)from + offset);
}
