#include "query/join_ops.h"
#include "relations/tree.h"

void eg_search_free(const eg_allocator *allocator, eg_search *search) {
    if (!search) return;
    eg_array_free(allocator, &search->ops);
    eg_words_free(allocator, &search->visited);
    eg_array_free(allocator, &search->sorted.places);
    eg_array_free(allocator, &search->sorted.values);
    eg_release(allocator, search, sizeof *search);
}

static size_t end_batch(eg_search *search, bool stopped) {
    if (!stopped || search->walk->failed) search->walk->cursor.fill = NULL;
    return search->count;
}

static size_t fill_next(eg_cursor *cursor) {
    eg_search *search = eg_walk_of(cursor)->search;
    search->records = search->storage->head.records;
    search->earlier_rows += search->count;
    search->count = 0;
    for (eg_op *op = search->writer; op != search->ops.items;) {
        op--;
        if (op->start == eg_op_end_maybe && op->flag) op = op->partner;
        if (op->resume && op->resume(search, op)) return end_batch(search, true);
    }
    return end_batch(search, false);
}

static size_t fill_first(eg_cursor *cursor) {
    eg_search *search = eg_walk_of(cursor)->search;
    search->records = search->storage->head.records;
    cursor->fill = fill_next;
    return end_batch(search, search->ops.items->start(search, search->ops.items));
}

static void begin(eg_search *search, eg_walk *walk) {
    const eg_query *query = walk->cache->query;
    search->walk = walk;
    search->cache = walk->cache;
    search->storage = walk->relations->storage;
    search->records = search->storage->head.records;
    search->matches = walk->cache->matches.items;
    search->subject_count = query->subject_count;
    search->value_count = query->value_count;
    search->pinned = search->count = search->tag_count = 0;
    search->earlier_rows = 0;
    search->capacity = query->subject_count > 2 ? EG_BATCH_PLACES / query->subject_count : EG_BATCH_ROWS;
    if (search->capacity * query->value_count > EG_BATCH_ROWS)
        search->capacity = EG_BATCH_ROWS / query->value_count;
    walk->scratch.count = 0;
    eg_map_clear(&walk->memo);
}

/* False if a pin rules out every row. */
static bool bind_pins(eg_search *search, const eg_entity *pins) {
    for (uint32_t i = 0; i < search->cache->query->variable_count; i++) {
        if (pins[i] == EG_ANY) continue;
        bool exists = eg_is_type_id(pins[i]) ? eg_registered_as(search->storage, pins[i]) != NULL
                                             : eg_record_of(search->storage, pins[i]) != NULL;
        if (!exists || !eg_bind_id(search, i, pins[i])) return false;
        search->pinned |= eg_variable_bit(i);
    }
    return true;
}

bool eg_walk_join(eg_walk *walk, const eg_entity *pins) {
    if (!walk->search)
        walk->search = eg_allocate_zeroed(&walk->relations->storage->allocator, sizeof(eg_search));
    eg_search *search = walk->search;
    if (!search) return false;
    begin(search, walk);
    if (pins && !bind_pins(search, pins)) return true;

    eg_start start;
    if (!eg_choose_start(search, &start) || !eg_compile(search, start)) return false;
    if (start.sorts) return eg_sort_rows(search, fill_first);
    walk->cursor.fill = fill_first;
    return true;
}

bool eg_join_prepare(eg_query_cache *cache) {
    const eg_query *query = cache->query;
    for (uint32_t i = 0; i < query->subject_count; i++)
        if (!eg_cache_prepare_scan(cache, i)) return false;
    return !query->join->order ||
           eg_tree_order(eg_relation_named(cache->relations, query->join->order_tree->id));
}
