/* Scenes as people and other tools write them. */
#include "scenes.h"

#include <jansson.h>
#include <math.h>

static void assert_loads_like(const char *text, const char *clean) {
    test_world other;
    test_world_open(&other, saga_register);
    assert_ok(eg_scene_read(other.world, clean, strlen(clean), NULL));
    char *expected = strdup(text_of(other.world, NULL));
    test_world_close(&other);

    test_world_open(&other, saga_register);
    assert_ok(eg_scene_read(other.world, text, strlen(text), NULL));
    assert_string_equal(text_of(other.world, NULL), expected);
    test_world_close(&other);
    free(expected);
}

TEST(a_byte_order_mark_crlf_and_tabs_change_nothing) {
    char *clean = contents_of(VERSION_1_FILE);
    char *text = calloc(3 * strlen(clean), 1);
    char *end = text + sprintf(text, "\xEF\xBB\xBF");
    for (const char *c = clean; *c; c++) end += *c == '\n' ? sprintf(end, " \r\n\t") : sprintf(end, "%c", *c);
    assert_loads_like(text, clean);
    free(text);
    free(clean);
}

TEST(a_scene_that_another_tool_has_sorted_packed_and_escaped_loads_the_same) {
    char *clean = contents_of(VERSION_1_FILE);
    json_t *tree = json_loads(clean, JSON_ALLOW_NUL, NULL);
    char *text = json_dumps(tree, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENSURE_ASCII | JSON_ESCAPE_SLASH);
    assert_loads_like(text, clean);
    json_decref(tree);
    free(text);
    free(clean);
}

TEST(numbers_may_be_spelled_in_any_way) {
    assert_ok(read_scene(
        world,
        ENTITY("'components': {'saga.Position': {'x': 1, 'y': -0},"
               "'saga.Numbers': {'i64': -9223372036854775807, 'u64': 18446744073709551615,"
               " 'real': 100000000000000000000, 'single': '-Infinity', 'i32': 1.5E3, 'i16': '12'},"
               "'saga.Map': {'seeds': [9007199254740993, 1, 9007199254740995.0]},"
               "'saga.Precise': {'value': 0.1}, 'saga.Traits': {'awake': 1, 'mood': 5, 'letter': -1}}"),
        NULL));
    assert_true(Position_get(world, 1)->x == 1 && signbit(Position_get(world, 1)->y));
    assert_memory_equal(Numbers_get(world, 1),
                        &((Numbers){-INT64_MAX, UINT64_MAX, 1e20, -INFINITY, .i32 = 1500, .i16 = 12}),
                        sizeof(Numbers));
    assert_memory_equal(Map_get(world, 1)->seeds, ((int64_t[]){9007199254740993, 1, 9007199254740995}), 24);
    assert_true(Precise_get(world, 1)->value == 0.1L);
    assert_true(Traits_get(world, 1)->awake && Traits_get(world, 1)->mood == ANGRY);
}

static void note_ids(eg_entity was, eg_entity now, void *context) {
    ((eg_entity *)context)[now - 1] = was;
}

TEST(ids_may_be_any_numbers_in_any_order_or_left_out) {
    eg_entity was[3];
    assert_ok(read_scene(world,
                         SCENE("'relations': {'saga.PartOf': [{'to': '7', 'from': 900.0}]}, 'entities': ["
                               "{'active': true, '\\u0069d': 900}, {'components': {'saga.Target': {'entity': "
                               "7}}}, {'id': 7, 'name': null}]"),
                         &(eg_scene_options){.moved = note_ids, .context = was}));
    assert_memory_equal(was, ((eg_entity[]){900, EG_NONE, 7}), sizeof was);
    assert_true(PartOf_parent(world, 1) == 3 && Target_get(world, 2)->entity == 3 && !eg_name(world, 3));
}
