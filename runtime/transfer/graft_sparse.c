/* The sparse components and tags that a graft brings. */
#include "storage/sparse.h"
#include "transfer/graft.h"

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
    for (size_t i = 0; graft->is_a && i < graft->is_a->type->required_count; i++)
        if (graft->is_a->type->required[i]->id == source->registered->type->id)
            return eg_sparse_find(source, graft->members->list.items[0]) == EG_NO_SPARSE_SLOT;
    return false;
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
