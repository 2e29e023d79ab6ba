/* A dump is called when things have gone wrong, so it must show any bytes, and take any misuse. */
#include "cast.h"
#include "zoo.ecs.h"

#include <stdio.h>
#include <string.h>

static void assert_dump_shows(eg_world *world, Oddments value, const char *expected) {
    char text[2048] = "";
    eg_entity entity = eg_create(world);
    Oddments_set(world, entity, value);
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_ok(eg_dump_entity(world, entity, file));
    rewind(file);
    assert_in_range(fread(text, 1, sizeof text, file), 1, sizeof text - 1);
    fclose(file);
    if (!strstr(text, expected)) fail_msg("no %s in:\n%s", expected, text);
}

TEST(a_dump_escapes_what_is_not_printable_utf_8) {
    static const struct {
        Oddments value;
        const char *shown;
    } cases[] = {
        {{.text = "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x99\x82"}, "\"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x99\x82\""},
        {{.text = "\xEE\x80\x80"}, "\"\xEE\x80\x80\""},
        {{.text = "\\\x7F\x01"}, "\"\\\\\\177\\001\""},
        {{.text = "\xE2\x82"}, "\"\\342\\202\""},
        {{.text = "\xC3("}, "\"\\303(\""},
        {{.text = "\xC0\x80"}, "\"\\300\\200\""},
        {{.text = "\xED\xA0\x80"}, "\"\\355\\240\\200\""},
        {{.text = "\xF4\x90\x80\x80"}, "\"\\364\\220\\200\\200\""},
        {{.text = "\xF8xyz"}, "\"\\370xyz\""},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) assert_dump_shows(world, cases[i].value, cases[i].shown);
}

TEST(a_dump_shows_each_kind_of_field_and_cuts_long_ones_short) {
    assert_dump_shows(world, (Oddments){.list = {-7}}, ".list = {-7, 0, ");
    assert_dump_shows(world, (Oddments){.list[31] = 9}, "9, ...}, .flag = false");
    assert_dump_shows(world, (Oddments){.twice = 0.1}, ".twice = 0.10000000000000001");
    assert_dump_shows(world, (Oddments){.longest = 2.5L}, ".longest = 2.5, .pointer = 0x0");
    assert_dump_shows(world, (Oddments){.type = Health_id()}, ".type = Health,");
    assert_dump_shows(world, (Oddments){.unfilled.odd[31] = 0x1f}, "00 1f ...");
}

TEST(a_dump_of_no_world_is_refused) {
    assert_int_equal(eg_dump_entity(NULL, eg_create(world), stdout), EG_ERR_INVALID);
    assert_int_equal(eg_dump_world(NULL, stdout), EG_ERR_INVALID);
    assert_int_equal(eg_dump_dot(NULL, stdout), EG_ERR_INVALID);
}
