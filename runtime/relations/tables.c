#include "relations/tables.h"

/* Tables that are empty for a few repairs are kept, so that pairs which come and go in each frame allocate
 * nothing. */
enum { KEPT_EMPTY_TABLES = 64, FORGOTTEN_PART = 16 };

static uint64_t map_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static eg_table *table_between(eg_relation *relation, uint32_t from, uint32_t to) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables *tables = relation->tables;
    const eg_map_entry *entry = eg_map_find(&tables->by_archetypes, map_key(from, to));
    if (entry) return &tables->all.items[entry->number];

    if (!eg_map_reserve(allocator, &tables->by_archetypes, 1) ||
        !eg_array_push(allocator, &tables->all, (eg_table){.archetypes = {from, to}}))
        return NULL;
    eg_map_put(&tables->by_archetypes, map_key(from, to))->number = tables->all.count - 1;
    return &tables->all.items[tables->all.count - 1];
}

bool eg_table_change(eg_relation *relation, uint32_t from, uint32_t to, uint32_t word, uint64_t leaving,
                     uint64_t joining) {
    eg_table *table = table_between(relation, from, to);
    if (!table) return false;
    eg_map_entry *entry = eg_map_find(&table->words, (uint64_t)word + 1);
    if (!entry) {
        if (!eg_map_reserve(&relation->storage->allocator, &table->words, 1)) return false;
        entry = eg_map_put(&table->words, (uint64_t)word + 1);
    }
    entry->number = (entry->number & ~leaving) | joining;
    if (!entry->number) eg_map_remove(&table->words, (uint64_t)word + 1);
    relation->tables->used_count -= table->count != 0;
    table->count += eg_bit_count(joining) - eg_bit_count(leaving);
    relation->tables->used_count += table->count != 0;
    return true;
}

void eg_tables_trim(eg_relation *relation) {
    eg_tables *tables = relation->tables;
    tables->lately_used -= tables->lately_used / FORGOTTEN_PART;
    if (tables->lately_used < tables->used_count) tables->lately_used = tables->used_count;
    if (tables->all.count / 2 <= tables->lately_used + KEPT_EMPTY_TABLES) return;
    for (uint32_t i = tables->all.count; i-- > 0;) {
        eg_table *table = &tables->all.items[i];
        if (table->count) continue;
        const eg_table *last = &tables->all.items[--tables->all.count];
        eg_map_put(&tables->by_archetypes, map_key(last->archetypes[0], last->archetypes[1]))->number = i;
        eg_map_remove(&tables->by_archetypes, map_key(table->archetypes[0], table->archetypes[1]));
        eg_map_free(&relation->storage->allocator, &table->words);
        *table = *last;
    }
}

void eg_tables_discard(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables *tables = relation->tables;
    if (!tables) return;
    for (uint32_t i = 0; i < tables->all.count; i++) eg_map_free(allocator, &tables->all.items[i].words);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        for (uint32_t i = 0; i < tables->paired_rows[side].count; i++)
            eg_words_free(allocator, &tables->paired_rows[side].items[i]);
        eg_array_free(allocator, &tables->paired_rows[side]);
        eg_index_map_free(allocator, &tables->places[side]);
    }
    eg_array_free(allocator, &tables->all);
    eg_array_free(allocator, &tables->log);
    eg_map_free(allocator, &tables->by_archetypes);
    eg_dirty_free(allocator, &tables->stale);
    eg_dirty_free(allocator, &tables->moved);
    eg_release(allocator, tables, sizeof *tables);
    relation->tables = NULL;
    relation->tables_version++;
}

size_t eg_tables_bytes(const eg_relation *relation) {
    const eg_tables *tables = relation->tables;
    if (!tables) return 0;
    size_t bytes = sizeof *tables + eg_array_bytes(&tables->all) + eg_map_bytes(&tables->by_archetypes) +
                   eg_dirty_bytes(&tables->stale) + eg_dirty_bytes(&tables->moved) +
                   eg_array_bytes(&tables->log);
    for (uint32_t i = 0; i < tables->all.count; i++) bytes += eg_map_bytes(&tables->all.items[i].words);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        bytes += eg_index_map_bytes(&tables->places[side]) + eg_array_bytes(&tables->paired_rows[side]);
        for (uint32_t i = 0; i < tables->paired_rows[side].count; i++)
            bytes += eg_words_bytes(&tables->paired_rows[side].items[i]);
    }
    return bytes;
}
