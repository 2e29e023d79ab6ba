#include "common.h"

TEST(an_inactive_root_hides_all_that_would_cascade_from_it) {
    eg_entity car = named(world, "car");
    eg_entity wheel = part_of(world, car, "wheel");
    eg_entity driver = eg_create(world);
    eg_entity flea = eg_create(world);
    Serves_relate(world, driver, car, (Serves){0});
    LivesIn_relate(world, flea, wheel);
    eg_each_entity(world, entity) Engine_set(world, entity, (Engine){7});

    assert_ok(eg_set_active(world, car, false));
    assert_int_equal(Cars_count(world), 1);
    assert_int_equal(Parts_count(world), 0);
    assert_true(eg_is_active(world, driver));
    assert_false(eg_is_active(world, flea));
    assert_int_equal(Engine_get(world, wheel)->speed, 7);
    assert_true(eg_is_active(world, part_of(world, car, "later")));

    assert_ok(eg_set_active(world, car, true));
    assert_int_equal(Cars_count(world), 4);
    assert_int_equal(Parts_count(world), 2);
}

TEST(a_dead_entity_is_not_active) {
    eg_entity entity = eg_create(world);
    eg_destroy(world, entity);
    assert_false(eg_is_active(world, entity));
    assert_refused(t, eg_set_active(world, entity, true), EG_ERR_DEAD, "eg_set_active");
}

TEST(hiding_inside_a_loop_waits_for_its_end) {
    Engine_add(world, eg_create(world));
    Cars_each(world, car) {
        assert_ok(eg_set_active(world, car.self, false));
        assert_true(eg_is_active(world, car.self));
    }
    assert_int_equal(Cars_count(world), 0);
}

TEST(changed_does_not_miss_what_was_written_while_an_entity_was_hidden) {
    eg_entity wheel = eg_create(world);
    eg_set_active(world, wheel, false);
    Position_add(world, wheel);
    PartOf_relate(world, wheel, eg_create(world));
    assert_int_equal(consume_moved(world), 0);
    Refitted_each(world, row) fail_msg("entity %d is hidden", (int)row.self);

    eg_set_active(world, wheel, true);
    assert_int_equal(Refitted_count(world), 1);
    assert_int_equal(consume_moved(world), 1);
    eg_set_active(world, wheel, true);
    assert_int_equal(consume_moved(world), 0);
}
