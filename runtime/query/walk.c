#include "query/walk.h"

#include "relations/tables.h"
#include "relations/tree.h"

#include <ecsgen/detail/join.h>

void eg_walk_free(eg_walk *walk) {
    const eg_allocator *allocator = &walk->relations->storage->allocator;
    eg_array_free(allocator, &walk->scratch);
    eg_pipeline_free(allocator, walk->pipeline);
}

bool eg_query_prepare(eg_query_cache *cache) {
    const eg_query *query = cache->query;
    if (!eg_cache_refresh(cache)) return false;
    if (query->shape == EG_SHAPE_JOINED) return query->join->code.prepare(cache);
    return !query->subject_count || eg_cache_prepare_scan(cache, 0);
}

void eg_query_want_paired_rows(const eg_query_cache *cache) {
    const eg_query *query = cache->query;
    for (uint32_t i = 0; cache->row_filter && i < query->subject_count; i++)
        cache->row_filter->want_paired_rows(cache->relations, &query->subjects[i]);
    if (cache->single_pair && query->pair_options & EG_PAIR_MAYBE)
        eg_tables_want_paired_rows(cache->single_pair, EG_SOURCE);
    else if (query->join && query->join->orders_roots)
        eg_tables_want_paired_rows(eg_relation_named(cache->relations, query->join->order_tree->id),
                                   EG_SOURCE);
}

static void stamp_component(const eg_walk *walk, const eg_query_field *field, size_t count) {
    const eg_value *places = walk->cursor.slots[field->subject];
    uint32_t archetype = EG_NOWHERE;
    eg_column *column = NULL;
    for (size_t i = 0; i < count; i++) {
        eg_place at = places[i].place;
        if (at.archetype != archetype) {
            archetype = at.archetype;
            column = eg_column_of(eg_archetype_at(walk->relations->storage, archetype), field->type->id);
        }
        if (column) eg_column_stamp(column, at.row, at.row + 1, walk->tick);
    }
}

static void stamp_sparse(const eg_walk *walk, const eg_query_field *field, eg_sparse *store, size_t count) {
    const eg_value *places = walk->cursor.slots[field->subject];
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = eg_sparse_slot_at(walk->relations->storage, store, places[i].place);
        if (slot != EG_NO_SPARSE_SLOT) eg_sparse_stamp(store, slot, walk->tick);
    }
}

void eg_stamp_joined(const eg_walk *walk, size_t count) {
    const eg_query *query = walk->cache->query;
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++) {
        if (!field->writes) continue;
        const eg_registered *registered = eg_registered_as(walk->relations->storage, field->type->id);
        if (!registered->has_ticks) continue;
        if (registered->relation)
            eg_relation_stamp(registered->relation, 0, walk->tick);
        else if (registered->sparse)
            stamp_sparse(walk, field, registered->sparse, count);
        else
            stamp_component(walk, field, count);
    }
}

/* The pointers of a row that lead to shared components. */

void eg_locate_inherited(const eg_walk *walk, const eg_query_field *field, const eg_value *places,
                         eg_value *pointers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        eg_place place = places[i].place;
        const eg_archetype *archetype = eg_archetype_at(walk->relations->storage, place.archetype);
        uint32_t entity = place.archetype == EG_NOWHERE ? 0 : eg_index_of(archetype->entities[place.row]);
        pointers[i].data = eg_inherited_value(walk->relations, field->type, entity);
    }
}
