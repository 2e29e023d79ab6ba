#include "storage/reclaim.h"

#include "storage/id_index.h"
#include "storage/sparse.h"

enum {
    /* An archetype weighs one for each key, at some 200 bytes each, and this much for itself. */
    BASE_WEIGHT = 4,
    LEAST_WEIGHT_BETWEEN_SWEEPS = 40000,
    LEAST_BYTES_BETWEEN_SHRINKS = 4 << 20,
    /* Until a whole frame has passed, columns may grow by this many times more before any is shrunk. */
    PATIENCE = 8,
    LEAST_BYTES_TO_SHRINK = 4096
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t weight_of(const eg_archetype *archetype) {
    return BASE_WEIGHT + (size_t)archetype->column_count;
}

static bool sweep_is_due(const eg_reclaiming *state) {
    return state->weight_made > larger(LEAST_WEIGHT_BETWEEN_SWEEPS, 2 * state->weight_in_use);
}

static bool shrink_is_due(const eg_reclaiming *state) {
    return state->bytes_grown / (state->frames < 2 ? PATIENCE : 1) >
           larger(LEAST_BYTES_BETWEEN_SHRINKS, state->bytes_in_use);
}

void eg_reclaim_note_archetype(eg_storage *storage, const eg_archetype *made) {
    storage->reclaiming.weight_made += weight_of(made);
    storage->reclaiming.due |= sweep_is_due(&storage->reclaiming);
}

/* Takes its weight off again, so that a failed change, which frees what it made, brings no sweep nearer. */
void eg_reclaim_note_freed(eg_storage *storage, const eg_archetype *freed) {
    size_t *made = &storage->reclaiming.weight_made;
    *made = larger(*made, weight_of(freed)) - weight_of(freed);
}

void eg_reclaim_note_growth(eg_storage *storage, size_t bytes) {
    storage->reclaiming.bytes_grown += bytes;
    storage->reclaiming.due |= shrink_is_due(&storage->reclaiming);
}

/* Last to first, so that the lowest index is the first to be reused. */
EG_COLD static void sweep(eg_storage *storage, bool keeps_entered) {
    size_t weight = 0;
    for (uint32_t i = storage->archetypes.count; --i > EG_BARE;) {
        eg_archetype *archetype = eg_archetype_at(storage, i);
        if (archetype->count) {
            weight += weight_of(archetype);
        } else if (archetype->entered && keeps_entered) {
            archetype->entered = false;
            archetype->capacity = 0;
        } else if (!archetype->freed) {
            eg_archetype_free(storage, archetype);
        }
    }
    storage->reclaiming.weight_made = 0;
    storage->reclaiming.weight_in_use = weight;
}

static bool is_oversized(const eg_archetype *archetype) {
    return archetype->wanted <= archetype->allocated / 4 &&
           (archetype->allocated - archetype->wanted) * eg_archetype_row_bytes(archetype) >=
               LEAST_BYTES_TO_SHRINK;
}

EG_COLD static void shrink_columns(eg_storage *storage, bool all) {
    size_t bytes = 0;
    for (uint32_t i = EG_BARE; i < storage->archetypes.count; i++) {
        eg_archetype *archetype = eg_archetype_at(storage, i);
        if (all || is_oversized(archetype))
            eg_archetype_shrink(storage, archetype, all ? archetype->count : archetype->wanted);
        archetype->wanted = archetype->capacity = archetype->count;
        bytes += archetype->count * eg_archetype_row_bytes(archetype);
    }
    storage->reclaiming.bytes_grown = storage->reclaiming.frames = 0;
    storage->reclaiming.bytes_in_use = bytes;
}

EG_COLD void eg_reclaim_now(eg_storage *storage) {
    if (sweep_is_due(&storage->reclaiming)) sweep(storage, true);
    if (shrink_is_due(&storage->reclaiming)) shrink_columns(storage, false);
    storage->reclaiming.due = false;
}

static void trim_indices(eg_storage *storage) {
    const eg_allocator *allocator = &storage->allocator;
    eg_array_shrink(allocator, &storage->head.records, &storage->record_capacity,
                    (size_t)storage->head.record_count, sizeof(eg_record));
    eg_array_shrink(allocator, &storage->head.slot_tables, &storage->slot_table_capacity,
                    storage->archetypes.count, sizeof(eg_slot_table));
    eg_array_trim(allocator, &storage->archetypes);
    eg_map_trim(allocator, &storage->archetypes_by_hash);
    eg_array_free(allocator, &storage->scratch_keys);
    eg_id_index_trim(storage);
}

EG_COLD void eg_storage_trim(eg_storage *storage) {
    sweep(storage, false);
    eg_archetypes_compact(storage);
    shrink_columns(storage, true);
    storage->reclaiming.due = false;
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        eg_map_trim(&storage->allocator, &eg_archetype_at(storage, i)->adding);
        eg_map_trim(&storage->allocator, &eg_archetype_at(storage, i)->removing);
    }
    for (uint32_t i = 0; i < storage->sparse.count; i++)
        eg_sparse_trim(&storage->allocator, storage->sparse.items[i]);
    trim_indices(storage);
}
