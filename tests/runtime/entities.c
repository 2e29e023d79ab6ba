/* Ids, worlds, and what a world can say of itself. */
#include "cast.h"
#include "zoo.ecs.h"

#include <pthread.h>

TEST(an_entity_lives_from_create_to_destroy) {
    assert_int_equal(eg_count(world), 0);
    cast(world);
    assert_true(eg_alive(world, A));
    assert_ok(eg_destroy(world, A));
    assert_false(eg_alive(world, A));
    assert_true(eg_alive(world, B));
    assert_int_equal(eg_count(world), 7);
}

TEST(a_recycled_index_does_not_revive_the_old_id) {
    eg_entity old = Body_spawn(world, Body_default());
    eg_destroy(world, old);
    eg_entity young = Body_spawn(world, Body_default());
    assert_int_equal((uint32_t)young, (uint32_t)old);
    assert_false(eg_alive(world, old));
    assert_null(Position_get(world, old));
    assert_null(Position_mut(world, old));
    assert_refused(t, eg_destroy(world, old), EG_ERR_DEAD, "eg_destroy");
    assert_true(Position_has(world, young));
}

TEST(a_recycled_index_inherits_nothing) {
    cast(world);
    Light_add(world, A);
    Light_enable(world, A, false);
    Likes_relate(world, A, B, (Likes){1});
    ChildOf_relate(world, A, B);
    InZone_relate(world, C, A);
    eg_add(world, C, A);
    eg_destroy(world, A);
    eg_entity young = eg_create(world);
    eg_each_component(world, young, id) fail();
    assert_false(eg_related(world, young, EG_ANY, EG_ANY));
    assert_false(eg_related(world, EG_ANY, EG_ANY, young));
    assert_false(eg_has(world, C, young));
    Light_add(world, young);
    assert_true(Light_enabled(world, young));
}

TEST(each_entity_visits_every_live_one) {
    cast(world);
    Position_add(world, B);
    eg_destroy(world, C);
    eg_each_entity(world, entity) note_entity(entity);
    assert_sorted_notes("A B D E F G H");
}

TEST(each_component_gives_tags_too_but_no_pairs) {
    cast(world);
    Health_add(world, A);
    Frozen_add(world, A);
    eg_add(world, A, B);
    InZone_relate(world, A, C);
    ChildOf_relate(world, A, C);
    eg_each_component(world, A, id) note("%s", id == B ? "B" : eg_type_of(world, id)->name);
    assert_sorted_notes("B Frozen Health");
}

TEST(registering_twice_changes_nothing) {
    eg_entity entity = eg_create(world);
    Gravity_set(world, (Gravity){3});
    Health_set(world, entity, 7);
    assert_ok(zoo_register(world));
    assert_int_equal(Gravity_get(world)->down, 3);
    assert_int_equal(*Health_get(world, entity), 7);
}

TEST(statistics_count_entities_pairs_and_bytes) {
    cast(world);
    Likes_relate(world, A, B, (Likes){1});
    Married_relate(world, A, B);
    InZone_relate(world, A, B);
    eg_stats stats = eg_world_stats(world);
    assert_int_equal(stats.entities, 8);
    assert_int_equal(stats.pairs, 3);
    assert_in_range(stats.bytes, t->allocator.bytes / 2, t->allocator.bytes);
}

TEST(a_world_needs_no_options) {
    eg_world *plain = eg_world_new(NULL);
    assert_ok(zoo_register(plain));
    for (int i = 0; i < 300; i++) {
        eg_entity entity = Body_spawn(plain, Body_default());
        Big_add(plain, entity);
        assert_int_equal((uintptr_t)Big_get(plain, entity) % 128, 0);
    }
    assert_true(eg_world_validate(plain));
    eg_world_free(plain);
}

static void *build_a_chain(void *count) {
    eg_world *world = eg_world_new(NULL);
    zoo_register(world);
    eg_entity parent = eg_create(world);
    for (int i = 0; i < 2000; i++) parent = Body_spawn_child(world, ChildOf_id(), parent, Body_default());
    *(size_t *)count = Downward_count(world);
    eg_world_free(world);
    return NULL;
}

TEST(separate_worlds_run_on_separate_threads) {
    pthread_t thread;
    size_t there = 0, here = 0;
    assert_int_equal(pthread_create(&thread, NULL, build_a_chain, &there), 0);
    build_a_chain(&here);
    pthread_join(thread, NULL);
    assert_int_equal(here, 2000);
    assert_int_equal(there, 2000);
}
