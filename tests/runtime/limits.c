/* Each limit at its edge. The generations of an index take longer: see the soak tests. */
#include "cast.h"
#include "zoo.ecs.h"

/* Each Health above zero sets the next lower one. */
static void count_down(eg_world *world, const Health_event *event, void *unused) {
    (void)unused;
    if (*event->value > 0) Health_set(world, event->entity, *event->value - 1);
}

TEST(a_chain_of_observers_may_be_as_long_as_the_limit) {
    cast(world);
    Health_observe(world, count_down, NULL);
    assert_ok(Health_set(world, A, EG_MAX_OBSERVER_ROUNDS));
    assert_int_equal(*Health_get(world, A), 0);
    Health_set(world, A, EG_MAX_OBSERVER_ROUNDS + 1);
    assert_told(t, EG_ERR_LIMIT, "observer");
    assert_int_equal(*Health_get(world, A), 1);
    assert_ok(Health_set(world, B, 5));
    assert_int_equal(*Health_get(world, B), 0);
}

static void answer_twice(eg_world *world, const Handle_event *event, void *unused) {
    (void)unused;
    Handle_set(world, event->entity, (Handle){token_new()});
    Handle_set(world, event->entity, (Handle){0});
}

TEST(a_chain_that_keeps_doubling_is_stopped_and_its_values_dropped) {
    cast(world);
    t->allocator.cap = 1 << 30;
    Handle_observe(world, answer_twice, NULL);
    eg_defer_begin(world);
    Handle_add(world, A);
    assert_refused(t, eg_defer_end(world), EG_ERR_LIMIT, "observer");
    assert_true(tokens_live() <= 1);
}

static void count_and_thaw(eg_world *world, const Health_event *event, void *count) {
    ++*(size_t *)count;
    Frozen_remove(world, event->entity);
}

TEST(a_round_of_any_size_is_fine_if_the_chain_does_not_keep_growing) {
    size_t told = 0;
    cast(world);
    Health_observe(world, count_and_thaw, &told);
    eg_defer_begin(world);
    for (size_t i = 0; i <= EG_MAX_OBSERVER_GROWTH; i++) Health_set(world, A, 1);
    assert_ok(eg_defer_end(world));
    assert_int_equal(told, EG_MAX_OBSERVER_GROWTH + 1);
}

static void breed(eg_world *world, const Frozen_event *event, void *unused) {
    (void)event, (void)unused;
    Crate_spawn_many(world, 1, &(Crate){.handle = {token_new()}}, &(eg_entity){0});
}

TEST(entities_that_a_stopped_chain_had_promised_are_taken_back) {
    Frozen_observe(world, breed, NULL);
    Frozen_add(world, eg_create(world));
    assert_told(t, EG_ERR_LIMIT, "Crate_spawn_many");
    assert_int_equal(eg_count(world), 1 + EG_MAX_OBSERVER_ROUNDS);
    assert_int_equal(tokens_live(), EG_MAX_OBSERVER_ROUNDS);
}

TEST(spawning_past_the_limit_of_entities_makes_none) {
    cast(world);
    Body body = {0};
    t->allocator.cap = t->allocator.bytes + 4096;
    assert_refused(t, Body_spawn_many(world, EG_MAX_ENTITIES - 7, &body, NULL), EG_ERR_LIMIT,
                   "Body_spawn_many");
    assert_refused(t, Body_spawn_many(world, EG_MAX_ENTITIES - 8, &body, NULL),
                   SIZE_MAX > UINT32_MAX ? EG_ERR_MEMORY : EG_ERR_LIMIT, "Body_spawn_many");
    assert_int_equal(eg_count(world), 8);
}

TEST(an_entity_may_have_hundreds_of_tags_and_kinds_of_pairs) {
    eg_entity ids[300];
    cast(world);
    Health_set(world, A, 7);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        ids[i] = eg_create(world);
        assert_ok(i % 2 ? eg_add(world, A, ids[i]) : InZone_relate(world, A, ids[i]));
        assert_ok(eg_relate(world, A, ids[i], B, NULL));
    }
    for (size_t i = 0; i < LENGTH(ids); i++) {
        assert_true(i % 2 ? eg_has(world, A, ids[i]) : InZone_has(world, A, ids[i]));
        assert_true(eg_related(world, A, ids[i], B));
        if (i % 3 == 0) assert_ok(eg_destroy(world, ids[i]));
    }
    assert_int_equal(*Health_get(world, A), 7);
    assert_int_equal(eg_world_stats(world).pairs, 300);
}

static size_t nest(eg_world *world, size_t depth) {
    if (depth) Placed_each(world, row) return 1 + nest(world, depth - 1);
    return Frozen_add(world, A) != EG_OK;
}

TEST(loops_nest_to_any_depth) {
    cast(world);
    Position_add(world, A);
    assert_int_equal(nest(world, 500), 500);
    assert_true(Frozen_has(world, A));
}
