/* Choosing pairs from a relation's tables. A selection is the union of the tables whose archetypes match.
 * It follows a few changes pair by pair, and after many it is made anew. */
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

static void add_pairs(eg_selection *selection, int turned, uint32_t word, uint64_t pair_ids) {
    selection->pair_ids[turned].words[word] |= pair_ids;
    eg_bit_set(&selection->summary, word);
}

static void select_all(const eg_query_cache *cache, const eg_table_source *source, eg_selection *selection) {
    const eg_tables *tables = source->relation->tables;
    selection->count = selection->archetypes = 0;
    selection->mixed = selection->misses_targets = false;
    eg_words_clear(&selection->summary);
    for (int turned = 0; turned <= (int)eg_is_symmetric(source->relation); turned++) {
        eg_words_clear(&selection->pair_ids[turned]);
        for (uint32_t i = 0; i < tables->all.count; i++) {
            const eg_table *table = &tables->all.items[i];
            if (!table->count ||
                !selects(cache, source, selection, table->archetypes[turned], table->archetypes[!turned]))
                continue;
            selection->count += table->count;
            for (uint32_t at = 0; at < table->words.capacity; at++) {
                const eg_map_entry *entry = &table->words.entries[at];
                if (entry->key) add_pairs(selection, turned, (uint32_t)entry->key - 1, entry->number);
            }
        }
    }
}

static void select_pair(const eg_query_cache *cache, const eg_table_source *source, eg_selection *selection,
                        uint32_t pair_id) {
    const eg_relation *relation = source->relation;
    uint32_t ends[2] = {EG_NOWHERE, EG_NOWHERE};
    bool is_present = eg_bit_test(&relation->present, pair_id);
    for (int side = EG_SOURCE; is_present && side <= EG_TARGET; side++)
        ends[side] = eg_place_at(relation->tables, side, pair_id)->archetype;
    uint64_t left = 0;
    for (int turned = 0; turned <= (int)eg_is_symmetric(relation); turned++) {
        bool selected = is_present && selects(cache, source, selection, ends[turned], ends[!turned]);
        selection->count += (size_t)selected - eg_bit_test(&selection->pair_ids[turned], pair_id);
        eg_bit_assign(&selection->pair_ids[turned], pair_id, selected);
        left |= selection->pair_ids[turned].words[pair_id / 64];
    }
    eg_bit_assign(&selection->summary, pair_id / 64, left != 0);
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
        if (!eg_words_cover(allocator, &selection->pair_ids[turned], 64 * (size_t)relation->present.count))
            return NULL;
    if (!eg_words_cover(allocator, &selection->summary, relation->present.count)) return NULL;
    const eg_index_array *log = &relation->tables->log;
    uint64_t behind = relation->tables_version - selection->version;
    if (!selection->version || behind > log->count)
        select_all(cache, source, selection);
    else
        for (uint32_t i = log->count - (uint32_t)behind; i < log->count; i++)
            select_pair(cache, source, selection, log->items[i]);
    selection->version = relation->tables_version;
    return selection;
}
