/* `changed`: what wakes a query, what does not, and what counts as its last run. */
#include "queries.ecs.h"
#include "support/runner.h"

#include <string.h>

/* Runs a query to its end, and counts its rows. */
#define RUN(Q)                                   \
    __extension__({                              \
        size_t rows = 0;                         \
        Q##_each(world, met) rows += !!met.self; \
        rows;                                    \
    })

/* The query has the entity's row once, and then no more. */
#define assert_wakes(Q, entity)                                        \
    do {                                                               \
        assert_int_equal(Q##_count_where(world, .self = (entity)), 1); \
        assert_true(RUN(Q) >= 1);                                      \
        assert_int_equal(RUN(Q), 0);                                   \
    } while (0)

static eg_entity with_mass(eg_world *world) {
    eg_entity entity = eg_create(world);
    Mass_add(world, entity);
    return entity;
}

/* An entity with a Mass that Reweighed has seen. */
static eg_entity settled(eg_world *world) {
    eg_entity entity = with_mass(world);
    assert_wakes(Reweighed, entity);
    return entity;
}

TEST(it_implies_has) {
    eg_entity entity = with_mass(world);
    Mass_remove(world, entity);
    Red_add(world, entity);
    assert_int_equal(RUN(Reweighed), 0);
}

TEST(setting_wakes_it_and_so_does_mut) {
    eg_entity entity = settled(world);
    Mass_set(world, entity, (Mass){1});
    assert_wakes(Reweighed, entity);
    assert_non_null(Mass_mut(world, entity));
    assert_wakes(Reweighed, entity);
    eg_set(world, entity, Mass_id(), &(Mass){2});
    assert_wakes(Reweighed, entity);
}

TEST(reading_and_counting_wake_nothing) {
    eg_entity entity = settled(world);
    assert_non_null(Mass_get(world, entity));
    Weighing_each(world, row) assert_int_equal(row.mass->value, 0);
    assert_int_equal(Masses_count(world), 1);
    assert_int_equal(RUN(Reweighed), 0);
}

TEST(every_way_to_a_writable_row_wakes_it) {
    eg_entity entity = settled(world);
    Masses row;
    size_t count = 0;
    Masses_each(world, each) break;
    assert_wakes(Reweighed, entity);
    Masses_where(world, pinned, .self = entity) pinned.mass->value++;
    assert_wakes(Reweighed, entity);
    Masses_batches(world, batch) batch.mass[0].value++;
    assert_wakes(Reweighed, entity);
    assert_true(Masses_get(world, entity, &row));
    assert_wakes(Reweighed, entity);
    assert_non_null(Masses_collect(world, &count));
    assert_wakes(Reweighed, entity);
}

TEST(adding_a_tag_and_enabling_wake_it) {
    eg_entity lamp = eg_create(world), red = eg_create(world);
    Red_add(world, red);
    assert_wakes(Relit, red);
    Lamp_add(world, lamp);
    Lamp_enable(world, lamp, false);
    assert_int_equal(RUN(Relit), 0);
    Lamp_enable(world, lamp, true);
    assert_wakes(Relit, lamp);
}

TEST(a_pair_wakes_its_source) {
    eg_entity source = eg_create(world), target = eg_create(world);
    Likes_relate(world, source, target, (Likes){1});
    assert_int_equal(Rerelated_count_where(world, .self = target), 0);
    assert_wakes(Rerelated, source);
    assert_non_null(Likes_mut(world, source, target));
    assert_wakes(Rerelated, source);
    Eats_relate(world, source, target, (Eats){1});
    assert_wakes(Rerelated, source);
    assert_non_null(Eats_mut(world, source, target));
    assert_wakes(Rerelated, source);
}

TEST(counting_pins_and_a_break_consume_nothing) {
    eg_entity entity = with_mass(world);
    Reweighed row;
    assert_int_equal(Reweighed_count(world), 1);
    Reweighed_where(world, pinned, .self = entity) assert_int_equal(pinned.self, entity);
    assert_true(Reweighed_get(world, entity, &row));
    Reweighed_each(world, first) break;
    Reweighed_iter it = Reweighed_begin(world);
    assert_true(Reweighed_next(&it, &row));
    Reweighed_end(&it);
    assert_wakes(Reweighed, entity);
}

TEST(collecting_batches_and_a_loop_by_hand_consume) {
    eg_entity entity = with_mass(world);
    size_t count = 0;
    assert_non_null(Reweighed_collect(world, &count));
    assert_int_equal(Reweighed_count(world), 0);

    Mass_mut(world, entity)->value++;
    Reweighed_batches(world, batch) assert_int_equal(batch.self[0], entity);
    assert_int_equal(Reweighed_count(world), 0);

    Mass_mut(world, entity)->value++;
    Reweighed_iter it = Reweighed_begin(world);
    for (Reweighed row; Reweighed_next(&it, &row);) count++;
    Reweighed_end(&it);
    assert_int_equal(count, 2);
    assert_int_equal(Reweighed_count(world), 0);
}

TEST(its_own_writes_wake_other_queries_and_not_itself) {
    eg_entity entity = settled(world);
    Rebalanced_each(world, row) row.mass->value++;
    assert_int_equal(Mass_get(world, entity)->value, 1);
    assert_int_equal(RUN(Rebalanced), 0);
    assert_wakes(Reweighed, entity);
}

TEST(what_its_own_loop_queues_wakes_it) {
    eg_entity entity = with_mass(world);
    Rebalanced_each(world, row) Mass_set(world, row.self, (Mass){7});
    assert_wakes(Rebalanced, entity);
}

TEST(a_write_by_an_outer_loop_after_an_inner_run_is_not_missed) {
    eg_entity entity = settled(world);
    Masses_each(world, row) {
        assert_int_equal(RUN(Reweighed), 1);
        row.mass->value++;
    }
    assert_wakes(Reweighed, entity);
}

TEST(it_works_on_the_far_end_of_a_pair_and_of_a_join) {
    eg_entity child = eg_create(world), parent = with_mass(world), ally = with_mass(world);
    Under_relate(world, child, parent, (Under){0});
    Likes_relate(world, parent, ally, (Likes){0});
    assert_wakes(Shaken, child);
    assert_wakes(Told, child);
#ifndef SPARSE
    assert_wakes(Shaken, child); /* Told's pointer laid the block of both masses open */
#endif
    Mass_set(world, ally, (Mass){1});
    assert_wakes(Told, child);
}

TEST(an_untouched_archetype_stays_asleep) {
    eg_entity plain = with_mass(world), red = with_mass(world);
    Red_add(world, red);
    assert_int_equal(RUN(Reweighed), 2);
    Mass_mut(world, red)->value++;
    assert_int_equal(Reweighed_count_where(world, .self = plain), 0);
}

/* Never missing, whatever moves the rows and whichever walk does the writing. */

enum { CROWD = 400 };
enum { MASS_WRITTEN, PAIR_WRITTEN, CONTACT_WRITTEN, SORTS_OF_WRITE };

static eg_entity crowd[CROWD];
static bool written[SORTS_OF_WRITE][CROWD];

static void note(int sort, eg_entity entity, bool value) {
    for (size_t i = 0; i < CROWD; i++)
        if (crowd[i] == entity) written[sort][i] = value;
}

static void note_contact(eg_entity a, eg_entity b) {
    note(CONTACT_WRITTEN, a, true);
    note(CONTACT_WRITTEN, b, true);
}

static void write_in_loop(eg_world *world, test_random *random, eg_entity pin) {
    switch (random_below(random, 5)) {
    case 0: MaybeLit_where(world, row, .self = pin) note(MASS_WRITTEN, row.self, row.mass); break;
    case 1:
        Liking_where(world, row, .b = pin) note(MASS_WRITTEN, row.a.id, true),
            note(PAIR_WRITTEN, row.a.id, true);
        break;
    case 2:
        Eating_where(world, row, .b = pin) note(MASS_WRITTEN, row.a.id, true),
            note(PAIR_WRITTEN, row.a.id, true);
        break;
    case 3:
        Chain_where(world, row, .b = pin) note(MASS_WRITTEN, row.c.id, true), note(PAIR_WRITTEN, row.a, true);
        break;
    default:
        Contacts_where(world, row, .b = pin) note(MASS_WRITTEN, row.a.id, true),
            note_contact(row.a.id, row.b.id);
    }
}

static void write_or_move(eg_world *world, test_random *random) {
    size_t i = random_below(random, CROWD);
    eg_entity entity = crowd[i], other = crowd[random_below(random, CROWD)],
              hub = crowd[random_below(random, 3)];
    switch (random_below(random, 10)) {
    case 0: written[MASS_WRITTEN][i] = Mass_set(world, entity, (Mass){1}) == EG_OK; break;
    case 1: written[MASS_WRITTEN][i] = Mass_mut(world, entity); break;
    case 2: written[PAIR_WRITTEN][i] = Likes_relate(world, entity, other, (Likes){1}) == EG_OK; break;
    case 3: written[PAIR_WRITTEN][i] = Eats_relate(world, entity, hub, (Eats){1}) == EG_OK; break;
    case 4:
        Touches_relate(world, entity, other, (Touches){1});
        note_contact(entity, other);
        break;
    case 5: Red_add(world, entity); break;
    case 6: Red_remove(world, entity); break;
    case 7: eg_set_active(world, entity, false), eg_set_active(world, entity, true); break;
    default: write_in_loop(world, random, random_one_in(random, 50) ? EG_ANY : entity);
    }
}

TEST(it_never_misses) {
    test_random random = {1};
    for (size_t i = 0; i < CROWD; i++) crowd[i] = with_mass(world);
    for (int round = 0; round < 600; round++) {
        for (uint32_t left = random_below(&random, 12); left; left--) write_or_move(world, &random);
        Reweighed_each(world, row) note(MASS_WRITTEN, row.self, false);
        Rerelated_each(world, row) note(PAIR_WRITTEN, row.self, false);
        Retouched_each(world, row) note(CONTACT_WRITTEN, row.self, false);
        for (int sort = 0; sort < SORTS_OF_WRITE; sort++) assert_null(memchr(written[sort], true, CROWD));
    }
}

TEST(a_write_to_one_pair_among_many_is_found_wherever_its_row_lies) {
    eg_entity fans[300];
    eg_entity liked = eg_create(world);
    for (size_t i = 0; i < LENGTH(fans); i++)
        Likes_relate(world, fans[i] = eg_create(world), liked, (Likes){0});
    eg_destroy(world, fans[100]); /* puts a far entity among near ones */
    for (size_t i = 0; i < LENGTH(fans); i++) {
        if (i == 100) continue;
        Rerelated_each(world, row) {}
        Likes_mut(world, fans[i], Likes_target(world, fans[i]))->value++;
        bool found = false;
        Rerelated_each(world, row) found |= row.self == fans[i];
        assert_true(found);
    }
}

int main(int argc, char **argv) {
    return run_world_tests(queries_register, argc, argv);
}
