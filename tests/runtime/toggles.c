/* Components that are switched off in place. */
#include "cast.h"
#include "zoo.ecs.h"

TEST(a_disabled_component_keeps_its_value_and_its_place) {
    cast(world);
    assert_false(Light_enabled(world, A));
    Light_set(world, A, (Light){9});
    assert_true(Light_enabled(world, A));
    const Light *place = Light_get(world, A);
    assert_ok(Light_enable(world, A, false));
    assert_false(Light_enabled(world, A));
    assert_true(Light_has(world, A));
    assert_ptr_equal(Light_get(world, A), place);
    assert_int_equal(place->level, 9);
}

TEST(the_switch_outlasts_add_set_and_moves_but_not_removal) {
    cast(world);
    Light_add(world, A);
    Light_enable(world, A, false);
    Light_add(world, A);
    Light_set(world, A, (Light){1});
    Player_add(world, A);
    assert_false(Light_enabled(world, A));
    Light_remove(world, A);
    Light_add(world, A);
    assert_true(Light_enabled(world, A));
}

TEST(queries_treat_a_disabled_component_as_absent) {
    cast(world);
    Body_insert(world, A, Body_default());
    Light_add(world, A);
    Awake_add(world, A);
    assert_int_equal(Groping_count(world), 0);
    Light_enable(world, A, false);
    assert_int_equal(Lights_count(world), 0);
    assert_int_equal(Groping_count(world), 1);
    Movers_each(world, m) note(m.light ? "lit" : "dark");
    assert_notes("dark");
    assert_false(Lights_get(world, A, &(Lights){0}));
    Awake_enable(world, A, false);
    assert_int_equal(Groping_count(world), 0);
}

TEST(enabling_what_is_absent_is_refused) {
    cast(world);
    assert_refused(t, Light_enable(world, A, true), EG_ERR_INVALID, "Light_enable");
    eg_defer_begin(world);
    Light_add(world, A);
    assert_ok(Light_enable(world, A, false));
    assert_ok(eg_defer_end(world));
    assert_false(Light_enabled(world, A));
}

static void assert_lights_are(eg_world *world, const bool *on, size_t count) {
    size_t wanted = 0, rows = 0, batched = 0;
    for (size_t i = 0; i < count; i++) wanted += on[i];
    Lights_each(world, row) rows += on[row.light->level] ? 1 : count;
    Lights_batches(world, batch) {
        for (size_t i = 0; i < batch.count; i++) batched += on[batch.light[i].level] ? 1 : count;
    }
    assert_int_equal(rows, wanted);
    assert_int_equal(batched, wanted);
    assert_int_equal(Lights_count(world), wanted);
}

TEST(loops_find_the_enabled_rows_across_the_words_of_the_mask) {
    static const size_t counts[] = {1, 63, 64, 65, 128, 200, 5000};
    static eg_entity ids[5000];
    static bool on[5000];
    test_random random = {3};
    for (size_t round = 0; round < 4 * LENGTH(counts); round++) {
        size_t count = counts[round / 4];
        for (size_t i = 0; i < count; i++) {
            bool patterns[] = {false, i == count - 1, i / 64 % 2 == 0, random_one_in(&random, 2)};
            ids[i] = eg_create(world);
            Light_set(world, ids[i], (Light){(int)i});
            Light_enable(world, ids[i], on[i] = patterns[round % 4]);
        }
        assert_lights_are(world, on, count);
        for (size_t i = 0; i < count; i += 3) eg_destroy(world, ids[i]), on[i] = false;
        for (size_t i = 1; i < count; i += 3) Frozen_add(world, ids[i]);
        assert_lights_are(world, on, count);
        eg_each_entity(world, entity) eg_destroy(world, entity);
    }
}
