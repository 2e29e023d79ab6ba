/* The keys of archetypes. None depends on the order in which types were registered. */
#ifndef EG_STORAGE_KEYS_H
#define EG_STORAGE_KEYS_H

#include <ecsgen/detail/descriptors.h>

#define EG_PAIR_BIT (UINT64_C(1) << 62)
#define EG_KEY_INACTIVE (UINT64_C(1) << 61)

static inline bool eg_is_type_id(eg_entity id) {
    return (id & EG_TYPE_BIT) && id != EG_ANY;
}

static inline bool eg_is_entity_key(uint64_t key) {
    return key && key < EG_KEY_INACTIVE;
}

/* `target` is an entity's index. With 0 this is the wildcard key, which an archetype has whenever it has any
 * pair of the relation, and which sorts just before those pairs. */
static inline uint64_t eg_pair_key(eg_entity relation, uint32_t target) {
    return EG_PAIR_BIT | (relation & 0x3FFFFFFF) << 32 | target;
}

/* Wildcard keys too. */
static inline bool eg_is_pair_key(uint64_t key) {
    return (key & (EG_TYPE_BIT | EG_PAIR_BIT)) == EG_PAIR_BIT;
}

static inline uint32_t eg_key_target(uint64_t pair_key) {
    return (uint32_t)pair_key;
}

static inline uint64_t eg_key_wildcard(uint64_t pair_key) {
    return pair_key >> 32 << 32;
}

#endif
