#include "query/cache.h"

static size_t struct_size(const eg_query *query) {
    return sizeof(eg_query_cache) + query->subject_count * sizeof(eg_subject_list);
}

eg_query_cache *eg_cache_new(eg_relations *relations, const eg_query *query) {
    eg_query_cache *cache = eg_allocate_zeroed(&relations->storage->allocator, struct_size(query));
    if (!cache) return NULL;
    cache->query = query;
    cache->relations = relations;
    cache->watch_index = EG_NO_WATCH;
    if (query->lone_pair) cache->lone_pair = eg_relation_named(relations, query->lone_pair->id);
    cache->follows_links = cache->lone_pair && cache->lone_pair->store == EG_STORE_GRAPH &&
                           !(query->pair_options & EG_PAIR_DISTINCT);
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        cache->splits_runs |= field->source == EG_FIELD_COMPONENT && field->type->options & EG_OPTION_TOGGLE;
    }
    return cache;
}

void eg_cache_trim(eg_query_cache *cache) {
    const eg_allocator *allocator = &cache->relations->storage->allocator;
    for (uint32_t i = 0; i < cache->query->subject_count; i++)
        eg_array_free(allocator, &cache->lists[i].archetypes);
    eg_array_free(allocator, &cache->matches);
    eg_array_free(allocator, &cache->columns);
    eg_words_free(allocator, &cache->selection.keys[0]);
    eg_words_free(allocator, &cache->selection.keys[1]);
    eg_cache_forget_lists(cache);
    cache->archetype_version = cache->selection.version = 0;
}

void eg_cache_free(eg_query_cache *cache) {
    eg_cache_trim(cache);
    eg_release(&cache->relations->storage->allocator, cache, struct_size(cache->query));
}

size_t eg_cache_bytes(const eg_query_cache *cache) {
    size_t bytes = struct_size(cache->query) + eg_array_bytes(&cache->matches) +
                   eg_array_bytes(&cache->columns) + eg_words_bytes(&cache->selection.keys[0]) +
                   eg_words_bytes(&cache->selection.keys[1]);
    for (uint32_t i = 0; i < cache->query->subject_count; i++)
        bytes += eg_array_bytes(&cache->lists[i].archetypes);
    return bytes;
}

void eg_cache_note_watches(eg_query_cache *cache) {
    for (uint32_t i = 0; i < cache->query->field_count; i++) {
        const eg_query_field *field = &cache->query->fields[i];
        if (field->writes)
            cache->stamps |= eg_registered_as(cache->relations->storage, field->type->id)->watched;
    }
}

void eg_cache_forget_lists(eg_query_cache *cache) {
    for (uint32_t i = 0; i < cache->query->subject_count; i++) cache->lists[i].fresh = false;
}

static void *column_for(eg_query_cache *cache, const eg_query_field *field, const eg_archetype *archetype) {
    if (field->source == EG_FIELD_IDS)
        return archetype->index == EG_NOWHERE ? &cache->no_entity : archetype->entities;
    if (field->source == EG_FIELD_RESOURCE)
        return eg_registered_as(cache->relations->storage, field->type->id)->resource;
    if (field->source != EG_FIELD_COMPONENT && field->source != EG_FIELD_SWITCHES) return NULL;
    const eg_column *column = eg_column_of(archetype, field->type->id);
    if (!column) return NULL;
    return field->source == EG_FIELD_COMPONENT ? (void *)column->data : (void *)column->switches.words;
}

static void look_at(eg_query_cache *cache, const eg_archetype *archetype) {
    const eg_query *query = cache->query;
    eg_matches now = {0};
    for (uint32_t i = 0; i < query->subject_count; i++) {
        eg_verdict verdict = eg_filter_archetype(cache->relations, &query->subjects[i], archetype);
        now.some |= (uint32_t)(verdict != EG_NO_ROWS) << i;
        now.all |= (uint32_t)(verdict == EG_ALL_ROWS) << i;
    }
    eg_matches *was = &cache->matches.items[archetype->index];
    for (uint32_t changed = was->some ^ now.some; changed; changed &= changed - 1)
        cache->lists[eg_lowest_bit(changed)].fresh = false;
    if (was->some != now.some || was->all != now.all) cache->selection.version = 0;
    cache->has_row_tests |= now.some != now.all;
    *was = now;

    if (!now.some && archetype->index != EG_NOWHERE) return;
    void **columns = eg_cache_columns(cache, archetype->index);
    for (uint32_t i = 0; i < query->field_count; i++)
        columns[i] = column_for(cache, &query->fields[i], archetype);
}

bool eg_cache_catch_up(eg_query_cache *cache) {
    const eg_storage *storage = cache->relations->storage;
    size_t count = storage->archetypes.count;
    if (!eg_array_reserve(&storage->allocator, &cache->matches, count) ||
        !eg_array_reserve(&storage->allocator, &cache->columns, count * cache->query->field_count + 1))
        return false;
    while (cache->matches.count < count) cache->matches.items[cache->matches.count++] = (eg_matches){0};

    for (const eg_archetype *archetype = storage->last_changed;
         archetype && archetype->version > cache->archetype_version; archetype = archetype->changed_before)
        look_at(cache, archetype);
    cache->archetype_version = storage->archetype_version;
    return true;
}

static bool list_archetypes(eg_query_cache *cache, uint32_t subject) {
    const eg_storage *storage = cache->relations->storage;
    eg_subject_list *list = &cache->lists[subject];
    list->archetypes.count = 0;
    for (uint32_t i = 0; i < cache->matches.count; i++)
        if (cache->matches.items[i].some >> subject & 1 &&
            !eg_array_push(&storage->allocator, &list->archetypes, eg_archetype_at(storage, i)))
            return false;
    return list->fresh = true;
}

bool eg_cache_prepare_scan(eg_query_cache *cache, uint32_t subject) {
    return (cache->lists[subject].fresh || list_archetypes(cache, subject)) &&
           eg_cache_prepare_words(cache, subject);
}
