/* Untagged unions lose no bit, and load from any member. */
#include "overlaps.ecs.h"
#include "scenes.h"

#define OVERLAP(name, value) ENTITY("'components': {'overlaps." name "': " value "}")

TEST(unions_that_the_first_release_saved_load_whole) {
    overlaps_register(world);
    assert_ok(eg_scene_load(world, SCENE_FOLDER "/unions-version-1.json", NULL));
    const Padded *padded = Padded_get(world, 1);
    assert_true(padded->named.pause.slot == 3 && padded->named.pause.seconds == 1.5F);
    assert_true(padded->rest.slot == 4 && padded->rest.seconds == 2.5F);
    const Filled *filled = Filled_get(world, 1);
    assert_true(filled->place.x == 1 && filled->place.z == 3 && filled->red == 2 && filled->green == 1);
    const Unfilled *unfilled = Unfilled_get(world, 1);
    assert_memory_equal(unfilled->five, "abcde", 5);
    assert_memory_equal(unfilled->namesake.bytes, "\1\2\3\4\5", 5);
    assert_int_equal(unfilled->count.bytes, 9007199254740993);
    assert_int_equal(Narrow_get(world, 1)->nine, 300);
    assert_memory_equal(&Narrow_get(world, 1)->named, "\xa0\x0f", 2);
    assert_true(Image_has(world, 1));
}

TEST(a_union_goes_by_a_member_that_holds_all_its_data) {
    overlaps_register(world);
    eg_entity entity = eg_create(world);
    Padded_set(world, entity, (Padded){.named.step = {1000, 7}, .split = {0x01020304, 5}});
    Image_set(world, entity, (Image){.number = 42});
    assert_written(world, "'named': {'step': {'x': 1000, 'y': 7}}");
    assert_written(world, "'rest': {'bytes': '");
    assert_written(world, "{'number': 42}");
    eg_entity copy = reload(world, entity);
    const Padded *back = Padded_get(world, copy);
    assert_true(back->named.step.x == 1000 && back->split.low == 0x01020304 && back->split.high == 5);
    assert_int_equal(Image_get(world, copy)->number, 42);
}

TEST(a_union_loads_from_any_member_over_its_default) {
    overlaps_register(world);
    assert_ok(read_scene(world, OVERLAP("Filled", "{'place': {'z': 2, 'x': 1}, 'both': 257}"), NULL));
    const Filled *filled = Filled_get(world, 1);
    assert_true(filled->place.x == 1 && filled->place.y == 8 && filled->place.z == 2 && filled->red == 1);
    assert_ok(read_scene(world, OVERLAP("Unfilled", "{'four': -5, 'namesake': {'bytes': 'ab'}}"), NULL));
    assert_int_equal(Unfilled_get(world, 2)->four, -5);
    assert_string_equal(Unfilled_get(world, 2)->namesake.bytes, "ab");
    assert_refused(t, read_scene(world, OVERLAP("Filled", "{'place': {'x': 2, 'x': 1}}"), NULL),
                   EG_ERR_FORMAT, "duplicate");
    assert_refused(t,
                   read_scene(world, OVERLAP("Unfilled", "{'five': {'bytes': '000000000000000000'}}"), NULL),
                   EG_ERR_FORMAT, "9 bytes are given for 8");
}
