#include "storage/archetype.h"

#include "storage/edges.h"
#include "storage/id_index.h"

static uint64_t hash_keys(const uint64_t *keys, uint32_t count) {
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) {
        hash = (hash ^ keys[i]) * UINT64_C(0xbf58476d1ce4e5b9);
        hash ^= hash >> 29;
    }
    return hash | 1;
}

static bool has_exactly(const eg_archetype *archetype, const uint64_t *keys, uint32_t count) {
    if (archetype->column_count != count) return false;
    for (uint32_t i = 0; i < count; i++)
        if (archetype->columns[i].key != keys[i]) return false;
    return true;
}

static void log_change(eg_storage *storage, eg_archetype *archetype) {
    archetype->version = ++storage->archetype_version;
    if (storage->last_changed == archetype) return;
    if (archetype->changed_before) archetype->changed_before->changed_after = archetype->changed_after;
    if (archetype->changed_after) archetype->changed_after->changed_before = archetype->changed_before;
    archetype->changed_before = storage->last_changed;
    archetype->changed_after = NULL;
    if (storage->last_changed) storage->last_changed->changed_after = archetype;
    storage->last_changed = archetype;
}

/* Back to the struct alone, which keeps its index and its place in the log. */
static void clear(eg_storage *storage, eg_archetype *archetype) {
    *archetype = (eg_archetype){.index = archetype->index,
                                .freed = true,
                                .next_free = storage->first_free_archetype,
                                .changed_before = archetype->changed_before,
                                .changed_after = archetype->changed_after};
    storage->first_free_archetype = archetype->index;
    storage->free_archetype_count++;
    log_change(storage, archetype);
}

bool eg_archetype_add_struct(eg_storage *storage) {
    const eg_allocator *allocator = &storage->allocator;
    uint32_t index = storage->archetypes.count;
    if (!eg_array_reserve(allocator, &storage->archetypes, (size_t)index + 1)) return false;
    if (index == storage->slot_table_capacity &&
        !eg_array_grow(allocator, &storage->head.slot_tables, &storage->slot_table_capacity,
                       (size_t)index + 1, sizeof(eg_slot_table)))
        return false;
    eg_archetype *archetype = eg_allocate_zeroed(allocator, sizeof *archetype);
    if (!archetype) return false;
    archetype->index = index;
    storage->archetypes.items[storage->archetypes.count++] = archetype;
    clear(storage, archetype);
    return true;
}

static size_t slot_count_for(uint32_t key_count) {
    size_t count = 1;
    while (count < 2 * (size_t)key_count) count *= 2;
    return count;
}

/* The slots, the columns and the list of stored columns are one block. */
static size_t block_size(uint32_t key_count) {
    return slot_count_for(key_count) * sizeof(eg_slot) +
           key_count * (sizeof(eg_column) + sizeof(eg_column *));
}

static void add_column(const eg_storage *storage, eg_archetype *archetype, uint64_t key) {
    eg_column *column = &archetype->columns[archetype->column_count++];
    *column = eg_column_for(storage, key);
    if (column->size) archetype->stored[archetype->stored_count++] = column;
    archetype->has_bits |= column->toggles || column->watched;
    archetype->has_drops |= column->size && column->registered->type->internal.drop;
    archetype->observed |= eg_column_is_observed(column);
    archetype->inactive |= key == EG_KEY_INACTIVE;

    const eg_slot_table *table = &archetype->slot_table;
    uint64_t at = key & table->mask;
    while (table->slots[at].key) at = (at + 1) & table->mask;
    table->slots[at] = (eg_slot){.key = key, .column = column, .watched = column->watched};
}

static eg_archetype *create(eg_storage *storage, const uint64_t *keys, uint32_t count) {
    if (!storage->free_archetype_count && !eg_archetype_add_struct(storage)) return NULL;
    eg_slot *slots = eg_allocate_zeroed(&storage->allocator, block_size(count));
    if (!slots) return NULL;

    eg_archetype *archetype = eg_archetype_at(storage, storage->first_free_archetype);
    storage->first_free_archetype = archetype->next_free;
    storage->free_archetype_count--;
    archetype->freed = false;
    archetype->slot_table = (eg_slot_table){slots, slot_count_for(count) - 1};
    archetype->columns = (eg_column *)(slots + slot_count_for(count));
    archetype->stored = (eg_column **)(archetype->columns + count);
    for (uint32_t i = 0; i < count; i++) add_column(storage, archetype, keys[i]);
    storage->head.slot_tables[archetype->index] = archetype->slot_table;
    log_change(storage, archetype);
    return archetype;
}

eg_archetype *eg_archetype_new_bare(eg_storage *storage) {
    return create(storage, NULL, 0);
}

eg_archetype *eg_archetype_for(eg_storage *storage, const uint64_t *keys, uint32_t count) {
    if (!count) return eg_archetype_at(storage, EG_BARE);
    uint64_t hash = hash_keys(keys, count);
    eg_archetype *first = eg_map_pointer(&storage->archetypes_by_hash, hash);
    for (eg_archetype *archetype = first; archetype; archetype = archetype->next_with_hash)
        if (has_exactly(archetype, keys, count)) return archetype;

    eg_archetype *archetype = NULL;
    if (eg_map_reserve(&storage->allocator, &storage->archetypes_by_hash, 1) &&
        eg_id_index_reserve(storage, keys, count))
        archetype = create(storage, keys, count);
    if (!archetype) {
        eg_id_index_trim(storage, keys, count);
        return NULL;
    }
    archetype->hash = hash;
    archetype->next_with_hash = first;
    eg_map_put(&storage->archetypes_by_hash, hash)->pointer = archetype;
    eg_id_index_add(storage, archetype);
    return archetype;
}

void eg_archetype_moved(eg_storage *storage, eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const eg_column *column = &archetype->columns[i];
        eg_slot *slot = eg_slot_in(&archetype->slot_table, column->key);
        slot->data = column->data;
        slot->switches = column->switches.words;
    }
    log_change(storage, archetype);
}

/* The ids grow last, because their capacity is the archetype's. */
static bool grow_columns(const eg_allocator *allocator, eg_archetype *archetype, size_t capacity) {
    size_t size = 0;
    if (capacity > UINT32_MAX || !eg_size_of(capacity, sizeof(eg_entity), &size)) return false;
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (!eg_column_reserve(allocator, &archetype->columns[i], (uint32_t)capacity)) return false;
    eg_entity *entities = eg_resize(allocator, archetype->entities, archetype->capacity * sizeof(eg_entity),
                                    size, EG_DEFAULT_ALIGNMENT);
    if (!entities) return false;
    archetype->entities = entities;
    archetype->capacity = (uint32_t)capacity;
    return true;
}

bool eg_archetype_grow(eg_storage *storage, eg_archetype *archetype, size_t needed) {
    bool grown = grow_columns(&storage->allocator, archetype, eg_next_capacity(archetype->capacity, needed));
    eg_archetype_moved(storage, archetype);
    return grown;
}

static void forget_hash(eg_storage *storage, const eg_archetype *archetype) {
    eg_map_entry *entry = eg_map_find(&storage->archetypes_by_hash, archetype->hash);
    eg_archetype *before = entry->pointer;
    if (before == archetype) {
        entry->pointer = archetype->next_with_hash;
        if (!entry->pointer) eg_map_remove(&storage->archetypes_by_hash, archetype->hash);
        return;
    }
    while (before->next_with_hash != archetype) before = before->next_with_hash;
    before->next_with_hash = archetype->next_with_hash;
}

void eg_archetype_free(eg_storage *storage, eg_archetype *archetype) {
    const eg_allocator *allocator = &storage->allocator;
    eg_edges_free(storage, archetype);
    if (archetype->column_count) forget_hash(storage, archetype);
    eg_id_index_remove(storage, archetype);
    for (uint32_t i = 0; i < archetype->column_count; i++)
        eg_column_free(allocator, &archetype->columns[i], archetype->count);
    eg_release(allocator, archetype->entities, archetype->capacity * sizeof(eg_entity));
    eg_release(allocator, archetype->slot_table.slots, block_size(archetype->column_count));
    clear(storage, archetype);
}

size_t eg_archetype_bytes(const eg_archetype *archetype) {
    if (archetype->freed) return sizeof *archetype;
    size_t bytes = sizeof *archetype + block_size(archetype->column_count) + eg_edges_bytes(archetype) +
                   archetype->capacity * sizeof(eg_entity);
    for (uint32_t i = 0; i < archetype->column_count; i++) bytes += eg_column_bytes(&archetype->columns[i]);
    return bytes;
}
