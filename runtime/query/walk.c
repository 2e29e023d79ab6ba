#include "query/walk.h"

#include "query/join.h"
#include "query/pinned_pair.h"
#include "relations/edit.h"
#include "relations/tables.h"

void eg_walk_free(eg_walk *walk) {
    const eg_allocator *allocator = &walk->relations->storage->allocator;
    eg_array_free(allocator, &walk->scratch);
    eg_map_free(allocator, &walk->memo);
    eg_search_free(allocator, walk->search);
}

bool eg_walk_query(eg_walk *walk, eg_shape shape, const eg_entity *pins) {
    eg_query_cache *cache = walk->cache;
    const eg_query *query = cache->query;
    walk->cursor.fill = NULL;
    if (!eg_cache_refresh(cache)) return false;
    if (shape == EG_SHAPE_JOINED) {
        eg_walk_begin_joined(walk);
        if (!cache->lone_pair || (pins && query->pair_options & (EG_PAIR_MAYBE | EG_PAIR_NEAREST)) ||
            cache->lone_pair->store == EG_STORE_ARCHETYPES)
            return eg_walk_join(walk, pins);
    }

    const eg_storage *storage = walk->relations->storage;
    uint32_t from = 0;
    uint32_t to = 0;
    if (pins && (!eg_index_or_any(storage, pins[0], &from) ||
                 (cache->lone_pair && !eg_index_or_any(storage, pins[1], &to))))
        return true;
    if (shape != EG_SHAPE_JOINED) return eg_walk_runs(walk, shape, from, to);
    if (!pins) return eg_walk_lone_pair(walk);
    eg_walk_pinned_pair(walk, from, to);
    return true;
}

bool eg_query_prepare(eg_query_cache *cache) {
    const eg_query *query = cache->query;
    if (!eg_cache_refresh(cache)) return false;
    if (query->shape != EG_SHAPE_JOINED) return !query->subject_count || eg_cache_prepare_scan(cache, 0);
    if (!cache->lone_pair || cache->lone_pair->store == EG_STORE_ARCHETYPES) return eg_join_prepare(cache);
    return eg_lone_pair_prepare(cache);
}

void eg_query_want_marks(const eg_query_cache *cache) {
    const eg_query *query = cache->query;
    for (uint32_t i = 0; i < query->subject_count; i++)
        eg_filter_want_marks(cache->relations, &query->subjects[i]);
    if (cache->lone_pair && query->pair_options & EG_PAIR_MAYBE)
        eg_tables_want_marks(cache->lone_pair, EG_SOURCE);
}

static void stamp_component(const eg_walk *walk, const eg_query_field *field, size_t count) {
    const eg_place *place = walk->cursor.places + field->subject;
    uint32_t archetype = EG_NOWHERE;
    eg_column *column = NULL;
    for (size_t i = 0; i < count; i++) {
        eg_place at = place[i * walk->cache->query->subject_count];
        if (at.archetype != archetype) {
            archetype = at.archetype;
            column = eg_column_of(eg_archetype_at(walk->relations->storage, archetype), field->type->id);
        }
        if (column) eg_column_stamp(column, at.row, at.row + 1, walk->tick);
    }
}

void eg_stamp_joined(const eg_walk *walk, size_t count) {
    const eg_query *query = walk->cache->query;
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++) {
        if (!field->writes) continue;
        const eg_registered *registered = eg_registered_as(walk->relations->storage, field->type->id);
        if (!registered->watched) continue;
        if (registered->relation)
            eg_relation_stamp(registered->relation, 0, walk->tick);
        else
            stamp_component(walk, field, count);
    }
}
