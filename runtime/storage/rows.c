#include "storage/rows.h"

static void begin_bits(const eg_storage *storage, eg_column *column, uint32_t begin, uint32_t end) {
    for (uint32_t row = begin; column->toggles && row < end; row++) eg_bit_set(&column->switches, row);
    eg_column_stamp(column, begin, end, storage->tick);
}

void eg_rows_begin_bits(const eg_storage *storage, eg_archetype *archetype, uint32_t begin, uint32_t end) {
    for (uint32_t i = 0; i < archetype->column_count; i++)
        begin_bits(storage, &archetype->columns[i], begin, end);
}

/* A row takes its switch along, and the tick of its block, so that no change is missed. */
static void carry_bits(eg_column *to, uint32_t to_row, const eg_column *from, uint32_t from_row) {
    if (to->toggles) eg_bit_assign(&to->switches, to_row, eg_bit_test(&from->switches, from_row));
    if (to->watched) eg_column_stamp(to, to_row, to_row + 1, from->ticks.words[from_row / 64]);
}

static void move_bits(const eg_storage *storage, const eg_edge *edge, uint32_t to_row, uint32_t from_row) {
    for (uint32_t i = 0; i < edge->kept_count; i++)
        carry_bits(edge->kept[i].to, to_row, edge->kept[i].from, from_row);
    for (uint32_t i = 0; i < edge->gained_count; i++)
        begin_bits(storage, edge->gained[i], to_row, to_row + 1);
}

static void fill_gap_bits(eg_archetype *archetype, uint32_t row, uint32_t last) {
    for (uint32_t i = 0; i < archetype->column_count; i++)
        carry_bits(&archetype->columns[i], row, &archetype->columns[i], last);
}

static void drop_values(eg_column *const *columns, uint32_t count, uint32_t row) {
    for (uint32_t i = 0; i < count; i++)
        eg_value_drop(columns[i]->registered->type, eg_column_value(columns[i], row));
}

/* The last row's values go into the gap at `row`, which may be the last row itself. */
EG_INLINE void fill_gaps(eg_column *const *columns, uint32_t count, size_t row, size_t last) {
    for (eg_column *const *end = columns + count; columns < end; columns++) {
        char *data = (*columns)->data;
        size_t size = (*columns)->size;
        eg_copy_value(data + row * size, data + last * size, size);
    }
}

EG_INLINE void fill_gap_id(eg_storage *storage, eg_archetype *archetype, uint32_t row, uint32_t last) {
    eg_entity filler = archetype->entities[last];
    archetype->entities[row] = filler;
    eg_record_place(storage, eg_index_of(filler), (eg_place){archetype->index, row});
}

EG_INLINE void forget(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    uint32_t last = --archetype->count;
    if (row == last) return;
    fill_gap_id(storage, archetype, row, last);
    fill_gaps(archetype->stored, archetype->stored_count, row, last);
    if (EG_UNLIKELY(archetype->has_bits)) fill_gap_bits(archetype, row, last);
}

void eg_row_forget(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    forget(storage, archetype, row);
}

void eg_row_remove(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    if (EG_UNLIKELY(archetype->has_drops)) drop_values(archetype->stored, archetype->stored_count, row);
    forget(storage, archetype, row);
}

/* Each kept value is carried over and its gap filled in one step. `size` is a constant, or 0 for each
 * column's own. */
EG_INLINE const eg_column_pair *carry(const eg_column_pair *kept, const eg_column_pair *end, size_t size,
                                      size_t new_row, size_t row, size_t last) {
    for (; kept != end; kept++) {
        size_t bytes = size ? size : kept->from->size;
        char *from = kept->from->data;
        eg_copy_value(kept->to->data + new_row * bytes, from + row * bytes, bytes);
        eg_copy_value(from + row * bytes, from + last * bytes, bytes);
    }
    return kept;
}

EG_INLINE void carry_values(const eg_edge *edge, size_t new_row, size_t row, size_t last) {
    const eg_column_pair *kept = carry(edge->kept, edge->kept_ends[0], 4, new_row, row, last);
    kept = carry(kept, edge->kept_ends[1], 8, new_row, row, last);
    kept = carry(kept, edge->kept_ends[2], 12, new_row, row, last);
    kept = carry(kept, edge->kept_ends[3], 16, new_row, row, last);
    carry(kept, edge->kept_ends[EG_USUAL_SIZES], 0, new_row, row, last);
}

/* `is_plain` is a constant, so that the usual move is compiled with no call in it. */
EG_INLINE uint32_t move(eg_storage *storage, const eg_edge *edge, uint32_t row, bool is_plain) {
    eg_archetype *from = edge->from;
    eg_archetype *to = edge->to;
    uint32_t new_row = to->count++;
    uint32_t last = --from->count;
    eg_entity entity = from->entities[row];
    to->entities[new_row] = entity;
    eg_record_place(storage, eg_index_of(entity), (eg_place){to->index, new_row});
    if (row != last) fill_gap_id(storage, from, row, last);
    if (!is_plain) {
        eg_row_initialize(edge, new_row, edge->implied_count);
        if (to->has_bits) move_bits(storage, edge, new_row, row);
        if (from->has_bits) fill_gap_bits(from, row, last);
        if (from->has_drops) drop_values(edge->lost, edge->lost_stored, row);
    }
    carry_values(edge, new_row, row, last);
    fill_gaps(edge->lost, edge->lost_stored, row, last);
    return new_row;
}

__attribute__((noinline)) static uint32_t move_with_extras(eg_storage *storage, const eg_edge *edge,
                                                           uint32_t row) {
    return move(storage, edge, row, false);
}

uint32_t eg_row_move(eg_storage *storage, const eg_edge *edge, uint32_t row) {
    if (edge->implied_count || edge->to->has_bits || edge->from->has_bits || edge->from->has_drops)
        return move_with_extras(storage, edge, row);
    return move(storage, edge, row, true);
}
