#include "support/runner.h"
#include "words.ecs.h"

size_t count_in_cxx(eg_world *world, eg_entity known);

typedef struct {
    eg_entity fan, hero, town, land;
} Cast;

static Cast make_cast(eg_world *world) {
    Cast cast = {eg_create(world), Hero_spawn(world, (Hero){7}), eg_create(world), eg_create(world)};
    assert_ok(Knows_relate(world, cast.fan, cast.hero, 5));
    assert_ok(Under_relate(world, cast.hero, cast.town));
    assert_ok(Under_relate(world, cast.town, cast.land));
    return cast;
}

TEST(a_bundle_lists_several_tags_after_one_has) {
    eg_entity hero = Hero_spawn(world, Hero_default());
    assert_true(changed_has(world, hero) && player_has(world, hero));
}

TEST(the_words_of_clauses_may_name_subjects_fields_and_types) {
    Cast cast = make_cast(world);
    ClauseWords row;
    assert_true(ClauseWords_get(world, cast.fan, &row));
    assert_int_equal(row.nearest, cast.hero);
    assert_int_equal(row.has, cast.town);
    assert_int_equal(*row.deep, 5);
    assert_int_equal(DeepAlone_count_where(world, .deep = cast.hero), 1);
}

TEST(a_pin_that_would_be_a_keyword_or_a_macro_ends_in_an_underscore) {
    Cast cast = make_cast(world);
    assert_int_equal(Keywords_count_where(world, .friend = cast.hero, .default_ = cast.town), 1);
    assert_int_equal(Keywords_count_where(world, .limit_ = cast.town), 0);
#ifdef HAS_CXX
    assert_int_equal(count_in_cxx(world, cast.hero), 1);
    assert_int_equal(count_in_cxx(world, cast.fan), 0);
#endif
}

TEST(a_subject_may_be_called_like_its_tag) {
    make_cast(world);
    int sum = 0;
    Players_each(world, row) sum += *row.player.sort;
    assert_int_equal(sum, 7);
}

TEST(joined_batches_may_hold_only_a_resource) {
    Hero_spawn(world, Hero_default());
    assert_ok(Round_set(world, 3));
    int sum = 0;
    Rounds_batches(world, batch) sum += *batch.round * (int)batch.count;
    assert_int_equal(sum, 3);
}

TEST(hooks_and_macros_may_be_named_like_words_of_generated_code) {
    eg_entity battery = Battery_spawn(world, Battery_default());
    assert_int_equal(*Charge_get(world, eg_clone(world, world, battery)), 1);
    assert_int_equal(*Volts_get(world, battery), 3);
}

int main(int argc, char **argv) {
    return run_world_tests(words_register, argc, argv);
}
