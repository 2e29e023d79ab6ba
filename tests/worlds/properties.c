/* Seeded properties of clones, merges and copies. WORLDS_SEEDS in the environment runs more seeds. */
#include "random_worlds.h"

#include <stdlib.h>

static uint64_t seed_count(void) {
    const char *text = getenv("WORLDS_SEEDS");
    return text ? strtoull(text, NULL, 10) : 20;
}

static void empty(eg_world *world) {
    eg_each_entity(world, entity) eg_destroy(world, entity);
}

/* A new world, by way of a copy, so that one seed does not slow the next. */
static void start_over(eg_world *world, uint64_t seed, int steps) {
    test_world blank;
    assert_ok(eg_world_copy(world, test_world_open(&blank, town_register)));
    test_world_close(&blank);
    play(world, seed, steps);
}

TEST_WITH_OTHER(a_copy_shows_the_same_and_goes_on_the_same) {
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        start_over(world, seed, 400);
        start_over(other, ~seed, 300);
        if (seed % 5 < 2) plant(seed % 5 ? world : other, seed, 600);
        observe(other);
        assert_ok(eg_world_copy(other, world));
        assert_true(eg_world_validate(other));
        assert_int_equal(observe(other), observe(world));
        play(world, seed + 1, 200);
        play(other, seed + 1, 200);
        assert_int_equal(observe(other), observe(world));
    }
}

TEST_WITH_OTHER(running_again_after_a_rollback_gives_the_same_hash_and_order) {
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        start_over(world, seed, 300);
        for (uint64_t frame = 0; frame < 3; frame++) {
            uint64_t before = eg_world_hash(world);
            assert_ok(eg_world_copy(other, world));
            play(world, seed + frame, frame ? 15 : 200);
            uint64_t seen = observe(world);
            uint64_t after = eg_world_hash(world);
            assert_int_not_equal(after, before);

            assert_ok(eg_world_copy(world, other));
            assert_true(eg_world_validate(world));
            assert_int_equal(eg_world_hash(world), before);
            play(world, seed + frame, frame ? 15 : 200);
            assert_int_equal(observe(world), seen);
            assert_int_equal(eg_world_hash(world), after);
        }
    }
}

static void add_and_remove_pairs(eg_world *world) {
    eg_entity newcomer = eg_create(world);
    eg_each_pair(world, pair, EG_ANY, Road_id(), EG_ANY) {
        Road_unrelate(world, pair.from, pair.to);
        Likes_relate(world, pair.from, newcomer);
        PartOf_unrelate(world, pair.to, EG_ANY);
    }
}

TEST_WITH_OTHER(a_steady_rollback_does_not_allocate) {
    play(world, 59, 1500);
    for (int frame = 0; frame < 6; frame++) {
        size_t calls = t->allocator.calls + u->allocator.calls;
        assert_ok(eg_world_copy(other, world));
        add_and_remove_pairs(world);
        observe(world);
        assert_ok(eg_world_copy(world, other));
        observe(world);
        if (frame >= 3) assert_int_equal(t->allocator.calls + u->allocator.calls, calls);
    }
}

static void merge_and_compare(eg_world *to, eg_world *from, uint64_t seed) {
    static mapping map;
    test_world kept;
    map = (mapping){test_world_open(&kept, register_backwards), to, .keeps_inactivity = true};
    assert_ok(eg_world_copy(map.source, from));
    observe(to);
    eg_stats before = eg_world_stats(to);

    assert_ok(eg_world_merge(to, from, map_entity, &map));
    eg_each_entity(map.source, entity) assert_int_equal(map.was[(uint32_t)entity], entity);
    assert_preserved(&map);
    assert_int_equal(eg_count(to), before.entities + eg_count(map.source));
    assert_int_equal(eg_world_stats(to).pairs, before.pairs + eg_world_stats(map.source).pairs);
    test_world_close(&kept);

    play(to, seed, 50);
    play(from, seed, 50);
    observe(to);
    observe(from);
    assert_true(eg_world_validate(to) && eg_world_validate(from));
}

TEST_WITH_OTHER(a_merge_preserves_everything) {
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        start_over(other, seed, 400);
        start_over(world, ~seed, seed % 4 ? 200 : 0);
        if (seed % 8 == 0) empty(world);
        merge_and_compare(world, other, seed);
    }
}

/* Here blocks and pages change hands. New worlds each time, or there would be room already. */
TEST(a_merge_between_worlds_of_one_allocator_preserves_everything) {
    for (uint64_t seed = 1; seed <= seed_count() / 2; seed++) {
        size_t bytes = t->allocator.bytes;
        eg_world *to = open_sibling(t);
        eg_world *from = open_sibling(t);
        play(to, ~seed, 100);
        plant(to, ~seed, seed % 3 * 400);
        play(from, seed, 200);
        plant(from, seed, 1200);
        merge_and_compare(to, from, seed);
        assert_int_equal(bytes + eg_world_stats(to).bytes + eg_world_stats(from).bytes, t->allocator.bytes);
        eg_world_free(from);
        assert_int_equal(bytes + eg_world_stats(to).bytes, t->allocator.bytes);
        eg_world_free(to);
    }
}

/* Gives each entity its id as its paint, by which its copy can be told. */
static void paint_ids(eg_world *world) {
    eg_each_entity(world, entity) Paint_set(world, entity, (Paint){(int)(uint32_t)entity});
}

/* The members and their copies are those that die with the two roots,
 * which is tried in a copy of each world. */
static void map_clone(mapping *map, eg_entity root, eg_entity copy) {
    eg_entity originals[MOST_INDICES] = {0};
    eg_each_entity(map->source, entity) originals[(uint32_t)entity] = entity;
    test_world scratch;
    eg_world *trial = test_world_open(&scratch, register_backwards);
    assert_ok(eg_world_copy(trial, map->receiver));
    eg_destroy(trial, copy);
    eg_each_entity(map->receiver, entity) if (!eg_alive(trial, entity))
        map_entity(originals[Paint_get(map->receiver, entity)->hue], entity, map);

    assert_ok(eg_world_copy(trial, map->source));
    eg_destroy(trial, root);
    eg_each_entity(map->source, entity) if (Paint_get(map->source, entity)->hue == (int)(uint32_t)entity)
        assert_int_equal(map->was[(uint32_t)entity] == entity, !eg_alive(trial, entity));
    test_world_close(&scratch);
}

TEST_WITH_OTHER(a_clone_preserves_everything_at_once_or_queued_here_or_elsewhere) {
    static mapping map;
    for (uint64_t seed = 1; seed <= 2 * seed_count(); seed++) {
        start_over(world, seed, 400);
        start_over(other, ~seed, 50);
        eg_entity root = EG_NONE;
        eg_each_entity(world, entity) if (!root || PartOf_source_count(world, entity) >
                                                       PartOf_source_count(world, root)) root = entity;
        paint_ids(world);
        observe(world);

        map = (mapping){.source = world, .receiver = seed % 2 ? world : other};
        if (seed % 4 < 2) eg_defer_begin(map.receiver);
        eg_entity copy = eg_clone(map.receiver, world, root);
        if (seed % 4 < 2) assert_ok(eg_defer_end(map.receiver));
        map_clone(&map, root, copy);
        assert_int_equal(map.now[(uint32_t)root], copy);
        assert_preserved(&map);
        observe(map.receiver);
    }
}
