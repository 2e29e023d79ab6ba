/* Scenes that were saved before the types changed. */
#include "scenes.h"

static const eg_scene_options skipping = {.skip_unknown = true};

TEST(a_field_that_is_missing_gets_its_default) {
    assert_ok(read_scene(
        world, ENTITY("'components': {'saga.Velocity': {'y': 5}, 'saga.Bag': {'cells': [[7]]}}"), NULL));
    assert_memory_equal(Velocity_get(world, 1), &((Velocity){1, 5}), sizeof(Velocity));
    assert_true(Position_has(world, 1));
    assert_true(Bag_get(world, 1)->cells[0][0] == 7 && Bag_get(world, 1)->cells[1][2] == 0);
}

TEST(types_and_fields_are_found_by_the_names_that_they_had) {
    assert_ok(read_scene(world,
                         SCENE("'resources': {'saga.Progress': {'level': 4}}, 'entities': ["
                               "{'id': 1, 'tags': ['saga.Iced'], 'components': {'saga.Life': {'hp': 3}},"
                               " 'disabled': ['saga.Life']},"
                               "{'id': 2, 'components': {'saga.Vigour': {'amount': 4}}}],"
                               "'relations': {'saga.PieceOf': [{'from': 2, 'to': 1}]}"),
                         NULL));
    assert_true(Frozen_has(world, 1) && !Health_enabled(world, 1) && PartOf_has(world, 2, 1));
    assert_true(Health_get(world, 1)->points == 3 && Health_get(world, 2)->points == 4);
    assert_int_equal(Campaign_get(world)->level, 4);
}

TEST(what_is_gone_fails_the_load_unless_it_is_skipped) {
    static const struct {
        const char *text, *message;
    } cases[] = {
        {COMPONENT("Mana", "{'x': [1]}"), "unknown type \"saga.Mana\""},
        {ENTITY("'tags': ['saga.Wet'], 'disabled': ['saga.Wet']"), "unknown type \"saga.Wet\""},
        {COMPONENT("Position", "{'x': 1, 'z': 2}"), "Position.z: unknown field"},
        {COMPONENT("Bag", "{'slots': [{'worn': 1}]}"), "Bag.slots[0].worn: unknown field"},
        {COMPONENT("Bag", "{'cells': [[1, 2, 3, 4]]}"),
         "Bag.cells[0]: 4 elements are given for an array of 3"},
        {COMPONENT("Traits", "{'mood': 'GLAD'}"), "Traits.mood: its enum has no \"GLAD\""},
        {COMPONENT("Frozen", "{'since': 1}"), "Frozen.since: unknown field"},
        {COMPONENT("Target", "{'entity': 'saga.Mana'}"), "the name of a known type"},
        {COMPONENT("Likes", "{}"), "Likes is a relation, not a component or tag"},
        {ENTITY("'tags': ['saga.Frozen'], 'disabled': ['saga.Frozen']"), "not declared with `toggle`"},
        {PAIRS("saga.Hates", "{'from': 1, 'to': 2, 'value': 1}"), "unknown type \"saga.Hates\""},
        {PAIRS("saga.PartOf", "{'from': 1, 'to': 2, 'value': {'slot': 1}}"), "PartOf.slot: unknown field"},
        {SCENE("'resources': {'saga.Weather': {}}, 'entities': [{}]"), "unknown type \"saga.Weather\""},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        size_t count = eg_count(world);
        assert_refused(t, read_scene(world, cases[i].text, NULL), EG_ERR_FORMAT, cases[i].message);
        assert_int_equal(eg_count(world), count);
        assert_ok(read_scene(world, cases[i].text, &skipping));
        assert_true(eg_count(world) > count);
    }
}

TEST(skipping_keeps_the_rest_and_still_refuses_what_is_wrong) {
    assert_ok(read_scene(world, ENTITY("'components': {'saga.Mana': 1, 'saga.Position': {'z': 2, 'y': 3}}"),
                         &skipping));
    assert_true(Position_get(world, 1)->y == 3);
    assert_refused(t, read_scene(world, COMPONENT("Mana", "[tru]"), &skipping), EG_ERR_FORMAT, "tru");
    assert_refused(t, read_scene(world, COMPONENT("Position", "{'x': []}"), &skipping), EG_ERR_FORMAT,
                   "a number");
}

TEST(a_tag_may_gain_data_and_a_relation_too) {
    assert_ok(read_scene(world, ENTITY("'tags': ['saga.Health']"), NULL));
    assert_int_equal(Health_get(world, 1)->points, 100);
    assert_ok(read_scene(world, PAIRS("saga.Likes", "{'from': 1, 'to': 2}"), NULL));
    assert_true(Likes_get(world, 2, 3)->amount == 1 && Position_has(world, 2));
}

TEST(what_has_become_transient_is_passed_over) {
    assert_ok(read_scene(world, ENTITY("'components': {'saga.Voice': {'n': 1}, 'saga.Sprite': {'cache': 1}}"),
                         NULL));
    assert_false(Voice_has(world, 1));
    assert_int_equal(Sprite_get(world, 1)->cache, 7);
}

TEST(a_char_that_becomes_an_int_keeps_its_value) {
    Traits_set(world, eg_create(world), (Traits){.letter = '7'});
    assert_written(world, "'letter': 55");
    assert_ok(read_scene(world, COMPONENT("Numbers", "{'i32': 'a', 'u8': '-', 'i16': 55}"), NULL));
    const Numbers *numbers = Numbers_get(world, 2);
    assert_true(numbers->i32 == 'a' && numbers->u8 == '-' && numbers->i16 == '7');
}
