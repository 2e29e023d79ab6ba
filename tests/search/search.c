/* Queries from text. tests/query/property.c compares their rows with those of every declared query. */
#include "farm.ecs.h"
#include "support/runner.h"

#include <ecsgen/search.h>

#include <stdlib.h>
#include <string.h>

static size_t count_rows(eg_world *world, const char *clauses) {
    eg_search *search = eg_search_new(world, clauses);
    assert_non_null(search);
    size_t rows = 0;
    eg_search_each(search, ids, NULL) rows++;
    eg_search_free(search);
    return rows;
}

TEST(subjects_come_in_order_of_first_mention_in_rows_and_pins) {
    eg_entity farmer = eg_create(world), cow = eg_create(world), goat = eg_create(world);
    Health_add(world, cow), Health_add(world, goat), Owns_relate(world, farmer, cow),
        Owns_relate(world, farmer, goat);
    eg_search *search = eg_search_new(world, "pet has Health, self Owns pet");
    assert_int_equal(eg_search_subject_count(search), 2);
    assert_string_equal(eg_search_subject(search, 0), "pet");
    assert_string_equal(eg_search_subject(search, 1), "self");
    assert_null(eg_search_subject(search, 2));
    int rows = 0;
    const eg_entity pins[] = {goat, EG_ANY};
    eg_search_each(search, ids, pins) rows += ids[0] == goat && ids[1] == farmer ? 1 : 100;
    assert_int_equal(rows, 1);
    eg_search_free(search);
}

TEST(a_loop_queues_changes_and_breaks_at_any_row) {
    for (int i = 0; i < 1000; i++) {
        eg_entity entity = eg_create(world);
        Awake_add(world, entity), Awake_enable(world, entity, i % 3 != 0 && i / 100 != 4);
    }
    size_t awake = count_rows(world, "has Awake");
    assert_int_equal(awake, 599);
    eg_search *search = eg_search_new(world, "has Awake");
    for (size_t last = 1; last < 300; last++) {
        size_t seen = 0;
        eg_search_each(search, ids, NULL) if (++seen == last) break;
        assert_int_equal(seen, last);
    }
    eg_search_each(search, ids, NULL) {
        assert_true(eg_destroy(world, ids[0]) == EG_OK && eg_count(world) == 1000);
        eg_search_free(search);
        assert_told(t, EG_ERR_INVALID, "still open");
    }
    assert_int_equal(eg_count(world), 1000 - awake);
    eg_search_free(search);
}

TEST(types_go_by_short_or_full_name_and_may_be_made_at_run_time) {
    Health_add(world, eg_create(world));
    assert_int_equal(count_rows(world, "\xEF\xBB\xBFhas farm.Health"), 1);
    eg_entity other =
        eg_type_new(world, &(eg_type){.name = "Health", .module = "mod", .size = 4, .alignment = 4});
    eg_add(world, eg_create(world), other), eg_add(world, eg_create(world), other);
    assert_int_equal(count_rows(world, "has mod.Health,\r\n lacks farm.Health"), 2);
    assert_nothing(t, eg_search_new(world, "has Health"), EG_ERR_INVALID,
                   "column 5: several modules have a 'Health'");
}

TEST(a_fault_gives_its_column_and_the_generators_words) {
    static const char *const faults[][2] = {
        {"has Helth", "column 5: 'Helth' is not a component or a tag; did you mean 'Health'?"},
        {"has farm.Helth", "column 5: 'farm.Helth' is not"},
        {"has Health, lacks Health", "column 1"},
        {"has Armour, lacks Health", "column 1"},
        {"a Meets b", "once"},
        {"has Calendar", "column 5: 'Calendar' is a resource"},
        {"has Awake, changed Health", "column 12: 'changed' is only for declared queries"},
        {"a Owns b as deed", "'as' is only for declared queries"},
        {"has Health, watched", "column 13"},
        {"has Health, order by self.points", "column 13"},
        {"a Owns b, a has b", "column 17: 'b' is a subject, not a type; to use its entity here, write '?b'"},
        {"has ? scene", "column 5"},
        {"has ?scene, has Helth", "column 17"},
        {"has Health)", "column 11"},
        {"", "column 1: a search needs a clause"},
        {"a Owns b, b Owns c, c Owns d, d Owns e, e Owns f, f Owns g, g Owns h, h Owns i, i Owns j, j Owns "
         "k, "
         "k Owns l, l Owns m, m Owns n, n Owns o, o Owns p, p Owns q",
         "16"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++)
        assert_nothing(t, eg_search_new(world, faults[i][0]), EG_ERR_INVALID, faults[i][1]);
    char *long_text = memset(calloc(EG_MAX_SEARCH_LENGTH + 2, 1), ' ', EG_MAX_SEARCH_LENGTH + 1);
    assert_nothing(t, eg_search_new(world, long_text), EG_ERR_LIMIT, "EG_MAX_SEARCH_LENGTH");
    free(long_text);
}

TEST(a_marked_name_stands_for_a_tag_or_a_relation) {
    eg_entity barn = eg_create(world), cow = eg_create(world), farmer = eg_create(world);
    eg_add(world, cow, barn), Owns_relate(world, farmer, cow);
    eg_search *search = eg_search_new(world, "has ?place, other ?how self");
    assert_int_equal(eg_search_subject_count(search), 4);
    assert_string_equal(eg_search_subject(search, 3), "how");
    const eg_entity row[] = {cow, barn, farmer, Owns_id()}, pins[] = {EG_ANY, farmer, EG_ANY, EG_ANY};
    size_t rows = 0;
    eg_search_each(search, ids, NULL) rows += memcmp(ids, row, sizeof row) == 0 ? 1 : 100;
    eg_search_each(search, ids, pins) rows += 100;
    assert_int_equal(rows, 1);
    eg_search_free(search);
}

TEST(an_inactive_subject_matches_only_if_it_may) {
    eg_entity cow = eg_create(world);
    Health_add(world, cow), eg_set_active(world, cow, false);
    assert_int_equal(count_rows(world, "has Health"), 0);
    assert_int_equal(count_rows(world, "may be inactive, has Health"), 1);
}

TEST(a_search_outlasts_trim_and_copy) {
    eg_world *past = eg_world_new(NULL);
    eg_search *search = eg_search_new(world, "a Owns b, b has Health");
    assert_ok(farm_register(past));
    eg_entity cow = eg_create(past);
    Armour_add(past, cow), Owns_relate(past, eg_create(past), cow);
    size_t rows = 0;
    eg_search_each(search, ids, NULL) rows++;
    assert_ok(eg_world_copy(world, past));
    eg_search_each(search, ids, NULL) rows += ids[1] == cow;
    assert_ok(eg_world_trim(world));
    eg_search_each(search, ids, NULL) rows += ids[1] == cow;
    assert_int_equal(rows, 2);
    assert_refused(t, eg_reload(world, farm_register), EG_ERR_INVALID, "search");
    eg_search_free(search), eg_world_free(past);
}

TEST(a_search_may_be_made_inside_a_loop_over_the_same_relation) {
    eg_entity farmer = eg_create(world);
    for (int i = 0; i < 600; i++) {
        eg_entity cow = eg_create(world);
        Health_add(world, cow), Owns_relate(world, farmer, cow);
        if (i % 3 == 0) Meets_relate(world, farmer, cow);
    }
    static const char *const clauses[][2] = {{"a Owns b", "any Owns self"},
                                             {"a Meets b, once", "self Meets any"}};
    static const size_t counts[][2] = {{600, 600}, {200, 201}};
    for (size_t i = 0; i < LENGTH(clauses); i++) {
        eg_search *outer = eg_search_new(world, clauses[i][0]);
        size_t rows = 0;
        eg_search_each(outer, ids, NULL) if (!rows++)
            assert_int_equal(count_rows(world, clauses[i][1]), counts[i][1]);
        assert_int_equal(rows, counts[i][0]);
        eg_search_free(outer);
    }
    assert_int_equal(count_rows(world, "self Owns any"), 1);
}

TEST(a_failed_allocation_is_told_and_leaks_nothing) {
    eg_search *search = NULL;
    size_t nth = 1;
    for (; !search; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        search = eg_search_new(world, "a Owns b, b Owns c, c has Health or Armour");
        if (!search) assert_told(t, EG_ERR_MEMORY, "eg_search_new");
    }
    test_allocator_refuse(&t->allocator, false);
    assert_true(nth > 20);
    eg_search_free(search);
}

int main(int argc, char **argv) {
    return run_world_tests(farm_register, argc, argv);
}
