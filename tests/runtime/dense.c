/* Degrees that rise and fall through every size of link list, against a matrix. Pinned loops come between
 * the changes, so that what they remember is put to the test too. */
#include "dense.ecs.h"
#include "support/random.h"
#include "support/runner.h"

#include <string.h>

enum { PEOPLE = 72, STEPS = 40000, TIDE = 10000 };

typedef struct {
    eg_entity ids[PEOPLE];
    bool is_far[PEOPLE];
    int serials[PEOPLE][PEOPLE]; /* 0 without a pair */
} people;

static people now, saved;
static bool symmetric;

static int number_of(eg_entity entity) {
    for (int i = 0; i < PEOPLE; i++)
        if (now.ids[i] == entity) return i;
    fail_msg("a row names an entity that is gone");
    return 0;
}

static void note_pair(int a, int b, int serial) {
    now.serials[a][b] = serial;
    if (symmetric) now.serials[b][a] = serial;
}

static void check_pin(eg_world *world, int person, bool as_source, bool nests);

static void check_row(eg_world *world, eg_entity a, eg_entity b, int serial, bool nests) {
    assert_int_equal(serial, now.serials[number_of(a)][number_of(b)]);
    assert_false(now.is_far[number_of(b)]);
    if (nests) check_pin(world, number_of(a), false, false);
}

static void check_pin(eg_world *world, int person, bool as_source, bool nests) {
    eg_entity a = as_source ? now.ids[person] : EG_ANY, b = as_source ? EG_ANY : now.ids[person];
    uint64_t others = 0;
    if (symmetric) {
        Circle_where(world, row, .a = a, .b = b) {
            check_row(world, row.a, row.b, row.pair->serial, nests);
            others += random_mix(as_source ? row.b : row.a);
        }
    } else {
        Debts_where(world, row, .a = a, .b = b) {
            check_row(world, row.a, row.b, row.pair->serial, nests);
            others += random_mix(as_source ? row.b : row.a);
        }
    }
    for (int other = 0; other < PEOPLE; other++)
        if (as_source ? now.serials[person][other] && !now.is_far[other]
                      : now.serials[other][person] && !now.is_far[person])
            others -= random_mix(now.ids[other]);
    assert_int_equal(others, 0);
}

static void change_pair(eg_world *world, int a, int b, int serial) {
    note_pair(a, b, serial);
    if (!serial)
        assert_ok(symmetric ? Knows_unrelate(world, now.ids[a], now.ids[b])
                            : Owes_unrelate(world, now.ids[a], now.ids[b]));
    else if (symmetric)
        assert_ok(Knows_relate(world, now.ids[a], now.ids[b], (Knows){serial}));
    else
        assert_ok(Owes_relate(world, now.ids[a], now.ids[b], (Owes){serial}));
}

static void change_person(eg_world *world, test_random *random, int person) {
    eg_entity entity = now.ids[person];
    if (random_one_in(random, 8)) {
        assert_ok(eg_destroy(world, entity));
        now.ids[person] = eg_create(world);
        now.is_far[person] = false;
        for (int other = 0; other < PEOPLE; other++)
            now.serials[person][other] = now.serials[other][person] = 0;
    } else if (random_one_in(random, 2)) {
        now.is_far[person] = random_one_in(random, 8);
        assert_ok(now.is_far[person] ? Far_add(world, entity) : Far_remove(world, entity));
    } else {
        assert_ok(random_one_in(random, 8) ? Shaken_add(world, entity) : Shaken_remove(world, entity));
    }
}

static void churn(eg_world *world) {
    test_random random = {7};
    eg_world *snapshot = eg_world_new(NULL);
    dense_register(snapshot);
    memset(&now, 0, sizeof now);
    for (int i = 0; i < PEOPLE; i++) now.ids[i] = eg_create(world);

    for (int step = 1; step <= STEPS; step++) {
        int a = (int)random_below(&random, PEOPLE), b = (int)random_below(&random, PEOPLE);
        bool rising = step / TIDE == 1;
        change_pair(world, a, b, random_one_in(&random, 12) != rising ? step : 0);
        if (random_one_in(&random, 40)) change_person(world, &random, b);
        if (random_one_in(&random, 4))
            check_pin(world, a, random_one_in(&random, 2), random_one_in(&random, 16));
        if (step % 1000 == 900) {
            assert_ok(eg_world_copy(snapshot, world));
            saved = now;
        } else if (step % 1000 == 0) {
            assert_true(eg_world_validate(world));
            assert_ok(eg_world_copy(world, snapshot));
            now = saved;
        }
    }
    eg_world_free(snapshot);
}

TEST(directed_pairs_stay_right_at_every_degree) {
    symmetric = false;
    churn(world);
}

TEST(symmetric_pairs_stay_right_at_every_degree) {
    symmetric = true;
    churn(world);
}

int main(int argc, char **argv) {
    return run_world_tests(dense_register, argc, argv);
}
