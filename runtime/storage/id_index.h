/* The ID index: from a key to the archetypes that have it. */
#ifndef EG_STORAGE_ID_INDEX_H
#define EG_STORAGE_ID_INDEX_H

#include "storage/storage.h"

typedef EG_ARRAY(eg_archetype *) eg_archetype_list;

typedef struct {
    eg_archetype *const *items;
    uint32_t count;
} eg_archetype_span;

/* Lasts until an archetype is made or freed. Some of them may have no rows. */
static inline eg_archetype_span eg_archetypes_with(const eg_storage *storage, uint64_t key) {
    const eg_archetype_list *list = eg_map_pointer(&storage->id_index, key);
    return list ? (eg_archetype_span){list->items, list->count} : (eg_archetype_span){0};
}

size_t eg_span_rows(eg_archetype_span span);

/* How many entities have the key. */
static inline size_t eg_rows_with(const eg_storage *storage, uint64_t key) {
    return eg_span_rows(eg_archetypes_with(storage, key));
}

/* Makes room for one more archetype under each key. Follow it with eg_id_index_add or eg_id_index_forget. */
bool eg_id_index_reserve(eg_storage *storage, const uint64_t *keys, uint32_t count);

/* Forgets those of the keys that no archetype has. */
void eg_id_index_forget(eg_storage *storage, const uint64_t *keys, uint32_t count);

void eg_id_index_add(eg_storage *storage, eg_archetype *archetype);
void eg_id_index_remove(eg_storage *storage, eg_archetype *archetype);
void eg_id_index_trim(eg_storage *storage);
size_t eg_id_index_bytes(const eg_storage *storage);

#endif
