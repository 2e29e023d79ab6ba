/* The names of entities. Here an entity is its index, and it has EG_FLAG_NAMED while it has a name.
 *
 * Entities whose names have one hash form a ring, in the order in which they were named. Nothing here holds a
 * pointer, so a table is copied as plain bytes. */
#ifndef EG_WORLD_NAMES_H
#define EG_WORLD_NAMES_H

#include "base/pages.h"
#include "storage/records.h"

typedef struct {
    uint32_t offset; /* in the text */
    uint32_t next, previous;
} eg_name_entry;

typedef EG_ARRAY(char) eg_name_text;

typedef struct {
    eg_pages entries;  /* by entity */
    eg_map rings;      /* hash -> the first entity */
    eg_name_text text; /* what a removed name leaves behind goes when the text is next packed */
    uint32_t count;
    uint32_t bytes_in_use; /* of the text */
} eg_names;

static inline eg_names eg_names_empty(void) {
    return (eg_names){.entries = eg_pages_of(sizeof(eg_name_entry), _Alignof(eg_name_entry))};
}

static inline eg_name_entry *eg_name_entry_of(const eg_names *names, uint32_t entity) {
    return eg_pages_item(&names->entries, entity);
}

/* The entity has a name. */
static inline const char *eg_names_text(const eg_names *names, uint32_t entity) {
    return names->text.items + eg_name_entry_of(names, entity)->offset;
}

/* The first entity that was given this name, or 0. */
uint32_t eg_names_find(const eg_names *names, const char *name);

/* Makes room for `count` more names of `bytes` in all, with their terminators. It may move the text. Each
 * entity needs eg_pages_reserve on `entries` too. */
bool eg_names_reserve(const eg_allocator *allocator, eg_names *names, size_t count, size_t bytes);

/* Names an entity that has no name. There must be room. */
void eg_names_add(eg_names *names, eg_storage *storage, uint32_t entity, const char *name);

/* Needs no memory, and leaves the text in place. Does nothing for an entity without a name. */
void eg_names_remove(eg_names *names, eg_storage *storage, uint32_t entity);

/* Visits the named entities, those of one name in order. Start with all zeros; it returns 0 at the end. */
typedef struct {
    uint32_t ring, entity;
} eg_name_walk;

uint32_t eg_next_named(const eg_names *names, eg_name_walk *walk);

/* Makes room for the names of `from`; and then replaces the table's with them. */
bool eg_names_reserve_copy(const eg_allocator *allocator, eg_names *to, const eg_names *from);
void eg_names_copy(eg_names *to, const eg_names *from);

/* Gives back unused room, if it can. It may move the text. */
void eg_names_trim(const eg_allocator *allocator, eg_names *names, const eg_storage *storage);

/* Each leaves an empty table, and the first keeps its memory. The flags of the records are the caller's. */
void eg_names_clear(eg_names *names);
void eg_names_free(const eg_allocator *allocator, eg_names *names);

size_t eg_names_bytes(const eg_names *names);

/* The first invariant that is broken, or NULL. */
const char *eg_names_fault(const eg_names *names, const eg_storage *storage);

#endif
