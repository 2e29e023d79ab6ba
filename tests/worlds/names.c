#include "common.h"

#include <stdlib.h>
#include <string.h>

TEST(a_name_is_copied_found_replaced_and_taken_away) {
    char name[] = "Bob";
    eg_entity bob = named(world, name);
    name[0] = 'R';
    assert_string_equal(eg_name(world, bob), "Bob");
    assert_int_equal(eg_lookup(world, "Bob"), bob);
    assert_ok(eg_set_name(world, bob, name));
    assert_int_equal(eg_lookup(world, "Bob"), EG_NONE);
    assert_int_equal(eg_lookup(world, "Rob"), bob);
    assert_ok(eg_set_name(world, bob, NULL));
    assert_null(eg_name(world, bob));
    assert_int_equal(eg_lookup(world, "Rob"), EG_NONE);
    assert_int_equal(eg_lookup(world, NULL), EG_NONE);
}

TEST(a_type_has_a_name_that_cannot_be_changed) {
    assert_string_equal(eg_name(world, Position_id()), "Position");
    assert_refused(t, eg_set_name(world, Position_id(), "Place"), EG_ERR_INVALID, "Position is a type");
    assert_refused(t, eg_set_name(world, EG_NONE, "Nobody"), EG_ERR_DEAD, "eg_set_name");
}

TEST(lookup_gives_the_entity_that_has_had_the_name_longest) {
    eg_entity spacer = eg_create(world);
    eg_entity first = named(world, "twin");
    eg_destroy(world, spacer);
    eg_entity second = named(world, "twin");
    eg_entity third = named(world, "twin");
    assert_ok(eg_set_name(world, first, "twin"));
    assert_int_equal(eg_lookup(world, "twin"), first);
    eg_destroy(world, first);
    assert_int_equal(eg_lookup(world, "twin"), second);
    eg_destroy(world, second);
    assert_int_equal(eg_lookup(world, "twin"), third);
}

TEST(a_destroy_forgets_names_without_needing_memory) {
    eg_entity car = named(world, "car");
    eg_entity wheel = part_of(world, car, "wheel");
    test_allocator_refuse(&t->allocator, true);
    assert_ok(eg_destroy(world, car));
    test_allocator_refuse(&t->allocator, false);
    assert_int_equal(eg_lookup(world, "wheel"), EG_NONE);
    assert_null(eg_name(world, wheel));
    assert_null(eg_name(world, eg_create(world)));
}

TEST(naming_inside_a_loop_waits_for_its_end) {
    eg_entity entity = named(world, "old");
    eg_each_entity(world, each) {
        char name[] = "new";
        assert_ok(eg_set_name(world, each, name));
        name[0] = 0;
        assert_string_equal(eg_name(world, each), "old");
    }
    assert_string_equal(eg_name(world, entity), "new");
}

TEST(a_name_from_the_world_may_be_passed_back_to_it) {
    eg_entity last = named(world, "a name that is passed on");
    for (int i = 0; i < 200; i++) last = named(world, eg_name(world, last));
    assert_ok(eg_set_name(world, last, eg_name(world, last) + strlen("a name that is ")));
    assert_string_equal(eg_name(world, last), "passed on");
}

TEST(renaming_for_ever_takes_no_more_memory) {
    eg_entity entity = eg_create(world);
    for (int i = 0; i < 5000; i++) assert_ok(eg_set_name(world, entity, i % 2 ? "tick" : "tock"));
    assert_in_range(eg_world_stats(world).name_bytes, 1, 4096);
}

TEST(a_name_past_the_limit_is_refused) {
    char *name = memset(calloc(EG_MAX_NAME_LENGTH + 2, 1), 'x', EG_MAX_NAME_LENGTH + 1);
    assert_refused(t, eg_set_name(world, eg_create(world), name), EG_ERR_LIMIT, "16777215 bytes");
    free(name);
}

TEST(error_messages_use_names_on_one_line) {
    eg_entity car = named(world, "red\ncar");
    eg_entity wheel = part_of(world, car, "wheel %s");
    assert_refused(t, PartOf_relate(world, car, wheel), EG_ERR_CYCLE,
                   "entity 1 \"red car\" to entity 2 \"wheel %s\"");
}

TEST(a_long_name_is_cut_between_characters_in_a_message) {
    char name[202] = "x";
    for (size_t i = 1; i < 201; i++) name[i] = i % 2 ? '\xc3' : '\xa9';
    eg_entity entity = named(world, name);
    assert_refused(t, PartOf_relate(world, entity, entity), EG_ERR_CYCLE, "\xc3\xa9...\" to");
}
