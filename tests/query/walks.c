/* What brute force over small worlds cannot show: great depth, odd pins, batches, nesting and memory. */
#include "queries.ecs.h"
#include "support/runner.h"

enum { DEEP = 60000, CROWD = 700 };

/* Entity i is under entity i - 1. */
static eg_entity *chain_of(eg_world *world, size_t count) {
    eg_entity *nodes = eg_frame_alloc(world, count * sizeof *nodes, _Alignof(eg_entity));
    for (size_t i = 0; i < count; i++) {
        nodes[i] = eg_create(world);
        Mass_set(world, nodes[i], (Mass){(int)i});
        if (i) Under_relate(world, nodes[i], nodes[i - 1], (Under){0});
    }
    return nodes;
}

/* Climbing from every node without a memo would take billions of steps. */
TEST(nearest_finds_the_top_of_a_deep_chain_from_every_node) {
    eg_entity *nodes = chain_of(world, DEEP), liked = eg_create(world);
    Red_add(world, nodes[0]);
    Red_add(world, liked);
    Likes_relate(world, nodes[0], liked, (Likes){0});
    Eats_relate(world, nodes[0], liked, (Eats){0});
    Eats_relate(world, nodes[DEEP / 2], liked, (Eats){0});
    assert_int_equal(Nearest_count(world), DEEP - 1);
    assert_int_equal(NearestLiker_count(world), DEEP - 1);
    assert_int_equal(Nearest_count_where(world, .b = nodes[0]), DEEP - 1);
    assert_int_equal(Nearest_count_where(world, .a = nodes[DEEP - 1], .b = nodes[0]), 1);
    MaybeNearestEater_each(world, row) {
        int depth = row.a == liked ? 0 : Mass_get(world, row.a)->value;
        assert_int_equal(row.b, depth ? nodes[depth > DEEP / 2 ? DEEP / 2 : 0] : EG_NONE);
    }
}

/* So would climbing from every node here, where only tests of single rows make the upper end rare. */
TEST(deep_starts_from_the_end_that_few_rows_match) {
    eg_entity *nodes = chain_of(world, DEEP);
    size_t count = 0;
    Rooted_each(world, row) count += row.root == nodes[0];
    assert_int_equal(count, DEEP - 1);
}

TEST(deep_gives_what_lies_below_a_change) {
    eg_entity *nodes = chain_of(world, CROWD);
    Undermined_each(world, row) {}
    assert_int_equal(Undermined_count(world), 0);
    Mass_mut(world, nodes[CROWD - 2])->value++;
    bool found = false;
    Undermined_each(world, row) found |= row.self == nodes[CROWD - 1];
    assert_true(found);
}

TEST(shares_of_a_fragmenting_pair_keep_the_order_of_the_whole) {
    eg_entity *nodes = chain_of(world, CROWD);
    for (size_t i = 0; i < CROWD; i++)
        for (size_t food = 0; food < i % 4; food++) Eats_relate(world, nodes[i], nodes[food], (Eats){0});
    size_t count = 0;
    Eating *rows = Eating_collect(world, &count);
    for (uint32_t shares = 2; shares < 40; shares++) {
        size_t next = 0;
        for (eg_share share = {0, shares}; share.index < share.count; share.index++)
            Eating_share(world, row, share) assert_ptr_equal(row.pair, rows[next++].pair);
        assert_int_equal(next, count);
    }
}

/* The hubs' lists are too long to search, and the rows fill several batches. */
TEST(triangles_through_two_hubs_are_all_found) {
    eg_entity *nodes = chain_of(world, CROWD), first = eg_create(world), second = eg_create(world);
    Likes_relate(world, first, second, (Likes){0});
    size_t closed = 0;
    for (size_t i = 0; i < CROWD; i++) {
        if (i % 5) Likes_relate(world, second, nodes[i], (Likes){0});
        if (i % 7) Likes_relate(world, nodes[i], first, (Likes){0});
        closed += i % 5 && i % 7;
    }
    assert_int_equal(Triangle_count(world), 3 * closed);
    assert_int_equal(Triangle_count_where(world, .a = first), closed);
    assert_int_equal(Triangle_count_where(world, .b = first), closed);
    assert_int_equal(Triangle_count_where(world, .c = first), closed);
    Triangle_where(world, row, .a = first) {
        int i = Mass_get(world, row.c)->value;
        assert_true(row.b == second && i % 5 && i % 7);
    }
}

TEST(a_deep_chain_comes_in_order_below_a_pin) {
    eg_entity *nodes = chain_of(world, DEEP);
    size_t next = 11;
    Below_where(world, row, .b = nodes[10]) assert_int_equal(row.a, nodes[next++]);
    assert_int_equal(next, DEEP);
}

/* There are 2 to the power of 200 paths. */
TEST(deep_gives_each_entity_once_however_many_paths_lead_to_it) {
    eg_entity top = eg_create(world), last = top;
    for (int i = 0; i < 200; i++) {
        eg_entity left = eg_create(world), right = eg_create(world), next = eg_create(world);
        Mass_add(world, next);
        Needs_relate(world, last, left), Needs_relate(world, last, right);
        Needs_relate(world, left, next), Needs_relate(world, right, next);
        last = next;
    }
    assert_int_equal(Needed_count_where(world, .a = top), 200);
    assert_int_equal(Needed_count_where(world, .b = last), 600);
}

TEST(a_pin_that_is_dead_or_none_matches_nothing) {
    eg_entity *nodes = chain_of(world, 3), dead = eg_create(world);
    eg_destroy(world, dead);
    assert_int_equal(Untagged_count_where(world, .b = eg_create(world)), 3);
    const eg_entity pins[] = {dead, EG_NONE};
    for (size_t i = 0; i < LENGTH(pins); i++) {
        assert_int_equal(Untagged_count_where(world, .b = pins[i]), 0);
        assert_int_equal(MaybeLiking_count_where(world, .b = pins[i]), 0);
        assert_int_equal(Placed_count_where(world, .b = pins[i]), 0);
        assert_int_equal(Grandchildren_count_where(world, .a = nodes[2], .c = pins[i]), 0);
    }
    assert_int_equal(Grandchildren_count_where(world, .a = Mass_id()), 0);
}

TEST(a_tag_field_may_be_pinned_to_a_type) {
    eg_entity *nodes = chain_of(world, 3);
    Awake_add(world, nodes[0]);
    Awake_add(world, nodes[1]);
    Awake_enable(world, nodes[1], false);
    assert_int_equal(Lights_count_where(world, .scene = Awake_id()), 1);
    assert_int_equal(Lights_count_where(world, .self = nodes[1], .scene = Awake_id()), 0);
    assert_int_equal(Untagged_count_where(world, .b = Awake_id()), 2);
}

TEST(a_pinned_tag_field_hands_out_long_archetypes_whole) {
    eg_entity *nodes = chain_of(world, CROWD), scene = eg_create(world);
    for (size_t i = 0; i < CROWD; i++) {
        eg_add(world, nodes[i], scene);
        if (i % 7 == 0) Lamp_add(world, nodes[i]);
    }
    int sum = 0;
    Lights_where(world, row, .scene = scene) {
        assert_int_equal(row.self, nodes[row.mass->value]);
        assert_int_equal(row.scene, scene);
        assert_int_equal(row.lamp != NULL, row.mass->value % 7 == 0);
        sum += row.mass->value;
    }
    assert_int_equal(sum, CROWD * (CROWD - 1) / 2);
}

/* It starts at the one red entity, and then at the pairs in their stored order. */
TEST(a_large_join_has_the_same_rows_whether_few_or_most_pairs_match) {
    enum { SOURCES = 6000, HUBS = 50 };
    eg_entity *hubs = chain_of(world, HUBS);
    for (size_t i = 1; i < HUBS; i++) Likes_relate(world, hubs[i], hubs[0], (Likes){0});
    for (size_t red = 0; red < 2; red++) {
        for (size_t i = 0; i < SOURCES; i++) {
            eg_entity source = eg_create(world);
            Likes_relate(world, source, hubs[1 + i % (HUBS - 1)], (Likes){(int)i});
            if (red || i == 1) Red_add(world, source);
        }
        int sum = 0;
        for (eg_share share = {0, 3}; share.index < share.count; share.index++)
            Chain_share(world, row, share) sum += row.first->value;
        assert_int_equal(sum, 1 + red * SOURCES * (SOURCES - 1) / 2);
    }
}

TEST(batches_hold_the_rows_of_a_loop_as_arrays) {
    eg_entity *nodes = chain_of(world, CROWD);
    test_random random = {3};
    for (size_t i = 0; i < CROWD; i++) {
        if (random_one_in(&random, 4)) continue;
        Lamp_add(world, nodes[i]);
        Lamp_enable(world, nodes[i], i / 100 % 2 || random_one_in(&random, 2));
        Awake_add(world, nodes[i]);
        Awake_enable(world, nodes[i], random_one_in(&random, 2));
    }
    size_t count = 0, at = 0;
    const MaybeLit *optional = MaybeLit_collect(world, &count);
    MaybeLit_batches(world, batch) {
        for (size_t i = 0; i < batch.count; i++, at++) {
            assert_int_equal(batch.self[i], optional[at].self);
            assert_ptr_equal(batch.lamp ? &batch.lamp[i] : NULL, optional[at].lamp);
            assert_ptr_equal(&batch.mass[i], optional[at].mass);
        }
    }
    assert_int_equal(at, count);

    const Lamps *lit = Lamps_collect(world, &count);
    at = 0;
    Lamps_batches(world, batch) {
        for (size_t i = 0; i < batch.count; i++) assert_ptr_equal(&batch.lamp[i], lit[at++].lamp);
    }
    assert_int_equal(at, count);
    assert_true(count > 0);
}

TEST(a_query_may_run_for_the_first_time_inside_a_loop_over_the_same_relation) {
    eg_entity *nodes = chain_of(world, CROWD);
    for (size_t i = 1; i < CROWD; i++) Likes_relate(world, nodes[i], nodes[i - 1], (Likes){0});
    size_t rows = 0;
    AnyLiking_each(world, row) {
        if (!rows++) assert_int_equal(Likers_count(world), CROWD - 1);
        assert_int_equal(row.a, nodes[rows]);
    }
    assert_int_equal(rows, CROWD - 1);
}

TEST(a_join_survives_the_entities_that_its_loop_creates) {
    chain_of(world, CROWD);
    size_t rows = 0;
    Grandchildren_each(world, row) {
        for (int i = 0; i < 10; i++) Under_relate(world, eg_create(world), row.a, (Under){0});
        rows++;
    }
    assert_int_equal(rows, CROWD - 2);
}

static size_t run_hungry_joins(eg_world *world, const eg_entity *nodes) {
    return Needed_count(world) + NeededTwice_count(world) + Below_count_where(world, .b = nodes[0]) +
           Untagged_count(world) + Grandchildren_count(world) + MaybeNearestEater_count(world);
}

static const eg_entity *fill_for_hungry_joins(eg_world *world) {
    const eg_entity *nodes = chain_of(world, 60);
    for (size_t i = 1; i < 60; i++) Needs_relate(world, nodes[i], nodes[i - 1]);
    Likes_relate(world, nodes[50], nodes[3], (Likes){0});
    eg_add(world, nodes[1], nodes[2]);
    return nodes;
}

TEST(warm_joins_allocate_nothing) {
    const eg_entity *nodes = fill_for_hungry_joins(world);
    size_t rows = run_hungry_joins(world, nodes), calls = t->allocator.calls;
    assert_int_equal(run_hungry_joins(world, nodes), rows);
    assert_int_equal(t->allocator.calls, calls);
}

TEST(tables_that_empty_in_each_frame_are_kept_until_they_fall_out_of_use) {
    enum { KINDS = 24, WARM_FRAMES = 3, IDLE_REPAIRS = 100 };
    eg_entity *nodes = chain_of(world, KINDS);
    for (size_t i = 0; i < KINDS; i++) eg_add(world, nodes[i], eg_create(world));
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        size_t calls = t->allocator.calls;
        for (size_t i = 0; i < (size_t)KINDS * KINDS; i++)
            Likes_relate(world, nodes[i / KINDS], nodes[i % KINDS], (Likes){0});
        assert_int_equal(AnyLiking_count(world), KINDS * KINDS);
        Likes_unrelate(world, EG_ANY, EG_ANY);
        assert_int_equal(AnyLiking_count(world), 0);
        if (frame >= WARM_FRAMES) assert_int_equal(t->allocator.calls, calls);
    }
    size_t bytes = t->allocator.bytes;
    for (int repair = 0; repair < IDLE_REPAIRS; repair++) {
        Likes_relate(world, nodes[0], nodes[1], (Likes){0});
        assert_int_equal(AnyLiking_count(world), 1);
        Likes_unrelate(world, nodes[0], nodes[1]);
    }
    assert_true(t->allocator.bytes < bytes);
}

TEST(a_join_without_memory_says_so_or_is_right_and_then_recovers) {
    size_t rows = run_hungry_joins(world, fill_for_hungry_joins(world)), failures = 0;
    for (size_t nth = 1, refusals = 1; refusals; nth++) {
        test_world starved;
        const eg_entity *nodes = fill_for_hungry_joins(test_world_open(&starved, queries_register));
        test_allocator_fail_after(&starved.allocator, nth);
        if (run_hungry_joins(starved.world, nodes) != rows || starved.error_count) {
            assert_told(&starved, EG_ERR_MEMORY, "_count");
            failures++;
        }
        refusals = starved.allocator.refusals;
        test_allocator_refuse(&starved.allocator, false);
        assert_int_equal(run_hungry_joins(starved.world, nodes), rows);
        test_world_close(&starved);
    }
    assert_true(failures > 10);
}

int main(int argc, char **argv) {
    return run_world_tests(queries_register, argc, argv);
}
