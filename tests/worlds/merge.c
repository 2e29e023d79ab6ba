#include "common.h"

typedef struct {
    eg_world *world;
    int moved, crates, parts;
} tally;

static void note_move(eg_entity was, eg_entity now, void *context) {
    tally *seen = context;
    assert_int_not_equal(was, now);
    assert_int_equal(seen->crates + seen->parts, 0);
    assert_ok(Lit_add(seen->world, now));
    seen->moved++;
}

static void note_crate(eg_world *world, const Crate_event *event, void *context) {
    assert_int_equal(event->kind, EG_ADDED);
    assert_int_equal(event->value->goods.owner, PartOf_parent(world, event->entity));
    ((tally *)context)->crates++;
}

static void note_part(eg_world *world, const PartOf_event *event, void *context) {
    assert_int_equal(event->kind, EG_ADDED);
    assert_true(Crate_has(world, event->from));
    ((tally *)context)->parts++;
}

static eg_entity loaded_ship(eg_world *world) {
    eg_entity ship = named(world, "ship");
    Crate_set(world, part_of(world, ship, "cargo"), (Crate){goods_of(ship, 1)});
    return ship;
}

static void observe(tally *seen) {
    Crate_observe(seen->world, note_crate, seen);
    PartOf_observe(seen->world, note_part, seen);
}

TEST_WITH_OTHER(a_merge_tells_of_new_ids_and_then_of_finished_entities) {
    eg_create(world);
    loaded_ship(other);
    tally here = {.world = world};
    tally there = {.world = other};
    observe(&here);
    observe(&there);
    assert_ok(eg_world_merge(world, other, note_move, &here));
    assert_true(here.moved == 2 && here.crates == 1 && here.parts == 1);
    assert_int_equal(there.crates + there.parts, 0);
    assert_true(Lit_has(world, eg_lookup(world, "cargo")));
}

TEST(a_clone_tells_of_finished_entities) {
    eg_entity ship = loaded_ship(world);
    tally seen = {.world = world};
    observe(&seen);
    eg_clone(world, world, ship);
    assert_true(seen.crates == 1 && seen.parts == 1);
}

TEST_WITH_OTHER(a_merge_moves_values_and_leaves_an_empty_world_that_works) {
    eg_entity ship = loaded_ship(other);
    unsigned token = token_new();
    Deed_set(other, ship, (Deed){token});
    Bank_mut(other)->goods.worth = 2;
    Bank_mut(world)->goods.worth = 1;
    assert_int_equal(Parts_count(other), 1);

    assert_ok(eg_world_merge(world, other, NULL, NULL));
    assert_int_equal(Deed_get(world, eg_lookup(world, "ship"))->token, token);
    assert_int_equal(tokens_live(), 2);
    assert_int_equal(Bank_get(world)->goods.worth, 1);
    assert_int_equal(Bank_get(other)->goods.worth, 2);
    assert_int_equal(eg_count(other) + eg_world_stats(other).pairs + Parts_count(other), 0);
    assert_int_equal(eg_lookup(other, "ship"), EG_NONE);

    loaded_ship(other);
    assert_false(eg_alive(other, ship));
    assert_int_equal(Parts_count(other), 1);
}

TEST_WITH_OTHER(what_a_merge_brings_counts_as_changed) {
    consume_moved(world);
    Refitted_each(world, row) fail_msg("entity %d in an empty world", (int)row.self);
    Position_add(other, part_of(other, eg_create(other), "part"));
    assert_ok(eg_world_merge(world, other, NULL, NULL));
    assert_int_equal(consume_moved(world), 1);
    assert_int_equal(Refitted_count(world), 1);
}

TEST_WITH_OTHER(namesakes_keep_their_seniority_through_a_merge) {
    eg_entity junior = eg_create(other);
    Lit_add(other, named(other, "twin"));
    eg_set_name(other, junior, "twin");
    assert_ok(eg_world_merge(world, other, NULL, NULL));
    assert_true(Lit_has(world, eg_lookup(world, "twin")));
}

TEST(a_merge_of_an_unregistered_type_changes_neither_world) {
    test_world u;
    eg_world *plain = test_world_open(&u, town_register);
    Paint_add(world, loaded_ship(world));
    uint64_t hash = eg_world_hash(world);
    assert_refused(&u, eg_world_merge(plain, world, NULL, NULL), EG_ERR_INVALID, "Paint");
    assert_int_equal(eg_world_hash(world), hash);
    assert_int_equal(eg_count(plain), 0);
    Paint_remove(world, eg_lookup(world, "ship"));
    assert_ok(eg_world_merge(plain, world, NULL, NULL));
    test_world_close(&u);
}

TEST_WITH_OTHER(merging_and_copying_are_refused_while_either_world_is_open) {
    eg_defer_begin(other);
    assert_refused(t, eg_world_merge(world, other, NULL, NULL), EG_ERR_INVALID, "open in the source world");
    assert_refused(t, eg_world_copy(world, other), EG_ERR_INVALID, "open in the source world");
    assert_refused(u, eg_world_merge(other, world, NULL, NULL), EG_ERR_INVALID, "is open");
    assert_refused(u, eg_world_copy(other, world), EG_ERR_INVALID, "is open");
    eg_defer_end(other);
    assert_refused(t, eg_world_merge(world, world, NULL, NULL), EG_ERR_INVALID, "into itself");
    assert_refused(t, eg_world_copy(world, NULL), EG_ERR_INVALID, "NULL");
}
