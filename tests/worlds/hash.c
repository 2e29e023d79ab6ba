#include "common.h"

#include <string.h>

/* Every step must give a hash that no earlier step gave. */
typedef struct {
    uint64_t hashes[32];
    size_t count;
} history;

static void assert_new(history *seen, eg_world *world, eg_status status) {
    assert_ok(status);
    uint64_t hash = eg_world_hash(world);
    for (size_t i = 0; i < seen->count; i++) assert_int_not_equal(hash, seen->hashes[i]);
    seen->hashes[seen->count++] = hash;
}

TEST(the_hash_sees_every_kind_of_state) {
    history seen = {0};
    assert_new(&seen, world, EG_OK);
    eg_entity a = eg_create(world);
    eg_entity b = eg_create(world);
    eg_entity c = eg_create(world);
    assert_new(&seen, world, EG_OK);
    assert_new(&seen, world, Position_add(world, a));
    assert_new(&seen, world, Position_set(world, a, (Position){1, 0}));
    assert_new(&seen, world, Position_set(world, a, (Position){0, 1}));
    assert_new(&seen, world, Lit_add(world, a));
    assert_new(&seen, world, Lit_enable(world, a, false));
    assert_new(&seen, world, eg_add(world, a, b));
    assert_new(&seen, world, eg_relate(world, a, b, c, NULL));
    assert_new(&seen, world, Road_relate(world, a, b, (Road){1}));
    assert_new(&seen, world, Road_relate(world, a, b, (Road){2}));
    assert_new(&seen, world, Trades_relate(world, a, b, (Trades){0}));
    assert_new(&seen, world, Trades_relate(world, a, b, (Trades){{.worth = 1}}));
    assert_new(&seen, world, PartOf_add_children(world, a, (eg_entity[]){b, c}, 2));
    assert_new(&seen, world, PartOf_add_children(world, a, &b, 1));
    assert_new(&seen, world, eg_set_active(world, c, false));
    assert_new(&seen, world, Bank_set(world, (Bank){{.worth = 1}}));
    assert_new(&seen, world, Person_add(world, a));
    assert_new(&seen, world, Person_set(world, a, (Person){.debt = -1}));
    assert_new(&seen, world, Person_set(world, a, (Person){.weight = 1}));
    assert_new(&seen, world, Person_set(world, a, (Person){.either.whole = 1U << 31}));
    assert_new(&seen, world, Person_set(world, a, (Person){.scores[1] = 1}));
}

TEST_WITH_OTHER(the_hash_ignores_history_and_the_order_of_rows) {
    eg_entity ids[3];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        ids[i] = eg_create(world);
        assert_int_equal(eg_create(other), ids[i]);
    }
    for (size_t i = 0; i < LENGTH(ids); i++) {
        size_t k = LENGTH(ids) - 1 - i;
        Position_set(world, ids[i], (Position){(int)i, 0});
        Position_set(other, ids[k], (Position){(int)k, 0});
        Road_relate(world, ids[0], ids[i], (Road){(int)i});
        Road_relate(other, ids[k], ids[0], (Road){(int)k});
    }
    Lit_add(other, ids[1]);
    Lit_remove(other, ids[1]);
    eg_destroy(other, eg_create(other));
    assert_int_equal(eg_world_hash(world), eg_world_hash(other));
}

static uint64_t hash_with_filler(eg_world *world, unsigned char filler) {
    eg_entity entity = eg_create(world);
    Person_add(world, entity);
    Person *person = memset(Person_mut(world, entity), filler, sizeof *person);
    person->initial = 'A';
    *(volatile long double *)&person->weight = 70;
    person->level = 1;
    person->debt = -2;
    person->mood = CALM;
    person->awake = true;
    memset(person->motto, 0, sizeof person->motto);
    person->scores[0] = person->scores[1] = 0;
    person->either.whole = 5;
    if (filler) Scratch_set(world, entity, (Scratch){filler});
    return eg_world_hash(world);
}

TEST_WITH_OTHER(the_hash_skips_padding_pointers_and_what_is_transient) {
    assert_int_equal(hash_with_filler(world, 0), hash_with_filler(other, 0xAB));
}
