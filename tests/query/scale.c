/* Large worlds with few rows or few changes. Work is judged by what gets built, never by a clock. */
#include "scale.ecs.h"
#include "support/runner.h"

#include "query/pipeline.h"
#include "relations/tables.h"
#include "world/loops.h"

enum { MANY = 20000 };

static eg_entity all[MANY];

static void create_all(eg_world *world) {
    for (size_t i = 0; i < MANY; i++) all[i] = eg_create(world);
}

static const eg_relation *store_of(const eg_world *world, eg_entity relation) {
    return eg_relation_named(&world->relations, relation);
}

TEST(a_cache_holds_next_to_nothing_for_archetypes_that_do_not_match) {
    for (int i = 0; i < MANY; i++) eg_add(world, eg_create(world), eg_create(world));
    eg_entity ball = eg_create(world);
    Weight_add(world, ball);
    Follows_relate(world, ball, ball);
    size_t before = eg_world_stats(world).query_bytes;
    assert_int_equal(Weighed_count(world) + Heavy_count(world), 2);
    assert_true(eg_world_stats(world).query_bytes - before < MANY);
}

static Following first_row(eg_world *world) {
    Following first = {EG_NONE, EG_NONE};
    Following_iter it = Following_begin(world);
    Following_next(&it, &first);
    Following_end(&it);
    return first;
}

TEST(taking_the_first_row_until_none_is_left_follows_each_change) {
    create_all(world);
    eg_entity desk = eg_create(world);
    for (size_t i = 0; i < MANY / 4; i++) Follows_relate(world, all[i], desk);
    for (size_t i = 0; i < MANY / 4; i++) {
        Following row = first_row(world);
        assert_int_equal(row.a, all[i]);
        Follows_unrelate(world, row.a, row.b);
    }
    assert_int_equal(first_row(world).a, EG_NONE);
}

TEST(a_selection_is_right_after_any_number_of_changes) {
    test_random random = {5};
    create_all(world);
    for (size_t i = 0; i < MANY / 4; i++) Follows_relate(world, all[i], all[i / 2]);
    for (int round = 0; round < 40; round++) {
        for (uint32_t left = random_below(&random, 1U << round % 8); left; left--) {
            eg_entity entity = all[random_below(&random, MANY / 8)];
            (Lit_has(world, entity) ? Lit_remove : Lit_add)(world, entity);
            if (random_one_in(&random, 4))
                Heavy_count(world); /* repairs the tables ahead of the other query */
        }
        size_t expected = 0;
        for (size_t i = 0; i < MANY / 4; i++) expected += !Lit_has(world, all[i / 2]);
        Following_each(world, row) assert_false(Lit_has(world, row.b));
        assert_int_equal(Following_count(world), expected);
    }
}

TEST(a_hub_may_join_a_table_ahead_of_the_pair_ids_that_it_has) {
    create_all(world);
    eg_entity earlier = eg_create(world), later = eg_create(world);
    Lit_add(world, later);
    for (size_t i = 0; i < MANY; i++) Follows_relate(world, all[i], i < MANY / 2 ? earlier : later);
    assert_int_equal(Following_count(world), MANY / 2);
    Lit_add(world, earlier);
    assert_int_equal(Following_count(world), 0);
    assert_int_equal(store_of(world, Follows_id())->tables->used_count, 1);
}

TEST(changed_pairs_are_found_from_the_blocks_that_were_written) {
    create_all(world);
    for (size_t i = 0; i < MANY; i++) Weight_add(world, all[i]);
    for (size_t i = 0; i < MANY; i++) Follows_relate(world, all[i], all[MANY - 1 - i]);
    size_t count = 0;
    Stirred_collect(world, &count);
    assert_int_equal(count, MANY);
    assert_int_equal(Stirred_count(world), 0);
    Weight_mut(world, all[100])->value++;
    assert_int_equal(Stirred_count(world), 64);
    assert_null(store_of(world, Follows_id())->tables);
}

TEST(few_ordered_rows_are_sorted_without_the_order_of_the_tree) {
    create_all(world);
    for (size_t i = 1; i < MANY; i++) PartOf_relate(world, all[MANY - 1 - i], all[MANY - 1 - (i - 1) / 4]);
    static const size_t path[] = {341, 85, 21, 5, 1};
    for (size_t i = 0; i < LENGTH(path); i++) Lit_add(world, all[MANY - 1 - path[i]]);
    size_t next = 0;
    LitParts_each(world, row) assert_int_equal(row.a, all[MANY - 1 - path[next++]]);
    assert_int_equal(next, LENGTH(path));
    next = 4 * LENGTH(path);
    PartsOfLit_each(world, row) assert_int_equal(row.b, all[MANY - 1 - path[--next / 4]]);
    assert_int_equal(next, 0);
    TwoBelowLit_each(world, row) assert_int_equal(row.c, all[MANY - 1 - path[next++ / 16]]);
    assert_int_equal(next, 16 * LENGTH(path));
    assert_int_equal(store_of(world, PartOf_id())->tree.order.count, 0);
}

/* Sweeps list a bushy tree, but only the top of a chain. The root has the last id, past all the children. */
TEST(parents_come_first_however_ids_are_shuffled) {
    test_random random = {7};
    create_all(world);
    for (uint32_t i = MANY / 4; i > 1; i--) {
        uint32_t other = 1 + random_below(&random, i);
        eg_entity moved = all[i];
        all[i] = all[other], all[other] = moved;
    }
    all[0] = all[MANY - 1];
    for (int i = 0; i <= MANY / 4; i++) Weight_set(world, all[i], (Weight){0});
    for (int children = 3; children > 0; children--) {
        for (int i = 1; i <= MANY / 4; i++) PartOf_relate(world, all[i], all[(i - 1) / children]);
        Weight_mut(world, all[0])->value = children;
        size_t rows = 0;
        TopDown_each(world, row) {
            assert_int_equal(Weight_get(world, row.b)->value, children);
            assert_int_not_equal(Weight_get(world, row.a)->value, children);
            Weight_mut(world, row.a)->value = children;
            rows++;
        }
        assert_int_equal(rows, MANY / 4);
    }
}

TEST(changed_blocks_are_found_across_gaps_of_every_length) {
    create_all(world);
    for (size_t i = 0; i < MANY; i++) Weight_add(world, all[i]);
    Reweighed_each(world, row)(void) row;
    for (size_t block = 1; 64 * block < MANY; block++) {
        Weight_mut(world, all[0]), Weight_mut(world, all[64 * block]);
        size_t rows = 0;
        Reweighed_each(world, row)
            assert_int_equal(row.self, all[rows < 64 ? rows : 64 * (block - 1) + rows]),
            rows++;
        assert_int_equal(rows, 64 + (MANY - 64 * block < 64 ? MANY % 64 : 64));
    }
}

TEST(a_small_sort_does_not_clear_the_notes_of_a_large_one) {
    create_all(world);
    for (size_t i = 1; i < MANY; i++) PartOf_relate(world, all[i], all[i - 1]);
    Lit_add(world, all[40]), Lit_add(world, all[50]), Lit_add(world, all[MANY - 1]);
    LitParts_each(world, row) Lit_remove(world, all[MANY - 1]);
    const eg_map *memo = &world->main.pooled_loops->walk.pipeline->memo;
    LitParts_count(world);
    uint32_t notes = memo->count;
    PartOf_relate(world, all[50], all[39]); /* the old notes are now wrong */
    PartOf_relate(world, all[40], all[70]);
    size_t next = 0;
    LitParts_each(world, row) assert_int_equal(row.a, all[next++ ? 50 : 40]);
    assert_true(next == 2 && notes > 0 && memo->count > notes);
}

TEST(the_tables_of_a_scattered_tree_cost_little_for_each_pair) {
    enum { PAIRS = MANY / 200 };
    create_all(world);
    for (size_t i = 1; i < PAIRS; i++) PartOf_relate(world, all[200 * i], all[0]);
    size_t next = 1;
    Parts_each(world, row) assert_int_equal(row.a, all[200 * next++]);
    assert_int_equal(next, PAIRS);
    assert_true(eg_tables_bytes(store_of(world, PartOf_id())) < 200 * (size_t)PAIRS);
}

int main(int argc, char **argv) {
    return run_world_tests(scale_register, argc, argv);
}
