/* The invariants of storage. */
#include "storage/edges.h"
#include "storage/id_index.h"
#include "storage/values.h"

static const char *records_fault(const eg_storage *storage) {
    uint32_t alive = 0;
    for (uint32_t index = 1; index < storage->head.record_count; index++) {
        const eg_record *record = eg_record_at(storage, index);
        if (record->flags & (EG_FLAG_MARK | EG_FLAG_OTHER_MARK)) return "a record is still marked";
        if (record->flags & EG_FLAG_FREE) continue;
        alive++;
        if (record->place.archetype == EG_NOWHERE) continue;
        const eg_archetype *archetype = eg_archetype_of(storage, index);
        if (record->place.row >= archetype->count ||
            archetype->entities[record->place.row] != eg_entity_at(storage, index))
            return "a record does not lead to its entity's row";
    }
    if (alive != storage->alive_count) return "the count of entities is wrong";

    uint32_t free_count = 0;
    for (uint32_t index = storage->first_free; index; index = eg_record_at(storage, index)->place.row)
        if (eg_record_at(storage, index)->flags != EG_FLAG_FREE || ++free_count > storage->free_count)
            return "the list of free indices is broken";
    return free_count == storage->free_count ? NULL : "the count of free indices is wrong";
}

static const char *key_fault(const eg_storage *storage, const eg_archetype *archetype, uint64_t key) {
    bool is_pair = eg_is_pair_key(key) && eg_key_target(key);
    if (is_pair && !eg_column_of(archetype, eg_key_wildcard(key))) return "a pair lacks its wildcard key";
    if (!is_pair && !eg_is_entity_key(key)) return NULL;
    const eg_record *named = eg_record_of(storage, is_pair ? eg_entity_at(storage, eg_key_target(key)) : key);
    return named && named->flags & EG_FLAG_IN_KEYS ? NULL : "a key names a dead entity";
}

static const char *column_fault(const eg_storage *storage, const eg_archetype *archetype,
                                const eg_column *column) {
    const eg_slot *slot = eg_slot_in(&storage->head.slot_tables[archetype->index], column->key);
    if (!slot || slot->column != column || slot->data != column->data ||
        slot->switches != column->switches.words || slot->has_ticks != column->has_ticks)
        return "a slot is out of date";
    if (column->size && column->capacity < archetype->allocated) return "a column is too short";

    eg_archetype_span archetypes = eg_archetypes_with(storage, column->key);
    if (column->index_position >= archetypes.count || archetypes.items[column->index_position] != archetype)
        return "the ID index lacks an archetype";
    for (size_t i = 0; column->registered && i < column->registered->type->required_count; i++)
        if (!column->registered->type->required[i]->internal.sparse &&
            !eg_column_of(archetype, column->registered->type->required[i]->id))
            return "an archetype lacks a required component";
    return key_fault(storage, archetype, column->key);
}

static const char *archetype_fault(const eg_storage *storage, const eg_archetype *archetype) {
    if (archetype->count > archetype->capacity || archetype->capacity > archetype->allocated ||
        (archetype->capacity && !archetype->entered) || archetype->expected || archetype->marked)
        return "an archetype's counts are wrong";
    for (uint32_t row = 0; row < archetype->count; row++) {
        const eg_record *record = eg_record_of(storage, archetype->entities[row]);
        if (!record || record->place.archetype != archetype->index || record->place.row != row)
            return "a row does not lead to its entity's record";
    }
    for (const eg_edge *edge = archetype->incoming; edge; edge = edge->next_incoming)
        if (edge->to != archetype || edge->from->freed || eg_map_pointer(edge->cache, edge->key) != edge)
            return "an edge dangles";
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        if (i && archetype->columns[i - 1].key >= archetype->columns[i].key) return "keys are out of order";
        const char *fault = column_fault(storage, archetype, &archetype->columns[i]);
        if (fault) return fault;
    }
    return NULL;
}

static const char *holders_fault(const eg_storage *storage, const eg_sparse *store) {
    const eg_type *type = store->registered->type;
    uint32_t count = 0;
    for (uint32_t slot = 0; eg_bit_next(&store->present, &slot); slot++, count++) {
        uint32_t entity = store->holders.items[slot];
        if (entity >= storage->head.record_count ||
            !(eg_record_at(storage, entity)->flags & EG_FLAG_SPARSE) || eg_sparse_find(store, entity) != slot)
            return "a sparse value and its entity do not lead to each other";
        for (size_t i = 0; i < type->required_count; i++)
            if (!eg_has_component(storage, entity, type->required[i]->id))
                return "an entity lacks what its sparse component requires";
    }
    uint32_t indexed = store->hashed.count;
    for (uint32_t i = 0; i < store->direct.count; i++) indexed += store->direct.items[i] != EG_NO_SPARSE_SLOT;
    return count == store->count && indexed == count ? NULL : "the count of a sparse component is wrong";
}

static const char *sparse_fault(const eg_storage *storage, const eg_sparse *store) {
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        const eg_archetype *archetype = eg_archetype_at(storage, i);
        bool is_required = eg_requirer_in(archetype, store->registered->type->id) != NULL;
        for (uint32_t row = 0; is_required && row < archetype->count; row++)
            if (!eg_sparse_holds(store, eg_index_of(archetype->entities[row])))
                return "an entity lacks a required sparse component";
    }
    return holders_fault(storage, store);
}

const char *eg_storage_fault(const eg_storage *storage) {
    const char *fault = records_fault(storage);
    for (uint32_t i = 0; !fault && i < storage->archetypes.count; i++)
        fault = archetype_fault(storage, eg_archetype_at(storage, i));
    for (uint32_t i = 0; !fault && i < storage->sparse.count; i++)
        fault = sparse_fault(storage, storage->sparse.items[i]);
    return fault;
}
