/* The types that are registered with a world. */
#ifndef EG_STORAGE_TYPES_H
#define EG_STORAGE_TYPES_H

#include "storage/storage.h"

#include <ecsgen/detail/tracking.h>
#include <string.h>

typedef struct {
    void (*function)(void); /* NULL if it was removed while observers were running */
    void *context;
    /* Calls it with the event that it takes: a typed one, or one by id. */
    void (*notify)(void (*function)(void), eg_world *world, const eg_event *event, void *context);
} eg_observer;

struct eg_registered {
    const eg_type *type;
    bool has_ticks;    /* a `changed` query names it, so its writes are stamped */
    uint64_t removals; /* see eg_removal_count */
    void *resource;
    eg_sparse *sparse;
    bool is_required; /* by something that no edge sees: a sparse type, a relation, or anything if it is
                         sparse */
    struct eg_mailbox *mailbox; /* of a message */
    size_t owned_bytes; /* of a type made at run time: `type` is a block of this size, freed with it */
    /* Kept here for the folders above. */
    struct eg_relation *relation;
    EG_ARRAY(struct eg_relation *) required_by; /* relations whose sources must keep this component */
    EG_ARRAY(eg_observer) observers;
    bool has_lost_observers; /* some have no function */
    /* See tracker.h. */
    eg_tracker_array trackers;
    uint64_t opened; /* the tick of the last loop that could write it */
    struct eg_key_index *keys;
    eg_key_table key_table;
    uint32_t keys_are_fresh; /* atomic: nothing has happened to it since `keys` was brought up to date */
};

static inline eg_registered *eg_registered_as(const eg_storage *storage, uint64_t key) {
    return eg_map_pointer(&storage->types_by_key, key);
}

/* Registers a type whose keys are free. A resource gets its default value. NULL if memory runs out. */
eg_registered *eg_types_add(eg_storage *storage, const eg_type *type);

/* Takes back the last registration, and drops its resource. No archetype may have the type. */
void eg_types_pop(eg_storage *storage);

/* From now on, stamps writes to the component. What is there already counts as just written. */
bool eg_types_keep_ticks(eg_storage *storage, eg_registered *registered);

static inline bool eg_type_requires(const eg_type *type, eg_entity id) {
    for (size_t i = 0; i < type->required_count; i++)
        if (type->required[i]->id == id) return true;
    return false;
}

static inline void eg_value_initialize(const eg_type *type, void *value) {
    if (type->internal.initialize)
        type->internal.initialize(value);
    else
        memset(value, 0, type->size);
}

/* Duplicates `count` values into memory that holds none. The type has `copy`, or no `drop`. */
void eg_values_duplicate(const eg_type *type, void *to, const void *from, size_t count);

static inline void eg_value_drop(const eg_type *type, void *value) {
    if (type->internal.drop) type->internal.drop(value);
}

#endif
