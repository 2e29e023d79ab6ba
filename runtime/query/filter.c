#include "query/filter.h"

#include "relations/pairs.h"
#include "relations/tables.h"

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
    if (relation && (relation->store != EG_STORE_ARCHETYPES || side_of(test) == EG_TARGET))
        return EG_SOME_ROWS;
    const eg_column *column =
        eg_column_of(archetype, relation ? eg_pair_key(relation->id, 0) : test->type->id);
    if (!column) return EG_NO_ROWS;
    return column->toggles ? EG_SOME_ROWS : EG_ALL_ROWS;
}

eg_verdict eg_filter_archetype(const eg_relations *relations, const eg_subject *subject,
                               const eg_archetype *archetype) {
    if (archetype->freed || archetype->inactive || archetype->index == EG_NOWHERE) return EG_NO_ROWS;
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

bool eg_filter_may_have_changed(const eg_relations *relations, const eg_subject *subject,
                                const eg_archetype *archetype, uint64_t since) {
    bool any = false;
    for (const eg_test *test = subject->tests; test < subject->tests + subject->test_count; test++) {
        if (test->kind == EG_TEST_CHANGED) {
            const eg_relation *relation = relation_of(relations, test);
            const eg_column *column = eg_column_of(archetype, test->type->id);
            any |= (relation && eg_tick_read(&relation->tick) > since) ||
                   (column && eg_tick_read(&column->tick) > since);
        } else {
            any = true;
        }
        if (test->or_next) continue;
        if (!any) return false;
        any = false;
    }
    return true;
}

/* Each of these returns a word of which only the bits in `rows` count. */

static uint64_t component_bits(const eg_test *test, const eg_archetype *archetype, uint32_t word,
                               uint64_t since) {
    const eg_column *column = eg_column_of(archetype, test->type->id);
    if (!column || (test->kind == EG_TEST_CHANGED && eg_tick_read(&column->ticks.words[word]) <= since))
        return 0;
    return column->toggles ? column->switches.words[word] : UINT64_MAX;
}

static uint64_t pair_bits(const eg_relation *relation, const eg_test *test, const eg_archetype *archetype,
                          uint32_t word, uint64_t rows, uint64_t since, bool by_marks) {
    bool changed = test->kind == EG_TEST_CHANGED;
    if (changed && eg_tick_read(&relation->tick) <= since) return 0;
    if (!changed && by_marks && relation->store != EG_STORE_ARCHETYPES)
        return eg_marks_word(relation, side_of(test), archetype->index, word);

    uint64_t bits = 0;
    for (; rows; rows &= rows - 1) {
        uint32_t entity = eg_index_of(archetype->entities[word * 64 + eg_lowest_bit(rows)]);
        if ((!changed || eg_relation_changed(relation, entity, since)) &&
            eg_is_on_side(relation, side_of(test), entity))
            bits |= eg_bit(eg_lowest_bit(rows));
    }
    return bits;
}

static uint64_t matching(const eg_relations *relations, const eg_subject *subject,
                         const eg_archetype *archetype, uint32_t word, uint64_t rows, uint64_t since,
                         bool by_marks) {
    uint64_t any = 0;
    for (const eg_test *test = subject->tests; rows && test < subject->tests + subject->test_count; test++) {
        const eg_relation *relation = relation_of(relations, test);
        uint64_t bits = relation ? pair_bits(relation, test, archetype, word, rows & ~any, since, by_marks)
                                 : component_bits(test, archetype, word, since);
        any |= is_negated(test) ? ~bits : bits;
        if (test->or_next) continue;
        rows &= any;
        any = 0;
    }
    return rows;
}

bool eg_filter_row(const eg_relations *relations, const eg_subject *subject, eg_place place, uint64_t since) {
    const eg_archetype *archetype = eg_archetype_at(relations->storage, place.archetype);
    return matching(relations, subject, archetype, place.row / 64, eg_bit(place.row), since, false) != 0;
}

uint64_t eg_filter_word(const eg_relations *relations, const eg_subject *subject,
                        const eg_archetype *archetype, uint32_t word, uint64_t since) {
    uint32_t left = archetype->count - word * 64;
    return matching(relations, subject, archetype, word, left < 64 ? eg_bit(left) - 1 : UINT64_MAX, since,
                    true);
}

bool eg_filter_prepare_words(const eg_relations *relations, const eg_subject *subject) {
    for (int repairing = 0; repairing <= 1; repairing++) {
        for (const eg_test *test = subject->tests; test < subject->tests + subject->test_count; test++) {
            eg_relation *relation = relation_of(relations, test);
            if (!relation || relation->store == EG_STORE_ARCHETYPES || test->kind == EG_TEST_CHANGED)
                continue;
            if (!repairing)
                eg_tables_want_marks(relation, side_of(test));
            else if (!eg_tables_repair(relation))
                return false;
        }
    }
    return true;
}
