/* The copying in a move of a row. It is inline so that the usual add, remove and destroy make no call. */
#ifndef EG_STORAGE_MOVE_H
#define EG_STORAGE_MOVE_H

#include "storage/rows.h"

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
