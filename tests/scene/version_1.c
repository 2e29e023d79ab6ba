/* version-1.json was saved by the first release. Never change it: every release must load all of it. */
#include "scenes.h"

#include <math.h>

/* Its entities, by their ids in an empty world. */
enum { CART = 1, LEFT, RIGHT, HERO, BRIDE, CLAN, ODDITIES, COUNT = ODDITIES };

static void build(eg_world *world) {
    for (int i = 0; i < COUNT; i++) eg_create(world);
    Campaign_set(world, (Campaign){12, HERO});
    eg_set_name(world, CART, "cart");
    eg_set_name(world, RIGHT, "wheel");
    eg_set_name(world, LEFT, "wheel");
    eg_set_name(world, HERO, "Zo\xC3\xAB \"the Bold\"");
    eg_set_name(world, BRIDE,
                "Ren\xE9"
                "e");
    PartOf_add_children(world, CART, (eg_entity[]){RIGHT, LEFT}, 2);
    eg_set_active(world, LEFT, false);
    Position_set(world, CART, (Position){0.1F, -0.0F});
    Velocity_set(world, CART, (Velocity){INFINITY, -INFINITY});
    Mass_set(world, CART, 1e-300);
    Sprite_set(world, CART, (Sprite){3, 7, NULL});
    Frozen_add(world, CART);
    Target_set(world, LEFT, (Target){Position_id()});
    Target_set(world, RIGHT, (Target){EG_ANY});

    Health_set(world, HERO, (Health){-5, 80});
    Health_enable(world, HERO, false);
    Glowing_add(world, HERO);
    Glowing_enable(world, HERO, false);
    eg_add(world, HERO, CLAN);
    Bag_set(world, HERO, (Bag){{{1, 2, 3}, {4, 5, -6}}, {{CART, 255}, {EG_NONE, 0}}});
    Traits_set(world, HERO, (Traits){ANGRY, true, 'z', 7, -16, true, ASLEEP, (UINT64_C(1) << 60) - 1});
    Traits_set(world, BRIDE, (Traits){.mood = (Mood)77, .letter = '\n'});
    Label_set(world, BRIDE, (Label){"a\tb\0c", {"\xFFx", {'f', 'u', 'l', 'l'}}});

    Numbers_set(world, ODDITIES,
                (Numbers){INT64_MIN, UINT64_MAX, NAN, -NAN, INT32_MIN, UINT32_MAX, -2, -1, 200});
    Precise_set(world, ODDITIES, (Precise){0.1L});
    Map_set(world, ODDITIES, (Map){{1, [63] = 255}, {9007199254740991, 9007199254740992, -1}});
    Overlay_add(world, ODDITIES);
    Overlay *overlay = Overlay_mut(world, ODDITIES);
    overlay->either.bits = 0x7F800001;
    overlay->tiny.byte = 2;
    memcpy(overlay->unfilled.three, "ab", 3);

    Rides_relate(world, BRIDE, CART, (Rides){2});
    Rides_relate(world, HERO, CART, (Rides){1});
    Married_relate(world, BRIDE, HERO);
    Rope_relate(world, HERO, CART, (Rope){2.5F});
    Likes_relate(world, HERO, HERO, (Likes){0.5F, BRIDE});
    Follows_relate(world, BRIDE, HERO);
    MemberOf_relate(world, HERO, CLAN, (MemberOf){9});
    eg_relate(world, BRIDE, CLAN, ODDITIES, NULL);
}

/* The file, with the bytes of its NaN in this machine's order. */
static char *version_1_text(void) {
    char *text = contents_of(VERSION_1_FILE);
    static const char big_endian[] = "7f800001";
    if (!*(const char *)&(uint16_t){1}) memcpy(strstr(text, "0100807f"), big_endian, sizeof big_endian - 1);
    return text;
}

TEST(a_scene_of_version_1_loads_whole) {
    test_world built;
    build(test_world_open(&built, saga_register));
    char *text = version_1_text();
    assert_ok(eg_scene_read(world, text, strlen(text), NULL));
    free(text);
    assert_int_equal(eg_world_hash(world), eg_world_hash(built.world));
    for (eg_entity entity = CART; entity <= BRIDE; entity++)
        assert_string_equal(eg_name(world, entity), eg_name(built.world, entity));
    assert_int_equal(eg_lookup(world, "wheel"), RIGHT);
    assert_true(Married_flipped(world, HERO, BRIDE) && Rope_flipped(world, CART, HERO));
    test_world_close(&built);
}

TEST(version_1_is_still_written_byte_for_byte) {
    build(world);
    char *text = version_1_text();
    assert_string_equal(text_of(world, NULL), text);
    free(text);
}
