#include "storage/edges.h"

#include "storage/key_set.h"
#include "storage/sparse.h"

/* Whether the call that takes the edge brings this column's value. */
static bool is_given(const eg_column *column, uint64_t key, const eg_bundle *bundle) {
    for (size_t i = 0; bundle && i < bundle->member_count; i++)
        if (bundle->members[i].type->id == column->key && bundle->members[i].offset != EG_NO_OFFSET)
            return true;
    return column->key == key;
}

/* Below EG_USUAL_SIZES the usual sizes, then any other, and last no value at all. */
enum { OTHER_SIZE = EG_USUAL_SIZES, NO_SIZE };

static int size_class(const eg_column *column) {
    if (!column->size) return NO_SIZE;
    return column->size % 4 || column->size / 4 > EG_USUAL_SIZES ? OTHER_SIZE : (int)(column->size / 4) - 1;
}

static void list_kept_and_lost(eg_edge *edge, int wanted) {
    for (uint32_t i = 0; i < edge->from->column_count; i++) {
        eg_column *from = &edge->from->columns[i];
        if (size_class(from) != wanted) continue;
        eg_column *to = eg_column_of(edge->to, from->key);
        if (to)
            edge->kept[edge->kept_count++] = (eg_column_pair){from, to};
        else
            edge->lost[edge->lost_count++] = from;
    }
    if (wanted < NO_SIZE) edge->kept_ends[wanted] = edge->kept + edge->kept_count;
}

typedef enum { IMPLIED, GIVEN, EMPTY } gain;

static uint32_t list_gained(eg_edge *edge, const eg_bundle *bundle, gain wanted) {
    for (uint32_t i = 0; i < edge->to->column_count; i++) {
        eg_column *column = &edge->to->columns[i];
        if (eg_column_of(edge->from, column->key)) continue;
        gain kind = EMPTY;
        if (column->size) kind = is_given(column, edge->key, bundle) ? GIVEN : IMPLIED;
        if (kind == wanted) edge->gained[edge->gained_count++] = column;
    }
    return edge->gained_count;
}

static uint32_t shared_key_count(const eg_archetype *from, const eg_archetype *to) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->column_count; i++) count += eg_column_of(to, from->columns[i].key) != NULL;
    return count;
}

/* The edge to the archetype of the scratch keys. `added` is the type whose requirements it brings, or NULL.
 */
EG_COLD static eg_edge *plan(eg_storage *storage, eg_archetype *from, uint64_t key, const eg_type *added,
                             const eg_bundle *bundle) {
    eg_archetype *to = eg_key_set_archetype(storage);
    if (!to) return NULL;
    size_t kept = shared_key_count(from, to);
    size_t members = bundle ? bundle->member_count : 0;
    size_t sparse =
        storage->sparse.count ? eg_sparse_calls_of(storage)->list_for_edge(storage, added, bundle, NULL) : 0;
    size_t size = sizeof(eg_edge) + (from->column_count + to->column_count) * sizeof(eg_column *) +
                  members * sizeof(eg_member_column) + sparse * sizeof(eg_sparse_member);
    eg_edge *edge = eg_allocate(&storage->allocator, size, EG_DEFAULT_ALIGNMENT);
    if (!edge) return NULL;

    *edge = (eg_edge){.from = from, .to = to, .key = key, .size = size, .kept = (eg_column_pair *)(edge + 1)};
    edge->lost = (eg_column **)(edge->kept + kept);
    edge->gained = edge->lost + (from->column_count - kept);
    edge->members = (eg_member_column *)(edge->gained + (to->column_count - kept));

    edge->sparse = (eg_sparse_member *)(edge->members + members);
    if (sparse)
        edge->sparse_count = eg_sparse_calls_of(storage)->list_for_edge(storage, added, bundle, edge->sparse);
    for (int sized = 0; sized < NO_SIZE; sized++) list_kept_and_lost(edge, sized);

    edge->lost_stored = edge->lost_count;
    list_kept_and_lost(edge, NO_SIZE);
    edge->implied_count = list_gained(edge, bundle, IMPLIED);
    list_gained(edge, bundle, GIVEN);
    list_gained(edge, bundle, EMPTY);
    for (size_t i = 0; i < members; i++)
        if (bundle->members[i].offset != EG_NO_OFFSET && !bundle->members[i].type->internal.sparse)
            edge->members[edge->member_count++] =
                (eg_member_column){eg_column_of(to, bundle->members[i].type->id), bundle->members[i].offset};
    return edge;
}

static eg_edge *plan_and_cache(eg_storage *storage, eg_archetype *from, eg_map *cache, uint64_t key,
                               const eg_type *added, const eg_bundle *bundle) {
    if (!eg_map_reserve(&storage->allocator, cache, 1)) return NULL;
    eg_edge *edge = plan(storage, from, key, added, bundle);
    if (!edge) return NULL;
    eg_map_put(cache, key)->pointer = edge;
    edge->cache = cache;
    edge->next_incoming = edge->to->incoming;
    if (edge->next_incoming) edge->next_incoming->incoming_link = &edge->next_incoming;
    edge->incoming_link = &edge->to->incoming;
    edge->to->incoming = edge;
    return edge;
}

EG_COLD eg_edge *eg_edge_make_adding(eg_storage *storage, eg_archetype *from, uint64_t key) {
    if (!eg_key_set_begin(storage, from) || !eg_key_set_add(storage, key)) return NULL;
    const eg_registered *added = eg_registered_as(storage, eg_is_pair_key(key) ? eg_key_wildcard(key) : key);
    eg_edge *edge = plan_and_cache(storage, from, &from->adding, key, added ? added->type : NULL, NULL);
    if (edge) edge->column = eg_column_of(edge->to, key);
    return edge;
}

EG_COLD eg_edge *eg_edge_make_bundle(eg_storage *storage, eg_archetype *from, const eg_bundle *bundle) {
    if (!eg_key_set_begin(storage, from)) return NULL;
    for (size_t i = 0; i < bundle->member_count; i++)
        if (!eg_key_set_add(storage, bundle->members[i].type->id)) return NULL;
    return plan_and_cache(storage, from, &from->adding, bundle->id, NULL, bundle);
}

const eg_type *eg_requirer_in(const eg_archetype *archetype, eg_entity id) {
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const eg_registered *registered = archetype->columns[i].registered;
        if (registered && eg_type_requires(registered->type, id)) return registered->type;
    }
    return NULL;
}

EG_COLD eg_edge *eg_edge_make_removing(eg_storage *storage, eg_archetype *from, uint64_t key) {
    EG_ASSERT(eg_column_of(from, key));
    if (!eg_key_set_begin(storage, from)) return NULL;
    const eg_type *required_by = eg_requirer_in(from, key);
    if (!required_by) eg_key_set_remove(storage, key);
    eg_edge *edge = plan_and_cache(storage, from, &from->removing, key, NULL, NULL);
    if (!edge) return NULL;
    edge->column = eg_column_of(from, key);
    edge->required_by = required_by;
    return edge;
}

EG_COLD eg_edge *eg_edge_without_dying(eg_storage *storage, eg_archetype *from) {
    if (!eg_key_set_begin(storage, from)) return NULL;
    eg_key_set_remove_dying(storage);
    return plan(storage, from, 0, NULL, NULL);
}

EG_COLD void eg_edge_free(eg_storage *storage, eg_edge *edge) {
    if (edge->cache) edge->from->last_adding = edge->from->last_removing = NULL;
    if (edge->incoming_link) *edge->incoming_link = edge->next_incoming;
    if (edge->next_incoming) edge->next_incoming->incoming_link = edge->incoming_link;
    eg_release(&storage->allocator, edge, edge->size);
}

static void free_cache(eg_storage *storage, eg_map *cache) {
    for (uint32_t i = 0; i < cache->capacity; i++)
        if (cache->entries[i].key) eg_edge_free(storage, cache->entries[i].pointer);
    eg_map_free(&storage->allocator, cache);
}

EG_COLD void eg_edges_free(eg_storage *storage, eg_archetype *archetype) {
    free_cache(storage, &archetype->adding);
    free_cache(storage, &archetype->removing);
    while (archetype->incoming) {
        eg_map_remove(archetype->incoming->cache, archetype->incoming->key);
        eg_edge_free(storage, archetype->incoming);
    }
}

size_t eg_edges_bytes(const eg_archetype *archetype) {
    size_t bytes = eg_map_bytes(&archetype->adding) + eg_map_bytes(&archetype->removing);
    for (const eg_edge *edge = archetype->incoming; edge; edge = edge->next_incoming) bytes += edge->size;
    return bytes;
}
