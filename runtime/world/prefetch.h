/* Asking for the memory that a later command will need. Each step reads what the one before has fetched, so a
 * batch asks for a record EG_FAR_AHEAD commands early, and for what that leads to EG_NEAR_AHEAD early. */
#ifndef EG_WORLD_PREFETCH_H
#define EG_WORLD_PREFETCH_H

#include "storage/archetype.h"

enum { EG_NEAR_AHEAD = 8, EG_FAR_AHEAD = 16 };

/* For both, the entity was alive when its command was queued. */

EG_INLINE void eg_prefetch_record(const eg_storage *storage, eg_entity entity) {
    EG_PREFETCH_TO_WRITE(eg_record_at(storage, eg_index_of(entity)));
}

EG_INLINE void eg_prefetch_row(const eg_storage *storage, eg_entity entity) {
    eg_place place = eg_record_at(storage, eg_index_of(entity))->place;
    if (EG_UNLIKELY(place.archetype == EG_NOWHERE)) return;
    const eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    EG_PREFETCH_TO_WRITE(&archetype->entities[place.row]);
    for (uint32_t i = 0; i < archetype->stored_count; i++)
        EG_PREFETCH_TO_WRITE(eg_column_value(archetype->stored[i], place.row));
}

#endif
