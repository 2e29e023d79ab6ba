#include "query/cache.h"

static size_t struct_size(const eg_query *query) {
    return sizeof(eg_query_cache) + query->subject_count * sizeof(eg_subject_list);
}

static size_t match_size(const eg_query_cache *cache) {
    return sizeof(eg_match) + cache->query->field_count * sizeof(void *);
}

static const eg_allocator *allocator_of(const eg_query_cache *cache) {
    return &cache->relations->storage->allocator;
}

EG_COLD eg_query_cache *eg_cache_new(eg_relations *relations, const eg_query *query) {
    eg_query_cache *cache = eg_allocate_zeroed(&relations->storage->allocator, struct_size(query));
    if (!cache) return NULL;
    cache->query = query;
    cache->relations = relations;
    cache->serial = ++relations->storage->caches_made;
    cache->changed_index = EG_NO_CHANGED_INDEX;
    if (query->row_tests) cache->row_filter = query->row_tests();
    if (query->single_pair) cache->single_pair = eg_relation_named(relations, query->single_pair->id);
    for (uint32_t i = 0; i < query->field_count; i++) {
        const eg_query_field *field = &query->fields[i];
        cache->splits_slices |=
            field->source == EG_FIELD_COMPONENT && field->type->options & EG_OPTION_TOGGLE;
    }
    return cache;
}

static void free_page(eg_query_cache *cache, eg_column_page *page) {
    for (int i = 0; i < EG_PAGE_ARCHETYPES; i++)
        if (page->columns[i] != cache->unmatched->columns[0])
            eg_release(allocator_of(cache), eg_match_with(page->columns[i]), match_size(cache));
    eg_release(allocator_of(cache), page, sizeof *page);
}

EG_COLD void eg_cache_trim(eg_query_cache *cache) {
    const eg_allocator *allocator = allocator_of(cache);
    eg_cache_forget_lists(cache);
    for (uint32_t i = 0; i < cache->query->subject_count; i++) {
        eg_array_free(allocator, &cache->lists[i].archetypes);
        eg_array_free(allocator, &cache->lists[i].columns);
    }
    for (uint32_t i = 0; i < cache->pages.count; i++)
        if (cache->pages.items[i] != cache->unmatched) free_page(cache, cache->pages.items[i]);
    for (uint32_t i = 0; i < cache->pooled_matches.count; i++)
        eg_release(allocator, cache->pooled_matches.items[i], match_size(cache));
    for (uint32_t i = 0; i < cache->selections.count; i++) {
        eg_words_free(allocator, &cache->selections.items[i].pair_ids[0]);
        eg_words_free(allocator, &cache->selections.items[i].pair_ids[1]);
        eg_words_free(allocator, &cache->selections.items[i].summary);
    }
    if (cache->unmatched) eg_release(allocator, cache->unmatched, sizeof(eg_column_page) + match_size(cache));
    eg_array_free(allocator, &cache->pages);
    eg_array_free(allocator, &cache->pooled_matches);
    eg_array_free(allocator, &cache->selections);
    cache->unmatched = NULL;
    cache->archetype_version = cache->match_count = 0;
}

EG_COLD void eg_cache_free(eg_query_cache *cache) {
    eg_cache_trim(cache);
    eg_release(allocator_of(cache), cache, struct_size(cache->query));
}

size_t eg_cache_bytes(const eg_query_cache *cache) {
    size_t bytes = struct_size(cache->query) + eg_array_bytes(&cache->pages) +
                   eg_array_bytes(&cache->pooled_matches) + eg_array_bytes(&cache->selections) +
                   cache->match_count * match_size(cache);
    if (cache->unmatched) bytes += sizeof(eg_column_page) + match_size(cache);
    for (uint32_t i = 0; i < cache->pages.count; i++)
        if (cache->pages.items[i] != cache->unmatched) bytes += sizeof(eg_column_page);
    for (uint32_t i = 0; i < cache->query->subject_count; i++)
        bytes += eg_array_bytes(&cache->lists[i].archetypes) + eg_array_bytes(&cache->lists[i].columns);
    for (uint32_t i = 0; i < cache->selections.count; i++) {
        const eg_selection *selection = &cache->selections.items[i];
        bytes += eg_words_bytes(&selection->pair_ids[0]) + eg_words_bytes(&selection->pair_ids[1]) +
                 eg_words_bytes(&selection->summary);
    }
    return bytes;
}

EG_COLD void eg_cache_note_ticks(eg_query_cache *cache) {
    for (uint32_t i = 0; i < cache->query->field_count; i++) {
        const eg_query_field *field = &cache->query->fields[i];
        if (field->writes)
            cache->stamps |= eg_registered_as(cache->relations->storage, field->type->id)->has_ticks;
    }
}

static void forget_selections(eg_query_cache *cache) {
    for (uint32_t i = 0; i < cache->selections.count; i++) cache->selections.items[i].version = 0;
}

void eg_cache_forget_lists(eg_query_cache *cache) {
    for (uint32_t i = 0; i < cache->query->subject_count; i++) cache->lists[i].fresh = false;
    forget_selections(cache);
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

static void find_columns(eg_query_cache *cache, eg_match *match, const eg_archetype *archetype) {
    for (uint32_t i = 0; i < cache->query->field_count; i++)
        match->columns[i] = column_for(cache, &cache->query->fields[i], archetype);
}

/* The entry of EG_NOWHERE follows the page. */
EG_COLD static bool add_unmatched_page(eg_query_cache *cache) {
    cache->unmatched = eg_allocate_zeroed(allocator_of(cache), sizeof(eg_column_page) + match_size(cache));
    if (!cache->unmatched) return false;
    eg_match *nowhere = (eg_match *)(cache->unmatched + 1);
    find_columns(cache, nowhere, eg_archetype_at(cache->relations->storage, EG_NOWHERE));
    for (int i = 0; i < EG_PAGE_ARCHETYPES; i++) cache->unmatched->columns[i] = nowhere->columns;
    return true;
}

/* The pooled list gets room for each entry as that is made, so that giving one up cannot fail. */
EG_COLD static eg_match *add_match(eg_query_cache *cache, uint32_t archetype) {
    const eg_allocator *allocator = allocator_of(cache);
    eg_column_page **page = &cache->pages.items[archetype / EG_PAGE_ARCHETYPES];
    if (*page == cache->unmatched) {
        eg_column_page *own = eg_allocate(allocator, sizeof *own, EG_DEFAULT_ALIGNMENT);
        if (!own) return NULL;
        *own = *cache->unmatched;
        *page = own;
    }
    eg_match *match = NULL;
    if (cache->pooled_matches.count)
        match = cache->pooled_matches.items[--cache->pooled_matches.count];
    else if (eg_array_reserve(allocator, &cache->pooled_matches, (size_t)cache->match_count + 1) &&
             (match = eg_allocate_zeroed(allocator, match_size(cache))))
        cache->match_count++;
    if (match) (*page)->columns[archetype % EG_PAGE_ARCHETYPES] = match->columns;
    return match;
}

static bool look_at(eg_query_cache *cache, const eg_archetype *archetype) {
    uint32_t index = archetype->index, some = 0, all = 0;
    for (uint32_t i = 0; i < cache->query->subject_count; i++) {
        eg_verdict verdict = eg_filter_archetype(cache->relations, &cache->query->subjects[i], archetype);
        some |= (uint32_t)(verdict != EG_NO_ROWS) << i;
        all |= (uint32_t)(verdict == EG_ALL_ROWS) << i;
    }
    eg_match *match = eg_match_with(eg_cache_columns(cache, index));
    if (!match->some && !some) return true;
    if (!match->some && !(match = add_match(cache, index))) return false;

    for (uint32_t changed = match->some ^ some; changed; changed &= changed - 1)
        cache->lists[eg_lowest_bit(changed)].fresh = false;
    if (match->some != some || match->all != all) forget_selections(cache);
    EG_ASSERT(some == all || cache->row_filter);
    cache->has_row_tests |= some != all;
    match->some = some;
    match->all = all;
    if (some) {
        find_columns(cache, match, archetype);
        return true;
    }
    cache->pooled_matches.items[cache->pooled_matches.count++] = match;
    cache->pages.items[index / EG_PAGE_ARCHETYPES]->columns[index % EG_PAGE_ARCHETYPES] =
        cache->unmatched->columns[0];
    return true;
}

bool eg_cache_catch_up(eg_query_cache *cache) {
    const eg_storage *storage = cache->relations->storage;
    size_t pages = storage->archetypes.count / EG_PAGE_ARCHETYPES + 1;
    if ((!cache->unmatched && !add_unmatched_page(cache)) ||
        !eg_array_reserve(&storage->allocator, &cache->pages, pages))
        return false;
    while (cache->pages.count < pages) cache->pages.items[cache->pages.count++] = cache->unmatched;

    for (const eg_archetype *archetype = storage->last_changed;
         archetype && archetype->version > cache->archetype_version; archetype = archetype->changed_before)
        if (!look_at(cache, archetype)) return false;
    cache->archetype_version = storage->archetype_version;
    return true;
}

static bool list_archetypes(eg_query_cache *cache, uint32_t subject) {
    const eg_storage *storage = cache->relations->storage;
    eg_subject_list *list = &cache->lists[subject];
    list->archetypes.count = list->columns.count = 0;
    for (uint32_t page = 0; page < cache->pages.count; page++) {
        if (cache->pages.items[page] == cache->unmatched) continue;
        for (uint32_t i = page * EG_PAGE_ARCHETYPES; i < (page + 1) * EG_PAGE_ARCHETYPES; i++)
            if (eg_cache_verdict(cache, subject, i) &&
                (!eg_array_push(&storage->allocator, &list->archetypes, eg_archetype_at(storage, i)) ||
                 !eg_array_push(&storage->allocator, &list->columns, eg_cache_columns(cache, i))))
                return false;
    }
    return list->fresh = true;
}

bool eg_cache_prepare_scan(eg_query_cache *cache, uint32_t subject) {
    return (cache->lists[subject].fresh || list_archetypes(cache, subject)) &&
           eg_cache_prepare_words(cache, subject);
}
