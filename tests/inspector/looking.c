/* What the page is told, and that asking changes nothing. */
#include "client.h"

#include <stdlib.h>

static eg_entity put(eg_world *world, const char *name, eg_entity on) {
    eg_entity entity = eg_create(world);
    eg_set_name(world, entity, name);
    if (on) On_relate(world, entity, on);
    return entity;
}

static uint64_t order_of_rows(eg_world *world) {
    uint64_t order = 0;
    Offered_each(world, row) order = order * 31 + row.item;
    Bargains_each(world, row) order = order * 31 + row.self;
    return order;
}

static size_t take_repriced(eg_world *world) {
    size_t count = 0;
    Repriced_each(world, row) count += row.self != EG_NONE;
    return count;
}

TEST(looking_keeps_the_hash_the_order_and_what_has_changed) {
    eg_entity shop = put(world, "shop", EG_NONE), shelf = put(world, "shelf", shop);
    Open_add(world, shop);
    for (int i = 0; i < 300; i++) Sale_add(world, put(world, NULL, shelf));
    uint64_t hash = eg_world_hash(world), order = order_of_rows(world);
    open_page(world, false);
    for (size_t repriced = 300, round = 0; round < 2; round++, repriced = 0) {
        const char *routes[] = {"world",   "types", "entities", "entity",  "pairs",  "resources",
                                "queries", "query", "why",      "systems", "memory", "recording"};
        for (size_t i = 0; i < LENGTH(routes); i++)
            for (int query = 1; query <= 3; query++)
                assert_reply(200, get("%s&id=3&entity=3&query=%d&relation=" ID, routes[i], query, On_id()),
                             "");
        assert_int_equal(take_repriced(world), repriced);
    }
    assert_int_equal(eg_world_hash(world), hash);
    assert_int_equal(order_of_rows(world), order);
    close_page();
}

static uint64_t play_frame(eg_world *world, unsigned frame) {
    for (unsigned i = frame * 40; i < frame * 40 + 40; i++) {
        eg_entity a = 1 + i * 7919 % 300, b = 1 + i * 31 % 299;
        if (!eg_alive(world, a) || !eg_alive(world, b) || a == b) continue;
        switch (i % 7) {
        case 0: Open_has(world, b) ? Open_remove(world, b) : Open_add(world, b); break;
        case 1: Supplies_relate(world, a, b, (Supplies){1}); break;
        case 2: Sale_has(world, a) ? Sale_remove(world, a) : Sale_add(world, a); break;
        case 3: a > 200 ? eg_destroy(world, a) : Sale_add(world, put(world, NULL, b)); break;
        default: a > b ? On_relate(world, a, b) : On_relate(world, b, a);
        }
    }
    assert_ok(eg_run(world));
    eg_frame_end(world);
    if (frame % 4 != 3) return 0; /* so that the page's reads repair tables at other times than the game's */
    uint64_t order = order_of_rows(world);
    Deliveries_each(world, row) order = (order * 31 + row.farm) * 31 + row.shop;
    Repriced_each(world, row) order = order * 31 + row.self;
    return order;
}

TEST(a_game_that_is_watched_and_recorded_plays_as_one_that_is_not) {
    eg_world *unwatched = eg_world_new(NULL);
    assert_ok(shop_register(unwatched));
    for (int i = 0; i < 300; i++) assert_int_equal(eg_create(world), eg_create(unwatched));
    open_page(world, false);
    assert_int_equal(post("record&on=1"), 200);
    for (unsigned frame = 0; frame < 16; frame++) {
        assert_int_equal(play_frame(world, frame), play_frame(unwatched, frame));
        assert_int_equal(get("queries"), 200);
        assert_int_equal(get("entities&query=%u", 1 + frame % 4), 200);
        assert_int_equal(get("typed&text=%s", frame % 2 ? "a+Supplies+b" : "a+On+b,parents+first"), 200);
        assert_int_equal(get("why&entity=1&text=a+On+deep+b,b+Supplies+c"), 200);
        assert_int_equal(eg_world_hash(world), eg_world_hash(unwatched));
    }
    assert_true(Offered_count(world) > 5 && Deliveries_count(world) > 5);
    close_page();
    eg_world_free(unwatched);
}

/* Follows a list to its end, and counts its rows. */
static size_t count_rows(const char *parameters) {
    size_t count = 0;
    uint64_t after = 0;
    do {
        assert_int_equal(get("entities&tree=" ID "&after=" ID "&%s", On_id(), after, parameters), 200);
        size_t before = count;
        for (const char *row = page.reply; (row = strstr(row + 1, "\"children\""));) count++;
        assert_in_range(count - before, 0, 100);
        after = strtoull(strstr(page.reply, "\"after\":\"") + strlen("\"after\":\""), NULL, 10);
    } while (after);
    return count;
}

TEST(lists_are_paged_and_searched) {
    eg_entity shelf = put(world, "shelf", EG_NONE);
    for (int i = 0; i < 350; i++)
        Item_add(world, put(world, i % 2 ? "Green Tea" : NULL, i < 250 ? shelf : EG_NONE));
    open_page(world, false);
    assert_int_equal(count_rows(""), 101);
    assert_int_equal(count_rows("parent=1"), 250);
    assert_int_equal(count_rows("search=n+tEA"), 175);
    assert_int_equal(count_rows("search=Item"), 350);
    assert_int_equal(count_rows("search=%237"), 1);
    assert_int_equal(count_rows("search=%23351"), 1);
    assert_int_equal(count_rows("search=%23352"), 0);
    assert_reply(200, get("pairs&id=1&incoming=1&skip=240&relation=" ID, On_id()), "[{`other`:{`id`:`242`");
    assert_true(reply_has("`id`:`251`") && !reply_has("`id`:`2`"));
    assert_reply(200, get("pairs&id=1&incoming=1&skip=250&relation=" ID, On_id()), "`pairs`:[]");
    close_page();
}

TEST(an_entity_shows_its_fields_and_pairs_with_text_escaped) {
    eg_entity farm = put(world, "\"</script>\\\n", EG_NONE), tea = put(world, "tea", EG_NONE);
    Item_set(world, tea,
             (Item){.price = 0.1F,
                    .stock = -3,
                    .label = {'a', 'b', 'c', 'd'},
                    .measure = COUNTED,
                    .amount.pieces = {4, 5}});
    Supplies_relate(world, farm, tea, (Supplies){9});
    open_page(world, false);
    assert_reply(200, get("entity&id=" ID, tea),
                 "`path`:`price`,`editor`:`float`,`value`:`0.1`,`doc`:`In \\u0022crowns\\u0022.`");
    assert_true(reply_has("`value`:`-3`") && reply_has("`value`:`abcd`") && reply_has("`value`:`COUNTED`"));
    assert_true(reply_has("amount.pieces[1]") && !reply_has("grams") && reply_has("`way`:`in`,`count`:1"));
    assert_reply(200, get("pairs&id=" ID "&relation=" ID "&incoming=1", tea, Supplies_id()),
                 "`\\u0022</script>\\u005c\\u000a`");
    assert_true(reply_has("`path`:`days`,`editor`:`integer`,`value`:`9`"));
    eg_destroy(world, tea);
    assert_reply(200, get("entity&id=" ID, tea), "`alive`:false");
    close_page();
}

static int query_named(const char *name) {
    int number = 1;
    while (get("query&query=%d", number) == 200 && !reply_has(name)) number++;
    return number;
}

TEST(the_clause_that_an_entity_fails_is_named) {
    eg_entity shop = put(world, "shop", EG_NONE), shelf = put(world, "shelf", EG_NONE),
              tea = put(world, "tea", shelf);
    open_page(world, false);
    int bargains = query_named("Bargains"), offered = query_named("Offered");
    assert_true(reply_has("`From shop`") && reply_has("satisfy 'shelf On shop'"));
    assert_reply(200, get("why&query=%d&entity=tea", offered),
                 "`name`:`item`,`matches`:false,`clause`:`shelf On shop`");
    On_relate(world, shelf, shop);
    assert_reply(200, get("why&query=%d&entity=tea", offered),
                 "`name`:`item`,`matches`:false,`clause`:`shop has Open`");
    Open_add(world, shop);
    assert_reply(200, get("why&query=%d&entity=tea", offered), "`name`:`item`,`matches`:true");

    Sale_add(world, tea);
    Sale_enable(world, tea, false);
    assert_reply(200, get("why&query=%d&entity=tea", bargains),
                 "`self has Sale`,`note`:`It is there, but switched off.`");
    Sale_enable(world, tea, true);
    eg_set_active(world, tea, false);
    assert_reply(200, get("why&query=%d&entity=tea", bargains), "It is inactive.");
    assert_reply(400, get("why&query=%d&entity=coffee", bargains), "No entity");
    close_page();
}

TEST(a_typed_query_gives_rows_or_the_column_of_its_fault) {
    put(world, "tea", put(world, "shelf", EG_NONE));
    open_page(world, true);
    assert_reply(200, get("typed&text=a+On+b"), "`subjects`:[`a`,`b`],`matches`:[[{`id`:`2`,`name`:`tea`");
    assert_true(reply_has("`count`:1,`cut`:false"));
    assert_reply(400, get("typed&text=a+has+Opn"), "`column 7: ");
    assert_reply(400, get("typed&text=%05000d", 0), "up to 4095 bytes");
    assert_reply(200, get("query&text=a+On+b,b+On+c"), "satisfy 'b On c'");
    assert_reply(200, get("why&entity=tea&text=a+On+b,b+has+Dusty"), "`clause`:`b has Dusty`");
    Dusty_add(world, eg_lookup(world, "shelf"));
    assert_reply(200, get("why&entity=tea&text=a+On+b,b+has+Dusty,a+has+Open"), "`clause`:`a has Open`");
    assert_reply(200, get("why&entity=tea&text=a+On+b,b+has+Dusty"), "`name`:`a`,`matches`:true");
    assert_reply(200, get("entity&id=1"), "`summary`:`Dusty`");
    assert_int_equal(get("queries"), 200);
    assert_false(reply_has("eg_search"));
    close_page();
}

TEST(a_typed_query_that_would_search_for_minutes_is_cut_short) {
    eg_entity shelf = put(world, "shelf", EG_NONE);
    for (int i = 0; i < 30000; i++) put(world, NULL, shelf);
    Supplies_relate(world, eg_create(world), shelf, (Supplies){1});
    open_page(world, true);
    const char *ends[] = {"a+Supplies+c", "c+maybe+Supplies+d", "parents+first"};
    for (size_t i = 0; i < LENGTH(ends); i++)
        assert_reply(200, get("typed&text=a+On+b,c+On+b,%s", ends[i]), "`cut`:true");
    assert_reply(200, get("why&entity=shelf&text=a+On+b,c+On+b,a+Supplies+c"),
                 "`name`:`b`,`matches`:false,`unknown`:true");
    close_page();
}

TEST(an_instance_shows_what_it_inherits_and_from_whom) {
    eg_entity food = put(world, "food", EG_NONE);
    assert_ok(Tax_set(world, food, (Tax){73}));
    eg_entity apple = IsA_instantiate(world, IsA_instantiate(world, food));
    open_page(world, true);
    assert_reply(200, get("entity&id=" ID, apple), "`prefab`:{`id`:`1`,`name`:`food`");
    assert_true(reply_has("`value`:`73`"));
    assert_ok(Tax_set(world, apple, (Tax){19}));
    assert_reply(200, get("entity&id=" ID, apple), "`value`:`19`");
    assert_false(reply_has("`prefab`"));
    close_page();
}

TEST(systems_are_timed_explained_and_switched) {
    open_page(world, false);
    assert_reply(200, get("systems"), "`calls`:[]");
    assert_true(reply_has("`name`:`shop.audit`,`stage`:2") && reply_has("`name`:`night`"));
    assert_true(reply_has("`writes`:[`Till`],`sends`:[`Receipt`]"));
    assert_ok(eg_run(world));
    assert_reply(200, get("systems"), "{`system`:1,`thread`:0,");
    assert_reply(200, get("apart&a=1&b=0"),
                 "[`sell writes Till, which audit reads.`,`sell sends Receipt, which audit reads.`]");
    assert_int_equal(post("switch&system=0&on=0"), 200);
    assert_ok(eg_run(world));
    assert_int_equal(Till_get(world)->coins, 1);
    assert_refused(t, eg_destroy(world, 5), EG_ERR_DEAD, "eg_destroy");
    close_page();
    assert_ok(eg_run(world));
}
