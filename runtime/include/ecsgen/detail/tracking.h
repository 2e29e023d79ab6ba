/* Internal: what keys, `tracked` and `watched` are made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_TRACKING_H
#define ECSGEN_DETAIL_TRACKING_H

#include <ecsgen/detail/descriptors.h>
#include <ecsgen/detail/loops.h>

EG_BEGIN_C

/* A key is compared as words: one for each number in it, and its text with zeros after the end. */
typedef struct eg_key {
    size_t word_count;
    void (*read)(uint64_t *words, const void *value); /* of the component */
    bool (*refresh)(eg_world *world, const eg_type *type);
} eg_key;

#define EG_WORDS_OF_TEXT(size) (((size) + 7) / 8)

/* Returns the word after the text. */
static inline uint64_t *eg_key_put_text(uint64_t *words, const char *text, size_t size) {
    for (size_t i = 0; i < EG_WORDS_OF_TEXT(size); i++) words[i] = 0;
    for (size_t i = 0; i < size && text[i]; i++)
        words[i / 8] |= (uint64_t)(unsigned char)text[i] << i % 8 * 8;
    return words + EG_WORDS_OF_TEXT(size);
}

/* A NULL key matches nothing. */
EG_API eg_entity eg_key_find(const eg_world *world, const eg_type *type, const uint64_t *key);
EG_API eg_cursor *eg_open_key(eg_world *world, const eg_type *type, const uint64_t *key);

typedef struct {
    uint64_t word;   /* the key, if it is one word; else its hash */
    eg_entity first; /* EG_NONE if the entry is empty */
} eg_key_entry;

/* Open addressing, at most half full. A world's head points to the tables of as many types as fit. */
typedef struct eg_key_table {
    eg_entity ready_for; /* the type's id while inline code may read the table; else EG_NONE */
    eg_key_entry *entries;
    uint32_t mask;
} eg_key_table;

EG_INLINE uint32_t eg_key_home(const eg_key_table *table, uint64_t word) {
    return (uint32_t)((word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & table->mask;
}

/* For a key that is one number. `id` repeats what `type` says, as a constant. */
EG_INLINE eg_entity eg_inline_find(const eg_world *world, const eg_type *type, eg_entity id, uint64_t key) {
    const eg_key_table *table = world ? eg_head_of(world)->key_tables[id % EG_KEY_TABLES] : NULL;
    if (EG_UNLIKELY(!table || table->ready_for != id)) {
        uint64_t word = key;
        return eg_key_find(world, type, &word);
    }
    EG_CHECK_ACCESS(world, type, false);
    uint32_t at = eg_key_home(table, key);
    while (table->entries[at].word != key && table->entries[at].first) at = (at + 1) & table->mask;
    return table->entries[at].first;
}

/* Brings the index up to date. False if memory runs out. */
EG_API bool eg_key_refresh(eg_world *world, const eg_type *type);

/* The descriptor of a `tracked` type names this, so that only programs with one link its code. */
EG_API const struct eg_tracked_runs *eg_tracked(void);

EG_API eg_cursor *eg_open_entered(eg_world *world, const eg_query *query);
EG_API eg_cursor *eg_open_left(eg_world *world, const eg_query *query);

EG_END_C

#endif
