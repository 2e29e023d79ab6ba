/* Choosing the keys of a lone pair from its relation's tables. */
#include "query/lone_pair.h"
#include "relations/tables.h"
#include "relations/tree.h"

static void unite(eg_words *keys, const eg_table *table) {
    for (uint32_t i = 0; i < table->words.count; i++)
        keys->words[table->words.items[i].word] |= table->words.items[i].bits;
}

/* With `maybe` and `nearest` a pair counts even if its target does not match. */
static void select_table(eg_query_cache *cache, const eg_table *table, int turned) {
    eg_verdict source = eg_cache_verdict(cache, 0, table->archetypes[turned]);
    eg_verdict target = eg_cache_verdict(cache, 1, table->archetypes[!turned]);
    if (!source || (!target && !(eg_pair_options(cache) & (EG_PAIR_MAYBE | EG_PAIR_NEAREST)))) {
        cache->selection.leaves_out = true;
        return;
    }
    cache->selection.needs_sieve |= source != EG_ALL_ROWS || target != EG_ALL_ROWS;
    uint64_t archetypes = (uint64_t)table->archetypes[turned] << 32 | table->archetypes[!turned];
    cache->selection.mixed |= cache->selection.archetypes && cache->selection.archetypes != archetypes;
    cache->selection.archetypes = archetypes;
    unite(&cache->selection.keys[turned], table);
}

static bool select_keys(eg_query_cache *cache) {
    const eg_relation *relation = cache->lone_pair;
    eg_selection *selection = &cache->selection;
    selection->needs_sieve = eg_pair_options(cache) & EG_PAIR_DISTINCT;
    selection->mixed = selection->leaves_out = false;
    selection->archetypes = 0;
    for (int turned = 0; turned <= (int)eg_is_symmetric(relation); turned++) {
        if (!eg_words_cover(&relation->storage->allocator, &selection->keys[turned],
                            64 * (size_t)relation->present.count))
            return false;
        eg_words_clear(&selection->keys[turned]);
        for (uint32_t i = 0; i < relation->tables->all.count; i++)
            if (relation->tables->all.items[i].count)
                select_table(cache, &relation->tables->all.items[i], turned);
    }
    selection->version = relation->tables_version;
    return true;
}

bool eg_lone_pair_prepare(eg_query_cache *cache) {
    eg_relation *relation = cache->lone_pair;
    if (eg_pair_options(cache) & EG_PAIR_MAYBE && !eg_cache_prepare_scan(cache, 0)) return false;
    return eg_tables_repair(relation) &&
           (cache->selection.version == relation->tables_version || select_keys(cache)) &&
           (!eg_needs_order(cache) || eg_tree_order(relation));
}
