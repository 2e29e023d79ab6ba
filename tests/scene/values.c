/* How each kind of field is spelled, and that it comes back exactly. */
#include "scenes.h"

TEST(integers_survive_at_both_ends_of_their_ranges) {
    const Numbers ends[] = {
        {INT64_MIN, 0, 0, 0, INT32_MIN, 0, INT16_MIN, INT8_MIN, 0},
        {INT64_MAX, UINT64_MAX, 0, 0, INT32_MAX, UINT32_MAX, INT16_MAX, INT8_MAX, UINT8_MAX}};
    for (size_t i = 0; i < LENGTH(ends); i++) {
        eg_entity entity = eg_create(world);
        Numbers_set(world, entity, ends[i]);
        assert_memory_equal(Numbers_get(world, reload(world, entity)), &ends[i], sizeof ends[i]);
    }
    assert_written(world, "'i64': '-9223372036854775808'");
    assert_written(world, "'u64': '18446744073709551615'");
    assert_written(world, "'u32': 4294967295");
}

TEST(enums_go_by_name_and_bit_fields_by_value) {
    eg_entity entity = eg_create(world);
    Traits_set(world, entity, (Traits){FURIOUS, true, '"', 7, -16, true, ASLEEP, (UINT64_C(1) << 60) - 1});
    assert_written(world, "'mood': 'ANGRY'");
    assert_written(world, "'packed': 'ASLEEP'");
    assert_written(world, "'tilt': -16");
    const Traits *back = Traits_get(world, reload(world, entity));
    assert_true(back->mood == ANGRY && back->awake && back->letter == '"' && back->small == 7);
    assert_true(back->tilt == -16 && back->lit && back->packed == ASLEEP);
    assert_int_equal(back->wide, (UINT64_C(1) << 60) - 1);
}

TEST(an_enum_value_without_a_name_and_an_unprintable_char_are_numbers) {
    eg_entity entity = eg_create(world);
    Traits_set(world, entity, (Traits){.mood = (Mood)-77, .letter = (char)0xE9});
    assert_written(world, "'mood': -77");
    assert_written(world, "'letter': 233");
    const Traits *back = Traits_get(world, reload(world, entity));
    assert_true((int)back->mood == -77 && back->letter == (char)0xE9);
}

TEST(text_keeps_every_byte) {
    static const struct {
        Label label;
        const char *spelled;
    } cases[] = {
        {{"Zo\xC3\xAB", {"a", ""}}, "{'text': 'Zo\xC3\xAB', 'lines': ['a', '']}"},
        {{"\"\\\n\t\x01\x7F", {""}}, "'\\'\\\\\\n\\t\\u0001\\u007f'"},
        {{"caf\xE9!", {""}}, "['caf', 233, '!']"},
        {{"ab\0cd", {""}}, "'ab\\u0000cd'"},
        {{{'1', '2', '3', '4', '5', '6', '7', '8'}, {""}}, "['12345678']"},
        {{"\xED\xA0\x80\xC0\x80", {""}}, "[237, 160, 128, 192, 128]"},
        {{"\xF4\x90\x80\x80\xE2\x82", {""}}, "[244, 144, 128, 128, 226, 130]"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        eg_entity entity = eg_create(world);
        Label_set(world, entity, cases[i].label);
        assert_written(world, cases[i].spelled);
        assert_memory_equal(Label_get(world, reload(world, entity)), &cases[i].label, sizeof(Label));
    }
}

TEST(a_name_may_hold_any_bytes) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, "\"Bj\xF6rn\"\n");
    assert_string_equal(eg_name(world, reload(world, entity)), "\"Bj\xF6rn\"\n");
}

TEST(a_union_goes_by_the_member_that_fills_it_or_by_its_bytes) {
    eg_entity entity = eg_create(world);
    Overlay_set(world, entity, (Overlay){{.bits = 0x7F800001}, {.byte = 200}, {.three = {1, 2, 3}}});
    assert_written(world, "'tiny': {'flag': {'bytes': 'c8'}}");
    assert_written(world, "'unfilled': {'bytes': '010203");
    const Overlay *back = Overlay_get(world, reload(world, entity));
    assert_int_equal(back->either.bits, 0x7F800001);
    assert_int_equal(back->tiny.byte, 200);
    assert_memory_equal(back->unfilled.three, "\1\2\3", 3);
}

TEST(a_short_value_stands_on_one_line_and_a_long_one_in_rows) {
    eg_entity entity = eg_create(world);
    Bag_set(world, entity, (Bag){.cells = {{1, 2, 3}, {4, 5, -6}}});
    Map_set(world, entity, (Map){.tiles = {[15] = 1, [16] = 2}});
    Mass_set(world, entity, 2.5);
    assert_written(world, "\n          'cells': [[1, 2, 3], [4, 5, -6]],\n");
    assert_written(world, "0, 1,\n            2, 0,");
    assert_written(world, "\n        'saga.Mass': 2.5\n");
    eg_entity copy = reload(world, entity);
    assert_int_equal(Bag_get(world, copy)->cells[1][2], -6);
    assert_memory_equal(Map_get(world, copy), Map_get(world, entity), sizeof(Map));
    assert_true(*Mass_get(world, copy) == 2.5);
}

TEST(what_is_transient_is_left_out_and_comes_back_as_its_default) {
    eg_entity entity = eg_create(world);
    Sprite_set(world, entity, (Sprite){1, 2, world});
    Voice_set(world, entity, (Voice){world});
    Sees_relate(world, entity, entity);
    Screen_set(world, (Screen){world});
    assert_written(world, "'saga.Sprite': {'kept': 1}");
    eg_entity copy = reload(world, entity);
    const Sprite *back = Sprite_get(world, copy);
    assert_true(back->kept == 1 && back->cache == 7 && !back->texture);
    assert_false(Voice_has(world, copy) || Sees_has(world, copy, EG_ANY));
    assert_ptr_equal(Screen_get(world)->window, world);
}

TEST(a_pointer_fails_the_save_by_the_name_of_its_field) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, "Bob");
    Script_add(world, entity);
    char *text = (char *)world;
    size_t size = 1;
    assert_refused(t, eg_scene_write(world, &text, &size, NULL), EG_ERR_INVALID,
                   "eg_scene_write: Script.parts[0].data of Bob, entity 1 is a pointer");
    assert_true(!text && !size);
}

TEST(an_entity_field_may_hold_a_type_or_the_wildcard_and_loses_the_dead) {
    eg_entity dead = eg_create(world);
    eg_destroy(world, dead);
    const eg_entity ids[] = {Position_id(), EG_ANY, Position_id() ^ 1, EG_NONE, dead};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        eg_entity entity = eg_create(world);
        Target_set(world, entity, (Target){ids[i]});
        assert_int_equal(Target_get(world, reload(world, entity))->entity, ids[i] == dead ? EG_NONE : ids[i]);
    }
    assert_written(world, "{'entity': 'saga.Position'}");
    assert_written(world, "{'entity': 'any'}");
    assert_written(world, "{'entity': null}");
}
