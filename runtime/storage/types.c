#include "storage/types.h"

#include "storage/archetype.h"
#include "storage/id_index.h"
#include "storage/mailbox.h"
#include "storage/sparse.h"

static bool add_resource(const eg_allocator *allocator, eg_registered *registered) {
    registered->resource = eg_allocate(allocator, registered->type->size, registered->type->alignment);
    if (registered->resource) eg_value_initialize(registered->type, registered->resource);
    return registered->resource != NULL;
}

static bool add_mailbox(const eg_allocator *allocator, eg_registered *registered) {
    registered->mailbox = eg_allocate_zeroed(allocator, sizeof *registered->mailbox);
    if (registered->mailbox) registered->mailbox->type = registered->type;
    return registered->mailbox != NULL;
}

EG_COLD eg_registered *eg_types_add(eg_storage *storage, const eg_type *type) {
    EG_ASSERT(!eg_registered_as(storage, type->id));
    const eg_allocator *allocator = &storage->allocator;
    if (!eg_array_reserve(allocator, &storage->types, storage->types.count + 1) ||
        !eg_map_reserve(allocator, &storage->types_by_key, 2))
        return NULL;
    eg_registered *registered = eg_allocate_zeroed(allocator, sizeof *registered);
    if (!registered) return NULL;
    registered->type = type;

    if ((type->role == EG_ROLE_RESOURCE && !add_resource(allocator, registered)) ||
        (type->role == EG_ROLE_MESSAGE && !add_mailbox(allocator, registered)) ||
        (type->internal.sparse && !type->internal.sparse()->make(storage, registered))) {
        eg_release(allocator, registered, sizeof *registered);
        return NULL;
    }
    storage->types.items[storage->types.count++] = registered;
    eg_map_put(&storage->types_by_key, type->id)->pointer = registered;
    if (type->options & EG_OPTION_FRAGMENTING)
        eg_map_put(&storage->types_by_key, eg_pair_key(type->id, 0))->pointer = registered;
    return registered;
}

EG_COLD void eg_types_pop(eg_storage *storage) {
    const eg_allocator *allocator = &storage->allocator;
    eg_registered *registered = storage->types.items[--storage->types.count];
    const eg_type *type = registered->type;
    eg_map_remove(&storage->types_by_key, type->id);
    if (type->options & EG_OPTION_FRAGMENTING)
        eg_map_remove(&storage->types_by_key, eg_pair_key(type->id, 0));
    if (registered->sparse) type->internal.sparse()->free(storage, registered->sparse);
    if (registered->resource) eg_value_drop(type, registered->resource);
    eg_release(allocator, registered->resource, type->size);
    if (registered->mailbox) eg_mailbox_free(allocator, registered->mailbox);
    eg_array_free(allocator, &registered->required_by);
    eg_array_free(allocator, &registered->observers);
    if (registered->owned_bytes) eg_release(allocator, (void *)type, registered->owned_bytes);
    eg_release(allocator, registered, sizeof *registered);
}

static bool keep_sparse_ticks(eg_storage *storage, eg_sparse *store) {
    if (!eg_sparse_cover_ticks(&storage->allocator, store, store->holders.capacity)) return false;
    store->registered->has_ticks = true;
    for (uint32_t slot = 0; slot < store->holders.count; slot++) eg_sparse_stamp(store, slot, storage->tick);
    return true;
}

EG_COLD bool eg_types_keep_ticks(eg_storage *storage, eg_registered *registered) {
    if (registered->has_ticks) return true;
    if (registered->sparse) return keep_sparse_ticks(storage, registered->sparse);
    eg_entity id = registered->type->id;
    eg_archetype_span archetypes = eg_archetypes_with(storage, id);
    for (uint32_t i = 0; i < archetypes.count; i++) {
        eg_archetype *archetype = archetypes.items[i];
        if (!eg_words_cover(&storage->allocator, &eg_column_of(archetype, id)->ticks, archetype->allocated))
            return false;
    }
    registered->has_ticks = true;
    for (uint32_t i = 0; i < archetypes.count; i++) {
        eg_archetype *archetype = archetypes.items[i];
        eg_column *column = eg_column_of(archetype, id);
        column->has_ticks = archetype->has_bits = true;
        eg_slot_in(&archetype->slot_table, id)->has_ticks = true;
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
