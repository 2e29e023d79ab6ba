#include "world/names.h"

#include <string.h>

/* FNV-1a, and never 0. */
static uint64_t hash_name(const char *name) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * UINT64_C(0x100000001b3);
    return hash | UINT64_C(1) << 63;
}

uint32_t eg_names_find(const eg_names *names, const char *name) {
    const eg_map_entry *ring = eg_map_find(&names->rings, hash_name(name));
    if (!ring) return 0;
    uint32_t entity = (uint32_t)ring->number;
    while (strcmp(eg_names_text(names, entity), name) != 0) {
        entity = eg_name_entry_of(names, entity)->next;
        if (entity == ring->number) return 0;
    }
    return entity;
}

uint32_t eg_next_named(const eg_names *names, eg_name_walk *walk) {
    if (walk->entity) {
        walk->entity = eg_name_entry_of(names, walk->entity)->next;
        if (walk->entity != names->rings.entries[walk->ring].number) return walk->entity;
        walk->ring++;
    }
    for (; walk->ring < names->rings.capacity; walk->ring++)
        if (names->rings.entries[walk->ring].key)
            return walk->entity = (uint32_t)names->rings.entries[walk->ring].number;
    return walk->entity = 0;
}

static uint32_t append(eg_name_text *text, const char *name) {
    EG_ASSERT(strlen(name) < text->capacity - text->count);
    uint32_t offset = text->count;
    size_t size = strlen(name) + 1;
    memcpy(text->items + offset, name, size);
    text->count += (uint32_t)size;
    return offset;
}

/* Copies the names that are in use to an empty text, and makes their offsets those in it. */
static void pack_into(eg_names *names, eg_name_text *text) {
    eg_name_walk walk = {0};
    for (uint32_t entity; (entity = eg_next_named(names, &walk));)
        eg_name_entry_of(names, entity)->offset = append(text, eg_names_text(names, entity));
}

/* The unused room pays for the next packing, which also walks every slot of the rings. */
static bool move_text(const eg_allocator *allocator, eg_names *names, size_t bytes) {
    uint64_t needed = (uint64_t)names->bytes_in_use + bytes;
    uint64_t roomy = 3 * needed + names->rings.capacity;
    size_t capacity = roomy < UINT32_MAX ? (size_t)roomy : UINT32_MAX;
    eg_name_text text = {0};
    if (needed > UINT32_MAX || !eg_array_grow(allocator, &text.items, &text.capacity, capacity, 1))
        return false;
    pack_into(names, &text);
    eg_array_free(allocator, &names->text);
    names->text = text;
    return true;
}

/* Names that come and go need no allocation: the text is packed by way of its own unused end, just before
 * `bytes` more would leave too little of that, and if removed names have left enough behind to pay for it. */
static void pack_in_place(eg_names *names, size_t bytes) {
    eg_name_text *text = &names->text;
    uint64_t in_use = names->bytes_in_use, room = text->capacity - text->count;
    if (!text->count || room < in_use || room >= in_use + 2 * (uint64_t)bytes ||
        2 * (text->count - in_use) < in_use + names->rings.capacity)
        return;
    eg_name_text end = {text->items + text->count, 0, (uint32_t)room};
    pack_into(names, &end);
    memmove(text->items, end.items, end.count);
    text->count = end.count;
}

bool eg_names_reserve(const eg_allocator *allocator, eg_names *names, size_t count, size_t bytes) {
    if (!eg_map_reserve(allocator, &names->rings, count)) return false;
    pack_in_place(names, bytes);
    return bytes <= names->text.capacity - names->text.count || move_text(allocator, names, bytes);
}

void eg_names_add(eg_names *names, eg_storage *storage, uint32_t entity, const char *name) {
    EG_ASSERT(!(eg_record_at(storage, entity)->flags & EG_FLAG_NAMED));
    eg_name_entry *entry = eg_name_entry_of(names, entity);
    *entry = (eg_name_entry){append(&names->text, name), entity, entity};
    names->bytes_in_use += names->text.count - entry->offset;
    names->count++;
    eg_record_at(storage, entity)->flags |= EG_FLAG_NAMED;

    eg_map_entry *ring = eg_map_put(&names->rings, hash_name(name));
    if (!ring->number) ring->number = entity;
    entry->next = (uint32_t)ring->number;
    entry->previous = eg_name_entry_of(names, entry->next)->previous;
    eg_name_entry_of(names, entry->previous)->next = entity;
    eg_name_entry_of(names, entry->next)->previous = entity;
}

void eg_names_remove(eg_names *names, eg_storage *storage, uint32_t entity) {
    eg_record *record = eg_record_at(storage, entity);
    if (!(record->flags & EG_FLAG_NAMED)) return;
    record->flags &= ~(uint32_t)EG_FLAG_NAMED;
    const char *name = eg_names_text(names, entity);
    names->bytes_in_use -= (uint32_t)strlen(name) + 1;
    names->count--;

    const eg_name_entry *entry = eg_name_entry_of(names, entity);
    eg_name_entry_of(names, entry->previous)->next = entry->next;
    eg_name_entry_of(names, entry->next)->previous = entry->previous;
    eg_map_entry *ring = eg_map_find(&names->rings, hash_name(name));
    if (entry->next == entity)
        eg_map_remove(&names->rings, ring->key);
    else if (ring->number == entity)
        ring->number = entry->next;
}

bool eg_names_reserve_copy(const eg_allocator *allocator, eg_names *to, const eg_names *from) {
    return eg_pages_reserve_copy(allocator, &to->entries, &from->entries) &&
           eg_map_reserve_copy(allocator, &to->rings, &from->rings) &&
           eg_array_reserve(allocator, &to->text, from->text.count);
}

void eg_names_copy(eg_names *to, const eg_names *from) {
    eg_pages_copy(&to->entries, &from->entries);
    eg_map_copy(&to->rings, &from->rings);
    if (from->text.count) memcpy(to->text.items, from->text.items, from->text.count);
    to->text.count = from->text.count;
    to->count = from->count;
    to->bytes_in_use = from->bytes_in_use;
}

static bool page_has_names(const eg_storage *storage, uint32_t page) {
    for (uint32_t i = 0, entity = page * EG_PAGE_ITEMS; i < EG_PAGE_ITEMS; i++, entity++)
        if (entity < storage->head.record_count && eg_record_at(storage, entity)->flags & EG_FLAG_NAMED)
            return true;
    return false;
}

void eg_names_trim(const eg_allocator *allocator, eg_names *names, const eg_storage *storage) {
    if (!names->count) {
        eg_names_free(allocator, names);
        return;
    }
    eg_map_trim(allocator, &names->rings);
    if (names->text.count > names->bytes_in_use) move_text(allocator, names, 0);
    eg_array_trim(allocator, &names->text);
    for (uint32_t page = 0; page < names->entries.count; page++)
        if (names->entries.pages[page] && !page_has_names(storage, page))
            eg_pages_release(allocator, &names->entries, page);
}

void eg_names_clear(eg_names *names) {
    eg_map_clear(&names->rings);
    names->text.count = names->count = names->bytes_in_use = 0;
}

EG_COLD void eg_names_free(const eg_allocator *allocator, eg_names *names) {
    eg_pages_free(allocator, &names->entries);
    eg_map_free(allocator, &names->rings);
    eg_array_free(allocator, &names->text);
    *names = eg_names_empty();
}

size_t eg_names_bytes(const eg_names *names) {
    return eg_pages_bytes(&names->entries) + eg_map_bytes(&names->rings) + eg_array_bytes(&names->text);
}

const char *eg_names_fault(const eg_names *names, const eg_storage *storage) {
    uint32_t count = 0;
    size_t bytes = 0;
    eg_name_walk walk = {0};
    for (uint32_t entity; (entity = eg_next_named(names, &walk));) {
        if (++count > names->count || entity >= storage->head.record_count ||
            !(eg_record_at(storage, entity)->flags & EG_FLAG_NAMED))
            return "a name dangles";
        if (hash_name(eg_names_text(names, entity)) != names->rings.entries[walk.ring].key ||
            eg_name_entry_of(names, eg_name_entry_of(names, entity)->next)->previous != entity)
            return "a ring of names is broken";
        bytes += strlen(eg_names_text(names, entity)) + 1;
    }
    if (count != names->count || bytes != names->bytes_in_use) return "the count of names is wrong";
    for (uint32_t index = 1; index < storage->head.record_count; index++)
        count -= (eg_record_at(storage, index)->flags & EG_FLAG_NAMED) != 0;
    return count ? "an entity has lost its name" : NULL;
}
