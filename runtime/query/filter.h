/* What a query asks of one subject. Most is settled for a whole archetype; toggles, `changed` and pairs with
 * `any` are left for each row. `since` is the tick of the query's last run. */
#ifndef EG_QUERY_FILTER_H
#define EG_QUERY_FILTER_H

#include "relations/relation.h"
#include "storage/tracker.h"

/* What `changed` compares with. */
typedef struct {
    uint64_t tick;
    const eg_tracker *trackers; /* the query's first in its system's list, or NULL */
} eg_last_run;

/* NULL unless the type is tracked, and the query has run. */
static inline const eg_tracker *eg_tracker_in(eg_last_run since, const eg_registered *registered) {
    return since.trackers ? eg_tracker_of(since.trackers, since.trackers->query, registered) : NULL;
}

typedef enum { EG_NO_ROWS, EG_SOME_ROWS, EG_ALL_ROWS } eg_verdict;

eg_verdict eg_filter_archetype(const eg_relations *relations, const eg_subject *subject,
                               const eg_archetype *archetype);

/* Whether the test is not one of several alternatives. */
static inline bool eg_test_stands_alone(const eg_subject *subject, uint32_t test) {
    return !subject->tests[test].or_next && !(test && subject->tests[test - 1].or_next);
}

/* For a test that follows no alternative: whether an archetype with any rows that match passes it for all. */
static inline bool eg_test_is_settled(const eg_test *test) {
    return !test->or_next && test->kind <= EG_TEST_LACKS &&
           !(test->type->options & (EG_OPTION_TOGGLE | EG_OPTION_SPARSE));
}

enum { EG_FILTER_WORDS = 256 };

/* The tests of single rows. The first three are for an archetype with EG_SOME_ROWS. */
typedef struct eg_row_filter {
    /* False if it is plain, without looking at rows, that none has changed. */
    bool (*may_have_changed)(const eg_relations *relations, const eg_subject *subject,
                             const eg_archetype *archetype, eg_last_run since);
    bool (*row)(const eg_relations *relations, const eg_subject *subject, eg_place place, eg_last_run since);
    /* `rows` has a bit for each row from 64 * first on, in at most EG_FILTER_WORDS words. Clears those that
     * do not match. It needs `prepare_words` since the last change. */
    void (*words)(const eg_relations *relations, const eg_subject *subject, const eg_archetype *archetype,
                  uint32_t first, uint32_t count, uint64_t *rows, eg_last_run since);
    /* False if memory runs out. */
    bool (*prepare_words)(const eg_relations *relations, const eg_subject *subject);
    /* Has the tables keep the paired rows that `words` reads. */
    void (*want_paired_rows)(const eg_relations *relations, const eg_subject *subject);
} eg_row_filter;

#endif
