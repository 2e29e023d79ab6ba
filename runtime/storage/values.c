#include "storage/values.h"

static eg_component in_column(const eg_column *column, uint32_t row) {
    return (eg_component){column->key, column->registered, column->size ? eg_column_value(column, row) : NULL,
                          eg_column_enabled(column, row)};
}

static bool in_store(const eg_sparse *store, uint32_t entity, eg_component *component) {
    uint32_t slot = eg_sparse_find(store, entity);
    if (slot == EG_NO_SPARSE_SLOT) return false;
    *component =
        (eg_component){store->registered->type->id, store->registered, eg_sparse_value(store, slot), true};
    return true;
}

bool eg_next_component(eg_component_walk *walk, eg_component *component) {
    const eg_storage *storage = walk->storage;
    const eg_record *record = eg_record_at(storage, walk->entity);
    const eg_archetype *archetype = eg_archetype_at(storage, record->place.archetype);
    const eg_column *column = NULL;
    for (; !column && walk->column < archetype->column_count; walk->column += !column) {
        uint64_t key = archetype->columns[walk->column].key;
        if (eg_is_type_id(key) || eg_is_entity_key(key)) column = &archetype->columns[walk->column];
    }
    while (record->flags & EG_FLAG_SPARSE && walk->store < storage->sparse.count) {
        const eg_sparse *store = storage->sparse.items[walk->store];
        if (column && column->key < store->registered->type->id) break;
        walk->store++;
        if (in_store(store, walk->entity, component)) return true;
    }
    if (!column) return false;
    walk->column++;
    *component = in_column(column, record->place.row);
    return true;
}

bool eg_find_component(const eg_storage *storage, uint32_t entity, eg_entity id, eg_component *component) {
    const eg_record *record = eg_record_at(storage, entity);
    const eg_column *column = eg_column_of(eg_archetype_at(storage, record->place.archetype), id);
    if (column) *component = in_column(column, record->place.row);
    const eg_sparse *store = !column && record->flags & EG_FLAG_SPARSE ? eg_sparse_named(storage, id) : NULL;
    return column || (store && in_store(store, entity, component));
}

void eg_stamp_component(const eg_storage *storage, uint32_t entity, const eg_registered *registered,
                        uint64_t tick) {
    uint32_t row = eg_record_at(storage, entity)->place.row;
    if (registered->sparse)
        eg_sparse_stamp(registered->sparse, eg_sparse_find(registered->sparse, entity), tick);
    else
        eg_column_stamp(eg_column_of(eg_archetype_of(storage, entity), registered->type->id), row, row + 1,
                        tick);
}

const eg_type *eg_requirer_of(const eg_storage *storage, uint32_t entity, eg_entity id) {
    for (uint32_t i = 0; i < storage->sparse.count; i++) {
        const eg_type *type = storage->sparse.items[i]->registered->type;
        if (eg_type_requires(type, id) && eg_sparse_holds(storage->sparse.items[i], entity)) return type;
    }
    return eg_requirer_in(eg_archetype_of(storage, entity), id);
}
