/* Internal: the inline way from an entity to one of its components. Not for programs; may change in any
 * release. */
#ifndef ECSGEN_DETAIL_LOOKUP_H
#define ECSGEN_DETAIL_LOOKUP_H

#include <ecsgen/reflect.h>

EG_BEGIN_C

/* Archetype 0 has no keys and no rows. It is the place of whatever is dead, absent or not yet placed. */
typedef struct {
    uint32_t archetype, row;
} eg_place;

/* Where an entity lives. Removing a row moves the last row into the gap, so do not keep a place across a
 * change. */
typedef struct {
    eg_place place;
    uint32_t generation;
    uint32_t flags;
} eg_record;

struct eg_column;

/* An archetype's keys are in an open-addressed table, starting from key & mask. Key 0 ends the search. */
typedef struct {
    uint64_t key;
    char *data;
    struct eg_column *column;
    uint64_t *switches; /* a bit for each row, if the component toggles */
    bool has_ticks;     /* a `changed` query must hear of writes */
} eg_slot;

typedef struct {
    eg_slot *slots;
    uint64_t mask;
} eg_slot_table;

/* The last batch of a queue of changes, while commands can join it. Otherwise `kind` and `subject` are NULL.
 */
typedef struct {
    const struct eg_change_kind *kind;
    const void *subject;
    char *next, *end; /* the room after its last command */
    uint32_t stride, value_offset;
    const eg_type *switched; /* its subject, if it is a batch of T_enable; otherwise NULL */
} eg_open_batch;

enum { EG_KEY_TABLES = 8 };

/* The first bytes of every world. */
typedef struct {
    eg_record *records;
    eg_slot_table *slot_tables; /* by archetype */
    uint64_t record_count;
    const uint32_t *depth;     /* not 0 while changes are queued */
    eg_open_batch *open_batch; /* of the code that is running; on several threads, one that is never open */
    bool checks_access;        /* a system is running whose undeclared access is to be reported */
    const struct eg_key_table *key_tables[EG_KEY_TABLES]; /* by type id; see tracking.h */
} eg_world_head;

EG_API void eg_check_access(const eg_world *world, const eg_type *type, bool writes);
EG_API void eg_note_write(eg_world *world, const eg_slot *slot, uint32_t row, eg_entity entity);

EG_INLINE const eg_world_head *eg_head_of(const eg_world *world) {
    return (const eg_world_head *)(const void *)world;
}

#ifdef NDEBUG
#define EG_CHECK_ACCESS(world, type, writes) ((void)(type))
#else
#define EG_CHECK_ACCESS(world, type, writes) \
    ((world) && eg_head_of(world)->checks_access ? eg_check_access(world, type, writes) : (void)0)
#endif

/* Each key has an odd stride of its own, so that thousands of tags with similar ids form no long cluster. */
EG_INLINE uint64_t eg_next_slot(const eg_slot_table *table, uint64_t at, uint64_t key) {
    return (at + (key * UINT64_C(0x9e3779b97f4a7c15) >> 36 | 1)) & table->mask;
}

EG_INLINE eg_slot *eg_slot_in(const eg_slot_table *table, uint64_t key) {
    uint64_t at = key & table->mask;
    while (EG_UNLIKELY(table->slots[at].key != key)) {
        if (!table->slots[at].key) return NULL;
        at = eg_next_slot(table, at, key);
    }
    return &table->slots[at];
}

/* The entity's slot for a key other than 0, and its row; or NULL. */
EG_INLINE const eg_slot *eg_slot_of(const eg_world *world, eg_entity entity, uint64_t key, uint32_t *row) {
    const eg_world_head *head = eg_head_of(world);
    if (EG_UNLIKELY(!head || (uint32_t)entity >= head->record_count)) return NULL;
    const eg_record *record = &head->records[(uint32_t)entity];
    if (EG_UNLIKELY(record->generation != entity >> 32)) return NULL;
    *row = record->place.row;
    return eg_slot_in(&head->slot_tables[record->place.archetype], key);
}

/* In these three, `id` and `size` repeat what `type` says, as constants. */

EG_INLINE bool eg_inline_has(const eg_world *world, eg_entity entity, const eg_type *type, eg_entity id) {
    uint32_t row = 0;
    EG_CHECK_ACCESS(world, type, false);
    return eg_slot_of(world, entity, id, &row) != NULL;
}

EG_INLINE void *eg_inline_get(const eg_world *world, eg_entity entity, const eg_type *type, eg_entity id,
                              size_t size) {
    uint32_t row = 0;
    EG_CHECK_ACCESS(world, type, false);
    const eg_slot *slot = eg_slot_of(world, entity, id, &row);
    return slot ? slot->data + row * size : NULL;
}

EG_INLINE void *eg_inline_mut(eg_world *world, eg_entity entity, const eg_type *type, eg_entity id,
                              size_t size) {
    uint32_t row = 0;
    EG_CHECK_ACCESS(world, type, true);
    const eg_slot *slot = eg_slot_of(world, entity, id, &row);
    if (!slot) return NULL;
    if (EG_UNLIKELY(slot->has_ticks)) eg_note_write(world, slot, row, entity);
    return slot->data + row * size;
}

EG_END_C

#endif
