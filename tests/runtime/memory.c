/* When the runtime allocates, what happens when it cannot, and pointers into the world. */
#include "cast.h"
#include "zoo.ecs.h"

enum { BODY_COUNT = 300 };

static eg_entity bodies[BODY_COUNT];

static void make_bodies(eg_world *world) {
    for (int i = 0; i < BODY_COUNT; i++) {
        bodies[i] = Body_spawn(world, Body_default());
        if (i % 3 == 0) Light_add(world, bodies[i]);
        if (i) ChildOf_relate(world, bodies[i], bodies[(i - 1) / 3]);
        if (i) Touches_relate(world, bodies[i], bodies[i - 1], (Touches){1});
        if (i) InZone_relate(world, bodies[i], bodies[i % 2]);
    }
}

static size_t read_everything(eg_world *world) {
    size_t rows = Movers_count(world);
    Movers_each(world, m) Contacts_where(world, c, .a = m.self) rows++;
    Lights_batches(world, batch) rows += batch.count;
    Contacts_each(world, c) rows++;
    Downward_each(world, row) rows++;
    Upward_each(world, row) rows++;
    ChildOf_each_descendant(world, bodies[0], node) ChildOf_each_ancestor(world, node, ancestor) rows++;
    eg_each_pair(world, pair, EG_ANY, EG_ANY, EG_ANY) rows++;
    eg_each_entity(world, entity) eg_each_component(world, entity, id) rows++;
    return rows;
}

TEST(a_warm_loop_allocates_nothing) {
    make_bodies(world);
    size_t rows = read_everything(world), calls = t->allocator.calls;
    assert_int_equal(read_everything(world), rows);
    assert_int_equal(t->allocator.calls, calls);
}

static void count_event(eg_world *world, const Touches_event *event, void *count) {
    (void)world, (void)event;
    ++*(size_t *)count;
}

static void play_frame(eg_world *world) {
    eg_entity wave = eg_create(world);
    size_t count = 0;
    Lights_each(world, row) {
        eg_entity bullet = Crate_spawn_child(world, ChildOf_id(), wave, Crate_default());
        Touches_relate(world, bullet, row.self, (Touches){2});
        Frozen_add(world, row.self);
    }
    read_everything(world);
    Lights *rows = Lights_collect(world, &count);
    for (size_t i = 0; i < count; i++) Frozen_remove(world, rows[i].self);
    eg_destroy(world, wave);
    eg_frame_end(world);
}

TEST(a_steady_frame_allocates_nothing) {
    size_t events = 0;
    make_bodies(world);
    Touches_observe(world, count_event, &events);
    for (int frame = 0; frame < 10; frame++) play_frame(world);
    size_t calls = t->allocator.calls;
    for (int frame = 0; frame < 10; frame++) play_frame(world);
    assert_int_equal(t->allocator.calls, calls);
    assert_int_equal(events, 20 * 200);
}

TEST(destroying_needs_no_memory) {
    eg_entity root = eg_create(world), parent = root, outsider = eg_create(world);
    for (int i = 0; i < 3000; i++) {
        eg_entity node =
            Crate_spawn_child(world, i % 2 ? ChildOf_id() : OwnedBy_id(), parent, Crate_default());
        Touches_relate(world, node, outsider, (Touches){0});
        InZone_relate(world, node, outsider);
        if (i % 7 == 0) parent = node;
    }
    assert_int_equal(Contacts_count(world) + Downward_count(world), 4500);
    test_allocator_refuse(&t->allocator, true);
    assert_ok(eg_destroy(world, root));
    assert_int_equal(eg_count(world), 1);
}

TEST(a_world_that_cannot_be_made_or_registered_leaks_nothing) {
    size_t nth = 1;
    for (bool starved = true; starved; nth++) {
        test_world other;
        eg_world_options options = test_world_options(&other);
        test_allocator_fail_after(&other.allocator, nth);
        other.world = eg_world_new(&options);
        if (!other.world) {
            assert_told(&other, EG_ERR_MEMORY, "eg_world_new");
            assert_int_equal(other.allocator.bytes, 0);
            continue;
        }
        starved = zoo_register(other.world) != EG_OK;
        if (starved) {
            assert_told(&other, EG_ERR_MEMORY, "zoo_register");
            assert_null(eg_type_of(other.world, Position_id()));
            assert_ok(zoo_register(other.world));
        }
        test_allocator_refuse(&other.allocator, false);
        make_bodies(other.world);
        assert_int_equal(Contacts_count(other.world), BODY_COUNT - 1);
        test_world_close(&other);
    }
    assert_true(nth > 3);
}

/* Tries the call with each of its allocations refused in turn, until it needs no more. */
static void spawn_many_until_it_fits(test_world *t, bool queued, eg_entity *ids_or_null) {
    for (size_t nth = 1, before = eg_count(t->world);; nth++) {
        Crate crates[200];
        for (size_t i = 0; i < LENGTH(crates); i++) crates[i] = (Crate){.handle = {token_new()}};
        test_allocator_fail_after(&t->allocator, nth);
        if (queued) eg_defer_begin(t->world);
        eg_status status = Crate_spawn_many(t->world, LENGTH(crates), crates, ids_or_null);
        eg_status later = queued ? eg_defer_end(t->world) : EG_OK;
        test_allocator_refuse(&t->allocator, false);
        assert_int_equal(eg_count(t->world), status || later ? before : before + LENGTH(crates));
        assert_int_equal(tokens_live(), eg_count(t->world));
        if (!status && !later) return;
        assert_told(t, EG_ERR_MEMORY, "Crate_spawn_many");
    }
}

TEST(spawn_many_makes_all_or_none_when_memory_runs_out) {
    eg_entity ids[200];
    for (int round = 0; round < 8; round++)
        spawn_many_until_it_fits(t, round % 4 < 2, round % 2 ? ids : NULL);
}

TEST(a_pointer_into_the_world_may_be_given_to_the_call_that_moves_it) {
    cast(world);
    eg_entity last = A, fan = A;
    Big_set(world, A, (Big){.bytes[383] = 7});
    Likes_relate(world, A, H, (Likes){9});
    for (int i = 0; i < 300; i++) {
        eg_entity next = eg_create(world);
        assert_ok(eg_set(world, next, Big_id(), Big_get(world, last)));
        assert_ok(eg_set(world, next, Big_id(), Big_get(world, next)));
        assert_ok(eg_relate(world, next, Likes_id(), H, Likes_get(world, fan, H)));
        last = fan = next;
    }
    assert_int_equal(Big_get(world, last)->bytes[383], 7);
    assert_int_equal(Likes_get(world, fan, H)->amount, 9);
}

TEST(the_value_of_a_replaced_pair_may_be_given_to_its_successor) {
    cast(world);
    Bone_relate(world, A, B, (Bone){12});
    assert_ok(eg_relate(world, A, Bone_id(), C, Bone_get(world, A, B)));
    assert_int_equal(Bone_get(world, A, C)->length, 12);
}

TEST(arrays_inside_the_world_may_be_given_to_the_calls_that_take_arrays) {
    cast(world);
    Big_add(world, A);
    for (int i = 0; i < 100; i++) {
        Body *stored = (Body *)(void *)Big_mut(world, A);
        stored[5].position.x = i;
        eg_entity ids[6];
        assert_ok(Body_spawn_many(world, 6, stored, ids));
        assert_int_equal(Position_get(world, ids[5])->x, i);
    }
    const eg_entity *column = NULL;
    size_t count = 0;
    Placed_batches(world, batch) column = batch.self, count = batch.count;
    assert_ok(ChildOf_add_children(world, B, column, count));
#ifdef SPARSE
    assert_int_equal(ChildOf_source_count(world, B), 1);
#else
    assert_int_equal(ChildOf_source_count(world, B), 600);
#endif
}
