#include "relations/tables.h"

enum { SPARE_TABLES = 64 };

static uint64_t map_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

eg_table *eg_table_between(eg_relation *relation, uint32_t from, uint32_t to) {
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

/* The first entry at or after `word`. A repair goes up through the keys, so it is mostly next to the last. */
static uint32_t locate(eg_table *table, uint32_t word) {
    const eg_key_word *words = table->words.items;
    uint32_t low = 0;
    uint32_t high = table->words.count;
    if (table->hint < high && words[table->hint].word <= word) {
        low = table->hint + (words[table->hint].word < word);
        if (low < high && words[low].word >= word) high = low;
    }
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (words[middle].word < word)
            low = middle + 1;
        else
            high = middle;
    }
    return table->hint = low;
}

bool eg_table_add(const eg_allocator *allocator, eg_table *table, uint32_t word, uint64_t bits) {
    uint32_t at = locate(table, word);
    if (at == table->words.count || table->words.items[at].word != word) {
        if (!eg_array_reserve(allocator, &table->words, (size_t)table->words.count + 1)) return false;
        eg_key_word *entry = &table->words.items[at];
        memmove(entry + 1, entry, (table->words.count++ - at) * sizeof *entry);
        *entry = (eg_key_word){.word = word};
    }
    table->count += !table->words.items[at].bits;
    table->words.items[at].bits |= bits;
    return true;
}

static void close_up(eg_table *table) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->words.count; i++)
        if (table->words.items[i].bits) table->words.items[kept++] = table->words.items[i];
    table->words.count = kept;
}

void eg_table_remove(eg_table *table, uint32_t word, uint64_t bits) {
    eg_key_word *entry = &table->words.items[locate(table, word)];
    entry->bits &= ~bits;
    table->count -= !entry->bits;
    if (table->count < table->words.count / 4) close_up(table);
}

void eg_tables_trim(eg_relation *relation) {
    eg_tables *tables = relation->tables;
    uint32_t empty = 0;
    for (uint32_t i = 0; i < tables->all.count; i++) empty += !tables->all.items[i].count;
    if (empty <= tables->all.count / 2 + SPARE_TABLES) return;
    for (uint32_t i = tables->all.count; i-- > 0;) {
        eg_table *table = &tables->all.items[i];
        if (table->count) continue;
        const eg_table *last = &tables->all.items[--tables->all.count];
        eg_map_put(&tables->by_archetypes, map_key(last->archetypes[0], last->archetypes[1]))->number = i;
        eg_map_remove(&tables->by_archetypes, map_key(table->archetypes[0], table->archetypes[1]));
        eg_array_free(&relation->storage->allocator, &table->words);
        *table = *last;
    }
}

void eg_tables_want_marks(eg_relation *relation, eg_side side) {
    if (eg_is_symmetric(relation)) side = EG_SOURCE;
    if (relation->wants_marks[side]) return;
    relation->wants_marks[side] = true;
    eg_tables_discard(relation);
}

void eg_tables_discard(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables *tables = relation->tables;
    if (!tables) return;
    for (uint32_t i = 0; i < tables->all.count; i++) eg_array_free(allocator, &tables->all.items[i].words);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        for (uint32_t i = 0; i < tables->marks[side].count; i++)
            eg_words_free(allocator, &tables->marks[side].items[i]);
        eg_array_free(allocator, &tables->marks[side]);
    }
    eg_array_free(allocator, &tables->all);
    eg_map_free(allocator, &tables->by_archetypes);
    eg_pages_free(allocator, &tables->places);
    eg_dirty_free(allocator, &tables->stale);
    eg_dirty_free(allocator, &tables->moved);
    eg_release(allocator, tables, sizeof *tables);
    relation->tables = NULL;
    relation->tables_version++;
}

size_t eg_tables_bytes(const eg_relation *relation) {
    const eg_tables *tables = relation->tables;
    if (!tables) return 0;
    size_t bytes = sizeof *tables + eg_pages_bytes(&tables->places) + eg_array_bytes(&tables->all) +
                   eg_map_bytes(&tables->by_archetypes) + eg_dirty_bytes(&tables->stale) +
                   eg_dirty_bytes(&tables->moved);
    for (uint32_t i = 0; i < tables->all.count; i++) bytes += eg_array_bytes(&tables->all.items[i].words);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        bytes += eg_array_bytes(&tables->marks[side]);
        for (uint32_t i = 0; i < tables->marks[side].count; i++)
            bytes += eg_words_bytes(&tables->marks[side].items[i]);
    }
    return bytes;
}
