#include "storage/sparse.h"

/* The array reaches this many indices for each holder, which is about what the map would cost. */
enum { INDICES_A_HOLDER = 16, INDICES_ANYWAY = 256 };

enum { SPARSE_PAGE_BYTES = 4096 };

EG_COLD bool eg_sparse_new(eg_storage *storage, eg_registered *registered) {
    const eg_type *type = registered->type;
    if (!eg_array_reserve(&storage->allocator, &storage->sparse, (size_t)storage->sparse.count + 1))
        return false;
    eg_sparse *store = registered->sparse = eg_allocate_zeroed(&storage->allocator, sizeof *store);
    if (!store) return false;
    store->id = type->id;
    store->registered = registered;
    storage->sparse_by_hash[type->id % EG_SPARSE_HASHES] = store;
    store->size = type->size;
    if (type->size && type->size < SPARSE_PAGE_BYTES)
        store->page_shift = eg_highest_bit(SPARSE_PAGE_BYTES / type->size);
    uint32_t at = storage->sparse.count++;
    for (eg_sparse **all = storage->sparse.items; at && all[at - 1]->registered->type->id > type->id; at--)
        all[at] = all[at - 1];
    storage->sparse.items[at] = store;
    return true;
}

static size_t page_bytes(const eg_sparse *store) {
    return store->size << store->page_shift;
}

static size_t direct_limit(size_t holders) {
    return holders < UINT32_MAX / 2 / INDICES_A_HOLDER ? holders * INDICES_A_HOLDER + INDICES_ANYWAY
                                                       : UINT32_MAX;
}

static bool reserve_index(const eg_allocator *allocator, eg_sparse *store, size_t count, size_t highest) {
    eg_index_array *direct = &store->direct;
    if (highest < direct->count) return true;
    if (highest >= direct_limit(store->count + count))
        return eg_map_reserve(allocator, &store->hashed, count);
    if (!eg_array_reserve(allocator, direct, highest + 1)) return false;
    while (direct->count < direct->capacity) direct->items[direct->count++] = EG_NO_SPARSE_SLOT;
    for (uint32_t i = 0; store->hashed.count && i < store->hashed.capacity; i++) {
        const eg_map_entry *entry = &store->hashed.entries[i];
        while (entry->key && entry->key < direct->count) {
            direct->items[entry->key] = (uint32_t)entry->number;
            eg_map_remove(&store->hashed, entry->key);
        }
    }
    return true;
}

/* The holders grow last, because their capacity is the store's. Its pages come as they are needed. */
static bool reserve_slots(const eg_allocator *allocator, eg_sparse *store, size_t needed) {
    if (needed <= store->holders.capacity) return true;
    size_t capacity = eg_next_capacity(store->holders.capacity, needed);
    size_t pages = store->size ? ((capacity - 1) >> store->page_shift) + 1 : 0;
    if (!eg_words_cover(allocator, &store->present, capacity) ||
        !eg_words_cover(allocator, &store->gained, capacity) ||
        (store->registered->has_ticks && !eg_sparse_cover_ticks(allocator, store, capacity)) ||
        !eg_array_reserve(allocator, &store->pages, pages))
        return false;
    while (store->pages.count < pages) store->pages.items[store->pages.count++] = NULL;
    return eg_array_reserve(allocator, &store->holders, capacity);
}

static bool reserve_page(const eg_allocator *allocator, eg_sparse *store, uint32_t slot) {
    char **page = &store->pages.items[slot >> store->page_shift];
    if (!*page) *page = eg_allocate(allocator, page_bytes(store), store->registered->type->alignment);
    return *page != NULL;
}

bool eg_sparse_reserve(const eg_allocator *allocator, eg_sparse *store, size_t count, size_t highest) {
    if (!reserve_slots(allocator, store, store->count + count)) return false;
    uint32_t free_count = store->holders.count - store->count;
    uint32_t slot = store->first_free;
    for (uint32_t i = 0; store->size && i < count; i++) {
        if (!reserve_page(allocator, store, i < free_count ? slot : store->count + i)) return false;
        if (i < free_count) slot = store->holders.items[slot];
    }
    return reserve_index(allocator, store, count, highest);
}

void eg_sparse_replace(const eg_storage *storage, eg_sparse *store, uint32_t slot, const void *value) {
    eg_value_drop(store->registered->type, eg_sparse_value(store, slot));
    eg_sparse_give(store, slot, value);
    eg_sparse_stamp(store, slot, storage->tick);
    eg_track_value(store->registered, store->holders.items[slot]);
}

/* Without a list this only counts. */
EG_COLD uint32_t eg_sparse_list_for_edge(const eg_storage *storage, const eg_type *added,
                                         const eg_bundle *bundle, eg_sparse_member *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < storage->sparse.count; i++) {
        eg_sparse_member member = {storage->sparse.items[i], EG_NO_OFFSET};
        eg_entity id = member.store->registered->type->id;
        bool comes = added && eg_type_requires(added, id);
        for (size_t k = 0; bundle && k < bundle->member_count; k++) {
            const eg_bundle_member *given = &bundle->members[k];
            comes |= given->type->id == id || eg_type_requires(given->type, id);
            if (given->type->id == id && given->offset != EG_NO_OFFSET) member.offset = given->offset;
        }
        if (comes && list) list[count] = member;
        count += comes;
    }
    return count;
}

/* The entities may be ones that have no id yet. */
bool eg_sparse_reserve_edge(eg_storage *storage, const eg_edge *edge, size_t count) {
    for (uint32_t i = 0; i < edge->sparse_count; i++)
        if (!eg_sparse_reserve(&storage->allocator, edge->sparse[i].store, count,
                               (size_t)storage->head.record_count + count))
            return false;
    return true;
}

void eg_sparse_follow_edge(eg_storage *storage, const eg_edge *edge, uint32_t entity, const void *bundle) {
    for (const eg_sparse_member *member = edge->sparse; member < edge->sparse + edge->sparse_count;
         member++) {
        const char *value = member->offset == EG_NO_OFFSET ? NULL : (const char *)bundle + member->offset;
        uint32_t slot = eg_sparse_find(member->store, entity);
        bool gains = slot == EG_NO_SPARSE_SLOT;
        if (gains) {
            slot = eg_sparse_insert(storage, member->store, entity);
            eg_sparse_give(member->store, slot, value);
        } else if (value) {
            eg_sparse_replace(storage, member->store, slot, value);
        }
        eg_bit_assign(&member->store->gained, slot, gains);
    }
}

void eg_sparse_remove_all_of(eg_storage *storage, uint32_t entity) {
    for (uint32_t i = 0; i < storage->sparse.count; i++) {
        uint32_t slot = eg_sparse_find(storage->sparse.items[i], entity);
        if (slot != EG_NO_SPARSE_SLOT) eg_sparse_erase(storage->sparse.items[i], entity, slot);
    }
}

void eg_sparse_drop_values(const eg_sparse *store) {
    const eg_type *type = store->registered->type;
    for (uint32_t slot = 0; type->internal.drop && eg_bit_next(&store->present, &slot); slot++)
        type->internal.drop(eg_sparse_value(store, slot));
}

void eg_sparse_forget(eg_sparse *store) {
    for (uint32_t slot = 0; store->count && eg_bit_next(&store->present, &slot); slot++, store->count--) {
        uint32_t entity = store->holders.items[slot];
        if (entity < store->direct.count) store->direct.items[entity] = EG_NO_SPARSE_SLOT;
        eg_bit_clear(&store->present, slot);
    }
    eg_map_clear(&store->hashed);
    store->holders.count = 0;
}

static void release_page(const eg_allocator *allocator, eg_sparse *store, uint32_t page) {
    eg_release(allocator, store->pages.items[page], page_bytes(store));
    store->pages.items[page] = NULL;
}

static void release_all(const eg_allocator *allocator, eg_sparse *store) {
    for (uint32_t page = 0; page < store->pages.count; page++) release_page(allocator, store, page);
    eg_array_free(allocator, &store->pages);
    eg_array_free(allocator, &store->direct);
    eg_map_free(allocator, &store->hashed);
    eg_array_free(allocator, &store->holders);
    eg_words_free(allocator, &store->present);
    eg_words_free(allocator, &store->gained);
    eg_words_free(allocator, &store->ticks);
    eg_words_free(allocator, &store->block_ticks);
}

EG_COLD void eg_sparse_free(eg_storage *storage, eg_sparse *store) {
    uint32_t kept = 0;
    storage->sparse_by_hash[store->id % EG_SPARSE_HASHES] = NULL;
    for (uint32_t i = 0; i < storage->sparse.count; i++) {
        eg_sparse *other = storage->sparse.items[i];
        if (other != store)
            storage->sparse_by_hash[other->id % EG_SPARSE_HASHES] = storage->sparse.items[kept++] = other;
    }
    storage->sparse.count = kept;
    eg_sparse_drop_values(store);
    release_all(&storage->allocator, store);
    eg_release(&storage->allocator, store, sizeof *store);
}

bool eg_sparse_reserve_copy(const eg_allocator *allocator, eg_sparse *to, const eg_sparse *from) {
    if (!from || !from->count) return true;
    if (!reserve_slots(allocator, to, from->holders.count)) return false;
    uint32_t highest = 0;
    for (uint32_t slot = 0; eg_bit_next(&from->present, &slot); slot++) {
        if (to->size && !reserve_page(allocator, to, slot)) return false;
        if (highest < from->holders.items[slot]) highest = from->holders.items[slot];
    }
    return reserve_index(allocator, to, from->count, highest);
}

/* If the source keeps no ticks, every value counts as just written. */
void eg_sparse_copy(eg_sparse *to, const eg_sparse *from, uint64_t now) {
    eg_sparse_drop_values(to);
    eg_sparse_forget(to);
    eg_words_clear(&to->ticks);
    eg_words_clear(&to->block_ticks);
    to->tick = 0;
    if (!from || !from->count) return;
    memcpy(to->holders.items, from->holders.items, from->holders.count * sizeof *from->holders.items);
    to->holders.count = from->holders.count;
    to->count = from->count;
    to->first_free = from->first_free;
    for (uint32_t slot = 0; eg_bit_next(&from->present, &slot); slot++) {
        uint32_t entity = from->holders.items[slot];
        eg_bit_set(&to->present, slot);
        if (entity < to->direct.count)
            to->direct.items[entity] = slot;
        else
            eg_map_put(&to->hashed, entity)->number = slot;
        eg_values_duplicate(to->registered->type, eg_sparse_value(to, slot), eg_sparse_value(from, slot), 1);
        eg_sparse_stamp(to, slot, from->registered->has_ticks ? from->ticks.words[slot] : now);
    }
}

/* Ends the slots at the last holder, and has the lowest free ones used first. */
static void trim_slots(const eg_allocator *allocator, eg_sparse *store) {
    while (!eg_bit_test(&store->present, store->holders.count - 1)) store->holders.count--;
    for (uint32_t slot = store->holders.count; slot-- > 0;) {
        if (eg_bit_test(&store->present, slot)) continue;
        store->holders.items[slot] = store->first_free;
        store->first_free = slot;
    }
    eg_array_trim(allocator, &store->holders);
    eg_words_shrink(allocator, &store->present, store->holders.capacity);
    eg_words_shrink(allocator, &store->gained, store->holders.capacity);
    eg_words_shrink(allocator, &store->block_ticks, store->holders.capacity);
    eg_array_shrink(allocator, &store->ticks.words, &store->ticks.count, store->holders.capacity,
                    sizeof(uint64_t));
}

static void trim_pages(const eg_allocator *allocator, eg_sparse *store) {
    for (uint32_t page = 0, next_used = 0; page < store->pages.count; page++) {
        if (next_used >> store->page_shift < page) next_used = page << store->page_shift;
        if (!eg_bit_next(&store->present, &next_used)) next_used = UINT32_MAX;
        if (next_used >> store->page_shift != page) release_page(allocator, store, page);
    }
}

static void trim_index(const eg_allocator *allocator, eg_sparse *store) {
    eg_index_array *direct = &store->direct;
    if (direct->count > direct_limit(store->count) &&
        eg_map_reserve(allocator, &store->hashed, store->count)) {
        for (uint32_t entity = 0; entity < direct->count; entity++)
            if (direct->items[entity] != EG_NO_SPARSE_SLOT)
                eg_map_put(&store->hashed, entity)->number = direct->items[entity];
        eg_array_free(allocator, direct);
    }
    eg_map_trim(allocator, &store->hashed);
}

void eg_sparse_trim(const eg_allocator *allocator, eg_sparse *store) {
    if (!store->count) {
        release_all(allocator, store);
        return;
    }
    trim_slots(allocator, store);
    trim_pages(allocator, store);
    trim_index(allocator, store);
}

size_t eg_sparse_bytes(const eg_sparse *store) {
    size_t pages = 0;
    for (uint32_t page = 0; page < store->pages.count; page++) pages += store->pages.items[page] != NULL;
    return sizeof *store + eg_array_bytes(&store->direct) + eg_map_bytes(&store->hashed) +
           eg_array_bytes(&store->holders) + eg_words_bytes(&store->present) +
           eg_words_bytes(&store->gained) + eg_words_bytes(&store->ticks) +
           eg_words_bytes(&store->block_ticks) + eg_array_bytes(&store->pages) + pages * page_bytes(store);
}
