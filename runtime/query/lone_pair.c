/* The batches of the unpinned walk of a lone pair. A function that makes one returns 0 only when its part of
 * the walk is over. */
#include "query/lone_pair.h"

#include "query/nearest.h"
#include "relations/tables.h"

/* Fewer keys in a row are cheaper to copy than to hand out as a batch. */
enum { SHORTEST_DIRECT_RUN = 24 };

enum { KEYS_AHEAD = EG_BATCH_ROWS / 2 };

static inline void gather(eg_walk *walk, size_t at, const eg_pair_places *places) {
    memcpy(&walk->places[2 * at], places, sizeof *places);
}

static uint64_t selected(const eg_walk *walk, uint32_t word, bool is_second_way) {
    const eg_words *keys = walk->cache->selection.keys;
    if (eg_pair_options(walk->cache) & EG_PAIR_ONCE) return keys[0].words[word] | keys[1].words[word];
    return keys[is_second_way].words[word];
}

static bool next_word(eg_walk *walk, bool is_second_way) {
    eg_pair_position *at = &walk->pair;
    while (!at->bits && at->at < at->end) at->bits = selected(walk, at->at++, is_second_way);
    return at->bits != 0;
}

/* A word with at most two gaps. Its runs are mostly parts of long ones. */
static bool is_dense(uint64_t keys) {
    uint64_t gaps = ~keys;
    gaps &= gaps - 1;
    return !(gaps & (gaps - 1));
}

/* Hands out consecutive keys where they lie in the table's page, if that is cheaper than copying them. */
static size_t direct_run(eg_walk *walk) {
    eg_pair_position *at = &walk->pair;
    const uint64_t *keys = walk->cache->selection.keys[0].words;
    uint32_t first = (at->at - 1) * 64 + eg_lowest_bit(at->bits);
    uint32_t word = first / 64;
    uint64_t gaps = ~(keys[word] | (eg_bit(first) - 1));
    while (!gaps && word + 1 < at->end && (word + 1) % (EG_PAGE_ITEMS / 64)) gaps = ~keys[++word];
    uint32_t count = word * 64 + (gaps ? eg_lowest_bit(gaps) : 64) - first;
    if (count < SHORTEST_DIRECT_RUN && !(count && is_dense(keys[first / 64]))) return 0;
    if (!eg_values_are_adjacent(walk->cache->lone_pair, first)) return 0;

    at->at = word + 1;
    at->bits = gaps ? selected(walk, word, false) & ~((gaps & -gaps) - 1) : 0;
    const eg_relation *relation = walk->cache->lone_pair;
    walk->cursor.places = eg_places_at(relation->tables, first)->at;
    walk->cursor.data = eg_pair_value(relation, first);
    return count;
}

static size_t gather_word(eg_walk *walk, size_t count, bool is_second_way) {
    const eg_relation *relation = walk->cache->lone_pair;
    uint32_t word = walk->pair.at - 1;
    uint64_t turned = is_second_way ? UINT64_MAX : ~walk->cache->selection.keys[0].words[word];
    const eg_pair_places *places = eg_places_at(relation->tables, word * 64);
    eg_place *row = &walk->places[2 * count];
    eg_value *value = &walk->values[count];
    for (uint64_t bits = walk->pair.bits; bits; bits &= bits - 1, row += 2, value++) {
        size_t i = eg_lowest_bit(bits);
        const eg_place *ends = places[i].at;
        size_t source = turned >> i & 1;
        memcpy(&row[0], &ends[source], sizeof *row);
        memcpy(&row[1], &ends[source ^ 1], sizeof *row);
        value->data = eg_pair_value(relation, word * 64 + (uint32_t)i);
    }
    walk->pair.bits = 0;
    return (size_t)(value - walk->values);
}

static size_t batch_by_key(eg_walk *walk, bool is_second_way) {
    bool sifts = walk->cache->selection.needs_sieve || is_second_way;
    size_t count = 0;
    while (!count && next_word(walk, is_second_way)) {
        if (!sifts && (count = direct_run(walk))) break;
        do count = gather_word(walk, count, is_second_way);
        while (count + 64 <= EG_BATCH_ROWS && next_word(walk, is_second_way));
        if (sifts) count = eg_sieve(walk, count, is_second_way);
    }
    return count;
}

/* The keys from `at` to `end` in the tree's order, or in its reverse. `is_plain` is a constant: all are
 * selected, and no value is wanted. */
EG_INLINE size_t gather_in_order(eg_walk *walk, uint32_t at, uint32_t end, bool is_plain) {
    const eg_query_cache *cache = walk->cache;
    const eg_relation *tree = cache->lone_pair;
    const uint64_t *keys = cache->selection.keys[0].words;
    const eg_tables tables = {.places = tree->tables->places};
    bool backward = eg_pair_options(cache) & EG_PAIR_CHILDREN_FIRST;
    const uint32_t *order = tree->tree.order.items + (backward ? tree->count - 1 - at : at);
    ptrdiff_t step = backward ? -1 : 1;
    ptrdiff_t left = (ptrdiff_t)tree->count - at;
    size_t count = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)(end - at); i++) {
        if (i + KEYS_AHEAD < left) EG_PREFETCH(eg_places_at(&tables, order[(i + KEYS_AHEAD) * step]));
        uint32_t key = order[i * step];
        gather(walk, count, eg_places_at(&tables, key));
        if (!is_plain && cache->query->value_count) walk->values[count].data = eg_pair_value(tree, key);
        count += is_plain || (keys[key / 64] >> key % 64 & 1);
    }
    return count;
}

static size_t batch_in_order(eg_walk *walk) {
    eg_pair_position *at = &walk->pair;
    const eg_query_cache *cache = walk->cache;
    size_t count = 0;
    while (!count && at->at < at->end) {
        uint32_t end = at->end - at->at > EG_BATCH_ROWS ? at->at + EG_BATCH_ROWS : at->end;
        count = cache->selection.leaves_out || cache->query->value_count
                    ? gather_in_order(walk, at->at, end, false)
                    : gather_in_order(walk, at->at, end, true);
        at->at = end;
        if (cache->selection.needs_sieve) count = eg_sieve(walk, count, false);
    }
    return count;
}

/* For `maybe`: the sources that have no parent. */
static size_t batch_of_roots(eg_walk *walk) {
    eg_pair_position *at = &walk->pair;
    size_t count = 0;
    while (count + 64 <= EG_BATCH_ROWS) {
        if (at->at == at->end) {
            if (!eg_scan_next(&at->roots, walk->cache, 0, walk->since)) break;
            at->at = at->roots.begin / 64;
            at->end = (uint32_t)eg_words_for(at->roots.end);
        }
        uint32_t archetype = at->roots.archetype->index;
        eg_words children = eg_marks_of(walk->cache->lone_pair, EG_SOURCE, archetype);
        while (at->at + 1 < at->end && eg_word_at(&children, at->at) == UINT64_MAX) at->at++;
        uint32_t word = at->at++;
        uint64_t rows =
            ~eg_word_at(&children, word) & eg_scan_word(&at->roots, walk->cache, 0, word, walk->since);
        for (; rows; rows &= rows - 1, count++) {
            gather(walk, count, &(eg_pair_places){{{archetype, word * 64 + eg_lowest_bit(rows)}}});
            walk->values[count].data = NULL;
        }
    }
    return count;
}

/* The parts of a walk, in the order in which they come. */
enum { NOT_BEGUN, ROOTS_FIRST, BY_KEY, IN_ORDER, SECOND_WAY, ROOTS_LAST, DONE };

static bool has_phase(const eg_query_cache *cache, int phase) {
    unsigned options = eg_pair_options(cache);
    switch (phase) {
    case ROOTS_FIRST: return options & EG_PAIR_MAYBE && !(options & EG_PAIR_CHILDREN_FIRST);
    case BY_KEY: return !eg_needs_order(cache);
    case IN_ORDER: return eg_needs_order(cache);
    case SECOND_WAY: return options & EG_PAIR_BOTH_WAYS;
    case ROOTS_LAST: return options & EG_PAIR_MAYBE && options & EG_PAIR_CHILDREN_FIRST;
    default: return true;
    }
}

/* If the walk has two parts, each gets half of the shares, so that the shares in turn give the rows in the
 * order of a whole walk. False if this share has none of the part. */
static bool share_of_phase(const eg_walk *walk, eg_share *share) {
    unsigned options = eg_pair_options(walk->cache);
    *share = walk->share;
    if (share->count == 1 || !(options & (EG_PAIR_MAYBE | EG_PAIR_BOTH_WAYS))) return true;
    int phase = walk->pair.phase;
    bool is_first = has_phase(walk->cache, ROOTS_FIRST) ? phase == ROOTS_FIRST : phase < SECOND_WAY;
    uint32_t half = share->count / 2;
    *share = is_first ? (eg_share){share->index, half} : (eg_share){share->index - half, share->count - half};
    return share->index < share->count;
}

static void begin_next_phase(eg_walk *walk) {
    eg_pair_position *at = &walk->pair;
    const eg_relation *relation = walk->cache->lone_pair;
    eg_share share = walk->share;
    do at->phase++;
    while (at->phase != DONE && !(has_phase(walk->cache, at->phase) && share_of_phase(walk, &share)));

    at->at = at->end = 0;
    at->bits = 0;
    walk->cursor.mixed = walk->cache->selection.mixed || walk->cache->selection.needs_sieve;
    if (at->phase == ROOTS_FIRST || at->phase == ROOTS_LAST) {
        walk->cursor.mixed = true;
        at->roots = eg_scan_subject(walk->cache, 0, share);
    } else if (at->phase != DONE) {
        size_t total = at->phase == IN_ORDER ? relation->count : eg_words_in_use(&relation->present);
        at->at = (uint32_t)eg_share_bound(total, share.index, share.count);
        at->end = (uint32_t)eg_share_bound(total, share.index + 1, share.count);
    }
}

static size_t fill(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    cursor->places = walk->places;
    cursor->data = NULL;
    for (; walk->pair.phase != DONE; begin_next_phase(walk)) {
        int phase = walk->pair.phase;
        size_t count = 0;
        if (phase == BY_KEY || phase == SECOND_WAY)
            count = batch_by_key(walk, phase == SECOND_WAY);
        else
            count = phase == IN_ORDER ? batch_in_order(walk) : batch_of_roots(walk);
        if (!count) continue;
        eg_read_ahead(walk, count);
        return count;
    }
    return 0;
}

bool eg_walk_lone_pair(eg_walk *walk) {
    if (!eg_lone_pair_prepare(walk->cache)) return false;
    if (eg_pair_options(walk->cache) & EG_PAIR_NEAREST && !eg_begin_nearest(walk)) return false;
    walk->pair.phase = NOT_BEGUN;
    begin_next_phase(walk);
    walk->cursor.fill = fill;
    return true;
}
