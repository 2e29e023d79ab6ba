/* Arrays of 64-bit words that grow zeroed: sets of bits, and ticks. All zeros is an empty one. */
#ifndef EG_BASE_BITS_H
#define EG_BASE_BITS_H

#include "base/allocator.h"
#include "base/assert.h"

typedef struct {
    uint64_t *words;
    uint32_t count;
} eg_words;

bool eg_words_grow(const eg_allocator *allocator, eg_words *words, size_t count);

/* Leaves room for `bits` bits only, if it can. */
void eg_words_shrink(const eg_allocator *allocator, eg_words *words, size_t bits);

void eg_words_clear(eg_words *words);
void eg_words_free(const eg_allocator *allocator, eg_words *words);

/* Makes room for the words of `from` that are not zero; and then copies, and clears the rest. */
bool eg_words_reserve_copy(const eg_allocator *allocator, eg_words *to, const eg_words *from);
void eg_words_copy(eg_words *to, const eg_words *from);

static inline size_t eg_words_for(size_t bits) {
    return (bits + 63) / 64;
}

/* Makes room for `bits` bits, or for a tick for each 64 of them. */
static inline bool eg_words_cover(const eg_allocator *allocator, eg_words *words, size_t bits) {
    return EG_LIKELY(eg_words_for(bits) <= words->count) ||
           eg_words_grow(allocator, words, eg_words_for(bits));
}

static inline size_t eg_words_bytes(const eg_words *words) {
    return words->count * sizeof(uint64_t);
}

/* Past the end every word is zero. */
static inline uint64_t eg_word_at(const eg_words *words, size_t word) {
    return word < words->count ? words->words[word] : 0;
}

/* The words up to the last that is not zero, which unlike the count does not depend on history. */
static inline uint32_t eg_words_in_use(const eg_words *words) {
    uint32_t count = words->count;
    while (count && !words->words[count - 1]) count--;
    return count;
}

static inline uint64_t eg_bit(size_t index) {
    return UINT64_C(1) << (index % 64);
}

/* `condition ? if_true : if_false` without a branch, for a condition that cannot be predicted. */
static inline uint32_t eg_choose(bool condition, uint32_t if_true, uint32_t if_false) {
    return if_false ^ ((if_true ^ if_false) & -(uint32_t)condition);
}

static inline bool eg_bit_test(const eg_words *bits, size_t index) {
    return eg_word_at(bits, index / 64) & eg_bit(index);
}

static inline void eg_bit_set(eg_words *bits, size_t index) {
    EG_ASSERT(index / 64 < bits->count);
    bits->words[index / 64] |= eg_bit(index);
}

static inline void eg_bit_clear(eg_words *bits, size_t index) {
    EG_ASSERT(index / 64 < bits->count);
    bits->words[index / 64] &= ~eg_bit(index);
}

static inline void eg_bit_assign(eg_words *bits, size_t index, bool on) {
    EG_ASSERT(index / 64 < bits->count);
    uint64_t *word = &bits->words[index / 64];
    *word = (*word & ~eg_bit(index)) | (uint64_t)on << (index % 64);
}

/* Moves `index` to the first set bit at or after it. False if there is none. */
bool eg_bit_next(const eg_words *bits, uint32_t *index);

/* A set of bits that is quick to empty in order, however few are set. */
typedef struct {
    eg_words bits;
    eg_words summary; /* a bit for each word of `bits` that is not zero */
    bool any;
} eg_dirty_set;

static inline bool eg_dirty_cover(const eg_allocator *allocator, eg_dirty_set *set, size_t bits) {
    return eg_words_cover(allocator, &set->bits, bits) &&
           eg_words_cover(allocator, &set->summary, set->bits.count);
}

static inline void eg_dirty_add(eg_dirty_set *set, uint32_t index) {
    eg_bit_set(&set->bits, index);
    eg_bit_set(&set->summary, index / 64);
    set->any = true;
}

/* It leaves `any` set. */
static inline void eg_dirty_remove(eg_dirty_set *set, uint32_t index) {
    eg_bit_clear(&set->bits, index);
    eg_bit_assign(&set->summary, index / 64, set->bits.words[index / 64] != 0);
}

/* Takes the first word with bits out of the set. Start with `word` at 0 and go on until it returns 0. */
uint64_t eg_dirty_take(eg_dirty_set *set, uint32_t *word);

void eg_dirty_free(const eg_allocator *allocator, eg_dirty_set *set);

static inline size_t eg_dirty_bytes(const eg_dirty_set *set) {
    return eg_words_bytes(&set->bits) + eg_words_bytes(&set->summary);
}

#endif
