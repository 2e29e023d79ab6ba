#include "storage/key_set.h"

/* A removed key is set to 0 until the set is finished. */

static bool push(eg_storage *storage, uint64_t key) {
    return eg_array_push(&storage->allocator, &storage->scratch_keys, key);
}

bool eg_key_set_begin(eg_storage *storage, const eg_archetype *archetype) {
    storage->scratch_keys.count = 0;
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (!push(storage, archetype->columns[i].key)) return false;
    return true;
}

EG_COLD void eg_key_set_remove(eg_storage *storage, uint64_t key) {
    bool wildcard = eg_is_pair_key(key) && !eg_key_target(key);
    for (uint32_t i = 0; i < storage->scratch_keys.count; i++) {
        uint64_t *present = &storage->scratch_keys.items[i];
        if (*present == key || (wildcard && eg_key_wildcard(*present) == key)) *present = 0;
    }
}

EG_COLD void eg_key_set_remove_dying(eg_storage *storage) {
    for (uint32_t i = 0; i < storage->scratch_keys.count; i++) {
        uint64_t *key = &storage->scratch_keys.items[i];
        bool names_entity = eg_is_entity_key(*key) || eg_is_pair_key(*key);
        if (names_entity && eg_record_at(storage, eg_index_of(*key))->flags & EG_FLAG_DYING) *key = 0;
    }
}

EG_COLD bool eg_key_set_add(eg_storage *storage, uint64_t key) {
    bool is_pair = eg_is_pair_key(key);
    const eg_registered *registered = eg_registered_as(storage, is_pair ? eg_key_wildcard(key) : key);
    if (!registered) return push(storage, key);

    const eg_type *type = registered->type;
    if (is_pair && type->options & EG_OPTION_EXCLUSIVE) eg_key_set_remove(storage, eg_key_wildcard(key));
    if (is_pair && !push(storage, eg_key_wildcard(key))) return false;
    if ((is_pair || (type->role == EG_ROLE_COMPONENT && !registered->sparse)) && !push(storage, key))
        return false;
    for (size_t i = 0; i < type->required_count; i++)
        if (!type->required[i]->internal.sparse && !push(storage, type->required[i]->id)) return false;
    return true;
}

/* Shell's sort. It makes one pass for each gap over keys that are nearly in order, as most sets are. */
static void sort_keys(uint64_t *keys, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 9) gap = 3 * gap + 1;
    for (; gap; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            uint64_t key = keys[i];
            uint32_t at = i;
            for (; at >= gap && keys[at - gap] > key; at -= gap) keys[at] = keys[at - gap];
            keys[at] = key;
        }
    }
}

eg_archetype *eg_key_set_archetype(eg_storage *storage) {
    uint64_t *keys = storage->scratch_keys.items;
    uint32_t count = storage->scratch_keys.count;
    sort_keys(keys, count);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t next = i + 1 < count ? keys[i + 1] : 0;
        bool wildcard_without_pairs =
            eg_is_pair_key(keys[i]) && !eg_key_target(keys[i]) && eg_key_wildcard(next) != keys[i];
        if (keys[i] && keys[i] != next && !wildcard_without_pairs) keys[kept++] = keys[i];
    }
    return eg_archetype_for(storage, keys, kept);
}
