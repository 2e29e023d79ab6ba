/* What is particular to `sparse`. The other folders' tests show that the calls and queries are the same. */
#include "lab.ecs.h"
#include "support/runner.h"

enum { CROWD = 3000 };

static eg_entity crowd[CROWD];

static void make_crowd(eg_world *world) {
    for (int i = 0; i < CROWD; i++) Place_set(world, crowd[i] = eg_create(world), (Place){i});
}

TEST(adding_and_removing_move_no_row_and_make_no_archetype) {
    make_crowd(world);
    const Place *place = Place_get(world, crowd[7]);
    size_t archetypes = eg_world_stats(world).archetypes;
    assert_ok(Body_add(world, crowd[7]));
    assert_ok(Burning_add(world, crowd[7]));
    assert_ptr_equal(Place_get(world, crowd[7]), place);
    assert_ok(Body_remove(world, crowd[7]));
    assert_ptr_equal(Place_get(world, crowd[7]), place);
    assert_int_equal(eg_world_stats(world).archetypes, archetypes);
}

TEST(a_value_keeps_its_address) {
    make_crowd(world);
    for (int i = 0; i < CROWD / 2; i++) Body_set(world, crowd[i], (Body){i});
    eg_entity kept = crowd[1000];
    const Body *body = Body_get(world, kept);
    for (int i = CROWD / 2; i < CROWD; i++) Body_add(world, crowd[i]);
    Motor_add(world, kept);
    eg_set_active(world, kept, false);
    assert_true(eg_clone(world, world, kept));
    for (int i = 0; i < CROWD; i++)
        if (crowd[i] != kept) eg_destroy(world, crowd[i]);
    assert_ok(eg_world_trim(world));
    assert_int_equal(body->mass, 1000);
    Ember_insert(world, kept, (Ember){{5}, {6}});
    assert_ptr_equal(Body_get(world, kept), body);
    assert_ptr_equal(eg_mut(world, kept, Body_id()), body);
    assert_int_equal(body->mass, 5);
    for (int i = 0; i < CROWD; i++) assert_true(Ember_spawn(world, (Ember){{i}, {i}}));
    assert_int_equal(Bodies_count(world), CROWD + 1);
}

TEST(a_sparse_type_brings_what_it_requires_and_holds_it) {
    eg_entity ship = eg_create(world);
    assert_ok(Hull_add(world, ship));
    assert_int_equal((uintptr_t)Hull_get(world, ship) % 64, 0);
    assert_int_equal(Body_get(world, ship)->mass, 3);
    assert_refused(t, Place_remove(world, ship), EG_ERR_REQUIRED, "still has Hull");
    assert_refused(t, Body_remove(world, ship), EG_ERR_REQUIRED, "still has Hull");
    assert_ok(Hull_remove(world, ship));
    assert_ok(Place_remove(world, ship));
    assert_ok(Body_remove(world, ship));
}

static void count_added(eg_world *world, const Body_event *event, void *count) {
    (void)world;
    *(int *)count += event->kind == EG_ADDED;
}

TEST(whatever_requires_a_sparse_type_brings_it_once_and_holds_it) {
    int added = 0;
    make_crowd(world);
    Body_set(world, crowd[5], (Body){9});
    Body_observe(world, count_added, &added);
    Motor_add(world, crowd[0]);
    Welded_relate(world, crowd[1], crowd[2]);
    Inside_relate(world, crowd[3], crowd[9]);
    Under_add_children(world, crowd[9], crowd + 4, 3);
    assert_int_equal(added, 6);
    assert_int_equal(Body_get(world, crowd[5])->mass, 9);
    for (int i = 0; i < 7; i++)
        assert_refused(t, Body_remove(world, crowd[i]), EG_ERR_REQUIRED, "requires Body");

    eg_entity child = Ember_spawn_child(world, Under_id(), crowd[9], (Ember){{8}, {0}});
    assert_int_equal(Body_get(world, child)->mass, 8);
    assert_int_equal(added, 7);
    Body_unobserve(world, count_added, &added);
}

/* Holders come in the order in which they got the type, and rows in that of the archetype. */
TEST(a_query_starts_from_its_smallest_side) {
    make_crowd(world);
    Burning_add(world, crowd[20]);
    Burning_add(world, crowd[10]);
    int order = 0;
    Fires_each(world, row) order = order * 100 + row.place->x;
    assert_int_equal(order, 2010);

    for (int i = 0; i < CROWD; i++) {
        if (i != 10 && i != 20) Place_remove(world, crowd[i]);
        Burning_add(world, crowd[i]);
    }
    const Place *last = NULL;
    Fires_each(world, row) {
        assert_true(!last || row.place == last + 1);
        last = row.place;
    }
    assert_int_equal(Fires_count(world), 2);
}

TEST(a_tag_field_may_be_pinned_to_a_sparse_tag) {
    make_crowd(world);
    for (int i = 0; i < 600; i++) Burning_add(world, crowd[i]);
    eg_set_active(world, crowd[0], false);
    assert_int_equal(Marked_count_where(world, .mark = Burning_id()), 599);
    assert_int_equal(Marked_count_where(world, .self = crowd[1], .mark = Burning_id()), 1);
    assert_int_equal(Marked_count_where(world, .self = crowd[600], .mark = Burning_id()), 0);
}

static size_t run_weighed(eg_world *world) {
    size_t count = 0;
    Weighed_each(world, row) count += row.self != EG_NONE;
    return count;
}

TEST(a_write_through_a_kept_pointer_wakes_nothing) {
    eg_entity stone = Ember_spawn(world, Ember_default());
    Body *body = Body_mut(world, stone);
    assert_int_equal(run_weighed(world), 1);
    body->mass++;
    assert_int_equal(run_weighed(world), 0);
    Bodies_batches(world, batch) batch.body[batch.count - 1].mass++;
    assert_int_equal(run_weighed(world), 1);
}

TEST(changes_are_found_among_blocks_that_are_unchanged_or_empty) {
    enum { HOLDERS = 1000 };
    for (int i = 0; i < HOLDERS; i++) Body_add(world, crowd[i] = eg_create(world));
    assert_int_equal(run_weighed(world), HOLDERS);
    for (int i = 130; i < 700; i++) Body_remove(world, crowd[i]);
    static const int written[] = {0, 63, 129, 700, 832, HOLDERS - 1};
    for (size_t i = 0; i < LENGTH(written); i++) Body_mut(world, crowd[written[i]]);
    assert_ok(eg_world_trim(world));
    size_t next = 0;
    Weighed_each(world, row) assert_int_equal(row.self, crowd[written[next++]]);
    assert_int_equal(next, LENGTH(written));
    assert_int_equal(run_weighed(world), 0);
}

TEST(memory_follows_the_holders_however_scattered) {
    enum { APART = 100, HOLDERS = 1000 };
    for (int i = 0; i < APART * HOLDERS; i++) crowd[i / APART] = eg_create(world);
    size_t before = t->allocator.bytes;
    for (int i = 0; i < HOLDERS; i++) Body_add(world, crowd[i]);
    assert_true(t->allocator.bytes - before < (size_t)100 * HOLDERS);

    size_t calls = t->allocator.calls;
    for (int i = 0; i < HOLDERS; i++) Body_remove(world, crowd[i]);
    for (int i = 0; i < HOLDERS; i++) Body_add(world, crowd[i] - 1);
    assert_int_equal(t->allocator.calls, calls);

    assert_ok(eg_world_trim(world));
    before = t->allocator.bytes;
    eg_each_entity(world, entity) Body_add(world, entity);
    eg_each_entity(world, entity) if (entity % APART != APART - 1 || entity > (eg_entity)10 * APART)
        Body_remove(world, entity);
    assert_ok(eg_world_trim(world));
    assert_true(t->allocator.bytes < before);
}

TEST(a_type_that_is_made_at_run_time_may_be_sparse) {
    eg_type wanted = {
        .name = "Heat", .module = "script", .options = EG_OPTION_SPARSE, .size = 4, .alignment = 4};
    eg_entity heat = eg_type_new(world, &wanted);
    eg_entity stone = eg_create(world);
    assert_ok(eg_set(world, stone, heat, &(int32_t){7}));
    assert_int_equal(*(const int32_t *)eg_get(world, stone, heat), 7);
    assert_int_equal(eg_world_stats(world).archetypes, 1);
    wanted.name = "Cold";
    wanted.options |= EG_OPTION_TOGGLE;
    assert_nothing(t, eg_type_new(world, &wanted), EG_ERR_INVALID, "excludes toggle");
}

int main(int argc, char **argv) {
    return run_world_tests(lab_register, argc, argv);
}
