/* Adding, moving and removing rows. Nothing here can fail: room is reserved first. */
#ifndef EG_STORAGE_ROWS_H
#define EG_STORAGE_ROWS_H

#include "base/bytes.h"
#include "storage/edges.h"
#include "storage/tracker.h"

/* Switches on and stamps every column of new rows. */
void eg_rows_begin_bits(const eg_storage *storage, eg_archetype *archetype, uint32_t begin, uint32_t end);

/* Gives an unplaced entity a row, whose values the caller must write. */
static inline uint32_t eg_row_append(eg_storage *storage, eg_archetype *archetype, eg_entity entity) {
    uint32_t row = archetype->count++;
    archetype->entities[row] = entity;
    eg_record_at(storage, eg_index_of(entity))->place = (eg_place){archetype->index, row};
    if (EG_UNLIKELY(archetype->has_bits)) eg_rows_begin_bits(storage, archetype, row, row + 1);
    return row;
}

/* Gives the first `count` of the edge's gained columns their default values. */
static inline void eg_row_initialize(const eg_edge *edge, uint32_t row, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        eg_value_initialize(edge->gained[i]->registered->type, eg_column_value(edge->gained[i], row));
}

/* Moves a row along an edge between two different archetypes, and returns its new number. Lost values are
 * dropped and implied ones initialized. The caller writes the given ones. */
uint32_t eg_row_move(eg_storage *storage, const eg_edge *edge, uint32_t row);

/* Takes out a row without dropping its values. Its entity's record is left to the caller. */
void eg_row_forget(eg_storage *storage, eg_archetype *archetype, uint32_t row);

/* The same, after dropping its values. */
void eg_row_remove(eg_storage *storage, eg_archetype *archetype, uint32_t row);

/* Writes the first value of a row: this one, or with NULL the default. */
EG_INLINE void eg_row_give(const eg_column *column, uint32_t row, const void *value) {
    if (value)
        eg_copy_value(eg_column_value(column, row), value, column->size);
    else if (column->size)
        eg_value_initialize(column->registered->type, eg_column_value(column, row));
}

/* Writes over a value that is there, which is dropped. */
static inline void eg_row_replace(const eg_storage *storage, eg_column *column, uint32_t row,
                                  eg_entity entity, const void *value) {
    eg_value_drop(column->registered->type, eg_column_value(column, row));
    eg_copy_value(eg_column_value(column, row), value, column->size);
    eg_column_stamp(column, row, row + 1, storage->tick);
    if (EG_UNLIKELY(column->has_ticks)) eg_track_value(column->registered, eg_index_of(entity));
}

#endif
