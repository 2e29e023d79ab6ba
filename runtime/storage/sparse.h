/* The store of one `sparse` component or tag. Entities are indices here.
 *
 * A holder is an entity that has the type. Each has a slot, which it keeps for as long as it has the
 * component. Values lie by slot in pages that never move. A freed slot is the next to be used, and loops go
 * by slot, so their order depends on the changes alone. The way from an entity to its slot is a plain array
 * as far as holders are many, and a map beyond. */
#ifndef EG_STORAGE_SPARSE_H
#define EG_STORAGE_SPARSE_H

#include "base/bytes.h"
#include "storage/edges.h"
#include "storage/tracker.h"

#define EG_NO_SPARSE_SLOT UINT32_MAX

struct eg_sparse {
    eg_entity id;
    eg_index_array direct; /* by entity: its slot, or EG_NO_SPARSE_SLOT */
    eg_map hashed;         /* the same for entities past the end of that */

    eg_index_array holders; /* by slot: its entity; or for a free one the next free slot */
    eg_words present;       /* by slot */
    uint32_t count, first_free;

    EG_ARRAY(char *) pages; /* of 1 << page_shift values each; NULL until a slot needs it */
    size_t size;
    uint32_t page_shift;

    eg_registered *registered;
    eg_words gained;      /* by slot: whether the last edge that its entity took has brought it */
    eg_words ticks;       /* if it keeps ticks: by slot, the last write */
    eg_words block_ticks; /* the greatest of them for each 64 slots */
    uint64_t tick;        /* the greatest of all */
};

struct eg_batch;
struct eg_change_kind;

/* What the rest of the runtime reaches only through the descriptor of a sparse type, so that a program
 * without one links none of it. */
struct eg_sparse_calls {
    eg_status (*set)(eg_world *world, eg_entity entity, const eg_type *type, const void *value,
                     const struct eg_change_kind *kind);
    eg_status (*remove)(eg_world *world, eg_entity entity, const eg_type *type,
                        const struct eg_change_kind *kind);
    void (*apply_sets)(eg_world *world, struct eg_batch *batch);
    void (*apply_removes)(eg_world *world, struct eg_batch *batch);
    void (*notify_edge)(eg_world *world, const eg_edge *edge, uint32_t entity, eg_event_kind kind);
    bool (*make)(eg_storage *storage, eg_registered *registered);
    uint32_t (*list_for_edge)(const eg_storage *storage, const eg_type *added, const eg_bundle *bundle,
                              eg_sparse_member *list);
    bool (*reserve_edge)(eg_storage *storage, const eg_edge *edge, size_t count);
    void (*follow_edge)(eg_storage *storage, const eg_edge *edge, uint32_t entity, const void *bundle);
    void (*remove_all_of)(eg_storage *storage, uint32_t entity);
    void (*free)(eg_storage *storage, eg_sparse *store);
};

/* The storage has a sparse type. */
static inline const struct eg_sparse_calls *eg_sparse_calls_of(const eg_storage *storage) {
    EG_ASSERT(storage->sparse.count);
    return storage->sparse.items[0]->registered->type->internal.sparse();
}

/* NULL unless the id is that of a registered sparse type. */
static inline eg_sparse *eg_sparse_named(const eg_storage *storage, eg_entity id) {
    eg_sparse *likely = storage->sparse_by_hash[id % EG_SPARSE_HASHES];
    if (!likely || EG_LIKELY(likely->id == id)) return likely;
    const eg_registered *registered = eg_registered_as(storage, id);
    return registered ? registered->sparse : NULL;
}

EG_INLINE uint32_t eg_sparse_find(const eg_sparse *store, uint32_t entity) {
    if (EG_LIKELY(entity < store->direct.count)) return store->direct.items[entity];
    const eg_map_entry *entry = eg_map_find(&store->hashed, entity);
    return entry ? (uint32_t)entry->number : EG_NO_SPARSE_SLOT;
}

static inline bool eg_sparse_holds(const eg_sparse *store, uint32_t entity) {
    return eg_sparse_find(store, entity) != EG_NO_SPARSE_SLOT;
}

/* The slot of the entity in a row. An empty subject of a query is in EG_NOWHERE, and has none. */
EG_INLINE uint32_t eg_sparse_slot_at(const eg_storage *storage, const eg_sparse *store, eg_place place) {
    if (place.archetype == EG_NOWHERE) return EG_NO_SPARSE_SLOT;
    return eg_sparse_find(store, eg_index_of(eg_archetype_at(storage, place.archetype)->entities[place.row]));
}

/* NULL for a tag. */
EG_INLINE void *eg_sparse_value(const eg_sparse *store, uint32_t slot) {
    if (!store->size) return NULL;
    return store->pages.items[slot >> store->page_shift] +
           (slot & ((UINT32_C(1) << store->page_shift) - 1)) * store->size;
}

/* Notes a write, if the type keeps ticks. */
EG_INLINE void eg_sparse_stamp(eg_sparse *store, uint32_t slot, uint64_t tick) {
    if (EG_LIKELY(!store->registered->has_ticks)) return;
    eg_tick_raise(&store->ticks.words[slot], tick);
    eg_tick_raise(&store->block_ticks.words[slot / 64], tick);
    eg_tick_raise(&store->tick, tick);
}

/* Makes room for the ticks of this many slots. */
static inline bool eg_sparse_cover_ticks(const eg_allocator *allocator, eg_sparse *store, size_t slots) {
    return (slots <= store->ticks.count || eg_words_grow(allocator, &store->ticks, slots)) &&
           eg_words_cover(allocator, &store->block_ticks, slots);
}

/* Makes room for `count` more holders, whose indices are at most `highest`. */
bool eg_sparse_reserve(const eg_allocator *allocator, eg_sparse *store, size_t count, size_t highest);

EG_INLINE uint32_t eg_sparse_next_slot(const eg_sparse *store) {
    return store->count < store->holders.count ? store->first_free : store->count;
}

/* The quick test before eg_sparse_reserve: true only if the entity can be inserted with no allocation. */
EG_INLINE bool eg_sparse_has_room(const eg_sparse *store, uint32_t entity) {
    return entity < store->direct.count && store->count < store->holders.capacity &&
           (!store->size || store->pages.items[eg_sparse_next_slot(store) >> store->page_shift]);
}

/* Gives a slot to an entity that has none. There must be room, and the caller writes the value. */
EG_INLINE uint32_t eg_sparse_insert(eg_storage *storage, eg_sparse *store, uint32_t entity) {
    EG_ASSERT(!eg_sparse_holds(store, entity) && store->count < store->holders.capacity);
    uint32_t slot = eg_sparse_next_slot(store);
    if (store->count++ < store->holders.count)
        store->first_free = store->holders.items[slot];
    else
        store->holders.count++;
    store->holders.items[slot] = entity;
    eg_bit_set(&store->present, slot);
    if (EG_LIKELY(entity < store->direct.count))
        store->direct.items[entity] = slot;
    else
        eg_map_put(&store->hashed, entity)->number = slot;
    eg_record_at(storage, entity)->flags |= EG_FLAG_SPARSE;
    eg_sparse_stamp(store, slot, storage->tick);
    eg_track_presence(store->registered, entity);
    return slot;
}

/* Writes the first value of a slot: this one, or with NULL the default. Returns where it lies. */
EG_INLINE void *eg_sparse_give(const eg_sparse *store, uint32_t slot, const void *value) {
    void *home = eg_sparse_value(store, slot);
    if (value)
        eg_copy_value(home, value, store->size);
    else if (store->size)
        eg_value_initialize(store->registered->type, home);
    return home;
}

/* Writes over a value that is there, which is dropped. */
void eg_sparse_replace(const eg_storage *storage, eg_sparse *store, uint32_t slot, const void *value);

/* Drops the entity's value, and frees its slot. */
EG_INLINE void eg_sparse_erase(eg_sparse *store, uint32_t entity, uint32_t slot) {
    EG_ASSERT(eg_sparse_find(store, entity) == slot);
    const eg_type *type = store->registered->type;
    eg_track_presence(store->registered, entity);
    if (EG_UNLIKELY(type->internal.drop)) type->internal.drop(eg_sparse_value(store, slot));
    if (EG_LIKELY(entity < store->direct.count))
        store->direct.items[entity] = EG_NO_SPARSE_SLOT;
    else
        eg_map_remove(&store->hashed, entity);
    eg_bit_clear(&store->present, slot);
    store->holders.items[slot] = store->first_free;
    store->first_free = slot;
    if (!--store->count) store->holders.count = 0;
}

/* These are reached through eg_sparse_calls. */
bool eg_sparse_new(eg_storage *storage, eg_registered *registered);
uint32_t eg_sparse_list_for_edge(const eg_storage *storage, const eg_type *added, const eg_bundle *bundle,
                                 eg_sparse_member *list);
bool eg_sparse_reserve_edge(eg_storage *storage, const eg_edge *edge, size_t count);
void eg_sparse_follow_edge(eg_storage *storage, const eg_edge *edge, uint32_t entity, const void *bundle);
void eg_sparse_remove_all_of(eg_storage *storage, uint32_t entity);
void eg_sparse_free(eg_storage *storage, eg_sparse *store);

/* Makes room for the sparse types that `count` entities get by taking the edge. */
EG_INLINE bool eg_edge_reserve_sparse(eg_storage *storage, const eg_edge *edge, size_t count) {
    return EG_LIKELY(!edge->sparse_count) || eg_sparse_calls_of(storage)->reserve_edge(storage, edge, count);
}

/* Gives the entity those that it lacks. The values in `bundle`, if the edge is a bundle's, replace its own.
 */
EG_INLINE void eg_edge_give_sparse(eg_storage *storage, const eg_edge *edge, uint32_t entity,
                                   const void *bundle) {
    if (EG_UNLIKELY(edge->sparse_count))
        eg_sparse_calls_of(storage)->follow_edge(storage, edge, entity, bundle);
}

void eg_sparse_drop_values(const eg_sparse *store);

/* Takes out every holder, and drops nothing. */
void eg_sparse_forget(eg_sparse *store);

/* Makes room for the holders of `from`, which may be NULL for none; and then takes their place. */
bool eg_sparse_reserve_copy(const eg_allocator *allocator, eg_sparse *to, const eg_sparse *from);
void eg_sparse_copy(eg_sparse *to, const eg_sparse *from, uint64_t now);

/* Gives back unused room, if it can. No value moves. */
void eg_sparse_trim(const eg_allocator *allocator, eg_sparse *store);

size_t eg_sparse_bytes(const eg_sparse *store);

#endif
