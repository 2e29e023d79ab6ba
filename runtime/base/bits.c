#include "base/bits.h"

#include "base/array.h"

#include <string.h>

bool eg_words_grow(const eg_allocator *allocator, eg_words *words, size_t count) {
    uint32_t old_count = words->count;
    if (!eg_array_grow(allocator, &words->words, &words->count, count, sizeof(uint64_t))) return false;
    memset(words->words + old_count, 0, (words->count - old_count) * sizeof(uint64_t));
    return true;
}

void eg_words_shrink(const eg_allocator *allocator, eg_words *words, size_t bits) {
    eg_array_shrink(allocator, &words->words, &words->count, eg_words_for(bits), sizeof(uint64_t));
}

void eg_words_clear(eg_words *words) {
    if (words->count) memset(words->words, 0, eg_words_bytes(words));
}

void eg_words_free(const eg_allocator *allocator, eg_words *words) {
    eg_release(allocator, words->words, eg_words_bytes(words));
    *words = (eg_words){0};
}

/* Only the words in use count. Growth doubles, so two arrays that are copied to and fro would otherwise each
 * grow to match the other's capacity, without end. */
bool eg_words_reserve_copy(const eg_allocator *allocator, eg_words *to, const eg_words *from) {
    uint32_t used = from->count <= to->count ? 0 : eg_words_in_use(from);
    return used <= to->count || eg_words_grow(allocator, to, used);
}

void eg_words_copy(eg_words *to, const eg_words *from) {
    uint32_t shared = to->count < from->count ? to->count : from->count;
    if (shared) memcpy(to->words, from->words, shared * sizeof(uint64_t));
    if (to->count > shared) memset(to->words + shared, 0, (to->count - shared) * sizeof(uint64_t));
}

bool eg_bit_next(const eg_words *bits, uint32_t *index) {
    uint32_t word = *index / 64;
    uint64_t found = eg_word_at(bits, word) & ~(eg_bit(*index) - 1);
    while (!found) {
        if (++word >= bits->count) return false;
        found = bits->words[word];
    }
    *index = word * 64 + eg_lowest_bit(found);
    return true;
}

uint64_t eg_dirty_take(eg_dirty_set *set, uint32_t *word) {
    if (!set->any || !eg_bit_next(&set->summary, word)) {
        set->any = false;
        return 0;
    }
    uint64_t bits = set->bits.words[*word];
    set->bits.words[*word] = 0;
    eg_bit_clear(&set->summary, *word);
    return bits;
}

void eg_dirty_free(const eg_allocator *allocator, eg_dirty_set *set) {
    eg_words_free(allocator, &set->bits);
    eg_words_free(allocator, &set->summary);
    set->any = false;
}
