/* Wrong calls: each gives a status and a message that names it, and changes nothing. */
#include "cast.h"
#include "zoo.ecs.h"

#include <string.h>

#define CHANGE(name, ...) assert_refused(t, name(world, __VA_ARGS__), status, #name)
#define MAKE(name, ...) assert_nothing(t, name(world, __VA_ARGS__), status, #name)

static void furnish(eg_world *world) {
    cast(world);
    Player_add(world, A);
    Light_add(world, A);
    Likes_relate(world, A, B, (Likes){1});
    ChildOf_relate(world, A, B);
}

/* Every call that takes an entity and no wildcard, with `bad` in each such place. */
static void change_through(test_world *t, eg_world *world, eg_entity bad, eg_status status) {
    CHANGE(eg_destroy, bad);
    CHANGE(eg_add, bad, Frozen_id());
    CHANGE(eg_remove, bad, Frozen_id());
    CHANGE(eg_set, bad, Handle_id(), &(Handle){token_new()});
    CHANGE(eg_relate, bad, Likes_id(), A, NULL);
    CHANGE(eg_relate, A, H, bad, NULL);
    CHANGE(eg_set_name, bad, "Bob");
    CHANGE(eg_set_active, bad, false);
    MAKE(eg_clone, world, bad);
    CHANGE(Position_add, bad);
    CHANGE(Position_remove, bad);
    CHANGE(Handle_set, bad, (Handle){token_new()});
    CHANGE(Light_enable, bad, false);
    CHANGE(Crate_insert, bad, (Crate){.handle = {token_new()}});
    MAKE(Crate_spawn_child, ChildOf_id(), bad, (Crate){.handle = {token_new()}});
    CHANGE(Likes_relate, A, bad, (Likes){0});
    CHANGE(Married_relate, bad, A);
    CHANGE(InZone_relate, A, bad);
    CHANGE(ChildOf_relate, A, bad);
    CHANGE(ChildOf_add_children, bad, LIST(A));
    CHANGE(ChildOf_add_children, C, LIST(A, bad));
    CHANGE(ChildOf_insert_children, B, 0, LIST(bad));
    CHANGE(ChildOf_replace_children, B, LIST(bad));
    CHANGE(ChildOf_remove_children, B, LIST(A, bad));
    CHANGE(ChildOf_clear_children, bad);
    CHANGE(ChildOf_destroy_subtree, bad);
    if (bad == EG_ANY) return;
    CHANGE(Likes_unrelate, bad, EG_ANY);
    CHANGE(InZone_unrelate, A, bad);
    CHANGE(eg_unrelate, EG_ANY, EG_ANY, bad);
}

static void read_through(eg_world *world, eg_entity bad) {
    assert_false(eg_alive(world, bad) || eg_has(world, bad, Position_id()) || Position_has(world, bad));
    assert_false(eg_get(world, bad, Position_id()) || Position_get(world, bad) || Position_mut(world, bad));
    assert_false(Light_enabled(world, bad) || Placed_get(world, bad, &(Placed){0}));
    assert_false(Likes_get(world, bad, B) || Likes_mut(world, A, bad) || Married_flipped(world, bad, A));
    assert_false(Likes_target(world, bad) || ChildOf_parent(world, bad) || ChildOf_root(world, bad));
    assert_false(InZone_target(world, bad) || InZone_target_count(world, bad) ||
                 InZone_source_count(world, bad));
    assert_false(Likes_target_count(world, bad) || Likes_source_count(world, bad) ||
                 ChildOf_depth(world, bad));
    eg_each_component(world, bad, id) fail();
    Likes_each_target(world, bad, to) fail();
    Likes_each_source(world, bad, from) fail();
    ChildOf_each_child(world, bad, child) fail();
    ChildOf_each_ancestor(world, bad, node) fail();
    ChildOf_each_descendant(world, bad, node) fail();
    if (bad == EG_ANY) return;
    assert_false(Likes_has(world, bad, EG_ANY) || eg_related(world, EG_ANY, EG_ANY, bad));
    eg_each_pair(world, pair, bad, EG_ANY, EG_ANY) fail();
    Friends_where(world, row, .b = bad) fail();
    Placed_where(world, row, .self = bad) fail();
}

static void assert_harmless(test_world *t, eg_entity bad, eg_status status) {
    uint64_t hash = eg_world_hash(t->world);
    change_through(t, t->world, bad, status);
    eg_defer_begin(t->world);
    change_through(t, t->world, bad, status);
    assert_ok(eg_defer_end(t->world));
    read_through(t->world, bad);
    assert_int_equal(eg_world_hash(t->world), hash);
    assert_int_equal(tokens_live(), 0);
}

TEST(none_dead_stale_and_made_up_ids_are_dead) {
    eg_entity stale = dead_entity(world);
    furnish(world);
    eg_entity dead = dead_entity(world), generation = UINT64_C(1) << 32;
    eg_entity ids[] = {EG_NONE,        stale,           dead,       dead + generation, A + generation,
                       H + 1000,       (uint32_t)dead,  generation, UINT32_MAX,        H + 2,
                       generation * 7, (uint32_t)H + 2, 1000000};
    for (size_t i = 0; i < LENGTH(ids); i++) assert_harmless(t, ids[i], EG_ERR_DEAD);
}

TEST(a_type_and_the_wildcard_are_no_entities) {
    furnish(world);
    assert_harmless(t, Position_id(), EG_ERR_INVALID);
    assert_harmless(t, Likes_id(), EG_ERR_INVALID);
    assert_harmless(t, EG_ANY, EG_ERR_INVALID);
}

static void use_as_component(test_world *t, eg_world *world, eg_entity id, eg_status status) {
    CHANGE(eg_add, A, id);
    CHANGE(eg_remove, A, id);
    assert_false(eg_has(world, A, id) || eg_get(world, A, id));
}

static void use_as_relation(test_world *t, eg_world *world, eg_entity id, eg_status status) {
    CHANGE(eg_relate, A, id, B, NULL);
    MAKE(Crate_spawn_child, id, A, (Crate){.handle = {token_new()}});
    if (id == EG_ANY) return;
    CHANGE(eg_unrelate, A, id, B);
    assert_false(eg_related(world, A, id, B));
}

TEST(an_id_must_suit_its_use) {
    furnish(world);
    eg_entity dead = dead_entity(world), unknown = Position_id() ^ 0x100;
    eg_entity no_components[] = {Likes_id(), InZone_id(), Gravity_id(), EG_ANY, unknown};
    eg_entity no_relations[] = {Position_id(), Frozen_id(), Gravity_id(), EG_ANY, unknown};
    for (size_t i = 0; i < LENGTH(no_components); i++) {
        use_as_component(t, world, no_components[i], EG_ERR_INVALID);
        use_as_relation(t, world, no_relations[i], EG_ERR_INVALID);
        assert_refused(t, eg_set(world, A, no_components[i], &(Big){{0}}), EG_ERR_INVALID, "eg_set");
    }
    use_as_component(t, world, dead, EG_ERR_DEAD);
    use_as_component(t, world, EG_NONE, EG_ERR_DEAD);
    use_as_relation(t, world, dead, EG_ERR_DEAD);
    use_as_relation(t, world, EG_NONE, EG_ERR_DEAD);
    assert_int_equal(eg_count(world), 8);
}

static void ignore(eg_world *world, const Position_event *event, void *context) {
    (void)world, (void)event, (void)context;
}

static void use_unregistered(test_world *t, eg_world *world, eg_status status) {
    CHANGE(Position_add, A);
    CHANGE(Position_remove, A);
    CHANGE(Handle_set, A, (Handle){token_new()});
    CHANGE(Light_enable, A, true);
    CHANGE(Device_set, (Device){token_new()});
    MAKE(Crate_spawn, (Crate){.handle = {token_new()}});
    CHANGE(Crate_insert, A, (Crate){.handle = {token_new()}});
    CHANGE(Crate_spawn_many, 1, &(Crate){.handle = {token_new()}}, NULL);
    CHANGE(Likes_relate, A, B, (Likes){0});
    CHANGE(Likes_unrelate, A, B);
    CHANGE(ChildOf_add_children, A, LIST(B));
    CHANGE(ChildOf_clear_children, A);
    CHANGE(ChildOf_destroy_subtree, A);
    CHANGE(Position_observe, ignore, NULL);
    CHANGE(Position_unobserve, ignore, NULL);
}

TEST(a_type_must_be_registered) {
    test_world bare;
    eg_world *empty = test_world_open(&bare, NULL);
    cast(empty);
    use_unregistered(&bare, empty, EG_ERR_INVALID);
    Placed_each(empty, row) fail();
    assert_told(&bare, EG_ERR_INVALID, "Placed");
    assert_nothing(&bare, Friends_count(empty), EG_ERR_INVALID, "Friends");
    read_through(empty, EG_NONE);
    assert_false(Gravity_get(empty) || Gravity_mut(empty) || Likes_get(empty, A, B) ||
                 ChildOf_depth(empty, A));
    bare.error_count = 0;
    assert_int_equal(eg_count(empty), 8);
    test_world_close(&bare);
}

TEST(null_where_something_is_needed_is_invalid) {
    eg_status status = EG_ERR_INVALID;
    furnish(world);
    CHANGE(eg_set, A, Position_id(), NULL);
    CHANGE(Body_spawn_many, 2, NULL, NULL);
    CHANGE(ChildOf_add_children, A, NULL, 2);
    CHANGE(ChildOf_remove_children, A, NULL, 2);
    CHANGE(Position_observe, NULL, NULL);
    CHANGE(eg_run_schedule, NULL);
    CHANGE(eg_system_enable, NULL, true);
    CHANGE(eg_world_copy, NULL);
    CHANGE(eg_world_merge, NULL, NULL, NULL);
    MAKE(eg_clone, NULL, A);
    assert_int_equal(eg_lookup(world, NULL), EG_NONE);
}

/* There is no handler to tell, so these may write to stderr. */
TEST(a_null_world_is_refused) {
    eg_world *none = NULL;
    cast(world);
    eg_status statuses[] = {
        zoo_register(none),
        eg_destroy(none, A),
        eg_add(none, A, B),
        eg_remove(none, A, B),
        eg_set(none, A, Health_id(), &(Health){1}),
        eg_relate(none, A, B, C, NULL),
        eg_unrelate(none, A, B, C),
        eg_defer_end(none),
        eg_run(none),
        eg_set_name(none, A, "Bob"),
        eg_set_active(none, A, true),
        eg_world_copy(none, none),
        eg_world_merge(none, none, NULL, NULL),
        Position_add(none, A),
        Position_remove(none, A),
        Handle_set(none, A, (Handle){token_new()}),
        Light_enable(none, A, true),
        Device_set(none, (Device){token_new()}),
        Crate_insert(none, A, (Crate){.handle = {token_new()}}),
        Crate_spawn_many(none, 1, &(Crate){.handle = {token_new()}}, NULL),
        Likes_relate(none, A, B, (Likes){0}),
        Likes_unrelate(none, A, B),
        ChildOf_add_children(none, A, LIST(B)),
        ChildOf_destroy_subtree(none, A),
        Position_observe(none, ignore, NULL),
        Position_unobserve(none, ignore, NULL),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) assert_int_equal(statuses[i], EG_ERR_INVALID);
    assert_false(eg_create(none) || Crate_spawn(none, (Crate){.handle = {token_new()}}) ||
                 eg_clone(none, none, A));
    assert_false(Body_spawn_child(none, ChildOf_id(), A, Body_default()));
    assert_false(eg_count(none) || eg_world_validate(none) || eg_world_stats(none).entities);
    assert_false(eg_frame_alloc(none, 1, 1) || eg_frame_grow(none, NULL, 0, 1, 1) || Placed_count(none));
    assert_false(eg_name(none, A) || eg_lookup(none, "Bob") || eg_type_of(none, Position_id()));
    assert_false(Gravity_get(none) || Gravity_mut(none) || eg_world_hash(none) || eg_thread_index(none));
    read_through(none, A);
    eg_each_entity(none, entity) fail();
    eg_defer_begin(none);
    eg_frame_end(none);
    eg_world_free(none);
}

TEST(sizes_that_overflow_are_refused) {
    eg_status status = EG_ERR_LIMIT;
    Body body = {0};
    CHANGE(Body_spawn_many, SIZE_MAX, &body, NULL);
    CHANGE(Body_spawn_many, SIZE_MAX / sizeof body + 2, &body, NULL);
    CHANGE(ChildOf_add_children, eg_create(world), &(eg_entity){0}, SIZE_MAX / 8 + 2);
    status = EG_ERR_MEMORY;
    MAKE(eg_frame_alloc, SIZE_MAX, 1);
    MAKE(eg_frame_alloc, SIZE_MAX - 100, 4096);
    MAKE(eg_frame_alloc, 1, SIZE_MAX / 2 + 1);
    MAKE(eg_frame_grow, eg_frame_alloc(world, 8, 8), 8, SIZE_MAX - 4, 8);
    status = EG_ERR_INVALID;
    MAKE(eg_frame_alloc, 8, 0);
    MAKE(eg_frame_alloc, 8, 24);
    MAKE(eg_frame_grow, NULL, 0, 8, 3);
}

TEST(an_unmatched_defer_end_and_unknown_names_are_invalid) {
    eg_status status = EG_ERR_INVALID;
    assert_refused(t, eg_defer_end(world), status, "eg_defer_end");
    CHANGE(eg_run_schedule, "nowhere");
    CHANGE(eg_system_enable, "nobody", true);
    assert_non_null(eg_status_name((eg_status)99));
}

TEST(options_that_make_no_sense_give_no_world) {
    test_world other;
    for (int fault = 0; fault < 4; fault++) {
        eg_world_options options = test_world_options(&other);
        if (fault & 1) options.allocate = NULL;
        if (fault & 2) options.release = NULL;
        if (!fault) options.threads = -1;
        assert_nothing(&other, eg_world_new(&options), EG_ERR_INVALID, "eg_world_new");
    }
}

static void free_the_world(eg_world *world, const Frozen_event *event, void *unused) {
    (void)event, (void)unused;
    eg_world_free(world);
}

TEST(a_world_cannot_be_freed_under_a_loop_or_an_observer) {
    furnish(world);
    Placed_each(world, row) eg_world_free(world);
    assert_told(t, EG_ERR_INVALID, "eg_world_free");
    Frozen_observe(world, free_the_world, NULL);
    Frozen_add(world, A);
    assert_told(t, EG_ERR_INVALID, "eg_world_free");
}
