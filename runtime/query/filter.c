#include "query/filter.h"

#include "relations/pairs.h"
#include "relations/tables.h"
#include "relations/tree.h"
#include "storage/sparse.h"

static bool is_negated(const eg_test *test) {
    return test->kind == EG_TEST_LACKS || test->kind == EG_TEST_LACKS_TARGET ||
           test->kind == EG_TEST_LACKS_SOURCE;
}

/* The side of a pair that the subject is on. */
static eg_side side_of(const eg_test *test) {
    return test->kind == EG_TEST_HAS_SOURCE || test->kind == EG_TEST_LACKS_SOURCE ? EG_TARGET : EG_SOURCE;
}

static eg_relation *relation_of(const eg_relations *relations, const eg_test *test) {
    return test->type->role == EG_ROLE_RELATION ? eg_relation_named(relations, test->type->id) : NULL;
}

/* Whether the archetype's rows have what the test names, leaving aside `lacks` and `changed`. */
static eg_verdict presence(const eg_relations *relations, const eg_test *test,
                           const eg_archetype *archetype) {
    const eg_relation *relation = relation_of(relations, test);
    if (test->type->internal.sparse ||
        (relation && (relation->store != EG_STORE_ARCHETYPES || side_of(test) == EG_TARGET)))
        return EG_SOME_ROWS;
    const eg_column *column =
        eg_column_of(archetype, relation ? eg_pair_key(relation->id, 0) : test->type->id);
    if (!column) return test->kind == EG_TEST_INHERITS ? EG_SOME_ROWS : EG_NO_ROWS;
    return column->toggles ? EG_SOME_ROWS : EG_ALL_ROWS;
}

eg_verdict eg_filter_archetype(const eg_relations *relations, const eg_subject *subject,
                               const eg_archetype *archetype) {
    if (archetype->freed || archetype->index == EG_NOWHERE) return EG_NO_ROWS;
    if (archetype->inactive && !subject->may_be_inactive) return EG_NO_ROWS;
    eg_verdict all = EG_ALL_ROWS;
    eg_verdict any = EG_NO_ROWS;
    for (const eg_test *test = subject->tests; all && test < subject->tests + subject->test_count; test++) {
        eg_verdict verdict = presence(relations, test, archetype);
        if (is_negated(test)) verdict = EG_ALL_ROWS - verdict;
        if (test->kind == EG_TEST_CHANGED && verdict == EG_ALL_ROWS) verdict = EG_SOME_ROWS;
        if (verdict > any) any = verdict;
        if (test->or_next) continue;
        if (any < all) all = any;
        any = EG_NO_ROWS;
    }
    return all;
}

static bool may_have_changed(const eg_relations *relations, const eg_subject *subject,
                             const eg_archetype *archetype, eg_last_run since) {
    bool any = false;
    for (const eg_test *test = subject->tests; test < subject->tests + subject->test_count; test++) {
        if (test->kind == EG_TEST_CHANGED) {
            const eg_relation *relation = relation_of(relations, test);
            const eg_column *column = eg_column_of(archetype, test->type->id);
            any |= test->type->internal.sparse &&
                   eg_tick_read(&eg_sparse_named(relations->storage, test->type->id)->tick) > since.tick;
            any |= (relation && eg_tick_read(&relation->tick) > since.tick) ||
                   (column && eg_tick_read(&column->tick) > since.tick);
        } else {
            any = true;
        }
        if (test->or_next) continue;
        if (!any) return false;
        any = false;
    }
    return true;
}

/* Some words of an archetype's rows, of which only the bits in `rows` count. */
typedef struct {
    const eg_archetype *archetype;
    uint32_t first, count;
    uint64_t *rows;
    eg_last_run since;
    bool by_tables;
} word_range;

/* Of the rows in blocks that were open to writing, keeps those that have really changed. */
static void keep_changed(const eg_tracker *tracker, const eg_column *column, const word_range *at,
                         uint64_t *bits) {
    for (uint32_t i = 0, row = at->first * 64; i < at->count; i++, row += 64)
        if (bits[i] & at->rows[i])
            bits[i] = tracker->changed_rows(tracker, at->archetype->entities + row,
                                            eg_column_value(column, row), bits[i] & at->rows[i]);
}

static void component_bits(const eg_test *test, const word_range *at, uint64_t *bits) {
    const eg_column *column = eg_column_of(at->archetype, test->type->id);
    if (column && column->toggles)
        for (uint32_t i = 0; i < at->count; i++) bits[i] = column->switches.words[at->first + i];
    else
        for (uint32_t i = 0; i < at->count; i++) bits[i] = column ? UINT64_MAX : 0;
    for (uint32_t i = 0; column && test->kind == EG_TEST_CHANGED && i < at->count; i++)
        if (eg_tick_read(&column->ticks.words[at->first + i]) <= at->since.tick) bits[i] = 0;
    const eg_tracker *tracker =
        column && test->kind == EG_TEST_CHANGED ? eg_tracker_in(at->since, column->registered) : NULL;
    if (tracker) keep_changed(tracker, column, at, bits);
}

static void inherited_bits(const eg_relations *relations, const eg_test *test, const word_range *at,
                           uint64_t *bits) {
    for (uint32_t i = 0; i < at->count; i++) {
        const eg_entity *entities = at->archetype->entities + (size_t)(at->first + i) * 64;
        bits[i] = 0;
        for (uint64_t rows = at->rows[i]; rows; rows &= rows - 1)
            if (eg_inherited_value(relations, test->type, eg_index_of(entities[eg_lowest_bit(rows)])))
                bits[i] |= eg_bit(eg_lowest_bit(rows));
    }
}

static bool has_changed(const eg_sparse *store, uint32_t slot, const eg_entity *entity, eg_last_run since) {
    if (eg_tick_read(&store->ticks.words[slot]) <= since.tick) return false;
    const eg_tracker *tracker = eg_tracker_in(since, store->registered);
    return !tracker || tracker->changed_rows(tracker, entity, eg_sparse_value(store, slot), 1);
}

static void sparse_bits(const eg_sparse *store, const eg_test *test, const word_range *at, uint64_t *bits) {
    for (uint32_t i = 0; i < at->count; i++) {
        const eg_entity *entities = at->archetype->entities + (size_t)(at->first + i) * 64;
        bits[i] = 0;
        for (uint64_t rows = store->count ? at->rows[i] : 0; rows; rows &= rows - 1) {
            const eg_entity *entity = &entities[eg_lowest_bit(rows)];
            uint32_t slot = eg_sparse_find(store, eg_index_of(*entity));
            bool passes = slot != EG_NO_SPARSE_SLOT &&
                          (test->kind != EG_TEST_CHANGED || has_changed(store, slot, entity, at->since));
            bits[i] |= (uint64_t)passes << eg_lowest_bit(rows);
        }
    }
}

/* Neighbouring rows mostly hold neighbouring entities, and then two ticks speak for a whole word of them. */
static bool is_plainly_unchanged(const eg_relation *relation, const eg_entity *entities, eg_last_run since) {
    uint32_t first = eg_index_of(entities[0]) / 64 * 64, offsets = 0;
    for (int i = 0; i < 64; i++) offsets |= eg_index_of(entities[i]) - first;
    return offsets < 2 * 64 && !eg_relation_changed(relation, first, since.tick) &&
           !eg_relation_changed(relation, first + 64, since.tick);
}

static uint64_t pair_word(const eg_relation *relation, const eg_test *test, const word_range *at,
                          uint32_t i) {
    bool changed = test->kind == EG_TEST_CHANGED;
    if (changed && eg_tick_read(&relation->tick) <= at->since.tick) return 0;
    const eg_entity *entities = at->archetype->entities + (size_t)(at->first + i) * 64;
    if (changed && at->rows[i] == UINT64_MAX && is_plainly_unchanged(relation, entities, at->since)) return 0;
    uint64_t bits = 0;
    for (uint64_t rows = at->rows[i]; rows; rows &= rows - 1) {
        uint32_t entity = eg_index_of(entities[eg_lowest_bit(rows)]);
        if ((!changed || eg_relation_changed(relation, entity, at->since.tick)) &&
            eg_is_on_side(relation, side_of(test), entity))
            bits |= eg_bit(eg_lowest_bit(rows));
    }
    return bits;
}

static void pair_bits(const eg_relation *relation, const eg_test *test, const word_range *at,
                      uint64_t *bits) {
    if (test->kind != EG_TEST_CHANGED && at->by_tables && relation->store != EG_STORE_ARCHETYPES) {
        eg_words paired_rows = eg_paired_rows_of(relation, side_of(test), at->archetype->index);
        for (uint32_t i = 0; i < at->count; i++) bits[i] = eg_word_at(&paired_rows, at->first + i);
    } else {
        for (uint32_t i = 0; i < at->count; i++) bits[i] = pair_word(relation, test, at, i);
    }
}

EG_INLINE void keep_matching(const eg_relations *relations, const eg_subject *subject, const word_range *at,
                             uint64_t *bits, uint64_t *any) {
    bool in_alternatives = false;
    for (const eg_test *test = subject->tests; test < subject->tests + subject->test_count; test++) {
        if (!in_alternatives && eg_test_is_settled(test)) continue;
        const eg_relation *relation = relation_of(relations, test);
        if (relation)
            pair_bits(relation, test, at, bits);
        else if (test->kind == EG_TEST_INHERITS)
            inherited_bits(relations, test, at, bits);
        else if (test->type->internal.sparse)
            sparse_bits(eg_sparse_named(relations->storage, test->type->id), test, at, bits);
        else
            component_bits(test, at, bits);
        uint64_t negation = is_negated(test) ? UINT64_MAX : 0;
        for (uint32_t i = 0; i < at->count; i++)
            any[i] = (in_alternatives ? any[i] : 0) | (bits[i] ^ negation);
        in_alternatives = test->or_next;
        for (uint32_t i = 0; !in_alternatives && i < at->count; i++) at->rows[i] &= any[i];
    }
}

static bool filter_row(const eg_relations *relations, const eg_subject *subject, eg_place place,
                       eg_last_run since) {
    uint64_t row = eg_bit(place.row);
    uint64_t bits = 0;
    uint64_t any = 0;
    word_range at = {
        eg_archetype_at(relations->storage, place.archetype), place.row / 64, 1, &row, since, false};
    keep_matching(relations, subject, &at, &bits, &any);
    return row != 0;
}

static void filter_words(const eg_relations *relations, const eg_subject *subject,
                         const eg_archetype *archetype, uint32_t first, uint32_t count, uint64_t *rows,
                         eg_last_run since) {
    EG_ASSERT(count <= EG_FILTER_WORDS);
    uint64_t bits[EG_FILTER_WORDS];
    uint64_t any[EG_FILTER_WORDS];
    keep_matching(relations, subject, &(word_range){archetype, first, count, rows, since, true}, bits, any);
}

/* The relation whose paired rows settle the test, or NULL. */
static eg_relation *tabled_relation(const eg_relations *relations, const eg_test *test) {
    eg_relation *relation = test->kind == EG_TEST_CHANGED ? NULL : relation_of(relations, test);
    return relation && relation->store != EG_STORE_ARCHETYPES ? relation : NULL;
}

static void want_paired_rows(const eg_relations *relations, const eg_subject *subject) {
    for (uint32_t i = 0; i < subject->test_count; i++) {
        eg_relation *relation = tabled_relation(relations, &subject->tests[i]);
        if (relation) eg_tables_want_paired_rows(relation, side_of(&subject->tests[i]));
    }
}

static bool prepare_words(const eg_relations *relations, const eg_subject *subject) {
    for (uint32_t i = 0; i < subject->test_count; i++) {
        eg_relation *relation = tabled_relation(relations, &subject->tests[i]);
        if (relation && !eg_tables_repair(relation)) return false;
    }
    return true;
}

const eg_row_filter *eg_row_tests(void) {
    static const eg_row_filter filter = {may_have_changed, filter_row, filter_words, prepare_words,
                                         want_paired_rows};
    return &filter;
}
