/* T_find and T_each_with. */
#include "bodies.h"

#include <string.h>

enum { UNITS = 1000 };

static eg_entity units[UNITS];

TEST(a_key_is_found_after_each_way_of_writing_it) {
    assert_int_equal(Unit_find(world, 0), EG_NONE);
    enlist(world, units, UNITS);
    assert_int_equal(Unit_find(world, 0), units[0]);
    assert_ok(Unit_set(world, units[1], (Unit){.id = -1}));
    assert_int_equal(Unit_find(world, -1), units[1]);
    assert_int_equal(Unit_find(world, 1), EG_NONE);
    Unit_mut(world, units[2])->id = -2;
    assert_int_equal(Unit_find(world, -2), units[2]);
    Units_each(world, row) row.unit->id += UNITS;
    assert_int_equal(Unit_find(world, UNITS + 700), units[700]);
    Units_batches(world, batch) batch.unit[0].id = 5;
    assert_int_equal(Unit_find(world, 5), units[0]);
    Units row;
    assert_true(Units_get(world, units[3], &row));
    row.unit->id = 3;
    assert_int_equal(Unit_find(world, 3), units[3]);
    assert_ok(eg_destroy(world, units[3]));
    assert_int_equal(Unit_find(world, 3), EG_NONE);
}

TEST(a_look_up_within_a_loop_does_not_hide_its_later_writes) {
    enlist(world, units, UNITS);
    Units_each(world, row) {
        assert_int_equal(Unit_find(world, row.unit->id), row.self);
        row.unit->id += UNITS;
    }
    for (int i = 0; i < UNITS; i++) assert_int_equal(Unit_find(world, UNITS + i), units[i]);
}

/* Each row must see the key that it has just written, and that of the row before. */
#define RENUMBER(Query)                                                                    \
    do {                                                                                   \
        eg_entity before = EG_NONE;                                                        \
        Query##_each(world, row) {                                                         \
            row.unit->id = ++id;                                                           \
            if (id % 7 == 0) continue;                                                     \
            assert_int_equal(Unit_find(world, id), row.self);                              \
            if (before && id % 7 != 1) assert_int_equal(Unit_find(world, id - 1), before); \
            if (id % 7 == 1 && before) assert_true(Unit_find(world, id - 1));              \
            before = row.self;                                                             \
        }                                                                                  \
    } while (0)

TEST(a_look_up_within_a_loop_sees_its_earlier_writes) {
    enlist(world, units, UNITS);
    for (int i = 1; i < UNITS; i++) Follows_relate(world, units[i], units[i / 2]);
    for (int i = 1; i < UNITS; i += 3) Serves_relate(world, units[i], units[0]);
    for (int i = 0; i < UNITS; i += 5) Health_enable(world, units[i], false);
    int id = UNITS;
    RENUMBER(Units);
    RENUMBER(Soldiers);
    RENUMBER(Followers);
    RENUMBER(Servants);
    assert_int_equal(id, UNITS + UNITS + (UNITS - CAN_DISABLE * UNITS / 5) + (UNITS - 1) + UNITS / 3);
    Units_where(world, row, .self = units[0]) {
        assert_int_equal(Unit_find(world, -1), EG_NONE);
        row.unit->id = -1;
        break;
    }
    assert_int_equal(Unit_find(world, -1), units[0]);
}

TEST(equal_keys_come_by_index_and_may_change_meanwhile) {
    enlist(world, units, UNITS);
    for (int i = UNITS; i--;) Team_set(world, units[i], (Team){i % 2 ? BLUE : RED});
    assert_int_equal(Team_find(world, BLUE), units[1]);
    int count = 0;
    Team_each_with(world, BLUE, unit) {
        assert_int_equal(unit, units[2 * count++ + 1]);
        assert_int_equal(Team_find(world, BLUE), unit);
        Team_mut(world, unit)->side = RED;
    }
    assert_int_equal(count, UNITS / 2);
    assert_int_equal(Team_find(world, BLUE), EG_NONE);
}

TEST(text_is_compared_up_to_its_end) {
    enlist(world, units, 3);
    Label_set(world, units[0], (Label){"ann\0rubbish"});
    Label full;
    memcpy(full.text, "twelve chars", sizeof full.text);
    Label_set(world, units[1], full);
    Label_add(world, units[2]);
    assert_int_equal(Label_find(world, "ann"), units[0]);
    assert_int_equal(Label_find(world, "an"), EG_NONE);
    assert_int_equal(Label_find(world, full.text), units[1]);
    assert_int_equal(Label_find(world, "twelve char"), EG_NONE);
    assert_int_equal(Label_find(world, ""), units[2]);
    assert_int_equal(Label_find(world, NULL), EG_NONE);
    Label_each_with(world, NULL, unit) fail();
}

TEST(a_struct_is_compared_field_by_field_whether_hidden_or_not) {
    enlist(world, units, 1);
    Post post;
    memset(&post, 0xAA, sizeof post);
    post.at.x = -1;
    post.at.y = 2;
    post.at.floor = 3;
    memcpy(post.at.zone, "a", 2);
    Post_set(world, units[0], post);
    Post_enable(world, units[0], false);
    eg_set_active(world, units[0], false);
    assert_int_equal(Post_find(world, (Spot){.x = -1, .y = 2, .zone = "a", .floor = 3}), units[0]);
    assert_int_equal(Post_find(world, (Spot){.x = -1, .y = 2, .zone = "a", .floor = 4}), EG_NONE);
}

TEST(a_key_that_is_an_id_follows_a_clone) {
    enlist(world, units, 2);
    Under_relate(world, units[1], units[0]);
    Owner_set(world, units[1], (Owner){.who = units[0]});
    assert_int_equal(Owner_find(world, units[0]), units[1]);
    eg_entity copy = eg_clone(world, world, units[0]);
    assert_int_equal(Under_parent(world, Owner_find(world, copy)), copy);
}

BODY(find_first) {
    Unit_find(world, 0);
}

TEST(a_look_up_counts_as_a_read) {
    enlist(world, units, 1);
    assert_int_equal(Unit_find(world, 0), units[0]);
    assert_ok(run_with(world, "heal", find_first));
    assert_told(t, EG_ERR_INVALID, "heal reads Unit without declaring it");
}

int main(int argc, char **argv) {
    return run_world_tests(army_register, argc, argv);
}
