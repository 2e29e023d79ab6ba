/* Scenes that speak of the world's own entities: `named`, `by_name`, `skip_inactive` and `update`. */
#include "scenes.h"

static const eg_scene_options updating = {.update = true};

static eg_entity create_named(eg_world *world, const char *name) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, name);
    return entity;
}

TEST(a_name_stands_for_the_scenes_entity_or_else_the_worlds) {
    eg_destroy(world, eg_create(world));
    eg_entity king = create_named(world, "king");
    eg_entity twin = create_named(world, "twin");
    eg_destroy(world, eg_create(world));
    assert_ok(read_scene(world,
                         SCENE("'resources': {'saga.Campaign': {'hero': {'named': 'king'}}}, 'entities': ["
                               "{'name': 'page', 'tags': [{'named': 'king'}], 'components': {'saga.Target': "
                               "{'entity': {'named': 'twin'}}}},"
                               "{'name': 'twin'}], 'relations': {"
                               "'saga.PartOf': [{'from': {'named': 'page'}, 'to': {'named': 'king'}}],"
                               "'saga.Likes': [{'from': {'named': 'king'}, 'to': {'named': 'page'}, 'value': "
                               "{'witness': {'named': 'page'}}}]}"),
                         NULL));
    eg_entity page = eg_lookup(world, "page");
    eg_entity new_twin = Target_get(world, page)->entity;
    assert_int_equal(eg_count(world), 4);
    assert_true(new_twin != twin && !strcmp(eg_name(world, new_twin), "twin"));
    assert_true(Campaign_get(world)->hero == king && eg_has(world, page, king) &&
                PartOf_parent(world, page) == king);
    assert_true(Likes_get(world, king, page)->witness == page && Position_has(world, king));
}

TEST(an_unknown_name_or_a_cycle_through_the_world_changes_nothing) {
    eg_entity top = create_named(world, "top");
    eg_entity middle = eg_create(world);
    Follows_relate(world, middle, top);
    Follows_relate(world, create_named(world, "bottom"), middle);
    uint64_t hash = eg_world_hash(world);
    assert_refused(t, read_scene(world, COMPONENT("Target", "{'entity': {'named': 'orc'}}"), NULL),
                   EG_ERR_FORMAT, "no entity of the scene or of the world is named \"orc\"");
    assert_refused(t, read_scene(world, ENTITY("'tags': [{}]"), NULL), EG_ERR_FORMAT, "expected an id or");
    assert_refused(
        t,
        read_scene(world,
                   PAIRS("saga.Follows",
                         "{'from': {'named': 'top'}, 'to': 1}, {'from': 1, 'to': {'named': 'bottom'}}"),
                   NULL),
        EG_ERR_FORMAT, "closes a cycle in Follows");
    assert_int_equal(eg_world_hash(world), hash);
}

TEST(by_name_keeps_what_leads_out_of_a_save) {
    eg_entity town = create_named(world, "town");
    eg_entity fan = create_named(world, "fan");
    eg_entity post = create_named(world, "post");
    eg_entity first_wheel = create_named(world, "wheel");
    eg_entity second_fan = create_named(world, "fan");
    eg_entity cart = create_named(world, "cart");
    eg_entity wheel = create_named(world, "wheel");
    PartOf_relate(world, cart, town);
    PartOf_relate(world, wheel, cart);
    Follows_relate(world, fan, cart);
    Rope_relate(world, post, cart, (Rope){2});
    eg_add(world, cart, town);
    Bag_set(world, cart, (Bag){.slots = {{second_fan, 1}, {first_wheel, 1}}});
    Target_set(world, wheel, (Target){fan});

    assert_null(strstr(text_of(world, &(eg_scene_options){.root = cart}), "named"));
    const char *text = text_of(world, &(eg_scene_options){.root = cart, .by_name = true});
    eg_destroy(world, cart);
    assert_ok(eg_scene_read(world, text, strlen(text), NULL));
    cart = eg_lookup(world, "cart");
    assert_true(PartOf_parent(world, cart) == town && eg_has(world, cart, town));
    assert_true(Rope_get(world, post, cart)->length == 2 && Rope_flipped(world, cart, post));
    assert_false(Follows_has(world, fan, cart));
    assert_true(!Bag_get(world, cart)->slots[0].item && !Bag_get(world, cart)->slots[1].item);
    assert_non_null(strstr(text, "{\"entity\": {\"named\": \"fan\"}}"));
}

TEST(skip_inactive_leaves_them_and_their_pairs_out) {
    eg_entity idol = create_named(world, "idol");
    eg_entity fan = create_named(world, "fan");
    eg_set_active(world, idol, false);
    Follows_relate(world, fan, idol);
    Target_set(world, fan, (Target){idol});
    const char *text = text_of(world, &(eg_scene_options){.skip_inactive = true});
    assert_true(!strstr(text, "idol") && !strstr(text, "Follows") && strstr(text, "{\"entity\": null}"));

    text = text_of(world, &(eg_scene_options){.skip_inactive = true, .by_name = true});
    eg_destroy(world, fan);
    assert_ok(eg_scene_read(world, text, strlen(text), NULL));
    assert_true(eg_count(world) == 2 && Follows_has(world, eg_lookup(world, "fan"), idol));
}

static void count_event(eg_world *world, const Health_event *event, void *context) {
    (void)world;
    ((int *)context)[event->kind == EG_ADDED]++;
}

static void note_move(eg_entity was, eg_entity now, void *context) {
    ((eg_entity *)context)[was] = now;
}

TEST(an_update_keeps_ids_activity_and_all_that_is_not_listed) {
    eg_entity orc = create_named(world, "orc");
    eg_entity club = eg_create(world);
    Health_set(world, orc, (Health){5, 50});
    Position_set(world, orc, (Position){3, 4});
    PartOf_relate(world, club, orc);
    Likes_relate(world, orc, club, (Likes){9, club});
    eg_set_name(world, club, "club");
    eg_set_active(world, orc, false);
    int events[2] = {0};
    eg_entity moves[3] = {0};
    Health_observe(world, count_event, events);
    assert_ok(read_scene(
        world,
        SCENE("'entities': [{'id': 1, 'name': 'orc', 'active': true, 'tags': ['saga.Frozen'], 'components': "
              "{'saga.Health': {'points': 7}, 'saga.Velocity': {}}, 'disabled': ['saga.Health']},"
              "{'id': 2, 'name': 'elf', 'components': {'saga.Target': {'entity': 1}}}],"
              "'relations': {'saga.Likes': [{'from': 1, 'to': {'named': 'club'}}]}"),
        &(eg_scene_options){.update = true, .moved = note_move, .context = moves}));
    assert_true(eg_count(world) == 3 && moves[1] == orc && moves[2] == eg_lookup(world, "elf"));
    assert_true(!eg_is_active(world, orc) && Frozen_has(world, orc) && !Health_enabled(world, orc));
    assert_memory_equal(Health_get(world, orc), &((Health){7, 100}), sizeof(Health));
    assert_true(Position_get(world, orc)->x == 3 && Velocity_get(world, orc)->y == 2);
    assert_true(PartOf_parent(world, club) == orc && Likes_get(world, orc, club)->amount == 9);
    assert_true(Target_get(world, moves[2])->entity == orc && events[0] >= 1 && events[1] == 0);
}

TEST(an_update_may_turn_a_tree_upside_down) {
    eg_entity a = create_named(world, "a");
    eg_entity b = create_named(world, "b");
    eg_entity c = create_named(world, "c");
    PartOf_relate(world, a, b);
    assert_ok(read_scene(
        world,
        SCENE("'entities': [{'id': 1, 'name': 'a'}, {'id': 2, 'name': 'b'}, {'id': 3, 'name': 'c'}],"
              "'relations': {'saga.PartOf': [{'from': 2, 'to': 1}, {'from': 1, 'to': 3}]}"),
        &updating));
    assert_true(PartOf_parent(world, b) == a && PartOf_parent(world, a) == c);
}

TEST(an_update_needs_a_name_for_each_entity) {
    assert_refused(t, read_scene(world, SCENE("'entities': [{}]"), &updating), EG_ERR_FORMAT,
                   "this one has none");
    assert_refused(t, read_scene(world, SCENE("'entities': [{'name': 'a'}, {'name': 'a'}]"), &updating),
                   EG_ERR_FORMAT, "an earlier one has this name too");
}

TEST(children_are_added_in_the_order_of_the_file) {
    eg_entity parent = create_named(world, "parent");
    eg_entity children[] = {create_named(world, "old"), EG_NONE};
    assert_ok(read_scene(world,
                         SCENE("'entities': [{'id': 1, 'name': 'new'}], 'relations': {'saga.PartOf': ["
                               "{'from': {'named': 'old'}, 'to': {'named': 'parent'}}, {'from': 1, 'to': "
                               "{'named': 'parent'}}]}"),
                         NULL));
    children[1] = eg_lookup(world, "new");
    size_t count = 0;
    PartOf_each_child(world, parent, child) assert_int_equal(child, children[count++]);
    assert_int_equal(count, 2);
}

static const char REARRANGED[] =
    SCENE("'entities': [{'id': 1, 'name': 'a', 'components': {'saga.Health': {'points': 7}}}, {'id': 2, "
          "'name': 'b'},"
          "{'id': 3, 'name': 'c'}, {'id': 4, 'name': 'd'}, {'id': 5, 'name': 'new'}], 'relations': {"
          "'saga.Likes': [{'from': 1, 'to': 2, 'value': {'amount': 5}}],"
          "'saga.PartOf': [{'from': 2, 'to': 5}, {'from': 3, 'to': 2}],"
          "'saga.Married': [{'from': 1, 'to': 4}],"
          "'saga.Rides': [{'from': 1, 'to': 5}],"
          "'saga.MemberOf': [{'from': 1, 'to': 5}], 'saga.Rope': [{'from': 3, 'to': 4}]}");

TEST(an_update_that_runs_out_of_memory_puts_back_the_pairs_that_it_replaced) {
    eg_status status = EG_ERR_MEMORY;
    for (size_t nth = 1; status; nth++) {
        test_world other;
        eg_world *game = test_world_open(&other, saga_register);
        eg_entity a = create_named(game, "a"), b = create_named(game, "b");
        eg_entity c = create_named(game, "c"), d = create_named(game, "d");
        Health_add(game, a);
        Likes_relate(game, a, b, (Likes){9, c});
        PartOf_add_children(game, a, (eg_entity[]){b, d, c}, 3);
        Married_relate(game, b, a);
        Married_relate(game, c, d);
        Rides_relate(game, a, b, (Rides){4});
        char *before = strdup(text_of(game, NULL));

        test_allocator_fail_after(&other.allocator, nth);
        status = read_scene(game, REARRANGED, &updating);
        test_allocator_refuse(&other.allocator, false);
        if (status) assert_refused(&other, status, EG_ERR_MEMORY, "memory");
        if (status) assert_string_equal(text_of(game, NULL), before);
        if (!status)
            assert_true(Married_has(game, a, d) && PartOf_parent(game, c) == b &&
                        Likes_get(game, a, b)->amount == 5);
        free(before);
        test_world_close(&other);
    }
}

TEST(an_update_that_runs_out_of_memory_changes_nothing) {
    Health_add(world, create_named(world, "orc"));
    uint64_t hash = eg_world_hash(world);
    eg_status status = EG_ERR_MEMORY;
    for (size_t nth = 1; status; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        status = read_scene(
            world,
            SCENE(
                "'resources': {'saga.Campaign': {'level': 3}}, 'entities': [{'id': 1, 'name': 'orc', "
                "'components': "
                "{'saga.Health': {'points': 7}, 'saga.Velocity': {}}}, {'id': 2, 'name': 'elf'}],"
                "'relations': {'saga.Rope': [{'from': 1, 'to': 2}], 'saga.PartOf': [{'from': 2, 'to': 1}]}"),
            &updating);
        test_allocator_refuse(&t->allocator, false);
        if (!status) break;
        assert_refused(t, status, EG_ERR_MEMORY, "memory");
        assert_int_equal(eg_world_hash(world), hash);
    }
    assert_int_equal(Health_get(world, eg_lookup(world, "orc"))->points, 7);
}
