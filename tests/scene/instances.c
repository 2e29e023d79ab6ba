/* Entities that say "is". */
#include "overlaps.ecs.h"
#include "prefabs.ecs.h"
#include "quests.ecs.h"
#include "scenes.h"

#define FORMS_FILE SCENE_FOLDER "/forms-version-1.json"

static const eg_scene_options updating = {.update = true};

static eg_entity create_town(eg_world *world) {
    overlaps_register(world);
    quests_register(world);
    prefabs_register(world);
    eg_entity town = eg_create(world);
    eg_set_name(world, town, "town");
    return town;
}

static void assert_is_orc(eg_world *world, eg_entity orc, bool active) {
    eg_entity club = Wielder_get(world, orc)->weapon;
    eg_entity parts[2] = {0};
    size_t count = 0;
    assert_int_equal(PartOf_source_count(world, orc), 2);
    assert_int_equal(Wielder_find(world, club), orc);
    PartOf_each_child(world, orc, part) parts[count++] = part;
    assert_true(parts[1] == club && !strcmp(eg_name(world, parts[0]), "shield"));
    assert_true(Target_get(world, club)->entity == orc && Rope_get(world, club, parts[0])->length == 1.5F);
    assert_true(eg_is_active(world, orc) == active && eg_is_active(world, club) == active);
    assert_true(Health_get(world, orc)->points == 30 && !Health_enabled(world, orc));
    assert_int_equal(Likes_get(world, orc, eg_lookup(world, "town"))->witness, club);
}

TEST(a_file_with_every_later_form_of_version_1_loads) {
    eg_entity town = create_town(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, NULL));
    eg_entity guard = eg_lookup(world, "guard");
    eg_entity variant = eg_lookup(world, "fast orc");
    assert_int_equal(eg_count(world), 10);
    assert_is_orc(world, guard, true);
    assert_is_orc(world, variant, false);
    assert_true(IsA_parent(world, guard) == variant && IsA_parent(world, variant) == eg_lookup(world, "orc"));
    assert_true(!Stats_has(world, guard) && Wielder_get(world, guard)->skill == 9 &&
                eg_has(world, guard, town));
    assert_memory_equal(Stats_inherited(world, guard), &((Stats){5, 3}), sizeof(Stats));

    assert_int_equal(Dialogue_get(world)->answers->speaker, guard);
    assert_true(Heading_get(world, guard)->turns == 0.5F && Outline_get(world, guard)->anchor == guard);
    assert_true(Order_get(world, guard)->verb == RUN && Order_get(world, guard)->as.walk.marker == town);
    assert_true(Route_get(world, guard)->count == 2 && Route_get(world, guard)->points[1].marker == guard);
    assert_true(Rigid_get(world, guard)->mass == 80 && Filled_get(world, guard)->place.y == 8);
    assert_null(strstr(text_of(world, NULL), "\"is\""));
}

TEST(the_prefab_may_be_the_worlds) {
    create_town(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, NULL));
    assert_ok(read_scene(world,
                         SCENE("'entities': [{'name': 'chief', 'is': {'named': 'fast orc'},"
                               "'components': {'prefabs.Stats': {'armour': 7}}}]"),
                         NULL));
    eg_entity chief = eg_lookup(world, "chief");
    assert_int_equal(eg_count(world), 13);
    assert_is_orc(world, chief, true);
    assert_is_orc(world, eg_lookup(world, "fast orc"), false);
    assert_memory_equal(Stats_get(world, chief), &((Stats){5, 7}), sizeof(Stats));
}

TEST(is_makes_what_instantiate_makes) {
    test_world other;
    eg_world *worlds[] = {world, test_world_open(&other, saga_register)};
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        eg_entity town = create_town(worlds[i]);
        assert_ok(eg_scene_load(worlds[i], FORMS_FILE, NULL));
        eg_entity variant = eg_lookup(worlds[i], "fast orc");
        eg_entity club = Wielder_get(worlds[i], variant)->weapon;
        eg_entity hall = eg_create(worlds[i]);
        PartOf_relate(worlds[i], variant, hall);
        IsA_relate(worlds[i], club, town);
        Stats_add(worlds[i], club);
        Married_relate(worlds[i], town, variant);
        Rope_relate(worlds[i], town, club, (Rope){3});
        Follows_relate(worlds[i], town, variant);
        MemberOf_relate(worlds[i], club, town, (MemberOf){2});
        Rides_relate(worlds[i], club, variant, (Rides){1});
        Rides_relate(worlds[i], town, variant, (Rides){2});
        PartOf_each_child(worlds[i], variant, part) if (part != club)
            Rides_relate(worlds[i], part, variant, (Rides){3});
        eg_relate(worlds[i], variant, club, town, NULL);
        eg_add(worlds[i], variant, club);
    }
    assert_ok(read_scene(world, ENTITY("'is': {'named': 'fast orc'}"), NULL));
    assert_true(IsA_instantiate(other.world, eg_lookup(other.world, "fast orc")));
    char *expected = strdup(text_of(other.world, NULL));
    assert_string_equal(text_of(world, NULL), expected);
    free(expected);
    test_world_close(&other);
}

TEST(an_update_reaches_instances_and_makes_no_parts_again) {
    create_town(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, &updating));
    eg_entity guard = eg_lookup(world, "guard");
    uint64_t hash = eg_world_hash(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, &updating));
    assert_int_equal(eg_world_hash(world), hash);

    assert_ok(read_scene(
        world,
        SCENE("'entities': [{'name': 'recruit', 'is': {'named': 'orc'}},"
              "{'name': 'orc', 'components': {'prefabs.Stats': {'armour': 8}, 'saga.Mass': 60}},"
              "{'name': 'fast orc', 'is': {'named': 'orc'}, 'components': {'prefabs.Stats': {'speed': 6}}}]"),
        &updating));
    assert_memory_equal(Stats_inherited(world, guard), &((Stats){6, 8}), sizeof(Stats));
    assert_is_orc(world, guard, true);
    assert_is_orc(world, eg_lookup(world, "recruit"), true);
    assert_true(*Mass_get(world, eg_lookup(world, "recruit")) == 60 && !Mass_has(world, guard));
}

TEST(an_instance_that_is_saved_by_name_finds_its_prefab_again) {
    create_town(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, NULL));
    eg_entity guard = eg_lookup(world, "guard");
    const char *text = text_of(world, &(eg_scene_options){.root = guard, .by_name = true});
    eg_destroy(world, guard);
    assert_ok(eg_scene_read(world, text, strlen(text), NULL));
    assert_int_equal(Stats_inherited(world, eg_lookup(world, "guard"))->speed, 5);
}

TEST(an_override_replaces_what_the_prefabs_value_owns) {
    create_town(world);
    assert_ok(
        read_scene(world,
                   SCENE("'entities': [{'id': 1, 'components': {'quests.Route': {'title': 'a', 'points': "
                         "[{}], 'speeds': [1]}}},"
                         "{'name': 'long', 'is': 1, 'components': {'quests.Route': {'points': [{}, {}]}}}]"),
                   NULL));
    const Route *route = Route_get(world, eg_lookup(world, "long"));
    assert_true(!strcmp(route->title, "a") && route->count == 2 && !route->speeds);
    assert_refused(t,
                   read_scene(world,
                              SCENE("'entities': [{'id': 1, 'components': {'quests.Order': {}}}, {'is': 1}]"),
                              NULL),
                   EG_ERR_INVALID, "has `drop` and no `copy`");
}

TEST(a_cycle_of_prefabs_is_refused) {
    static const struct {
        const char *text, *message;
    } cases[] = {
        {ENTITY("'is': 1"), "closes a cycle"},
        {SCENE("'entities': [{'id': 1, 'is': 2}, {'id': 2, 'is': 1}]"), "closes a cycle"},
        {SCENE("'entities': [{'id': 1}, {'id': 2, 'is': 1}], 'relations': {'saga.PartOf': [{'from': 2, 'to': "
               "1}]}"),
         "within its own prefab"},
        {SCENE("'entities': [{'id': 1}, {'id': 2}, {'id': 3, 'is': 2}, {'id': 4, 'is': 1}],"
               "'relations': {'saga.PartOf': [{'from': 3, 'to': 1}, {'from': 4, 'to': 2}]}"),
         "within its own prefab"},
        {SCENE("'entities': [{'id': 1, 'is': {'named': 'town'}}], 'relations': {'saga.PartOf': [{'from': 1, "
               "'to': {'named': 'town'}}]}"),
         "within its own prefab"},
        {SCENE("'entities': [{'id': 1, 'is': 2}, {'id': 2}], 'relations': {'prefabs.IsA': [{'from': 1, 'to': "
               "2}]}"),
         "also a pair by IsA"},
    };
    assert_refused(t, read_scene(world, ENTITY("'is': 1"), NULL), EG_ERR_FORMAT,
                   "a relation that says `inherits`");
    create_town(world);
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(t, read_scene(world, cases[i].text, NULL), EG_ERR_FORMAT, cases[i].message);
    assert_int_equal(eg_count(world), 1);
}

TEST(instances_that_run_out_of_memory_change_nothing) {
    create_town(world);
    uint64_t hash = eg_world_hash(world);
    for (size_t nth = 1;; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_scene_load(world, FORMS_FILE, NULL);
        test_allocator_refuse(&t->allocator, false);
        if (!status) break;
        assert_refused(t, status, EG_ERR_MEMORY, "memory");
        assert_int_equal(eg_world_hash(world), hash);
    }
}

TEST(instances_of_the_worlds_prefabs_that_run_out_of_memory_change_nothing) {
    create_town(world);
    assert_ok(eg_scene_load(world, FORMS_FILE, NULL));
    uint64_t hash = eg_world_hash(world);
    eg_status status = EG_ERR_MEMORY;
    for (size_t nth = 1; status; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        status = read_scene(
            world,
            SCENE("'entities': [{'name': 'chief', 'is': {'named': 'fast orc'}}, {'name': 'guard', 'is': "
                  "{'named': 'orc'},"
                  "'components': {'prefabs.Stats': {'armour': 7}, 'quests.Route': {'title': 'new'}}}]"),
            &updating);
        test_allocator_refuse(&t->allocator, false);
        if (status) assert_refused(t, status, EG_ERR_MEMORY, "memory");
        if (status) assert_int_equal(eg_world_hash(world), hash);
    }
    assert_is_orc(world, eg_lookup(world, "chief"), true);
    assert_memory_equal(Stats_get(world, eg_lookup(world, "guard")), &((Stats){2, 7}), sizeof(Stats));
}
