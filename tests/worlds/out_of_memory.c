/* Each allocation of a call fails in turn. A failed call must leave a world that cannot be told from a twin
 * which never made it, now or later. */
#include "random_worlds.h"

typedef eg_status attempt(eg_world *to, eg_world *from);

static eg_status try_merge(eg_world *to, eg_world *from) {
    return eg_world_merge(to, from, NULL, NULL);
}

static eg_status clone_into(eg_world *to, eg_world *from) {
    return eg_clone(to, from, eg_lookup(from, "root")) ? EG_OK : EG_ERR_MEMORY;
}

static eg_status try_clone_here(eg_world *to, eg_world *from) {
    (void)from;
    return clone_into(to, to);
}

static eg_status try_hiding(eg_world *to, eg_world *from) {
    (void)from;
    return eg_set_active(to, eg_lookup(to, "root"), false);
}

static eg_status try_naming(eg_world *to, eg_world *from) {
    (void)from;
    char name[1000] = {0};
    for (size_t i = 0; i < sizeof name - 1; i++) name[i] = 'n';
    return eg_set_name(to, eg_lookup(to, "root"), name);
}

/* A random world with a root that many entities hang on. */
static eg_world *open_random(test_world *t, uint64_t seed) {
    eg_world *world = test_world_open(t, register_backwards);
    play(world, seed, 120);
    eg_entity root = named(world, "root");
    eg_each_entity(world, entity) if (entity != root && entity % 3 && !PartOf_parent(world, entity))
        PartOf_relate(world, entity, root);
    observe(world);
    return world;
}

/* Ticks may have become coarser, which a run of each `changed` query wipes out. */
static uint64_t future_of(eg_world *world) {
    consume_moved(world);
    Refitted_each(world, row) assert_true(row.self);
    uint64_t now = observe(world);
    play(world, 5, 25);
    return now ^ random_mix(observe(world));
}

static void fail_each_allocation(attempt *call) {
    test_world source;
    test_world twin;
    eg_world *from = open_random(&source, 12);
    uint64_t source_seen = observe(from);
    uint64_t hash = eg_world_hash(open_random(&twin, 5));
    uint64_t future = future_of(twin.world);
    test_world_close(&twin);

    size_t failures = 0;
    for (eg_status status = EG_ERR_MEMORY; status;) {
        test_world t;
        eg_world *to = open_random(&t, 5);
        size_t tokens = tokens_live();
        test_allocator_fail_after(&t.allocator, failures + 1);
        status = call(to, from);
        test_allocator_refuse(&t.allocator, false);
        assert_int_equal(t.allocator.refusals, status != EG_OK);
        if (status) {
            failures++;
            assert_refused(&t, status, EG_ERR_MEMORY, "out of memory");
            assert_true(eg_world_validate(to));
            assert_int_equal(tokens_live(), tokens);
            assert_int_equal(eg_world_hash(to), hash);
            assert_int_equal(future_of(to), future);
            assert_int_equal(observe(from), source_seen);
        }
        test_world_close(&t);
    }
    assert_true(failures > 0);
    test_world_close(&source);
}

TEST(a_merge_is_all_or_nothing) {
    fail_each_allocation(try_merge);
}

TEST(a_merge_between_worlds_of_one_allocator_is_all_or_nothing) {
    eg_world *from = open_sibling(t);
    plant(from, 3, 900);
    plant(world, 4, 60);
    uint64_t hashes[] = {eg_world_hash(world), eg_world_hash(from)};
    size_t count = eg_count(world) + eg_count(from);
    /* A failed try keeps the room that it has made, and later calls move up:
     * so each number is tried thrice. */
    size_t failures = 0;
    for (; eg_count(from); failures += t->allocator.refusals) {
        t->allocator.refusals = 0;
        test_allocator_fail_after(&t->allocator, failures / 3 + 1);
        if (!eg_world_merge(world, from, NULL, NULL)) continue;
        assert_told(t, EG_ERR_MEMORY, "eg_world_merge");
        assert_true(eg_world_validate(world) && eg_world_validate(from));
        assert_true(eg_world_hash(world) == hashes[0] && eg_world_hash(from) == hashes[1]);
    }
    test_allocator_refuse(&t->allocator, false);
    assert_true(failures > 0 && eg_count(world) == count);
    eg_world_free(from);
}

TEST(a_copy_is_all_or_nothing) {
    fail_each_allocation(eg_world_copy);
}

TEST(a_clone_is_all_or_nothing) {
    fail_each_allocation(try_clone_here);
    fail_each_allocation(clone_into);
}

TEST(hiding_and_naming_are_all_or_nothing) {
    fail_each_allocation(try_hiding);
    fail_each_allocation(try_naming);
}

TEST(a_queued_clone_without_memory_is_refused_or_stays_empty) {
    eg_entity root = named(world, "root");
    Crate_set(world, part_of(world, root, "cargo"), (Crate){goods_of(root, 1)});
    size_t stayed_empty = 0;
    for (size_t nth = 1, refusals = 1; refusals; nth++) {
        test_world u;
        eg_world *other = test_world_open(&u, town_register);
        eg_defer_begin(other);
        test_allocator_fail_after(&u.allocator, nth);
        eg_entity copy = eg_clone(other, world, root);
        eg_status status = eg_defer_end(other);
        refusals = u.allocator.refusals;
        if (refusals) assert_told(&u, EG_ERR_MEMORY, "eg_clone: out of memory");
        assert_int_equal(status || !copy, refusals);
        assert_int_equal(eg_count(other), refusals ? copy != EG_NONE : 2);
        assert_int_equal(tokens_live(), refusals ? 1 : 2);
        stayed_empty += status != EG_OK;
        test_world_close(&u);
    }
    assert_true(stayed_empty > 0);
}
