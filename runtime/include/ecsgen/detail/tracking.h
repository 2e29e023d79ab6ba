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
EG_API eg_entity eg_key_find_number(const eg_world *world, const eg_type *type, uint64_t key);
EG_API eg_cursor *eg_open_key(eg_world *world, const eg_type *type, const uint64_t *key);

/* Brings the index up to date. False if memory runs out. */
EG_API bool eg_key_refresh(eg_world *world, const eg_type *type);

/* The descriptor of a `tracked` type names this, so that only programs with one link its code. */
EG_API const struct eg_tracked_runs *eg_tracked(void);

EG_API eg_cursor *eg_open_entered(eg_world *world, const eg_query *query);
EG_API eg_cursor *eg_open_left(eg_world *world, const eg_query *query);

EG_END_C

#endif
