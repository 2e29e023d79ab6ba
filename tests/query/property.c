/* Every case in cases/, in random worlds that change, against nested loops over all entities.
 * For a longer run: test_query_property SEEDS [NAME] */
#include "case.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { UNPINNED = -2, MOST_ROWS = 120000, BITS_PER_VALUE = 16 };

/* A row is its values, each plus 1, packed into a number. */
typedef struct {
    size_t count;
    uint64_t rows[MOST_ROWS];
} row_list;

static query_case *cases;
static const query_case *current;
static int pins[MOST_VARIABLES];
static row_list expected, got, earlier;
static uint64_t seed, seed_count = 2;
static const char *only;

#define check(condition, what) ((condition) ? (void)0 : report_failure(what))

static void report_failure(const char *what) {
    fail_msg("%s: %s (seed %d, %d entities, pins %d %d %d %d, %zu rows for %zu)", current->name, what,
             (int)seed, facts.count, pins[0], pins[1], pins[2], pins[3], got.count, expected.count);
}

void case_list(query_case *listed) {
    listed->next = cases;
    cases = listed;
}

bool is_pinned(int variable) {
    return pins[variable] != UNPINNED;
}

static int variable_count(void) {
    return (int)strlen(current->sorts);
}

static int value_in(uint64_t row, int variable) {
    return (int)(uint16_t)(row >> BITS_PER_VALUE * variable) - 1;
}

static void add_row(row_list *list, const int *values) {
    uint64_t row = 0;
    for (int i = 0; i < variable_count(); i++) row |= (uint64_t)(values[i] + 1) << BITS_PER_VALUE * i;
    check(list->count < MOST_ROWS, "too many rows");
    list->rows[list->count++] = row;
}

void case_record(const eg_entity ids[MOST_VARIABLES], bool pointers_are_right) {
    int values[MOST_VARIABLES] = {0};
    for (int i = 0; i < variable_count(); i++) values[i] = value_of(ids[i]);
    check(pointers_are_right, "a pointer is wrong");
    add_row(&got, values);
}

/* Brute force */

static bool can_be(int variable, int value) {
    char sort = current->sorts[variable];
    bool is_subject = sort == 'e' || sort == 'm';
    if (is_pinned(variable) && value != pins[variable]) return false;
    if (value == EMPTY) return !is_pinned(variable) && (sort == 'm' || sort == 'K');
    if (is_subject) return value < facts.count && facts.active[value];
    return is_pinned(variable) || (sort == 't' ? is_used_as_tag(value) : is_used_as_relation(value));
}

static void try_all(void) {
    int choices[MOST_VARIABLES][MOST_ENTITIES + DECLARED_COUNT + 1] = {0},
                                                                 counts[MOST_VARIABLES] = {1, 1, 1, 1};
    for (int i = 0; i < variable_count(); i++) {
        counts[i] = 0;
        for (int value = EMPTY; value < facts.count + DECLARED_COUNT; value++)
            if (can_be(i, value)) choices[i][counts[i]++] = value;
    }
    expected.count = 0;
    for (const int *a = choices[0]; a < choices[0] + counts[0]; a++)
        for (const int *b = choices[1]; b < choices[1] + counts[1]; b++)
            for (const int *c = choices[2]; c < choices[2] + counts[2]; c++)
                for (const int *d = choices[3]; d < choices[3] + counts[3]; d++)
                    if (current->holds(*a, *b, *c, *d)) add_row(&expected, (int[]){*a, *b, *c, *d});
}

/* A turned pair stays only if it has no row as it was related. */
static void keep_once(void) {
    static bool has_row[MOST_ENTITIES][MOST_ENTITIES];
    memset(has_row, 0, (size_t)facts.count * sizeof *has_row);
    for (size_t i = 0; i < expected.count; i++)
        if (value_in(expected.rows[i], 1) != EMPTY)
            has_row[value_in(expected.rows[i], 0)][value_in(expected.rows[i], 1)] = true;
    size_t kept = 0;
    for (size_t i = 0; i < expected.count; i++) {
        int a = value_in(expected.rows[i], 0), b = value_in(expected.rows[i], 1);
        if (b == EMPTY || a == b || facts.as_related[a][b] || !has_row[b][a])
            expected.rows[kept++] = expected.rows[i];
    }
    expected.count = kept;
}

/* Comparing */

static int compare_rows(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool are_equal(const row_list *a, const row_list *b) {
    return a->count == b->count && !memcmp(a->rows, b->rows, a->count * sizeof *a->rows);
}

/* Going against the order, no entity may come after one of its ancestors. */
static void check_order(void) {
    bool seen[MOST_ENTITIES] = {0};
    for (size_t i = 0; i < got.count; i++) {
        int entity = value_in(got.rows[current->order > 0 ? got.count - 1 - i : i], 0);
        if (entity == EMPTY) continue;
        seen[entity] = true;
        for (int above = facts.parent[UNDER][entity]; above != EMPTY; above = facts.parent[UNDER][above])
            check(!seen[above], "the rows are out of order");
    }
}

/* Leaves the rows as they came in `earlier`. */
static void check_pinned(void) {
    eg_entity ids[MOST_VARIABLES];
    for (int i = 0; i < MOST_VARIABLES; i++) ids[i] = is_pinned(i) ? id_of(pins[i]) : EG_ANY;
    try_all();
    if (current->once) keep_once();
    got.count = 0;
    current->where(ids);
    if (current->order) check_order();
    memcpy(earlier.rows, got.rows, (earlier.count = got.count) * sizeof *got.rows);
    qsort(got.rows, got.count, sizeof *got.rows, compare_rows);
    qsort(expected.rows, expected.count, sizeof *expected.rows, compare_rows);
    check(are_equal(&got, &expected), "the rows are wrong");
    check(current->count(ids) == expected.count, "the count is wrong");
    got.count = 0;
    case_run_as_text(current, ids);
    if (current->order) check_order();
    qsort(got.rows, got.count, sizeof *got.rows, compare_rows);
    check(are_equal(&got, &expected), "the rows from text are wrong");
    got.count = 0;
}

static void check_same_rows(const char *what) {
    check(are_equal(&got, &earlier), what);
    got.count = 0;
}

static void unpin(void) {
    for (int i = 0; i < MOST_VARIABLES; i++) pins[i] = UNPINNED;
}

static void check_unpinned(test_random *random) {
    unpin();
    check_pinned();
    check(current->count(NULL) == expected.count, "the count is wrong");
    current->by_hand();
    check_same_rows("a loop by hand differs");
    current->collect();
    check_same_rows("the collected rows differ");
    eg_frame_end(facts.world);
    uint32_t shares = 1 + random_below(random, 7);
    for (uint32_t i = 0; i < shares; i++) current->share((eg_share){i, shares});
    check_same_rows("the shares, one after another, differ");
}

static void check_get(test_random *random) {
    unpin();
    pins[0] = (int)random_below(random, (uint64_t)facts.count);
    check_pinned();
    current->get(id_of(pins[0]));
    if (earlier.count) earlier.count = 1;
    check_same_rows("it gets another row than the first");
}

/* Most pins come from a row, since few others would match. */
static void pin_some(test_random *random, const uint64_t *row) {
    for (int i = 0; i < variable_count(); i++) {
        int bound = facts.count + (strchr("kK", current->sorts[i]) ? DECLARED_COUNT : 0);
        pins[i] =
            row && !random_one_in(random, 6) ? value_in(*row, i) : (int)random_below(random, (uint64_t)bound);
        if (random_one_in(random, 2)) pins[i] = UNPINNED;
    }
}

static size_t check_case(test_random *random, bool whole) {
    enum { PINNINGS = 6 };
    uint64_t samples[PINNINGS];
    size_t count = 0;
    if (whole) {
        check_unpinned(random);
        count = expected.count;
    }
    for (int i = 0; count && i < PINNINGS; i++) samples[i] = expected.rows[random_below(random, count)];
    for (int i = 0; i < PINNINGS; i++) {
        unpin();
        pin_some(random, count ? &samples[i] : NULL);
        check_pinned();
    }
    check_get(random);
    return count;
}

/* Brute force limits a world with more entities to the queries with fewer variables. Some rounds skip the
 * unpinned loops, so that the tables that those repair fall behind. */
static void check_worlds(int entities, int most_variables, int rounds, int changes) {
    size_t rows[100] = {0};
    for (seed = 1; seed <= seed_count; seed++) {
        /* Apart, so that a new case leaves the worlds as they were. */
        test_random changes_by = {seed * 1000 + (uint64_t)entities}, random = {~changes_by.state};
        test_world t;
        facts_begin(test_world_open(&t, queries_register), entities);
        for (int round = 0; round < rounds; round++) {
            facts_churn(&changes_by, round % 2 ? 3 : changes);
            size_t *total = rows;
            for (current = cases; current; current = current->next, total++)
                if (variable_count() <= most_variables && (!only || !strcmp(only, current->name)))
                    *total += check_case(&random, round == rounds - 1 || !random_one_in(&random, 4));
        }
        test_world_close(&t);
    }
    size_t *total = rows;
    for (current = cases; current && most_variables == MOST_VARIABLES; current = current->next)
        check(*total++ || only, "it never had a row, so it shows nothing");
}

static void queries_match_brute_force_in_dense_worlds(void **state) {
    (void)state;
    check_worlds(11, 4, 10, 160);
}

static void queries_match_brute_force_over_several_batches(void **state) {
    (void)state;
    check_worlds(28, 3, 3, 1500);
}

static void queries_match_brute_force_in_wide_worlds(void **state) {
    (void)state;
    check_worlds(140, 2, 2, 4000);
    check_worlds(MOST_ENTITIES, 1, 4, 900);
}

int main(int argc, char **argv) {
    if (argc > 1) seed_count = strtoull(argv[1], NULL, 10);
    if (argc > 2) only = argv[2];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_brute_force_in_dense_worlds),
        cmocka_unit_test(queries_match_brute_force_over_several_batches),
        cmocka_unit_test(queries_match_brute_force_in_wide_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
