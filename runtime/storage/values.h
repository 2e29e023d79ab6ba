/* The components and tags of one entity, whether they are in its archetype or sparse. Entities are indices
 * here. */
#ifndef EG_STORAGE_VALUES_H
#define EG_STORAGE_VALUES_H

#include "storage/sparse.h"

typedef struct {
    eg_entity id;
    eg_registered *registered; /* NULL for an entity that serves as a tag */
    void *value;               /* NULL for a tag */
    bool enabled;
} eg_component;

/* All zeros but for the first two is the start. It lasts until the next change. */
typedef struct {
    const eg_storage *storage;
    uint32_t entity;
    uint32_t column, store;
} eg_component_walk;

static inline eg_component_walk eg_components_of(const eg_storage *storage, uint32_t entity) {
    return (eg_component_walk){.storage = storage, .entity = entity};
}

/* They come in order of id, so the order does not tell where each is kept. */
bool eg_next_component(eg_component_walk *walk, eg_component *component);

/* `id` is a type's or an entity's. */
bool eg_find_component(const eg_storage *storage, uint32_t entity, eg_entity id, eg_component *component);

static inline bool eg_has_component(const eg_storage *storage, uint32_t entity, eg_entity id) {
    eg_component component;
    return eg_find_component(storage, entity, id, &component);
}

/* Notes a write to a component that the entity has, if the type keeps ticks. */
void eg_stamp_component(const eg_storage *storage, uint32_t entity, const eg_registered *registered,
                        uint64_t tick);

/* A component of the entity, or a fragmenting relation of which it is a source, that requires the type; or
 * NULL. */
const eg_type *eg_requirer_of(const eg_storage *storage, uint32_t entity, eg_entity id);

#endif
