/* Owned text and arrays, tagged unions, `skip`, `was` and `from`. */
#include "quests.ecs.h"
#include "scenes.h"

#define QUEST(name, value) ENTITY("'components': {'quests." name "': " value "}")

static eg_entity create_route(eg_world *world) {
    quests_register(world);
    eg_entity entity = eg_create(world);
    Waypoint points[] = {{1, 2, entity}, {3, 4, EG_NONE}};
    Route route;
    route_copy(&route, &(Route){(char[]){"caf\xE9"}, points, NULL, 2});
    Route_set(world, entity, route);
    return entity;
}

static void assert_dumped(eg_world *world, const char *expected) {
    char text[2048] = "";
    FILE *file = tmpfile();
    assert_ok(eg_dump_world(world, file));
    rewind(file);
    assert_in_range(fread(text, 1, sizeof text, file), 1, sizeof text - 1);
    fclose(file);
    if (!strstr(text, expected)) fail_msg("no %s in:\n%s", expected, text);
}

TEST(owned_text_and_arrays_come_back_with_their_ids_rewritten) {
    eg_entity entity = create_route(world);
    assert_written(world, "'speeds': null");
    assert_null(strstr(text_of(world, NULL), "\"count\""));
    assert_dumped(world, ".title = \"caf\\351\", .points = {{.x = 1, .y = 2, .marker = ");
    const eg_entity copies[] = {reload(world, entity), eg_clone(world, world, entity)};
    for (size_t i = 0; i < LENGTH(copies); i++) {
        const Route *route = Route_get(world, copies[i]);
        assert_string_equal(route->title, "caf\xE9");
        assert_true(route->count == 2 && route->points[0].marker == copies[i] && route->points[1].y == 4 &&
                    !route->speeds);
    }
    assert_int_equal(Route_get(world, entity)->points[0].marker, entity);
}

TEST(the_hash_follows_what_is_owned_and_not_its_address) {
    Route *route = Route_mut(world, create_route(world));
    uint64_t hash = eg_world_hash(world);
    Route moved;
    route_copy(&moved, route);
    route_drop(route);
    *route = moved;
    assert_int_equal(eg_world_hash(world), hash);
    route->points[1].y++;
    assert_int_not_equal(eg_world_hash(world), hash);
    hash = eg_world_hash(world);
    route->title[0] = '\0';
    assert_int_not_equal(eg_world_hash(world), hash);
    hash = eg_world_hash(world);
    free(route->title);
    route->title = NULL;
    assert_int_not_equal(eg_world_hash(world), hash);
}

TEST(a_type_may_own_an_array_of_itself) {
    quests_register(world);
    eg_create(world);
    assert_ok(read_scene(
        world,
        SCENE("'entities': [{'id': 1}], 'resources': {'quests.Dialogue': {'lines': ['Hello', null, ''],"
              "'line_count': 9, 'answers': [{}, {'answers': [{'speaker': 1, 'lines': ['Bye']}]}]}}"),
        NULL));
    const Dialogue *dialogue = Dialogue_get(world), *last = dialogue->answers[1].answers;
    assert_true(dialogue->line_count == 3 && !dialogue->lines[1] && !*dialogue->lines[2] &&
                !dialogue->answers->answers);
    assert_true(last->speaker == 2 && !strcmp(last->lines[0], "Bye"));
    assert_written(world, "{'lines': ['Bye'], 'answers': [], 'speaker': 2}");

    Dialogue_set(world, (Dialogue){.line_count = -1});
    char *text = NULL;
    assert_refused(t, eg_scene_write(world, &text, NULL, NULL), EG_ERR_INVALID,
                   "Dialogue.lines has a count below 0");
}

TEST(an_array_must_fit_its_count) {
    quests_register(world);
    char zeros[2 * 256];
    char text[1024];
    for (size_t i = 0; i < sizeof zeros; i++) zeros[i] = i % 2 ? ',' : '0';
    snprintf(text, sizeof text, QUEST("Route", "{'title': 'a', 'speeds': [%.*s]}"), 2 * 256 - 1, zeros);
    assert_refused(t, read_scene(world, text, NULL), EG_ERR_FORMAT,
                   "256 elements are given, but `count` counts only to 255");
    snprintf(text, sizeof text, QUEST("Route", "{'speeds': [%.*s]}"), 2 * 255 - 1, zeros);
    assert_ok(read_scene(world, text, NULL));
    assert_int_equal(Route_get(world, 1)->count, 255);
}

TEST(a_wrong_value_frees_what_it_has_read) {
    static const struct {
        const char *text, *message;
    } cases[] = {
        {QUEST("Route", "{'points': [{}], 'speeds': [1, 2]}"), "another array made `count` 1"},
        {QUEST("Route", "{'points': [], 'speeds': [1]}"), "another array made `count` 0"},
        {QUEST("Route", "{'title': 'a', 'points': [{}, {'x': []}]}"), "Route.points[1].x: expected a number"},
        {QUEST("Route", "{'title': 'a\\u0000b'}"), "holds a NUL"},
        {QUEST("Route", "{'points': 5}"), "expected an array"},
        {QUEST("Order", "{'as': {'words': 'Ho'}, 'verb': 'SHOUT', 'more': 1}"), "unknown field"},
        {QUEST("Order", "{'verb': 'SHOUT', 'as': {'words': 'Ho', 'victim': 1}}"),
         "Order.as.victim: this member"},
        {QUEST("Order", "{'as': {'victim': 1}}"), "is not the one that `verb` selects"},
        {QUEST("Outline", "{'width': 1, 'sides': 0}"), "is not the one that `sides` selects"},
        {QUEST("Outline", "{'sides': 1, 'anchor': 1}"), "is not the one that `is_tied` selects"},
        {QUEST("Heading", "{'compass': 'south', 'degrees': 1}"), "Heading.compass: unknown field"},
    };
    quests_register(world);
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(t, read_scene(world, cases[i].text, NULL), EG_ERR_FORMAT, cases[i].message);
}

TEST(only_the_live_member_is_saved_hashed_dumped_and_rewritten) {
    quests_register(world);
    eg_entity entity = eg_create(world);
    Order_set(world, entity, (Order){.as.victim = entity, ATTACK});
    Outline_set(world, entity, (Outline){.sides = 1, .slack = entity});
    assert_written(world, "{'as': {'victim': 1}, 'verb': 'ATTACK'}");
    assert_written(world, "{'sides': 1, 'is_tied': false, 'slack': 1}");
    assert_dumped(world, "{.sides = 1, .is_tied = false, .slack = 1}");
    uint64_t hash = eg_world_hash(world);
    Order_mut(world, entity)->as.walk.marker = 77;
    assert_int_equal(eg_world_hash(world), hash);

    eg_entity copy = reload(world, entity);
    assert_true(Order_get(world, copy)->as.victim == copy && Outline_get(world, copy)->slack == entity);
    Order_remove(world, entity);
    assert_int_equal(Outline_get(world, eg_clone(world, world, entity))->slack, entity);
    Outline_mut(world, entity)->is_tied = true;
    copy = eg_clone(world, world, entity);
    assert_int_equal(Outline_get(world, copy)->anchor, copy);
}

TEST(a_selector_may_come_last_and_another_member_starts_as_zeros) {
    quests_register(world);
    assert_ok(read_scene(world, QUEST("Outline", "{'anchor': 1, 'is_tied': true, 'sides': 1}"), NULL));
    assert_ok(read_scene(world, QUEST("Outline", "{'sides': 0}"), NULL));
    assert_ok(read_scene(world, QUEST("Outline", "{'width': 9, 'sides': 4}"), NULL));
    assert_ok(read_scene(world, QUEST("Order", "{'as': {'walk': {'y': 2}}, 'verb': 'DASH'}"), NULL));
    assert_true(Outline_get(world, 1)->anchor == 1 && Outline_get(world, 2)->radius == 0);
    assert_true(Outline_get(world, 3)->width == 9 && Outline_get(world, 3)->height == 3);
    assert_true(Order_get(world, 4)->verb == RUN && Order_get(world, 4)->as.walk.y == 2);
}

TEST(skip_is_for_one_type_and_was_may_name_another_module) {
    quests_register(world);
    assert_ok(read_scene(world, ENTITY("'components': {'physics.Body': {'filter': {'mask': 3}}}"), NULL));
    Rigid_mut(world, 1)->user_data = world;
    assert_written(world, "{'filter': {'mask': 3}, 'spares': [{'mask': 0}, {'mask': 0}], 'mass': 0.0}");
    Sensor_add(world, 1);
    char *text = NULL;
    assert_refused(t, eg_scene_write(world, &text, NULL, NULL), EG_ERR_INVALID, "Sensor.filter.context");
}

TEST(from_converts_the_first_form_that_fits_exactly) {
    const eg_scene_options skipping = {.skip_unknown = true};
    quests_register(world);
    eg_create(world);
    assert_ok(read_scene(world, QUEST("Heading", "{'degrees': 90, 'owner': 1}"), &skipping));
    assert_ok(read_scene(world, QUEST("Heading", "{'compass': 'south'}"), NULL));
    assert_ok(read_scene(world, QUEST("Heading", "{'turns': 2, 'degrees': 90}"), &skipping));
    const Heading *heading = Heading_get(world, 2);
    assert_true(heading->turns == 0.25F && heading->speed == 5 && heading->pilot == 2 &&
                heading->pilot_number == 2);
    assert_true(Heading_get(world, 3)->turns == 0.5F && Heading_get(world, 4)->turns == 2);
}
