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
    EG_ASSERT(archetype->count < archetype->capacity);
    EG_ASSERT(eg_record_at(storage, eg_index_of(entity))->place.archetype == EG_NOWHERE);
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
    eg_column_stamp_alone(column, row, storage->tick);
    if (EG_UNLIKELY(column->has_ticks)) eg_track_value(column->registered, eg_index_of(entity));
}

/* The copying in a move of a row. It is inline so that the usual add, remove and destroy make no call. */

/* The last row's values go into the gap at `row`, which may be the last row itself. */
EG_INLINE void eg_fill_gaps(eg_column *const *columns, uint32_t count, size_t row, size_t last) {
    for (eg_column *const *end = columns + count; columns < end; columns++) {
        char *data = (*columns)->data;
        size_t size = (*columns)->size;
        eg_copy_value(data + row * size, data + last * size, size);
    }
}

EG_INLINE void eg_fill_gap_id(eg_storage *storage, eg_archetype *archetype, uint32_t row, uint32_t last) {
    eg_entity filler = archetype->entities[last];
    archetype->entities[row] = filler;
    eg_record_place(storage, eg_index_of(filler), (eg_place){archetype->index, row});
}

/* Each kept value is carried over and its gap filled in one step. `size` is a constant, or 0 for each
 * column's own. */
EG_INLINE const eg_column_pair *eg_carry(const eg_column_pair *kept, const eg_column_pair *end, size_t size,
                                         size_t new_row, size_t row, size_t last) {
    for (; kept != end; kept++) {
        size_t bytes = size ? size : kept->from->size;
        char *from = kept->from->data;
        eg_copy_value(kept->to->data + new_row * bytes, from + row * bytes, bytes);
        eg_copy_value(from + row * bytes, from + last * bytes, bytes);
    }
    return kept;
}

EG_INLINE void eg_carry_values(const eg_edge *edge, size_t new_row, size_t row, size_t last) {
    const eg_column_pair *kept = eg_carry(edge->kept, edge->kept_ends[0], 4, new_row, row, last);
    kept = eg_carry(kept, edge->kept_ends[1], 8, new_row, row, last);
    kept = eg_carry(kept, edge->kept_ends[2], 12, new_row, row, last);
    kept = eg_carry(kept, edge->kept_ends[3], 16, new_row, row, last);
    eg_carry(kept, edge->kept_ends[EG_USUAL_SIZES], 0, new_row, row, last);
}

/* All of eg_row_forget for an archetype without switches or ticks. */
EG_INLINE void eg_close_gap(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    EG_ASSERT(row < archetype->count);
    uint32_t last = --archetype->count;
    if (row == last) return;
    eg_fill_gap_id(storage, archetype, row, last);
    eg_fill_gaps(archetype->stored, archetype->stored_count, row, last);
}

/* Whether a move along the edge has nothing to initialize, switch, stamp or drop. */
static inline bool eg_edge_is_plain(const eg_edge *edge) {
    return !(edge->implied_count || edge->to->has_bits || edge->from->has_bits || edge->from->has_drops);
}

/* All of eg_row_move for such an edge. */
EG_INLINE uint32_t eg_move_values(eg_storage *storage, const eg_edge *edge, uint32_t row) {
    EG_ASSERT(edge->from != edge->to && row < edge->from->count);
    EG_ASSERT(edge->to->count < edge->to->capacity);
    eg_archetype *from = edge->from;
    eg_archetype *to = edge->to;
    uint32_t new_row = to->count++;
    uint32_t last = --from->count;
    eg_entity entity = from->entities[row];
    to->entities[new_row] = entity;
    eg_record_place(storage, eg_index_of(entity), (eg_place){to->index, new_row});
    if (row != last) eg_fill_gap_id(storage, from, row, last);
    eg_carry_values(edge, new_row, row, last);
    eg_fill_gaps(edge->lost, edge->lost_stored, row, last);
    return new_row;
}

EG_INLINE void eg_row_move_inline(eg_storage *storage, const eg_edge *edge, uint32_t row) {
    if (EG_LIKELY(eg_edge_is_plain(edge)))
        eg_move_values(storage, edge, row);
    else
        eg_row_move(storage, edge, row);
}

#endif
