#include "storage/copy.h"

#include "storage/id_index.h"
#include "storage/key_set.h"
#include "storage/sparse.h"

/* In `counterparts`: the archetype was made for this copy; the source's is freed. */
#define MADE (UINT32_C(1) << 31)
#define NO_COUNTERPART (MADE - 1)

enum { COMPARED_RECORDS = 64 };

/* New structs go to the end of the free list, so that indices come in the order that they would have. */
static bool reserve_structs(eg_storage *storage, uint32_t count) {
    if (storage->archetypes.count >= count) return true;
    uint32_t *link = &storage->first_free_archetype;
    for (uint32_t i = 0; i < storage->free_archetype_count; i++)
        link = &eg_archetype_at(storage, *link)->next_free;
    for (uint32_t index; (index = storage->archetypes.count) < count;) {
        uint32_t first = storage->first_free_archetype;
        if (!eg_archetype_add_struct(storage)) return false;
        storage->first_free_archetype = first;
        *link = index;
        link = &eg_archetype_at(storage, index)->next_free;
    }
    return true;
}

static eg_archetype *counterpart_for(eg_storage *to, const eg_archetype *source) {
    if (source->index <= EG_BARE) return eg_archetype_at(to, source->index);
    if (!eg_key_set_begin(to, source)) return NULL;
    return eg_archetype_for(to, to->scratch_keys.items, to->scratch_keys.count);
}

static bool reserve_rows(eg_storage *to, eg_archetype *archetype, const eg_archetype *source) {
    if (source->count > archetype->allocated && !eg_archetype_allocate(to, archetype, source->count))
        return false;
    for (uint32_t i = 0; archetype->has_bits && i < source->column_count; i++)
        if (archetype->columns[i].has_ticks &&
            !eg_words_reserve_copy(&to->allocator, &archetype->columns[i].ticks, &source->columns[i].ticks))
            return false;
    return true;
}

static const eg_sparse *same_store(const eg_storage *storage, const eg_sparse *store) {
    return eg_sparse_named(storage, store->registered->type->id);
}

bool eg_storage_reserve_copy(eg_storage *to, const eg_storage *from, eg_index_array *counterparts) {
    counterparts->count = 0;
    if (from->head.record_count > to->head.record_count &&
        eg_records_reserve(to, (size_t)(from->head.record_count - to->head.record_count) + to->free_count))
        return false;
    if (!eg_array_reserve(&to->allocator, counterparts, from->archetypes.count) ||
        !reserve_structs(to, from->archetypes.count))
        return false;
    for (uint32_t i = 0; i < to->sparse.count; i++)
        if (!eg_sparse_reserve_copy(&to->allocator, to->sparse.items[i],
                                    same_store(from, to->sparse.items[i])))
            return false;

    for (uint32_t i = 0; i < from->archetypes.count; i++) {
        const eg_archetype *source = eg_archetype_at(from, i);
        counterparts->items[counterparts->count++] = NO_COUNTERPART;
        if (source->freed) continue;
        uint32_t count_before = eg_archetypes_in_use(to);
        eg_archetype *counterpart = counterpart_for(to, source);
        if (!counterpart) return false;
        counterparts->items[i] = counterpart->index | (eg_archetypes_in_use(to) > count_before ? MADE : 0);
        if (!reserve_rows(to, counterpart, source)) return false;
    }
    return true;
}

void eg_storage_cancel_copy(eg_storage *to, const eg_index_array *counterparts) {
    for (uint32_t i = counterparts->count; i-- > 0;)
        if (counterparts->items[i] & MADE)
            eg_archetype_free(to, eg_archetype_at(to, counterparts->items[i] & ~MADE));
}

/* Returns whether any counterpart is at another index than its source.  */
static bool free_the_others(eg_storage *to, eg_index_array *counterparts) {
    bool displaced = false;
    for (uint32_t i = 0; i < counterparts->count; i++) {
        uint32_t index = counterparts->items[i] &= ~MADE;
        if (index == NO_COUNTERPART) continue;
        eg_archetype_at(to, index)->marked = true;
        displaced |= index != i;
    }
    for (uint32_t i = 0; i < to->archetypes.count; i++) {
        eg_archetype *archetype = eg_archetype_at(to, i);
        if (!archetype->freed && !archetype->marked) eg_archetype_free(to, archetype);
        archetype->marked = false;
    }
    return displaced;
}

/* The freed structs take the indices that are left over. */
static void renumber(eg_storage *to, const eg_index_array *counterparts) {
    eg_archetype **all = to->archetypes.items;
    for (uint32_t i = 0, freed = 0; i < to->archetypes.count; i++) {
        if (i < counterparts->count && counterparts->items[i] != NO_COUNTERPART) {
            all[counterparts->items[i]]->index = i;
            continue;
        }
        while (!all[freed]->freed) freed++;
        all[freed++]->index = i;
    }
    for (uint32_t i = 0; i < to->archetypes.count; i++) {
        while (all[i]->index != i) {
            eg_archetype *held = all[i];
            all[i] = all[held->index];
            all[held->index] = held;
        }
        to->head.slot_tables[i] = all[i]->slot_table;
        eg_archetype_moved(to, all[i]);
    }
}

/* The structs that the source does not have yet come last, in the order in which it would make them. */
static void copy_free_list(eg_storage *to, const eg_storage *from) {
    uint32_t *link = &to->first_free_archetype;
    for (uint32_t i = 0, index = from->first_free_archetype; i < from->free_archetype_count; i++) {
        *link = index;
        link = &eg_archetype_at(to, index)->next_free;
        index = eg_archetype_at(from, index)->next_free;
    }
    for (uint32_t index = from->archetypes.count; index < to->archetypes.count; index++) {
        *link = index;
        link = &eg_archetype_at(to, index)->next_free;
    }
}

/* If the source keeps no ticks for the column, every row counts as just written. */
static void copy_bits(eg_column *column, const eg_column *source, uint32_t rows, uint64_t now) {
    if (column->toggles && rows)
        memcpy(column->switches.words, source->switches.words, eg_words_for(rows) * sizeof(uint64_t));
    if (!column->has_ticks) return;
    eg_words_copy(&column->ticks, &source->ticks);
    column->tick = source->tick;
    if (!source->has_ticks) eg_column_stamp(column, 0, rows, now);
}

static void copy_archetype(eg_storage *to, eg_archetype *archetype, const eg_archetype *source) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        eg_column *column = &archetype->columns[i];
        const eg_column *original = &source->columns[i];
        if (column->size) {
            eg_column_drop(column, archetype->count);
            eg_values_duplicate(column->registered->type, column->data, original->data, source->count);
        }
        copy_bits(column, original, source->count, to->tick);
        if (column->index_position == original->index_position) continue;
        eg_archetype_list *list = eg_map_pointer(&to->id_index, column->key);
        list->items[column->index_position = original->index_position] = archetype;
    }
    archetype->count = archetype->capacity = source->count;
    archetype->entered = source->entered;
    if (archetype->wanted < source->count) archetype->wanted = source->count;
    if (source->count) memcpy(archetype->entities, source->entities, source->count * sizeof(eg_entity));
}

static void log_moved_records(eg_storage *to, const eg_record *theirs, uint32_t begin, uint32_t end) {
    const eg_record *ours = to->head.records;
    for (uint32_t i = begin; i < end; i++)
        if (ours[i].flags & EG_RELATION_FLAGS &&
            memcmp(&ours[i].place, &theirs[i].place, sizeof(eg_place)) != 0)
            eg_dirty_add(&to->moved, i);
}

static void copy_records(eg_storage *to, const eg_storage *from, bool log_moves) {
    eg_record *ours = to->head.records;
    const eg_record *theirs = from->head.records;
    uint32_t count = (uint32_t)from->head.record_count;
    uint32_t shared = count < to->head.record_count ? count : (uint32_t)to->head.record_count;
    uint32_t done = 0;
    for (uint32_t end; log_moves && done < shared; done = end) {
        end = shared - done < COMPARED_RECORDS ? shared : done + COMPARED_RECORDS;
        if (memcmp(ours + done, theirs + done, (end - done) * sizeof *ours) == 0) continue;
        log_moved_records(to, theirs, done, end);
        memcpy(ours + done, theirs + done, (end - done) * sizeof *ours);
    }
    memcpy(ours + done, theirs + done, (count - done) * sizeof *ours);
    to->head.record_count = count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
    to->alive_count = from->alive_count;
}

static void copy_types(eg_storage *to, const eg_storage *from) {
    for (uint32_t i = 0; i < from->types.count; i++) {
        const eg_registered *source = from->types.items[i];
        eg_registered *registered = eg_registered_as(to, source->type->id);
        if (!registered) continue; /* a reload has dropped it */
        registered->removals = source->removals;
        registered->opened = source->opened;
        if (!source->resource || !registered->resource) continue;
        eg_value_drop(registered->type, registered->resource);
        eg_values_duplicate(registered->type, registered->resource, source->resource, 1);
    }
}

bool eg_storage_copy(eg_storage *to, const eg_storage *from, eg_index_array *counterparts, bool log_moves) {
    to->tick = from->tick;
    bool displaced = free_the_others(to, counterparts);
    if (displaced) renumber(to, counterparts);
    copy_free_list(to, from);
    to->reclaiming.weight_made = from->reclaiming.weight_made;
    to->reclaiming.weight_in_use = from->reclaiming.weight_in_use;
    to->reclaiming.due = from->reclaiming.due;
    for (uint32_t i = 0; i < from->archetypes.count; i++)
        if (!eg_archetype_at(from, i)->freed)
            copy_archetype(to, eg_archetype_at(to, i), eg_archetype_at(from, i));
    for (uint32_t i = 0; i < to->sparse.count; i++)
        eg_sparse_copy(to->sparse.items[i], same_store(from, to->sparse.items[i]), to->tick);
    copy_records(to, from, log_moves);
    copy_types(to, from);
    return displaced;
}
