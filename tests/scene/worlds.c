/* What a scene holds besides values, and how it arrives in a world. */
#include "scenes.h"

TEST(an_empty_world_gives_a_scene_of_its_resources) {
    assert_string_equal(text_of(world, NULL), "{\n"
                                              "  \"format\": \"ecsgen scene\",\n"
                                              "  \"version\": 1,\n"
                                              "  \"resources\": {\n"
                                              "    \"saga.Campaign\": {\"level\": 1, \"hero\": null}\n"
                                              "  },\n"
                                              "  \"entities\": []\n"
                                              "}\n");
}

TEST(the_text_does_not_depend_on_the_order_of_the_calls) {
    char *texts[2];
    for (int backward = 0; backward < 2; backward++) {
        test_world other;
        test_world_open(&other, saga_register);
        eg_entity ids[4];
        for (int i = 0; i < 4; i++) ids[i] = eg_create(other.world);
        for (int i = 0; i < 4; i++) {
            eg_entity id = ids[backward ? 3 - i : i];
            Position_add(other.world, id);
            Likes_relate(other.world, ids[0], id, (Likes){0});
            eg_relate(other.world, ids[1], id, ids[2], NULL);
            eg_add(other.world, ids[1], id);
        }
        texts[backward] = strdup(text_of(other.world, NULL));
        test_world_close(&other);
    }
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

TEST(a_root_is_saved_with_what_cascades_from_it_and_no_more) {
    eg_entity outside = eg_create(world);
    eg_entity wheel = eg_create(world);
    eg_entity car = eg_create(world);
    eg_set_name(world, wheel, "wheel");
    PartOf_relate(world, car, outside);
    PartOf_relate(world, wheel, car);
    Rides_relate(world, outside, car, (Rides){1});
    Bag_set(world, wheel, (Bag){.slots = {{outside, 1}, {car, 2}}});
    Rope_relate(world, outside, wheel, (Rope){1});
    eg_add(world, wheel, outside);
    eg_relate(world, wheel, outside, car, NULL);
    Script_add(world, outside);
    const char *text = text_of(world, &(eg_scene_options){.root = car});
    assert_null(strstr(text, "resources"));

    eg_destroy(world, car);
    assert_ok(read_scene(world, text, NULL));
    assert_int_equal(eg_count(world), 3);
    wheel = eg_lookup(world, "wheel");
    assert_int_equal(PartOf_depth(world, wheel), 1);
    assert_int_equal(Bag_get(world, wheel)->slots[0].item, EG_NONE);
    assert_int_equal(Bag_get(world, wheel)->slots[1].item, PartOf_parent(world, wheel));
    assert_false(eg_related(world, outside, EG_ANY, EG_ANY) || eg_has(world, wheel, outside));
    assert_false(eg_related(world, EG_ANY, outside, EG_ANY));
}

TEST(a_load_replaces_only_the_resources_that_it_names) {
    Campaign_set(world, (Campaign){.level = 9});
    assert_ok(read_scene(world, ENTITY("'name': 'a'"), NULL));
    assert_int_equal(Campaign_get(world)->level, 9);
    assert_ok(read_scene(world, SCENE("'resources': {'saga.Campaign': {}}"), NULL));
    assert_int_equal(Campaign_get(world)->level, 1);
}

static void check_arrival(eg_world *world, const Target_event *event, void *context) {
    assert_int_equal(event->kind, EG_ADDED);
    assert_int_equal(event->value->entity, event->entity);
    assert_int_equal(Campaign_get(world)->hero, event->entity);
    ++*(int *)context;
}

TEST(observers_see_the_whole_scene_with_its_ids_rewritten) {
    eg_entity hero = eg_create(world);
    Target_set(world, hero, (Target){hero});
    Campaign_set(world, (Campaign){2, hero});
    int events = 0;
    Target_observe(world, check_arrival, &events);
    reload(world, hero);
    assert_int_equal(events, 1);
}

TEST(the_entity_that_had_a_name_first_still_has_it_first) {
    eg_entity ids[3];
    for (int i = 0; i < 3; i++) Mass_set(world, ids[i] = eg_create(world), i);
    const int order[] = {2, 0, 1};
    for (int i = 0; i < 3; i++) eg_set_name(world, ids[order[i]], "twin");
    const char *text = text_of(world, NULL);
    for (int i = 0; i < 3; i++) eg_destroy(world, ids[i]);
    assert_ok(read_scene(world, text, NULL));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(*Mass_get(world, eg_lookup(world, "twin")), order[i]);
        eg_destroy(world, eg_lookup(world, "twin"));
    }
}

TEST(a_chain_may_be_of_any_depth) {
    enum { DEPTH = 50000 };
    eg_entity leaf = eg_create(world);
    eg_entity top = leaf;
    for (int i = 0; i < DEPTH; i++) {
        eg_entity parent = eg_create(world);
        PartOf_relate(world, top, parent);
        top = parent;
    }
    assert_non_null(strstr(text_of(world, &(eg_scene_options){.root = top}), "{\"from\": 1, \"to\": 2}"));
    assert_int_equal(PartOf_depth(world, reload(world, leaf)), DEPTH);
}

TEST(within_a_loop_a_save_sees_the_world_as_it_was_and_a_load_is_refused) {
    Mass_set(world, eg_create(world), 1);
    eg_each_entity(world, entity) {
        Mass_set(world, entity, 2);
        Mass_set(world, eg_create(world), 3);
        assert_written(world, "'saga.Mass': 1.0\n      }\n    },\n    {\n      'id': 2\n    }");
        assert_refused(t, read_scene(world, ENTITY("'name': 'a'"), NULL), EG_ERR_INVALID,
                       "eg_scene_read: not allowed");
    }
}

TEST(wrong_arguments_are_refused) {
    char *text = NULL;
    eg_entity dead = eg_create(world);
    eg_destroy(world, dead);
    assert_refused(t, eg_scene_write(world, &text, NULL, &(eg_scene_options){.root = dead}), EG_ERR_DEAD,
                   "not alive");
    assert_refused(t, eg_scene_write(world, &text, NULL, &(eg_scene_options){.root = EG_ANY}), EG_ERR_INVALID,
                   "root");
    assert_refused(t, eg_scene_write(world, NULL, NULL, NULL), EG_ERR_INVALID, "NULL");
    assert_refused(t, eg_scene_read(world, NULL, 1, NULL), EG_ERR_INVALID, "NULL");
    assert_refused(t, eg_scene_save(world, NULL, NULL), EG_ERR_INVALID, "NULL");
    assert_refused(t, eg_scene_load(world, NULL, NULL), EG_ERR_INVALID, "NULL");
    assert_int_equal(eg_scene_write(NULL, &text, NULL, NULL), EG_ERR_INVALID);
    assert_int_equal(eg_scene_read(NULL, "", 0, NULL), EG_ERR_INVALID);
}
