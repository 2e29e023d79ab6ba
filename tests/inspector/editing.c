/* Edits, undo and recording. */
#include "client.h"

#include <stdlib.h>

static int set_item(eg_entity entity, const char *path, const char *text) {
    return post("edit&verb=set&id=" ID "&type=" ID "&path=%s&text=%s", entity, Item_id(), path, text);
}

static void count_set(eg_world *world, const Item_event *event, void *count) {
    (void)world;
    *(size_t *)count += event->kind == EG_SET;
}

TEST(each_kind_of_field_is_edited_and_undone) {
    eg_entity tea = eg_create(world), farm = eg_create(world);
    eg_set_name(world, farm, "farm");
    Item_set(world, tea, (Item){.price = 1.0F / 3, .label = {'f', 'u', 'l', 'l'}});
    size_t sets = 0;
    Item_observe(world, count_set, &sets);
    uint64_t hash = eg_world_hash(world);
    open_page(world, false);
    const char *edits[][2] = {{"price", "2.25"},      {"stock", "-128"},        {"flags", "0x7"},
                              {"fresh", "true"},      {"label", "t%C3%A9"},     {"supplier", "farm"},
                              {"measure", "COUNTED"}, {"amount.pieces[1]", "6"}};
    for (size_t i = 0; i < LENGTH(edits); i++) assert_reply(200, set_item(tea, edits[i][0], edits[i][1]), "");
    const Item *item = Item_get(world, tea);
    assert_true(item->price == 2.25F && item->stock == -128 && item->flags == 7 && item->fresh);
    assert_true(item->supplier == farm && item->measure == COUNTED && item->amount.pieces[1] == 6);
    assert_string_equal(item->label, "t\xC3\xA9");
    assert_int_equal(sets, LENGTH(edits));

    for (size_t i = 0; i < LENGTH(edits); i++) assert_int_equal(post("undo"), 200);
    assert_int_equal(eg_world_hash(world), hash);
    assert_reply(400, post("undo"), "nothing to undo");
    close_page();
}

TEST(a_bad_edit_says_why_and_changes_nothing) {
    eg_entity tea = eg_create(world);
    Sale_add(world, tea);
    Note_set(world, tea, (Note){calloc(1, 1), 0});
    Repriced_each(world, row) assert_int_equal(row.self, tea);
    uint64_t hash = eg_world_hash(world);
    open_page(world, false);
    const char *edits[][3] = {{"price", "1x", "not a number"},
                              {"price", "", "not a number"},
                              {"price", "1e39", "too large"},
                              {"stock", "128", "from -128 to 127"},
                              {"stock", "1.5", "whole number"},
                              {"flags", "8", "from 0 to 7"},
                              {"flags", "-1", "from 0 to 7"},
                              {"fresh", "2", "true or false"},
                              {"label", "four", "room for 3 bytes"},
                              {"label", "a%00", "Give text"},
                              {"supplier", "nobody", "No entity"},
                              {"measure", "POURED", "one of its names"},
                              {"amount.pieces[0]", "1", "no longer there"}};
    for (size_t i = 0; i < LENGTH(edits); i++)
        assert_reply(400, set_item(tea, edits[i][0], edits[i][1]), edits[i][2]);
    assert_reply(400, post("edit&verb=remove&id=" ID "&type=" ID, tea, Item_id()), "requires");
    assert_reply(400, post("edit&verb=set&id=" ID "&type=" ID "&path=text&text=x", tea, Note_id()),
                 "cannot be edited");
    assert_int_equal(eg_world_hash(world), hash);
    assert_int_equal(Repriced_count(world), 0);

    assert_int_equal(post("edit&verb=set&id=" ID "&type=" ID "&path=rank&text=4", tea, Note_id()), 200);
    assert_true(Note_get(world, tea)->rank == 4 && !*Note_get(world, tea)->text);
    assert_reply(400, post("record&on=1"), "Note of the module shop has");
    close_page();
}

static jmp_buf catcher;

static void jump_out(eg_world *world, const Item_event *event, void *context) {
    (void)world, (void)event, (void)context;
    longjmp(catcher, 1);
}

TEST(an_observer_may_leave_a_poll_by_a_jump) {
    Item_add(world, eg_create(world));
    Item_observe(world, jump_out, NULL);
    open_page(world, false);
    char text[512];
    snprintf(text, sizeof text,
             "POST /api/edit?token=%s&verb=set&id=1&type=" ID "&path=stock&text=1 HTTP/1.1\r\n"
             "Host: localhost:%d\r\n\r\n",
             page.token, Item_id(), page.port);
    volatile int connection = send_text(text);
    if (setjmp(catcher)) assert_ok(eg_unwind(t->world, 0));
    assert_reply(400, await_reply(connection), "interrupted");
    close_page();
}

TEST(structure_is_edited_and_undone) {
    eg_entity shelf = eg_create(world), tea = eg_create(world);
    On_relate(world, tea, shelf);
    Sale_set(world, tea, (Sale){30});
    Supplies_relate(world, shelf, tea, (Supplies){1});
    uint64_t hash = eg_world_hash(world);
    open_page(world, false);
    assert_int_equal(post("pause"), 200);
    assert_int_equal(post("edit&verb=rename&id=" ID "&text=tea", tea), 200);
    assert_int_equal(post("edit&verb=add&id=" ID "&type=" ID, shelf, Sale_id()), 200);
    assert_int_equal(post("edit&verb=switch&id=" ID "&type=" ID "&on=0", tea, Sale_id()), 200);
    assert_int_equal(post("edit&verb=remove&id=" ID "&type=" ID, tea, Sale_id()), 200);
    assert_int_equal(
        post("edit&verb=set&id=" ID "&type=" ID "&to=" ID "&path=days&text=2", shelf, Supplies_id(), tea),
        200);
    assert_int_equal(post("edit&verb=set&type=" ID "&path=coins&text=8", Till_id()), 200);
    assert_int_equal(post("edit&verb=create&type=" ID "&to=" ID, On_id(), shelf), 200);
    assert_true(eg_lookup(world, "tea") == tea && Item_has(world, shelf) && !Sale_has(world, tea));
    assert_true(Supplies_get(world, shelf, tea)->days == 2 && Till_get(world)->coins == 8);
    assert_int_equal(On_source_count(world, shelf), 2);
    assert_int_equal(post("edit&verb=destroy&id=" ID, shelf), 200);
    assert_int_equal(eg_count(world), 0);
    for (int i = 0; i < 8; i++) assert_reply(200, post("undo"), "");
    assert_int_equal(eg_world_hash(world), hash);

    assert_int_equal(post("edit&verb=destroy&id=" ID, tea), 200);
    assert_int_equal(post("step"), 200);
    assert_reply(400, post("undo"), "nothing to undo");
    close_page();
}

/* Returns the number of the frame that the paused game is at. */
static long pause_and_record(void) {
    assert_int_equal(post("pause"), 200);
    assert_int_equal(post("record&on=1"), 200);
    return (long)page.frames;
}

TEST(recorded_frames_are_compared_and_returned_to) {
    eg_entity tea = eg_create(world), jam = eg_create(world);
    Item_add(world, tea);
    open_page(world, false);
    long first = pause_and_record();
    uint64_t before = eg_world_hash(world);
    assert_int_equal(post("step"), 200);
    assert_ok(eg_run(world));
    Item_mut(world, tea)->measure = COUNTED;
    Open_add(world, tea);
    eg_destroy(world, jam);
    On_relate(world, tea, eg_create(world));
    uint64_t after = eg_world_hash(world);

    assert_reply(200, get("changes&from=%ld&to=%ld", first, first + 1),
                 "`path`:`coins`,`before`:`0`,`after`:`1`");
    assert_true(reply_has("`before`:`WEIGHED`,`after`:`COUNTED`") &&
                reply_has("`amount.grams`,`before`:`0`,`after`:null"));
    assert_true(reply_has("`destroyed`") && reply_has("`created`") && reply_has("`added`") &&
                reply_has("`other`"));
    assert_false(reply_has("price"));
    assert_reply(200, get("changes&from=%ld&to=%ld&search=Till", first, first + 1), "`coins`");
    assert_false(reply_has("WEIGHED") || reply_has("`created`"));
    assert_reply(200, get("changes&from=%ld&to=%ld&search=%%231", first, first + 1), "`WEIGHED`");
    assert_false(reply_has("`coins`") || reply_has("`destroyed`"));

    assert_int_equal(post("scrub&frame=%ld", first), 200);
    assert_int_equal(eg_world_hash(world), before);
    assert_int_equal(post("scrub&frame=%ld", first + 1), 200);
    assert_int_equal(eg_world_hash(world), after);
    assert_reply(400, post("scrub&frame=%ld", first + 2), "not recorded");
    close_page();
}

TEST(a_reload_ends_the_recording_and_the_undo_list) {
    eg_entity tea = eg_create(world);
    Item_add(world, tea);
    open_page(world, false);
    long first = pause_and_record();
    assert_int_equal(post("edit&verb=remove&id=" ID "&type=" ID, tea, Item_id()), 200);
    assert_ok(eg_reload(world, shop_register));
    assert_reply(400, post("undo"), "nothing to undo");
    assert_reply(400, post("scrub&frame=%ld", first), "not recorded");
    assert_reply(200, get("recording"), "reloaded");
    assert_ok(eg_run(world));
    assert_reply(200, get("systems"), "{`system`:1,`thread`:0,");
    close_page();
}

TEST(a_recording_is_bounded) {
    open_page(world, false);
    long first = pause_and_record();
    for (int i = 0; i < EG_MAX_RECORDED_FRAMES; i++) assert_int_equal(post("step"), 200);
    assert_int_equal(get("changes&from=%ld&to=%ld", first, first + 1), 200);
    size_t bytes = t->allocator.bytes;
    assert_int_equal(post("step"), 200);
    assert_reply(400, get("changes&from=%ld&to=%ld", first, first + 1), "not recorded");
    assert_int_equal(t->allocator.bytes, bytes);
    close_page();
}

TEST(a_recording_stops_plainly_when_memory_runs_out) {
    Sale_add(world, eg_create(world));
    open_page(world, false);
    assert_int_equal(post("pause"), 200);
    size_t bytes = t->allocator.bytes, nth = 1;
    for (;; nth += 3) {
        test_allocator_fail_after(&t->allocator, nth);
        if (post("record&on=1") == 200) break;
        assert_true(reply_has("out of memory"));
        assert_int_equal(t->allocator.bytes, bytes);
    }
    assert_true(nth > 10);
    close_page();
}
