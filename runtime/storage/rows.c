#include "storage/rows.h"

static void begin_bits(const eg_storage *storage, eg_column *column, uint32_t begin, uint32_t end) {
    for (uint32_t row = begin; column->toggles && row < end; row++) eg_bit_set(&column->switches, row);
    eg_column_stamp(column, begin, end, storage->tick);
}

/* A row that comes or goes as a whole. */
static void track_row(const eg_storage *storage, const eg_archetype *archetype, uint32_t row) {
    uint32_t entity = eg_index_of(archetype->entities[row]);
    eg_notify_trackers(&storage->life_trackers, entity, false);
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (archetype->columns[i].has_ticks) eg_track_presence(archetype->columns[i].registered, entity);
}

static void track_move(const eg_storage *storage, const eg_edge *edge, uint32_t row) {
    uint32_t entity = eg_index_of(edge->from->entities[row]);
    if (edge->from->inactive != edge->to->inactive) eg_track_activity(storage, entity, !edge->to->inactive);
    for (uint32_t i = 0; i < edge->gained_count; i++)
        if (edge->gained[i]->has_ticks) eg_track_presence(edge->gained[i]->registered, entity);
    for (uint32_t i = 0; i < edge->lost_count; i++)
        if (edge->lost[i]->has_ticks) eg_track_presence(edge->lost[i]->registered, entity);
}

void eg_rows_begin_bits(const eg_storage *storage, eg_archetype *archetype, uint32_t begin, uint32_t end) {
    for (uint32_t i = 0; i < archetype->column_count; i++)
        begin_bits(storage, &archetype->columns[i], begin, end);
    for (uint32_t row = begin; storage->trackers.count && row < end; row++)
        track_row(storage, archetype, row);
}

/* A row takes its switch along, and the tick of its block, so that no change is missed. */
static void carry_bits(eg_column *to, uint32_t to_row, const eg_column *from, uint32_t from_row) {
    if (to->toggles) eg_bit_assign(&to->switches, to_row, eg_bit_test(&from->switches, from_row));
    if (to->has_ticks) eg_column_stamp_alone(to, to_row, from->ticks.words[from_row / 64]);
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

void eg_row_forget(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    if (archetype->has_bits && storage->trackers.count) track_row(storage, archetype, row);
    if (archetype->has_bits) fill_gap_bits(archetype, row, archetype->count - 1);
    eg_close_gap(storage, archetype, row);
}

void eg_row_remove(eg_storage *storage, eg_archetype *archetype, uint32_t row) {
    if (EG_UNLIKELY(archetype->has_drops)) drop_values(archetype->stored, archetype->stored_count, row);
    eg_row_forget(storage, archetype, row);
}

uint32_t eg_row_move(eg_storage *storage, const eg_edge *edge, uint32_t row) {
    /* Too much lies between the reads of a cold row for their misses to overlap by themselves. */
    for (uint32_t i = 0; i < edge->from->stored_count; i++)
        EG_PREFETCH_TO_WRITE(eg_column_value(edge->from->stored[i], row));
    if (EG_UNLIKELY(storage->trackers.count)) track_move(storage, edge, row);
    if (EG_UNLIKELY(!eg_edge_is_plain(edge))) {
        uint32_t new_row = edge->to->count;
        eg_row_initialize(edge, new_row, edge->implied_count);
        if (edge->to->has_bits) move_bits(storage, edge, new_row, row);
        if (edge->from->has_bits) fill_gap_bits(edge->from, row, edge->from->count - 1);
        if (edge->from->has_drops) drop_values(edge->lost, edge->lost_stored, row);
    }
    return eg_move_values(storage, edge, row);
}
