/* Scenes that are wrong: each is refused with its place and its cause, and changes nothing. */
#include "scenes.h"

typedef struct {
    const char *text, *message;
} wrong_scene;

static void assert_all_refused(test_world *t, const wrong_scene *cases, size_t count) {
    Campaign_set(t->world, (Campaign){3, eg_create(t->world)});
    uint64_t hash = eg_world_hash(t->world);
    for (size_t i = 0; i < count; i++) {
        assert_refused(t, read_scene(t->world, cases[i].text, NULL), EG_ERR_FORMAT, cases[i].message);
        assert_int_equal(eg_world_hash(t->world), hash);
    }
    assert_int_equal(eg_create(t->world), 2);
}

TEST(text_that_is_not_json_is_refused) {
    static const wrong_scene cases[] = {
        {"", "line 1, column 1: the text is cut short"},
        {"[]", "expected the '{' that starts a scene, not an array"},
        {"\xFF\xFE{", "UTF-16"},
        {"{\n 'a': 1\n 'b': 2}", "line 3, column 2: expected ',' or '}', not \"b\""},
        {"{\r\n'\xC3\xA9' 1}", "line 2, column 5: expected ':', not 1"},
        {"{\r\r'a': [1,]}", "line 3, column 8: JSON allows no comma before ']'"},
        {"{'a': [1}", "expected ',' or ']', not '}'"},
        {"{a: 1}", "expected a key in double quotes, not a"},
        {"{'a': 'b\n}", "line 1, column 7: a string is not closed"},
        {"{'a': '\t'}", "write it as \\u0009"},
        {"{ // note\n}", "JSON has no comments"},
        {"{'a': \xE2\x80\x9C}", "expected a value, not the byte 0xe2"},
        {"{} {}", "expected nothing after the scene"},
        {COMPONENT("Mass", "\n1.2.3"), "line 2"},
        {COMPONENT("Mass", "NaN"), "invalid token near 'NaN'"},
        {ENTITY("'name':\n'Zo\xEB'"), "line 2, column 4: the text is not UTF-8"},
        {ENTITY("'name': '\\q'"), "invalid escape"},
        {"\xFE\xFF{", "UTF-16"},
        {"{ # note\n}", "JSON has no comments"},
        {"{'a': 'b\r\n}", "a string is not closed"},
        {"{'\\q': 1}", "invalid escape"},
        {"{'format': '\\q'}", "invalid escape"},
        {ENTITY("'\\q': 1"), "invalid escape"},
        {ENTITY("'tags': ['1\\q']"), "invalid escape"},
    };
    assert_all_refused(t, cases, LENGTH(cases));
}

TEST(json_that_is_not_a_scene_is_refused) {
    static const wrong_scene cases[] = {
        {"{'version': 1}", "not a scene"},
        {"{'format': 1, 'version': 1}", "not a scene"},
        {"{'format': 'glTF', 'version': 1}", "not a scene"},
        {"{'format': 'ecsgen scene', 'version': -1}", "expected a version"},
        {"{'format': 'ecsgen scene'}", "no \"version\""},
        {"{'novel': 1, 'format': 'ecsgen scene', 'version': 2}", "version 2 is newer"},
        {"{'format': 'ecsgen scene', 'version': 0}", "expected a version"},
        {SCENE("'entity': []"), "unknown key \"entity\"; the keys here are \"format\""},
        {SCENE("'version': 1"), "\"version\" is given twice"},
        {SCENE("'entities': {}"), "expected an array of entities, not an object"},
        {SCENE("'entities': [1]"), "expected an object, not 1"},
        {SCENE("'entities': [{'id': 05}]"), "expected an id"},
        {"{'format': 'ecsgen scene', 'version': 01}", "expected a version"},
        {SCENE("'entities': [{'id': 0}]"), "expected an id"},
        {SCENE("'entities': [{'id': -1}]"), "expected an id"},
        {SCENE("'entities': [{'id': 18446744073709551615}]"), "expected an id"},
        {SCENE("'resources': []"), "expected an object of resources, not an array"},
        {SCENE("'relations': {'saga.Rope': {}}"), "expected an array of pairs, not an object"},
        {SCENE("'entities': [{'id': 4}, {'id': 2},\n{'id': 4}]"),
         "line 2, column 8: an earlier entity has the id 4"},
        {ENTITY("'active': 'no'"), "expected true or false"},
        {ENTITY("'name': 5"), "name: expected a string"},
        {ENTITY("'name': 'a\\u0000b'"), "cannot hold a NUL"},
        {ENTITY("'name_rank': -1"), "a whole number from 0 up"},
        {ENTITY("'name_rank': 1.5"), "a whole number from 0 up"},
        {ENTITY("'tags': {}"), "expected an array of tags, not an object"},
        {ENTITY("'components': []"), "expected an object of components, not an array"},
        {ENTITY("'disabled': 'saga.Health'"), "expected an array of types"},
        {ENTITY("'disabled': ['saga.Helth']"), "unknown type \"saga.Helth\""},
        {ENTITY("'tags': [2]"), "no entity of the scene has the id 2"},
        {ENTITY("'tags': ['Frozen']"), "did you mean \"saga.Frozen\"?"},
        {ENTITY("'disabled': ['saga.Health']"), "the entity does not have it"},
        {ENTITY("'components': {'saga.Life': {}, 'saga.Health': {}}"), "Health is given twice"},
    };
    assert_all_refused(t, cases, LENGTH(cases));
}

TEST(a_value_that_does_not_fit_its_field_is_refused) {
    static const wrong_scene cases[] = {
        {COMPONENT("Bag", "{'slots': [{},\n {'count': 256}]}"),
         "line 2, column 12: Bag.slots[1].count: 256 is out of its range, 0 to 255"},
        {COMPONENT("Numbers", "{'i8': -129}"), "-129 is out of its range, -128 to 127"},
        {COMPONENT("Numbers", "{'u64': -1}"), "out of its range"},
        {COMPONENT("Traits", "{'mood': '-99999999999'}"), "out of its range"},
        {COMPONENT("Traits", "{'awake': 2}"), "true or false"},
        {COMPONENT("Mass", "[]"), "expected a number"},
        {COMPONENT("Mass", "{'bytes': '0000'}"), "2 bytes are given for 8"},
        {COMPONENT("Mass", "{'bytes': '0'}"), "two hexadecimal digits a byte"},
        {COMPONENT("Mass", "{'bytes': 7}"), "two hexadecimal digits a byte"},
        {COMPONENT("Mass", "{'bytes': '00', 'more': 1}"), "two hexadecimal digits a byte"},
        {COMPONENT("Mass", "{'bytes': '0g00000000000000'}"), "not hexadecimal digits"},
        {COMPONENT("Mass", "{'bytes': ' 000000000000000'}"), "not hexadecimal digits"},
        {COMPONENT("Label", "{'text': [65, 256]}"), "out of its range"},
        {COMPONENT("Target", "{'entity': -1}"), "out of its range"},
        {COMPONENT("Numbers", "{'u64': 18446744073709551616}"), "out of its range"},
        {COMPONENT("Numbers", "{'i64': '9223372036854775808'}"), "out of its range"},
        {COMPONENT("Numbers", "{'i32': 1.5}"), "expected a whole number, not 1.5"},
        {COMPONENT("Numbers", "{'i32': 1.0000000000000001}"), "expected a whole number"},
        {COMPONENT("Numbers", "{'u8': 1e-400}"), "expected a whole number"},
        {COMPONENT("Traits", "{'awake': 1.0000000000000001}"), "true or false"},
        {COMPONENT("Traits", "{'mood': 4.9999999999999999}"), "expected a whole number"},
        {COMPONENT("Target", "{'entity': 1.0000000000000001}"), "expected a whole number"},
        {COMPONENT("Numbers", "{'i32': null}"), "expected a whole number, not null"},
        {COMPONENT("Numbers", "{'single': 1e39}"), "Numbers.single: 1e39 is out of its range"},
        {COMPONENT("Numbers", "{'real': 1e999}"), "overflow"},
        {COMPONENT("Numbers", "{'real': '1,5'}"), "expected a number, not \"1,5\""},
        {COMPONENT("Numbers", "{'real': {'bytes': '00'}}"), "1 bytes are given for 8"},
        {COMPONENT("Precise", "{'value': '1e99999'}"), "out of its range"},
        {COMPONENT("Traits", "{'small': 8}"), "0 to 7"},
        {COMPONENT("Traits", "{'tilt': 16}"), "-16 to 15"},
        {COMPONENT("Traits", "{'awake': 'yes'}"), "true or false"},
        {COMPONENT("Traits", "{'mood': 'GLAD'}"), "GLAD"},
        {COMPONENT("Label", "{'text': 5}"), "Label.text: expected a string"},
        {COMPONENT("Bag", "{'cells': {}}"), "Bag.cells: expected an array"},
        {COMPONENT("Numbers", "{'i32': '1.'}"), "expected a whole number"},
        {COMPONENT("Numbers", "{'i32': '1e'}"), "expected a whole number"},
        {COMPONENT("Numbers", "{'i32': '15e-1'}"), "expected a whole number"},
        {COMPONENT("Numbers", "{'i32': '1e+99999999999999999999'}"), "out of its range"},
        {COMPONENT("Traits", "{'letter': 'ab'}"), "one ASCII character"},
        {COMPONENT("Label", "{'text': '12345678'}"), "only 7 fit before its NUL"},
        {COMPONENT("Label", "{'text': ['12345678', 9]}"), "the text has 9 bytes, but only 8 fit"},
        {COMPONENT("Label", "{'text': [256]}"), "Label.text[0]: 256 is out of its range"},
        {COMPONENT("Overlay", "{'unfilled': {'bytes': 'xy'}}"), "not hexadecimal"},
        {COMPONENT("Overlay", "{'unfilled': 1}"), "two hexadecimal digits"},
        {COMPONENT("Target", "{'entity': 2}"), "Target.entity: no entity of the scene has the id 2"},
        {COMPONENT("Script", "{'parts': [{'data': 1}]}"), "a pointer cannot be loaded"},
        {COMPONENT("Position", "[1, 2]"), "Position: expected an object, not an array"},
        {COMPONENT("Position", "{'x': 1, 'x': 2}"), "duplicate"},
        {COMPONENT("Health", "{'hp': 1, 'points': 2}"), "Health.hp: the field is also given as points"},
        {COMPONENT("Health", "{'hp': 1, 'amount': 2}"), "also given as amount"},
        {SCENE("'resources': {'saga.Campaign': {'level': 8, 'hero': 1}}"),
         "no entity of the scene has the id 1"},
    };
    assert_all_refused(t, cases, LENGTH(cases));
}

TEST(pairs_that_break_the_rules_of_their_relation_are_refused) {
    static const wrong_scene cases[] = {
        {PAIRS("saga.PartOf", "{'from': 1, 'to': 2}, {'from': 2, 'to': 3},\n{'from': 3, 'to': 1}"),
         "line 2, column 1: the pair from 3 to 1 closes a cycle in PartOf"},
        {PAIRS("saga.Follows", "{'from': 1, 'to': 1}"), "closes a cycle in Follows"},
        {PAIRS("saga.PartOf", "{'from': 1, 'to': 2}, {'from': 1, 'to': 3}"), "entity 1 already has a parent"},
        {PAIRS("saga.Married", "{'from': 1, 'to': 2}, {'from': 3, 'to': 2}"),
         "entity 2 already has a target"},
        {PAIRS("saga.Rope", "{'from': 1, 'to': 2}, {'from': 2, 'to': 1}"), "is given twice"},
        {PAIRS("saga.Rope", "{'from': 1, 'to': 4}"), "no entity of the scene has the id 4"},
        {PAIRS("saga.Rope", "{'from': 1}"), "the pair has no \"to\""},
        {PAIRS("saga.Rope", "{'to': 1}"), "the pair has no \"from\""},
        {PAIRS("saga.Rope", "{'from': 4, 'to': 1}"), "no entity of the scene has the id 4"},
        {PAIRS("saga.Rope", "{'from': null, 'to': 1}"), "expected an id"},
        {PAIRS("saga.Rope", "{'from': 1, 'to': 2, 'data': {}}"), "unknown key \"data\""},
        {PAIRS("3", "{'from': 1, 'to': 2, 'value': {}}"), "has no value"},
        {PAIRS("4", ""), "no entity of the scene has the id 4"},
    };
    assert_all_refused(t, cases, LENGTH(cases));
}

TEST(a_scene_that_is_cut_short_anywhere_is_refused) {
    char *text = contents_of(VERSION_1_FILE);
    for (size_t size = (size_t)(strrchr(text, '}') - text); size > 0; size--) {
        text[size] = '\0';
        assert_refused(t, read_scene(world, text, NULL), EG_ERR_FORMAT, "cut short");
    }
    assert_int_equal(eg_count(world), 0);
    free(text);
}

TEST(nesting_is_refused_just_past_its_limit) {
    const eg_scene_options skipping = {.skip_unknown = true};
    char openers[EG_MAX_SCENE_DEPTH];
    char closers[EG_MAX_SCENE_DEPTH];
    char text[4 * EG_MAX_SCENE_DEPTH];
    memset(openers, '[', sizeof openers);
    memset(closers, ']', sizeof closers);
    int depth = EG_MAX_SCENE_DEPTH - 4;
    snprintf(text, sizeof text, COMPONENT("Gone", "%.*s%.*s"), depth, openers, depth, closers);
    assert_ok(read_scene(world, text, &skipping));
    snprintf(text, sizeof text, COMPONENT("Gone", "%.*s%.*s"), depth + 1, openers, depth + 1, closers);
    assert_refused(t, read_scene(world, text, &skipping), EG_ERR_FORMAT, "EG_MAX_SCENE_DEPTH, 128");
}
