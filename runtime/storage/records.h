/* The entity index: a record for each index. Index 0 is never alive. */
#ifndef EG_STORAGE_RECORDS_H
#define EG_STORAGE_RECORDS_H

#include "storage/storage.h"

/* Flags of a record. An entity with none is destroyed by taking out its row. */
enum {
    EG_FLAG_FREE = 1 << 0,
    EG_FLAG_DYING = 1 << 1,    /* in the destroy that is under way */
    EG_FLAG_IN_KEYS = 1 << 2,  /* has served as a tag or as a fragmenting target */
    EG_FLAG_IS_KIND = 1 << 3,  /* has served as a kind of relation */
    EG_FLAG_IN_KINDS = 1 << 4, /* has been in a pair of such a kind */
    EG_FLAG_NAMED = 1 << 5,
    EG_FLAG_MARK = 1 << 6, /* these two are for one step of a change, which clears them again */
    EG_FLAG_OTHER_MARK = 1 << 7,
    EG_FLAG_SPARSE = 1 << 8, /* has had a sparse component or tag */
    /* The rest tell which declared relations the entity has been in, by a hash of the relation's id. */
    EG_FIRST_RELATION_FLAG = 9,
    EG_RELATION_FLAG_COUNT = 23
};

#define EG_RELATION_FLAGS (UINT32_MAX << EG_FIRST_RELATION_FLAG)

static inline uint32_t eg_index_of(eg_entity entity) {
    return (uint32_t)entity;
}

static inline eg_record *eg_record_at(const eg_storage *storage, uint32_t index) {
    return &storage->head.records[index];
}

/* EG_NONE for index 0. */
static inline eg_entity eg_entity_at(const eg_storage *storage, uint32_t index) {
    return (uint64_t)eg_record_at(storage, index)->generation << 32 | index;
}

/* NULL unless the entity is alive. Creating an entity may move the records. */
static inline eg_record *eg_record_of(const eg_storage *storage, eg_entity entity) {
    if (EG_UNLIKELY(eg_index_of(entity) >= storage->head.record_count)) return NULL;
    eg_record *record = eg_record_at(storage, eg_index_of(entity));
    return EG_LIKELY(record->generation == entity >> 32 && !(record->flags & EG_FLAG_FREE)) ? record : NULL;
}

/* The index of a living entity, or 0. */
static inline uint32_t eg_living_index(const eg_storage *storage, eg_entity entity) {
    return eg_record_of(storage, entity) ? eg_index_of(entity) : 0;
}

/* Gives 0 for EG_ANY. False if the entity is dead, and so matches nothing. */
static inline bool eg_index_or_any(const eg_storage *storage, eg_entity entity, uint32_t *index) {
    *index = eg_living_index(storage, entity);
    return *index || entity == EG_ANY;
}

eg_status eg_records_grow(eg_storage *storage, size_t count);

/* Makes room for `count` more entities. Fails with EG_ERR_LIMIT or EG_ERR_MEMORY. */
static inline eg_status eg_records_reserve(eg_storage *storage, size_t count) {
    if (EG_LIKELY(count <= storage->record_capacity - storage->head.record_count + storage->free_count))
        return EG_OK;
    return eg_records_grow(storage, count);
}

static inline bool eg_has_spare_record(const eg_storage *storage) {
    return storage->first_free || storage->head.record_count < storage->record_capacity;
}

/* The index that the next new entity gets. */
static inline uint32_t eg_next_index(const eg_storage *storage) {
    return storage->first_free ? storage->first_free : (uint32_t)storage->head.record_count;
}

/* A living entity in archetype 0. There must be room. */
static inline eg_entity eg_record_new(eg_storage *storage) {
    EG_ASSERT(eg_next_index(storage) < storage->record_capacity);
    uint32_t index = eg_next_index(storage);
    eg_record *record = eg_record_at(storage, index);
    uint32_t generation = 0;
    if (storage->first_free) {
        generation = record->generation;
        storage->first_free = record->place.row;
        storage->free_count--;
    } else {
        storage->head.record_count++;
    }
    *record = (eg_record){.generation = generation};
    storage->alive_count++;
    return (uint64_t)generation << 32 | index;
}

/* Ends the life of an entity that has no row. */
static inline void eg_record_free(eg_storage *storage, uint32_t index) {
    EG_ASSERT(!(eg_record_at(storage, index)->flags & EG_FLAG_FREE));
    eg_record *record = eg_record_at(storage, index);
    *record = (eg_record){.generation = record->generation + 1, .flags = EG_FLAG_FREE};
    storage->alive_count--;
    storage->deaths++;
    if (EG_UNLIKELY(record->generation == EG_MAX_GENERATIONS)) return;
    record->place.row = storage->first_free;
    storage->first_free = index;
    storage->free_count++;
}

/* Makes `count` entities, as eg_record_new would, and writes their indices. There must be room. */
void eg_records_new(eg_storage *storage, uint32_t count, uint32_t *indices);

/* Ends the life of every entity that had a row, once the rows are gone. The lowest index comes first again.
 */
void eg_records_free_all(eg_storage *storage);

/* Takes back the newest id, which nobody has seen, so that the next entity gets it. It has no row. */
void eg_record_undo(eg_storage *storage, uint32_t index);

static inline void eg_record_place(eg_storage *storage, uint32_t index, eg_place place) {
    eg_record *record = eg_record_at(storage, index);
    record->place = place;
    if (record->flags & EG_RELATION_FLAGS) eg_dirty_add(&storage->moved, index);
}

#endif
