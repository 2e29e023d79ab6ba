#include "common.h"

static void count_event(eg_world *world, const Position_event *event, void *count) {
    (void)world, (void)event;
    ++*(int *)count;
}

TEST_WITH_OTHER(a_rollback_revives_ids_and_keeps_observers_and_resource_addresses) {
    eg_entity hero = named(world, "hero");
    Position_set(world, hero, (Position){1, 2});
    Bank_set(world, (Bank){goods_of(hero, 10)});
    const Bank *bank = Bank_get(world);
    assert_ok(eg_world_copy(other, world));

    eg_destroy(world, hero);
    eg_entity heir = eg_create(world);
    Bank_set(world, (Bank){goods_of(heir, 20)});
    int events = 0;
    Position_observe(world, count_event, &events);
    assert_ok(eg_world_copy(world, other));
    assert_false(eg_alive(world, heir));
    assert_int_equal(eg_lookup(world, "hero"), hero);
    assert_ptr_equal(Bank_get(world), bank);
    assert_int_equal(bank->goods.worth, 10);
    assert_int_equal(events, 0);

    eg_destroy(world, hero);
    assert_int_equal(events, 1);
    assert_int_equal(eg_create(world), heir);
}

TEST_WITH_OTHER(a_copy_keeps_each_querys_last_run_in_and_outside_systems) {
    eg_entity entity = eg_create(world);
    Position_add(world, entity);
    Paint_add(world, entity);
    consume_moved(world);
    assert_ok(eg_world_copy(other, world));
    assert_int_equal(Moved_count(other), 0);
    assert_int_equal(Repainted_count(other), 1);
    assert_ok(eg_run(other));
    assert_int_equal(Bank_get(other)->goods.worth, 1);

    assert_ok(eg_world_copy(world, other));
    assert_ok(eg_run(world));
    assert_int_equal(Bank_get(world)->goods.worth, 1);
}

TEST_WITH_OTHER(a_value_with_drop_and_no_copy_stops_a_copy) {
    eg_entity entity = eg_create(world);
    Deed_set(world, entity, (Deed){token_new()});
    assert_refused(u, eg_world_copy(other, world), EG_ERR_INVALID, "Deed");
    assert_int_equal(eg_count(other), 0);
    assert_ok(eg_world_copy(world, other));
    assert_int_equal(tokens_live(), 0);
}

TEST(the_destination_may_have_more_types_but_not_fewer) {
    test_world u;
    eg_world *plain = test_world_open(&u, town_register);
    eg_entity fan = eg_create(world);
    Paint_add(world, fan);
    Likes_relate(world, fan, fan);
    assert_refused(&u, eg_world_copy(plain, world), EG_ERR_INVALID, "of the module extra is not registered");

    Position_add(plain, eg_create(plain));
    assert_ok(eg_world_copy(world, plain));
    assert_int_equal(eg_world_hash(world), eg_world_hash(plain));
    assert_false(Paint_has(world, fan) || Likes_has(world, fan, fan));
    test_world_close(&u);
}

TEST(copying_a_world_onto_itself_changes_nothing) {
    Crate_set(world, eg_create(world), (Crate){goods_of(EG_NONE, 1)});
    uint64_t hash = eg_world_hash(world);
    assert_ok(eg_world_copy(world, world));
    assert_int_equal(eg_world_hash(world), hash);
}
