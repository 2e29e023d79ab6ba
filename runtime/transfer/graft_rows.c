/* The rows that a graft brings: a member's one by one, and in a merge a whole archetype's at once. */
#include "storage/key_set.h"
#include "storage/rows.h"
#include "storage/sparse.h"
#include "transfer/graft.h"

/* The key in the receiving world, or 0 if it is left out. */
static uint64_t counterpart_key(const eg_graft *graft, uint64_t key) {
    if (key == EG_KEY_INACTIVE) return graft->members ? 0 : key;
    if (eg_is_entity_key(key)) return eg_graft_id(graft, key);
    if (!eg_is_pair_key(key) || !eg_key_target(key)) return key;
    uint32_t target = eg_graft_counterpart(graft, eg_key_target(key));
    return target ? eg_key_wildcard(key) | target : 0;
}

/* The same for a column, of an entity that may become an instance. */
static uint64_t key_for(const eg_graft *graft, const eg_column *column, bool is_instance) {
    bool is_shared = column->registered && column->registered->type->options & EG_OPTION_SHARED;
    return is_instance && is_shared ? 0 : counterpart_key(graft, column->key);
}

static bool list_keys(eg_graft *graft, const eg_archetype *from, bool is_instance) {
    eg_storage *storage = &graft->to->storage;
    if (!eg_check_memory(&graft->failure, eg_key_set_begin(storage, from))) return false;
    for (uint32_t i = 0; i < from->column_count; i++) {
        const eg_column *column = &from->columns[i];
        uint64_t key = storage->scratch_keys.items[i] = key_for(graft, column, is_instance);
        if (key && column->registered && !eg_graft_takes(graft, column->registered->type)) return false;
        if (!eg_is_entity_key(key) && !(eg_is_pair_key(key) && eg_key_target(key))) continue;
        eg_record_at(storage, eg_index_of(key))->flags |= EG_FLAG_IN_KEYS;
        graft->destinations_name_copies |= key != column->key;
    }
    return !is_instance || !graft->is_a->type->required_count ||
           eg_check_memory(&graft->failure, eg_key_set_add(storage, graft->is_a->id));
}

static eg_archetype *new_destination(eg_graft *graft, const eg_archetype *from, bool is_instance) {
    eg_storage *storage = &graft->to->storage;
    if (!list_keys(graft, from, is_instance)) return NULL;
    uint32_t count_before = eg_archetypes_in_use(storage);
    eg_archetype *to = NULL;
    if ((is_instance || eg_map_reserve(eg_graft_allocator(graft), &graft->destinations, 1)) &&
        eg_array_reserve(eg_graft_allocator(graft), &graft->new_archetypes,
                         (size_t)graft->new_archetypes.count + 1))
        to = eg_key_set_archetype(storage);
    if (!eg_check_memory(&graft->failure, to != NULL)) return NULL;
    if (eg_archetypes_in_use(storage) > count_before)
        graft->new_archetypes.items[graft->new_archetypes.count++] = to->index;
    if (is_instance) return graft->instance_destination = to;
    return eg_map_put(&graft->destinations, (uint64_t)from->index + 1)->pointer = to;
}

static eg_archetype *destination_of(const eg_graft *graft, const eg_archetype *from, bool is_instance) {
    return is_instance ? graft->instance_destination
                       : eg_map_pointer(&graft->destinations, (uint64_t)from->index + 1);
}

typedef struct {
    const eg_archetype *archetype;
    uint32_t begin, count;
    bool is_instance;
} row_span;

static uint32_t span_count(const eg_graft *graft) {
    return graft->members ? graft->members->list.count : graft->from->storage.archetypes.count;
}

static row_span span_at(const eg_graft *graft, uint32_t i) {
    const eg_storage *source = &graft->from->storage;
    if (!graft->members)
        return (row_span){eg_archetype_at(source, i), 0, eg_archetype_at(source, i)->count, false};
    eg_place place = eg_record_at(source, graft->members->list.items[i])->place;
    return (row_span){eg_archetype_at(source, place.archetype), place.row, 1, graft->is_a && !i};
}

bool eg_graft_plan_rows(eg_graft *graft) {
    bool planned = true;
    for (uint32_t i = 0; planned && i < span_count(graft); i++) {
        row_span span = span_at(graft, i);
        if (!span.count) continue;
        eg_archetype *to = destination_of(graft, span.archetype, span.is_instance);
        if (!to) to = new_destination(graft, span.archetype, span.is_instance);
        planned =
            to && eg_check_memory(&graft->failure, eg_archetype_expect(&graft->to->storage, to, span.count));
    }
    for (uint32_t i = 0; i < graft->destinations.capacity; i++)
        if (graft->destinations.entries[i].key)
            ((eg_archetype *)graft->destinations.entries[i].pointer)->expected = 0;
    if (graft->instance_destination) graft->instance_destination->expected = 0;
    return planned;
}

/* Last to first, so that the next archetypes get the indices that they would have had. */
void eg_graft_undo_rows(eg_graft *graft) {
    eg_storage *storage = &graft->to->storage;
    for (uint32_t i = graft->new_archetypes.count; i-- > 0;)
        eg_archetype_free(storage, eg_archetype_at(storage, graft->new_archetypes.items[i]));
}

/* Gives an instance what its relation requires and its prefab lacks. */
static void fill_required(const eg_type *is_a, const eg_archetype *to, const eg_archetype *from) {
    for (size_t i = 0; i < is_a->required_count; i++) {
        const eg_type *type = is_a->required[i];
        const eg_column *column = eg_column_of(to, type->id);
        if (column && type->size && !eg_column_of(from, type->id))
            eg_value_initialize(type, eg_column_value(column, to->count - 1));
    }
}

/* Appends the rows that have their ids already. */
static void fill_columns(eg_graft *graft, eg_archetype *to, row_span span) {
    uint32_t first = to->count;
    to->count += span.count;
    if (to->has_bits) eg_rows_begin_bits(&graft->to->storage, to, first, to->count);
    for (uint32_t i = 0; i < span.archetype->column_count; i++) {
        const eg_column *source = &span.archetype->columns[i];
        uint64_t key = source->registered ? key_for(graft, source, span.is_instance) : 0;
        if (!key) continue;
        eg_column *column = eg_column_of(to, key);
        const eg_type *type = source->registered->type;
        if (column->size)
            eg_graft_values(graft, type, eg_column_value(column, first), eg_column_value(source, span.begin),
                            span.count);
        for (uint32_t row = 0; column->toggles && row < span.count; row++)
            if (!eg_column_enabled(source, span.begin + row)) eg_bit_clear(&column->switches, first + row);
    }
}

void eg_graft_place_rows(eg_graft *graft) {
    eg_record *records = graft->to->storage.head.records;
    for (uint32_t i = 0; i < span_count(graft); i++) {
        row_span span = span_at(graft, i);
        if (!span.count) continue;
        eg_archetype *to = destination_of(graft, span.archetype, span.is_instance);
        for (uint32_t k = 0, row = to->count; k < span.count; k++, row++) {
            uint32_t entity =
                graft->new_entities.items[graft->members ? i : eg_index_of(span.archetype->entities[k])];
            to->entities[row] = (uint64_t)records[entity].generation << 32 | entity;
            records[entity].place = (eg_place){to->index, row};
        }
        fill_columns(graft, to, span);
        if (span.is_instance) fill_required(graft->is_a->type, to, span.archetype);
    }
}

/* The sparse components and tags that a graft brings. */

/* Finds the next slot of the source to bring. `at` is a position among the members of a clone, or for a merge
 * a slot. */
static bool next_slot(const eg_graft *graft, const eg_sparse *source, uint32_t *at, uint32_t *slot) {
    if (!graft->members) {
        bool found = eg_bit_next(&source->present, at);
        *slot = (*at)++;
        return found;
    }
    if (!*at && graft->is_a && source->registered->type->options & EG_OPTION_SHARED) *at = 1;
    while (source->count && *at < graft->members->list.count) {
        *slot = eg_sparse_find(source, graft->members->list.items[(*at)++]);
        if (*slot != EG_NO_SPARSE_SLOT) return true;
    }
    return false;
}

/* Whether an instance needs the type for its relation's sake, and gets none from its prefab. */
static bool is_owed(const eg_graft *graft, const eg_sparse *source) {
    return graft->is_a && eg_type_requires(graft->is_a->type, source->id) &&
           !eg_sparse_holds(source, graft->members->list.items[0]);
}

bool eg_graft_reserve_sparse(eg_graft *graft) {
    eg_storage *to = &graft->to->storage;
    for (uint32_t i = 0; i < graft->from->storage.sparse.count; i++) {
        const eg_sparse *source = graft->from->storage.sparse.items[i];
        const eg_type *type = source->registered->type;
        size_t count = is_owed(graft, source);
        for (uint32_t at = 0, slot = 0; next_slot(graft, source, &at, &slot);) count++;
        if (count && !((count == is_owed(graft, source) || eg_graft_takes(graft, type)) &&
                       eg_check_memory(&graft->failure,
                                       eg_sparse_reserve(&to->allocator, eg_sparse_named(to, type->id), count,
                                                         (size_t)to->head.record_count))))
            return false;
    }
    return true;
}

void eg_graft_fill_sparse(eg_graft *graft) {
    eg_storage *to = &graft->to->storage;
    for (uint32_t i = 0; i < graft->from->storage.sparse.count; i++) {
        const eg_sparse *source = graft->from->storage.sparse.items[i];
        const eg_type *type = source->registered->type;
        eg_sparse *store = eg_sparse_named(to, type->id);
        for (uint32_t at = 0, slot = 0; next_slot(graft, source, &at, &slot);) {
            uint32_t home = eg_sparse_insert(to, store, eg_graft_inside(graft, source->holders.items[slot]));
            if (type->size)
                eg_graft_values(graft, type, eg_sparse_value(store, home), eg_sparse_value(source, slot), 1);
        }
        if (!is_owed(graft, source)) continue;
        uint32_t home = eg_sparse_insert(to, store, graft->new_entities.items[0]);
        if (type->size) eg_value_initialize(type, eg_sparse_value(store, home));
    }
}
