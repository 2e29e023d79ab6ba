/* The part of an archetype that belongs to one key: values, switches and ticks, by row. */
#ifndef EG_STORAGE_COLUMN_H
#define EG_STORAGE_COLUMN_H

#include "storage/types.h"

typedef struct eg_column {
    char *data;
    size_t size; /* of one value; 0 if there is none */
    uint64_t key;
    eg_registered *registered; /* NULL for an entity that serves as a tag, a wildcard and EG_KEY_INACTIVE */
    uint32_t capacity;         /* may run ahead of the archetype's, if growing failed half way */
    uint32_t index_position;   /* of the archetype, in the ID index's list for this key */
    bool toggles, has_ticks;
    eg_words switches; /* with `toggles`: a bit for each row, set if it is enabled */
    eg_words ticks;    /* with `has_ticks`: the last write to each block of 64 rows */
    uint64_t tick;     /* the greatest of them */
} eg_column;

static inline void *eg_column_value(const eg_column *column, uint32_t row) {
    return column->data + row * column->size;
}

static inline bool eg_column_enabled(const eg_column *column, uint32_t row) {
    return !column->toggles || eg_bit_test(&column->switches, row);
}

/* Never for a pair, whose events are its relation's. */
static inline bool eg_column_is_observed(const eg_column *column) {
    return column->registered && column->registered->observers.count && eg_is_type_id(column->key);
}

/* Ticks are atomic because the shares of a parallel system may stamp one block. */
static inline uint64_t eg_tick_read(const uint64_t *tick) {
    return eg_atomic_load_64(tick);
}

static inline void eg_tick_raise(uint64_t *tick, uint64_t to) {
    uint64_t seen = eg_tick_read(tick);
    while (seen < to && !eg_atomic_exchange_if_64(tick, &seen, to)) {
    }
}

/* Notes a write to the rows from `begin` up to `end`, if the type keeps ticks. */
static inline void eg_column_stamp(eg_column *column, uint32_t begin, uint32_t end, uint64_t tick) {
    if (EG_LIKELY(!column->has_ticks) || begin == end) return;
    EG_ASSERT(eg_words_for(end) <= column->ticks.count);
    for (uint32_t block = begin / 64; block <= (end - 1) / 64; block++)
        eg_tick_raise(&column->ticks.words[block], tick);
    eg_tick_raise(&column->tick, tick);
}

/* The same for one row, while no other thread is in the world. An atomic exchange would wait for every write
 * before it, and so for their cache misses one by one. */
static inline void eg_column_stamp_alone(eg_column *column, uint32_t row, uint64_t tick) {
    if (EG_LIKELY(!column->has_ticks)) return;
    EG_ASSERT(row / 64 < column->ticks.count);
    uint64_t *block = &column->ticks.words[row / 64];
    *block = *block > tick ? *block : tick;
    column->tick = column->tick > tick ? column->tick : tick;
}

eg_column eg_column_for(const eg_storage *storage, uint64_t key);
bool eg_column_reserve(const eg_allocator *allocator, eg_column *column, uint32_t capacity);

/* The ticks stay: a later row in an old block would otherwise match `changed` in one copy of a world and not
 * in another. */
void eg_column_shrink(const eg_allocator *allocator, eg_column *column, uint32_t capacity);

/* Drops the values of the first `count` rows. */
void eg_column_drop(const eg_column *column, uint32_t count);

/* Drops the values of the first `count` rows, and frees the column. */
void eg_column_free(const eg_allocator *allocator, eg_column *column, uint32_t count);

size_t eg_column_bytes(const eg_column *column);

#endif
