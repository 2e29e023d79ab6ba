#include "storage/trade.h"

bool eg_trade_reserve(eg_storage *to, eg_archetype *taker, eg_storage *from, eg_archetype *giver) {
    bool reserved = eg_archetype_reserve(from, giver, taker->count);
    for (uint32_t i = 0; reserved && i < taker->column_count; i++)
        reserved = eg_column_reserve_bits(&to->allocator, &taker->columns[i], giver->capacity);
    eg_archetype_moved(to, taker);
    return reserved;
}

static void put_in_front(void *block, size_t size, const void *front, size_t front_size) {
    if (!front_size) return;
    memmove((char *)block + front_size, block, size);
    memcpy(block, front, front_size);
}

void eg_trade_column(eg_column *taker, uint32_t taker_rows, eg_column *giver, uint32_t giver_rows) {
    put_in_front(giver->data, giver_rows * giver->size, taker->data, taker_rows * taker->size);
    eg_column held = *taker;
    taker->data = giver->data;
    taker->capacity = giver->capacity;
    giver->data = held.data;
    giver->capacity = held.capacity;
}

static size_t block_bytes(const eg_archetype *archetype) {
    size_t bytes = archetype->capacity * sizeof(eg_entity);
    for (uint32_t i = 0; i < archetype->stored_count; i++)
        bytes += archetype->stored[i]->capacity * archetype->stored[i]->size;
    return bytes;
}

void eg_trade_finish(eg_storage *to, eg_archetype *taker, eg_storage *from, eg_archetype *giver) {
    put_in_front(giver->entities, giver->count * sizeof(eg_entity), taker->entities,
                 taker->count * sizeof(eg_entity));
    eg_entity *entities = taker->entities;
    uint32_t capacity = taker->capacity;
    taker->entities = giver->entities;
    taker->capacity = giver->capacity;
    giver->entities = entities;
    giver->capacity = capacity;

    eg_hand_over(&to->allocator, &from->allocator, block_bytes(taker));
    eg_hand_over(&from->allocator, &to->allocator, block_bytes(giver));
    eg_archetype_moved(to, taker);
    eg_archetype_moved(from, giver);
}
