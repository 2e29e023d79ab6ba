#include "storage/archetype.h"

#include "storage/edges.h"
#include "storage/id_index.h"
#include "storage/reclaim.h"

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

EG_COLD bool eg_archetype_add_struct(eg_storage *storage) {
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
    EG_ASSERT(!archetype->column_count || archetype->columns[archetype->column_count - 1].key < key);
    eg_column *column = &archetype->columns[archetype->column_count++];
    *column = eg_column_for(storage, key);
    if (column->size) archetype->stored[archetype->stored_count++] = column;
    archetype->has_bits |= column->toggles || column->has_ticks || storage->tracks_lives;
    archetype->has_drops |= column->size && column->registered->type->internal.drop;
    archetype->observed |= eg_column_is_observed(column);
    archetype->inactive |= key == EG_KEY_INACTIVE;

    const eg_slot_table *table = &archetype->slot_table;
    uint64_t at = key & table->mask;
    while (table->slots[at].key) at = eg_next_slot(table, at, key);
    table->slots[at] = (eg_slot){.key = key, .column = column, .has_ticks = column->has_ticks};
}

EG_COLD static eg_archetype *create(eg_storage *storage, const uint64_t *keys, uint32_t count) {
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

EG_COLD eg_archetype *eg_archetype_new_bare(eg_storage *storage) {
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
        eg_id_index_forget(storage, keys, count);
        return NULL;
    }
    archetype->hash = hash;
    archetype->next_with_hash = first;
    eg_map_put(&storage->archetypes_by_hash, hash)->pointer = archetype;
    eg_id_index_add(storage, archetype);
    eg_reclaim_note_archetype(storage, archetype);
    return archetype;
}

EG_COLD void eg_archetype_moved(eg_storage *storage, eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const eg_column *column = &archetype->columns[i];
        eg_slot *slot = eg_slot_in(&archetype->slot_table, column->key);
        slot->data = column->data;
        slot->switches = column->switches.words;
    }
    log_change(storage, archetype);
}

/* The ids grow last and shrink first, so that no column is ever shorter than they are. */
static bool grow_columns(eg_storage *storage, eg_archetype *archetype, size_t rows) {
    const eg_allocator *allocator = &storage->allocator;
    size_t size = 0;
    if (rows > UINT32_MAX || !eg_size_of(rows, sizeof(eg_entity), &size)) return false;
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (!eg_column_reserve(allocator, &archetype->columns[i], (uint32_t)rows)) return false;
    eg_entity *entities = eg_resize(allocator, archetype->entities, archetype->allocated * sizeof(eg_entity),
                                    size, EG_DEFAULT_ALIGNMENT);
    if (!entities) return false;
    eg_reclaim_note_growth(storage, (rows - archetype->allocated) * eg_archetype_row_bytes(archetype));
    archetype->entities = entities;
    archetype->allocated = (uint32_t)rows;
    return true;
}

EG_COLD bool eg_archetype_allocate(eg_storage *storage, eg_archetype *archetype, size_t needed) {
    EG_ASSERT(needed > archetype->allocated);
    bool grown = grow_columns(storage, archetype, eg_next_capacity(archetype->allocated, needed));
    eg_archetype_moved(storage, archetype);
    return grown;
}

/* One call for the pages of some rows costs about half as much as a fault for each. */
static void will_write_rows(const eg_archetype *archetype, size_t begin, size_t end) {
    eg_will_write(archetype->entities + begin, (end - begin) * sizeof(eg_entity));
    for (uint32_t i = 0; i < archetype->stored_count; i++)
        eg_will_write(eg_column_value(archetype->stored[i], (uint32_t)begin),
                      (end - begin) * archetype->stored[i]->size);
}

bool eg_archetype_grow(eg_storage *storage, eg_archetype *archetype, size_t needed) {
    enum { LONGEST_STEP = 8192 }; /* rows; so that no frame pays for far more than it adds */
    if (needed > archetype->allocated && !eg_archetype_allocate(storage, archetype, needed)) return false;
    size_t capacity = eg_next_capacity(archetype->capacity, needed);
    if (capacity > needed + LONGEST_STEP) capacity = needed + LONGEST_STEP;
    archetype->capacity = capacity < archetype->allocated ? (uint32_t)capacity : archetype->allocated;
    if (archetype->written < archetype->capacity) {
        will_write_rows(archetype, archetype->written, archetype->capacity);
        archetype->written = archetype->capacity;
    }
    if (archetype->wanted < archetype->capacity) archetype->wanted = archetype->capacity;
    archetype->entered = true;
    return true;
}

EG_COLD void eg_archetype_shrink(eg_storage *storage, eg_archetype *archetype, uint32_t rows) {
    EG_ASSERT(archetype->count <= rows);
    eg_array_shrink(&storage->allocator, &archetype->entities, &archetype->allocated, rows,
                    sizeof(eg_entity));
    for (uint32_t i = 0; i < archetype->column_count; i++)
        eg_column_shrink(&storage->allocator, &archetype->columns[i], archetype->allocated);
    if (archetype->capacity > rows) archetype->capacity = rows;
    if (archetype->written > rows) archetype->written = rows;
    eg_archetype_moved(storage, archetype);
}

static void renumber(eg_storage *storage, eg_archetype *archetype, uint32_t index) {
    archetype->index = index;
    storage->archetypes.items[index] = archetype;
    storage->head.slot_tables[index] = archetype->slot_table;
    for (uint32_t row = 0; row < archetype->count; row++)
        eg_record_place(storage, eg_index_of(archetype->entities[row]), (eg_place){index, row});
}

void eg_archetypes_compact(eg_storage *storage) {
    uint32_t kept = 0;
    storage->last_changed = NULL;
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        eg_archetype *archetype = eg_archetype_at(storage, i);
        if (archetype->freed) {
            eg_release(&storage->allocator, archetype, sizeof *archetype);
            continue;
        }
        if (i != kept) renumber(storage, archetype, kept);
        kept++;
        archetype->changed_before = archetype->changed_after = NULL;
        log_change(storage, archetype);
    }
    storage->archetypes.count = kept;
    storage->free_archetype_count = 0;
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

EG_COLD void eg_archetype_free(eg_storage *storage, eg_archetype *archetype) {
    const eg_allocator *allocator = &storage->allocator;
    eg_edges_free(storage, archetype);
    if (archetype->column_count) forget_hash(storage, archetype);
    eg_reclaim_note_freed(storage, archetype);
    eg_id_index_remove(storage, archetype);
    for (uint32_t i = 0; i < archetype->column_count; i++)
        eg_column_free(allocator, &archetype->columns[i], archetype->count);
    eg_release(allocator, archetype->entities, archetype->allocated * sizeof(eg_entity));
    eg_release(allocator, archetype->slot_table.slots, block_size(archetype->column_count));
    clear(storage, archetype);
}

size_t eg_archetype_row_bytes(const eg_archetype *archetype) {
    size_t bytes = sizeof(eg_entity);
    for (uint32_t i = 0; i < archetype->stored_count; i++) bytes += archetype->stored[i]->size;
    return bytes;
}

size_t eg_archetype_bytes(const eg_archetype *archetype) {
    if (archetype->freed) return sizeof *archetype;
    size_t bytes = sizeof *archetype + block_size(archetype->column_count) + eg_edges_bytes(archetype) +
                   archetype->allocated * sizeof(eg_entity);
    for (uint32_t i = 0; i < archetype->column_count; i++) bytes += eg_column_bytes(&archetype->columns[i]);
    return bytes;
}
