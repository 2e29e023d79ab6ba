/* Memory follows what is alive. */
#include "common.h"

#include <stdio.h>
#include <stdlib.h>

enum { KILOBYTE = 1 << 10, MEGABYTE = 1 << 20, UNIT_COUNT = 200, TAG_COUNT = 40 };

typedef struct {
    eg_entity units[UNIT_COUNT], tags[TAG_COUNT];
    test_random random;
} army;

static army raise_army(eg_world *world) {
    army raised = {.random = {1}};
    for (size_t i = 0; i < TAG_COUNT; i++) raised.tags[i] = eg_create(world);
    for (size_t i = 0; i < UNIT_COUNT; i++) Position_add(world, raised.units[i] = eg_create(world));
    return raised;
}

/* Nearly every change makes a new archetype. */
static void churn(eg_world *world, army *troops, int changes) {
    for (int i = 0; i < changes; i++) {
        eg_entity unit = troops->units[random_below(&troops->random, UNIT_COUNT)];
        eg_entity tag = troops->tags[random_below(&troops->random, TAG_COUNT)];
        assert_ok((eg_has(world, unit, tag) ? eg_remove : eg_add)(world, unit, tag));
    }
}

static uint64_t order_of_rows(eg_world *world) {
    uint64_t order = 0;
    Cars_each(world, row) order = order * 31 + row.self;
    return order;
}

TEST(empty_archetypes_are_reclaimed_unasked) {
    army troops = raise_army(world);
    t->allocator.cap = (size_t)32 * MEGABYTE;
    churn(world, &troops, 15000);
    assert_true(eg_world_stats(world).archetypes < 5000);
    assert_ok(eg_world_trim(world));
    assert_true(eg_world_stats(world).archetypes <= UNIT_COUNT + 1);
    assert_true(t->allocator.bytes < (size_t)2 * MEGABYTE);
}

TEST_WITH_OTHER(a_copy_reclaims_in_step_whatever_it_held_and_reads) {
    army troops = raise_army(other);
    churn(other, &troops, 700);
    troops = raise_army(world);
    for (size_t i = 0; i < UNIT_COUNT; i++) Engine_add(world, troops.units[i]);
    churn(world, &troops, 3000);
    assert_ok(eg_world_copy(other, world));
    army twin = troops;
    for (int frame = 0; frame < 10; frame++) {
        churn(world, &troops, 500);
        for (int i = 0; i < 5; i++, eg_frame_end(other)) {
            churn(other, &twin, 100);
            assert_int_equal(Cars_count(other), UNIT_COUNT);
        }
        assert_int_equal(eg_world_stats(other).archetypes, eg_world_stats(world).archetypes);
        assert_int_equal(order_of_rows(other), order_of_rows(world));
    }
}

static void ignore_event(eg_world *world, const Aim_event *event, void *context) {
    (void)world, (void)event, (void)context;
}

/* If it did, an observer would change the order of rows. Hiding makes archetypes, so a sweep is often due. */
TEST(a_destroy_sweeps_no_archetypes_for_being_observed) {
    army troops = raise_army(world);
    assert_ok(Aim_observe(world, ignore_event, NULL));
    for (int round = 0; round < 160; round++) {
        churn(world, &troops, 60);
        eg_entity shot = eg_create(world);
        Aim_add(world, shot);
        for (size_t i = 0; i < UNIT_COUNT; i++) eg_set_active(world, troops.units[i], round % 2);
        size_t archetypes = eg_world_stats(world).archetypes;
        assert_ok(eg_destroy(world, shot));
        assert_int_equal(eg_world_stats(world).archetypes, archetypes);
    }
}

static void fire_volley(eg_world *world) {
    eg_entity shots[100];
    for (size_t i = 0; i < LENGTH(shots); i++) {
        Aim_add(world, shots[i] = eg_create(world));
        Team_add(world, shots[i]);
    }
    for (size_t i = 0; i < LENGTH(shots); i++) eg_destroy(world, shots[i]);
}

TEST(an_archetype_that_is_refilled_every_frame_is_kept) {
    army troops = raise_army(world);
    fire_volley(world);
    for (int frame = 0; frame < 30; frame++, eg_frame_end(world)) {
        churn(world, &troops, 300);
        size_t calls = t->allocator.calls;
        fire_volley(world);
        assert_int_equal(t->allocator.calls, calls);
    }
}

TEST(a_thousand_tags_on_one_entity_leave_little_behind) {
    eg_entity hero = eg_create(world);
    t->allocator.cap = (size_t)32 * MEGABYTE;
    for (int queued = 0; queued < 2; queued++) {
        if (queued) eg_defer_begin(world);
        for (int i = 0; i < 500; i++) assert_ok(eg_add(world, hero, eg_create(world)));
        if (queued) assert_ok(eg_defer_end(world));
    }
    assert_ok(eg_world_trim(world));
    assert_true(t->allocator.bytes < MEGABYTE);
}

TEST(a_crowd_that_moves_on_does_not_keep_its_old_columns) {
    enum { CROWD = 5000, STOPS = 100 };
    eg_entity *crowd = calloc(CROWD, sizeof *crowd);
    for (size_t i = 0; i < CROWD; i++) Person_add(world, crowd[i] = eg_create(world));
    t->allocator.cap = (size_t)16 * MEGABYTE;
    for (int stop = 0; stop < STOPS; stop++, eg_frame_end(world)) {
        eg_entity tag = eg_create(world);
        for (size_t i = 1 + (size_t)stop; i < CROWD; i++) eg_add(world, crowd[i], tag);
    }
    assert_int_equal(t->allocator.refusals, 0);

    for (size_t i = 10; i < CROWD; i++) eg_destroy(world, crowd[i]);
    assert_ok(eg_world_trim(world));
    assert_true(t->allocator.bytes < CROWD * 16 + 64 * KILOBYTE);
    free(crowd);
}

TEST_WITH_OTHER(queued_clones_from_another_world_cost_what_they_copy) {
    eg_entity prefab = eg_create(other);
    Crate_set(other, prefab, (Crate){goods_of(prefab, 1)});
    size_t calls = 0;
    for (int frame = 0; frame < 3; frame++) {
        calls = t->allocator.calls;
        eg_defer_begin(world);
        for (int i = 0; i < 500; i++) eg_clone(world, other, prefab);
        assert_ok(eg_defer_end(world));
        assert_int_equal(tokens_live(), 501);
        assert_true(t->allocator.bytes < (size_t)256 * KILOBYTE);
        assert_int_equal(eg_world_stats(world).bytes, t->allocator.bytes);
        eg_each_entity(world, copy) {
            assert_int_equal(Crate_get(world, copy)->goods.owner, copy);
            eg_destroy(world, copy);
        }
    }
    assert_int_equal(t->allocator.calls, calls);
}

TEST_WITH_OTHER(steady_queued_clones_with_pairs_and_names_allocate_nothing) {
    eg_entity prefab = named(other, "cart"), wheel = part_of(other, prefab, "wheel");
    Owes_relate(other, wheel, prefab, (Owes){goods_of(prefab, 5)});
    Serves_relate(other, wheel, prefab, (Serves){goods_of(prefab, 6)});
    size_t calls = 0;
    for (int frame = 0; frame < 4; frame++) {
        eg_defer_begin(world);
        calls = t->allocator.calls;
        eg_entity copy = eg_clone(world, other, prefab);
        calls = t->allocator.calls - calls;
        assert_ok(eg_defer_end(world));
        assert_int_equal(Owes_get(world, eg_lookup(world, "wheel"), copy)->goods.worth, 5);
        assert_int_equal(tokens_live(), 4);
        eg_destroy(world, copy);
    }
    assert_int_equal(calls, 0);
}

TEST(names_that_come_and_go_allocate_nothing) {
    eg_entity bullets[50] = {0}, hero = named(world, "hero");
    size_t calls = 0;
    for (size_t i = 0; i < 3000; i++) {
        if (i == 1000) calls = t->allocator.calls;
        char name[32];
        snprintf(name, sizeof name, "bullet %u", (unsigned)(i % 120));
        if (i >= LENGTH(bullets)) eg_destroy(world, bullets[i % LENGTH(bullets)]);
        bullets[i % LENGTH(bullets)] = named(world, name);
        assert_true(eg_lookup(world, name) == bullets[i % LENGTH(bullets)] &&
                    eg_lookup(world, "hero") == hero);
    }
    assert_int_equal(t->allocator.calls, calls);
}

TEST(setting_a_large_value_by_id_again_allocates_nothing) {
    static char value[4096];
    eg_entity map = eg_type_new(
        world, &(eg_type){.name = "Map", .module = "script", .size = sizeof value, .alignment = 1});
    eg_entity level = eg_create(world);
    assert_ok(eg_set(world, level, map, value));
    size_t calls = t->allocator.calls;
    value[sizeof value - 1] = 7;
    assert_ok(eg_set(world, level, map, value));
    assert_memory_equal(eg_get(world, level, map), value, sizeof value);
    assert_int_equal(t->allocator.calls, calls);
}
