/* Choosing keys from a relation's tables. A selection is the union of the tables whose archetypes match. It
 * follows a few changes key by key, and after many it is made anew. */
#include "query/pipeline.h"
#include "relations/tables.h"

/* Whether pairs between these archetypes can be rows, this way round. */
static bool selects(const eg_query_cache *cache, const eg_table_source *source, eg_selection *selection,
                    uint32_t from, uint32_t to) {
    if (!eg_cache_verdict(cache, source->from, from)) return false;
    if (source->to != EG_ANY_VARIABLE && !eg_cache_verdict(cache, source->to, to)) {
        if (!source->optional_target) return false;
        selection->misses_targets = true;
    }
    uint64_t archetypes = (uint64_t)from << 32 | to;
    selection->mixed |= selection->archetypes && selection->archetypes != archetypes;
    selection->archetypes = archetypes;
    return true;
}

static void add_keys(eg_selection *selection, int turned, uint32_t word, uint64_t keys) {
    selection->keys[turned].words[word] |= keys;
    eg_bit_set(&selection->summary, word);
}

static void select_all(const eg_query_cache *cache, const eg_table_source *source, eg_selection *selection) {
    const eg_tables *tables = source->relation->tables;
    selection->count = selection->archetypes = 0;
    selection->mixed = selection->misses_targets = false;
    eg_words_clear(&selection->summary);
    for (int turned = 0; turned <= (int)eg_is_symmetric(source->relation); turned++) {
        eg_words_clear(&selection->keys[turned]);
        for (uint32_t i = 0; i < tables->all.count; i++) {
            const eg_table *table = &tables->all.items[i];
            if (!table->count ||
                !selects(cache, source, selection, table->archetypes[turned], table->archetypes[!turned]))
                continue;
            selection->count += table->count;
            for (uint32_t at = 0; at < table->words.capacity; at++) {
                const eg_map_entry *entry = &table->words.entries[at];
                if (entry->key) add_keys(selection, turned, (uint32_t)entry->key - 1, entry->number);
            }
        }
    }
}

static void select_key(const eg_query_cache *cache, const eg_table_source *source, eg_selection *selection,
                       uint32_t key) {
    const eg_relation *relation = source->relation;
    const eg_place *ends =
        eg_bit_test(&relation->present, key) ? eg_places_at(relation->tables, key)->at : NULL;
    uint64_t left = 0;
    for (int turned = 0; turned <= (int)eg_is_symmetric(relation); turned++) {
        bool selected =
            ends && selects(cache, source, selection, ends[turned].archetype, ends[!turned].archetype);
        selection->count += (size_t)selected - eg_bit_test(&selection->keys[turned], key);
        eg_bit_assign(&selection->keys[turned], key, selected);
        left |= selection->keys[turned].words[key / 64];
    }
    eg_bit_assign(&selection->summary, key / 64, left != 0);
}

const eg_selection *eg_select(eg_query_cache *cache, const eg_table_source *source) {
    eg_relation *relation = source->relation;
    const eg_allocator *allocator = &relation->storage->allocator;
    uint32_t count = cache->query->join->clause_count + 1;
    if (!eg_array_reserve(allocator, &cache->selections, count) || !eg_tables_repair(relation) ||
        (source->with_roots && !eg_cache_prepare_scan(cache, source->from)))
        return NULL;
    while (cache->selections.count < count)
        cache->selections.items[cache->selections.count++] = (eg_selection){0};
    eg_selection *selection = &cache->selections.items[source->selection];
    if (selection->version == relation->tables_version) return selection;

    for (int turned = 0; turned <= (int)eg_is_symmetric(relation); turned++)
        if (!eg_words_cover(allocator, &selection->keys[turned], 64 * (size_t)relation->present.count))
            return NULL;
    if (!eg_words_cover(allocator, &selection->summary, relation->present.count)) return NULL;
    const eg_index_array *log = &relation->tables->log;
    uint64_t behind = relation->tables_version - selection->version;
    if (!selection->version || behind > log->count)
        select_all(cache, source, selection);
    else
        for (uint32_t i = log->count - (uint32_t)behind; i < log->count; i++)
            select_key(cache, source, selection, log->items[i]);
    selection->version = relation->tables_version;
    return selection;
}
