/* Components and resources: values, defaults, requirements and ownership. */
#include "cast.h"
#include "zoo.ecs.h"

#include <string.h>

TEST(a_component_is_set_read_written_and_removed) {
    cast(world);
    assert_null(Position_get(world, A));
    assert_ok(Position_set(world, A, (Position){1, 2}));
    Position_mut(world, A)->y += 5;
    assert_int_equal(Position_get(world, A)->y, 7);
    assert_false(Position_has(world, B));
    assert_ok(Position_remove(world, A));
    assert_false(Position_has(world, A));
    assert_ok(Position_remove(world, A));
}

TEST(add_gives_the_default_and_keeps_what_is_there) {
    cast(world);
    assert_ok(Health_add(world, A));
    assert_int_equal(*Health_get(world, A), 100);
    Health_set(world, A, 3);
    assert_ok(Health_add(world, A));
    assert_int_equal(*Health_get(world, A), 3);
    Big_add(world, A);
    assert_memory_equal(Big_get(world, A), &(Big){{0}}, sizeof(Big));
}

TEST(calls_by_id_agree_with_the_typed_ones) {
    cast(world);
    assert_ok(eg_set(world, A, Velocity_id(), &(Velocity){4, 5}));
    assert_ok(eg_add(world, A, Frozen_id()));
    assert_ptr_equal(eg_get(world, A, Velocity_id()), Velocity_get(world, A));
    assert_true(eg_has(world, A, Position_id()) && Frozen_has(world, A));
    assert_null(eg_get(world, A, Frozen_id()));
    assert_ok(eg_remove(world, A, Velocity_id()));
    assert_false(Velocity_has(world, A));
}

TEST(values_of_any_size_and_alignment_survive_moves) {
    eg_entity ids[200];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        Big big;
        memset(&big, (int)i, sizeof big);
        ids[i] = eg_create(world);
        Tiny_set(world, ids[i], (Tiny){{1, 2, (char)(i / 2)}});
        Big_set(world, ids[i], big);
    }
    for (size_t i = 0; i < LENGTH(ids); i += 3) Player_add(world, ids[i]);
    for (size_t i = 0; i < LENGTH(ids); i += 5) eg_destroy(world, ids[i]);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        if (i % 5 == 0) continue;
        const Big *big = Big_get(world, ids[i]);
        assert_int_equal((uintptr_t)big % 128, 0);
        assert_int_equal(big->bytes[0] + big->bytes[383], 2 * i);
        assert_int_equal(Tiny_get(world, ids[i])->bytes[2], i / 2);
    }
}

TEST(requirements_arrive_with_their_defaults_in_one_move) {
    cast(world);
    Position_set(world, A, (Position){8, 9});
    size_t archetypes = eg_world_stats(world).archetypes;
    assert_ok(Player_add(world, A));
    assert_int_equal(eg_world_stats(world).archetypes, archetypes + 1);
    assert_int_equal(Velocity_get(world, A)->x, 1);
    assert_int_equal(*Health_get(world, A), 100);
    assert_int_equal(Position_get(world, A)->x, 8);
}

TEST(what_is_required_stays_until_nothing_requires_it) {
    cast(world);
    Player_add(world, A);
    assert_refused(t, Position_remove(world, A), EG_ERR_REQUIRED, "Position_remove");
    assert_refused(t, Velocity_remove(world, A), EG_ERR_REQUIRED, "Player");
    assert_ok(Player_remove(world, A));
    assert_refused(t, eg_remove(world, A, Position_id()), EG_ERR_REQUIRED, "Velocity");
    assert_ok(Velocity_remove(world, A));
    assert_ok(Position_remove(world, A));
    assert_true(Health_has(world, A));
}

TEST(a_value_is_dropped_when_replaced_removed_or_destroyed) {
    cast(world);
    unsigned first = token_new(), second = token_new();
    Handle_set(world, A, (Handle){first});
    Handle_set(world, A, (Handle){second});
    assert_false(token_live(first));
    Player_add(world, A);
    Handle_add(world, A);
    assert_true(token_live(second));
    Handle_remove(world, A);
    assert_false(token_live(second));
    Handle_set(world, B, (Handle){token_new()});
    eg_destroy(world, B);
    assert_int_equal(tokens_live(), 0);
}

TEST(a_refused_value_is_dropped) {
    eg_entity dead = dead_entity(world);
    assert_refused(t, Handle_set(world, dead, (Handle){token_new()}), EG_ERR_DEAD, "Handle_set");
    assert_refused(t, eg_set(world, dead, Handle_id(), &(Handle){token_new()}), EG_ERR_DEAD, "eg_set");
    assert_int_equal(tokens_live(), 0);
}

TEST(a_large_value_is_stored_or_else_dropped) {
    cast(world);
    eg_entity dead = dead_entity(world);
    assert_refused(t, eg_set(world, dead, Cargo_id(), &(Cargo){.token = token_new()}), EG_ERR_DEAD, "eg_set");
    assert_ok(eg_set(world, A, Cargo_id(), &(Cargo){.token = token_new(), .bytes[4999] = 7}));
    assert_int_equal(Cargo_get(world, A)->bytes[4999], 7);
    assert_ok(eg_world_trim(world));
    test_allocator_refuse(&t->allocator, true);
    assert_refused(t, eg_set(world, B, Cargo_id(), &(Cargo){.token = token_new()}), EG_ERR_MEMORY, "eg_set");
    assert_int_equal(tokens_live(), 1);
}

TEST(the_removal_count_grows_when_a_survivor_loses_something) {
    cast(world);
    Health_add(world, A);
    Likes_relate(world, A, B, (Likes){0});
    uint64_t health = eg_removal_count(world, Health_id()), likes = eg_removal_count(world, Likes_id());
    Health_set(world, A, 1);
    Health_remove(world, B);
    assert_int_equal(eg_removal_count(world, Health_id()), health);
    Health_remove(world, A);
    eg_destroy(world, B);
    assert_true(eg_removal_count(world, Health_id()) > health);
    assert_true(eg_removal_count(world, Likes_id()) > likes);
    assert_int_equal(eg_removal_count(world, A), 0);
}

TEST(freeing_a_world_drops_its_values_and_its_queue) {
    test_world other;
    eg_world *dying = test_world_open(&other, zoo_register);
    cast(dying);
    Handle_set(dying, A, (Handle){token_new()});
    Device_set(dying, (Device){token_new()});
    eg_defer_begin(dying);
    Handle_set(dying, B, (Handle){token_new()});
    Device_set(dying, (Device){token_new()});
    Crate_spawn(dying, (Crate){.handle = {token_new()}});
    eg_world_free(dying);
    assert_int_equal(tokens_live(), 0);
    assert_int_equal(other.allocator.bytes, 0);
}

TEST(a_resource_is_there_from_registration) {
    assert_int_equal(Gravity_get(world)->down, 10);
    Gravity_mut(world)->down++;
    assert_int_equal(Gravity_get(world)->down, 11);
    assert_ok(Gravity_set(world, (Gravity){2}));
    Body_spawn(world, Body_default());
    Movers_each(world, m) note("%d", m.gravity->down);
    assert_notes("2");
}

TEST(a_replaced_resource_is_dropped) {
    unsigned first = token_new();
    Device_set(world, (Device){first});
    Device_set(world, (Device){token_new()});
    assert_false(token_live(first));
    assert_int_equal(tokens_live(), 1);
}
