/* eg_world_clear and eg_world_trim. */
#include "common.h"

#include <string.h>

/* A whole with a part, and one of everything else. */
static eg_entity build_town(eg_world *world) {
    eg_entity whole = named(world, "whole");
    eg_entity part = part_of(world, whole, "part");
    eg_entity role = eg_create(world);
    Crate_set(world, whole, (Crate){goods_of(part, 1)});
    Crate_set(world, part, (Crate){goods_of(whole, 2)});
    Engine_add(world, part);
    Engine_enable(world, part, false);
    Owes_relate(world, whole, part, (Owes){goods_of(whole, 3)});
    Serves_relate(world, role, part, (Serves){goods_of(whole, 4)});
    Trades_relate(world, part, role, (Trades){goods_of(whole, 5)});
    Road_relate(world, part, whole, (Road){6});
    eg_add(world, part, role);
    eg_relate(world, whole, role, part, NULL);
    eg_set_active(world, role, false);
    return whole;
}

TEST(a_clear_leaves_resources_and_a_world_that_works) {
    Bank_set(world, (Bank){goods_of(EG_NONE, 7)});
    uint64_t empty = eg_world_hash(world);
    eg_entity whole = build_town(world);
    assert_int_equal(Debts_count(world), 1);
    assert_ok(eg_world_clear(world));
    assert_true(eg_world_validate(world));
    assert_int_equal(eg_world_hash(world), empty);
    assert_int_equal(tokens_live(), 1);
    assert_false(eg_alive(world, whole) || eg_lookup(world, "whole") || Debts_count(world));
    assert_int_not_equal(build_town(world), whole);
    assert_int_equal(Debts_count(world), 1);
}

typedef struct {
    char log[64];
    eg_entity made;
} witness;

static void hear_crate(eg_world *world, const Crate_event *event, void *context) {
    witness *seen = context;
    if (event->kind != EG_REMOVED) return;
    assert_true(token_live(event->value->goods.token) && eg_lookup(world, "part"));
    seen->log[strlen(seen->log)] = eg_name(world, event->entity)[0];
    if (seen->made) return;
    seen->made = named(world, "ghost");
    Position_set(world, seen->made, (Position){1, 2});
    Married_relate(world, seen->made, event->entity);
}

static void hear_road(eg_world *world, const Road_event *event, void *context) {
    witness *seen = context;
    (void)world;
    if (event->kind == EG_REMOVED) seen->log[strlen(seen->log)] = 'R';
}

TEST(observers_hear_a_clear_children_first_and_what_they_make_stays) {
    witness seen = {0};
    build_town(world);
    Crate_observe(world, hear_crate, &seen);
    Road_observe(world, hear_road, &seen);
    assert_ok(eg_world_clear(world));
    assert_string_equal(seen.log, "Rpw");
    assert_int_equal(eg_count(world), 1);
    assert_int_equal(eg_lookup(world, "ghost"), seen.made);
    assert_int_equal(Position_get(world, seen.made)->y, 2);
    assert_int_equal(eg_world_stats(world).pairs, 0);
}

TEST(a_clear_without_memory_changes_nothing) {
    witness seen = {0};
    build_town(world);
    Road_observe(world, hear_road, &seen);
    uint64_t hash = eg_world_hash(world);
    test_allocator_refuse(&t->allocator, true);
    assert_refused(t, eg_world_clear(world), EG_ERR_MEMORY, "eg_world_clear");
    test_allocator_refuse(&t->allocator, false);
    assert_int_equal(eg_world_hash(world), hash);
    assert_string_equal(seen.log, "");
}

TEST(clear_and_trim_are_refused_while_anything_is_open) {
    eg_entity whole = build_town(world);
    eg_defer_begin(world);
    assert_refused(t, eg_world_clear(world), EG_ERR_INVALID, "is open");
    assert_refused(t, eg_world_trim(world), EG_ERR_INVALID, "is open");
    assert_ok(eg_defer_end(world));
    assert_true(eg_alive(world, whole));
}

TEST(a_trim_keeps_the_state_whichever_allocation_fails) {
    for (size_t nth = 1, refusals = 0; refusals == nth - 1; nth++, refusals = t->allocator.refusals) {
        eg_entity crowd[20];
        for (size_t i = 0; i < LENGTH(crowd); i++) crowd[i] = build_town(world);
        assert_int_equal(Debts_count(world), LENGTH(crowd));
        for (size_t i = 0; i < LENGTH(crowd) - 2; i++) eg_destroy(world, crowd[i]);
        uint64_t hash = eg_world_hash(world);
        test_allocator_fail_after(&t->allocator, nth);
        assert_ok(eg_world_trim(world));
        test_allocator_refuse(&t->allocator, false);
        assert_true(eg_world_validate(world));
        assert_int_equal(eg_world_hash(world), hash);
        assert_int_equal(eg_lookup(world, "whole"), crowd[LENGTH(crowd) - 2]);
        assert_int_equal(Debts_count(world), 2);
        assert_int_equal(Parts_count(world), 2);
        assert_ok(eg_world_clear(world));
    }
}

TEST(a_trim_moves_no_resource_or_frame_memory_and_wakes_no_query) {
    build_town(world);
    const Bank *bank = Bank_get(world);
    int *scratch = eg_frame_alloc(world, sizeof *scratch, sizeof *scratch);
    *scratch = 5;
    assert_int_equal(consume_moved(world), 1);
    assert_ok(eg_world_trim(world));
    assert_ptr_equal(Bank_get(world), bank);
    assert_int_equal(*scratch, 5);
    assert_int_equal(consume_moved(world), 0);
}
