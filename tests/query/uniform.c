/* Runs of pairs that are long enough to be read in place, and to fill batches and words of pair ids. */
#include "support/runner.h"
#include "uniform.ecs.h"

enum { CROWD = 700 };

static eg_entity people[CROWD];
static size_t drops;

void drop_owes(Owes *owes) {
    (void)owes;
    drops++;
}

static void gather_crowd(eg_world *world) {
    for (int i = 0; i < CROWD; i++) Rank_set(world, people[i] = eg_create(world), (Rank){i});
}

static void owe(eg_world *world, int from, int to) {
    assert_ok(Owes_relate(world, people[from], people[to], (Owes){people[from], people[to]}));
}

#define assert_ends(value, a, b) assert_true((value)->from == (a) && (value)->to == (b))

TEST(rows_that_a_step_drops_stay_in_their_table) {
    gather_crowd(world);
    for (int i = 0; i < CROWD; i++) {
        int other = i % 7 ? (i + 1) % CROWD : i;
        owe(world, i, other);
        if (i % 5 == 0) Knows_relate(world, people[i], people[other]);
    }
    for (int pass = 0; pass < 2; pass++) {
        size_t debts = 0, strangers = 0;
        Debts_each(world, row) {
            assert_ends(row.owes, row.a, row.b);
            debts += row.a != row.b;
        }
        Strangers_each(world, row) {
            assert_ends(row.owes, row.a, row.b);
            strangers += !Knows_has(world, row.a, row.b);
        }
        assert_int_equal(debts, CROWD - CROWD / 7);
        assert_int_equal(strangers, CROWD - CROWD / 5);
    }
}

TEST(sorted_pairs_keep_their_data_and_a_pinned_count_does_not_unsort_them) {
    gather_crowd(world);
    for (int i = CROWD; i--;) owe(world, 0, i);
    int next = 0;
    ByCreditor_each(world, row) {
        assert_ends(row.owes, row.a, row.b.id);
        assert_int_equal(row.b.rank->value, next++);
    }
    assert_int_equal(next, CROWD);
    assert_int_equal(ByCreditor_count_where(world, .a = people[0]), CROWD);
    next = 0;
    ByCreditor_where(world, row, .a = people[0]) assert_int_equal(row.b.rank->value, next++);
    assert_int_equal(next, CROWD);
}

TEST(an_ordered_tree_gives_its_data_when_children_are_older_than_parents) {
    gather_crowd(world);
    for (int i = 1; i < CROWD; i++)
        Serves_relate(world, people[i - 1], people[i], (Serves){people[i - 1], people[i]});
    int next = CROWD - 1;
    Servants_each(world, row) {
        assert_int_equal(row.b, people[next--]);
        assert_ends(row.serves, row.a, row.b);
    }
    assert_int_equal(next, 0);
}

TEST(a_triangle_has_its_data_from_whichever_corner_it_is_found) {
    gather_crowd(world);
    for (int i = 1; i < CROWD; i++) {
        Knows_relate(world, people[0], people[i]);
        owe(world, 1, i);
    }
    const eg_entity pins[3][3] = {
        {people[0], EG_ANY, EG_ANY}, {EG_ANY, people[1], EG_ANY}, {EG_ANY, EG_ANY, people[2]}};
    for (int corner = 0; corner < 3; corner++) {
        size_t rows = 0;
        Triangles_where(world, row, .a = pins[corner][0], .b = pins[corner][1], .c = pins[corner][2]) {
            assert_ends(row.owes, row.b, row.c);
            rows++;
        }
        Closed_where(world, row, .a = pins[corner][0], .b = pins[corner][1], .c = pins[corner][2]) {
            assert_ends(row.owes, row.b, row.c);
            rows++;
        }
        assert_int_equal(rows, corner == 2 ? 2 : 2 * (CROWD - 1));
    }
}

TEST(shared_neighbours_fill_several_batches_and_their_pair_comes_once) {
    gather_crowd(world);
    Meets_relate(world, people[0], people[1], (Meets){0});
    size_t shared = 0;
    for (int i = 2; i < CROWD; i++) {
        Knows_relate(world, people[0], people[i]);
        if (i % 9) Knows_relate(world, people[1], people[i]);
        shared += i % 9 != 0;
    }
    assert_int_equal(Introduced_count(world), shared);
    assert_int_equal(Introduced_count_where(world, .b = people[0]), shared);
    Introduced_each(world, row) assert_true(row.a == people[0] && Rank_get(world, row.c)->value % 9);
}

TEST(a_pinned_loop_sees_the_pairs_that_came_since_its_last_run) {
    gather_crowd(world);
    Knows_relate(world, people[0], people[1]);
    for (int i = 2; i < CROWD; i++) Joins_relate(world, people[i], people[0]);
    for (int i = 2; i < 10; i++) {
        owe(world, i, 0);
        assert_int_equal(IndebtedMembers_count_where(world, .c = people[1]), i - 1);
    }
}

TEST(clearing_drops_every_value_and_frees_every_id) {
    gather_crowd(world);
    for (int round = 0; round < 3; round++) {
        for (int i = 1; i < CROWD; i++) owe(world, i, i - 1);
        if (round == 1) eg_world_trim(world);
        drops = 0;
        for (int i = 100; i < 300; i++) Owes_unrelate(world, people[i], people[i - 1]);
        assert_int_equal(Debts_count(world), CROWD - 201);
        Owes_unrelate(world, EG_ANY, EG_ANY);
        assert_int_equal(drops, CROWD - 1);
        assert_int_equal(Debts_count(world), 0);
        assert_true(eg_world_validate(world));
    }
}

static void check_ends(eg_world *world, const Meets_event *event, void *removals) {
    (void)world;
    assert_ends(event->value, event->from, event->to);
    *(int *)removals += event->kind == EG_REMOVED;
}

TEST(a_symmetric_pair_is_told_as_related_whichever_way_round_it_is_removed) {
    gather_crowd(world);
    int removals = 0;
    Meets_observe(world, check_ends, &removals);
    for (int turned = 0; turned < 2; turned++) {
        Meets_relate(world, people[0], people[1], (Meets){people[0], people[1]});
        Meets_unrelate(world, people[turned], people[!turned]);
    }
    assert_int_equal(removals, 2);
}

static size_t changed_by_a_break(eg_world *world) {
    Reranked_each(world, row) {}
    Followers_each(world, row) {
        row.a.rank->value++;
        break;
    }
    return Reranked_count(world);
}

/* Reading after each new pair leaves a tree's places scattered, where the copy has them in a page. */
TEST(what_a_break_leaves_changed_does_not_depend_on_earlier_reads) {
    gather_crowd(world);
    for (int i = 1; i <= 200; i++) {
        if (i > 40 && i % 100) continue;
        Follows_relate(world, people[i], people[0]);
        assert_true(Followers_count(world));
    }
    test_world copy;
    assert_ok(eg_world_copy(test_world_open(&copy, uniform_register), world));
    assert_int_equal(changed_by_a_break(world), changed_by_a_break(copy.world));
    test_world_close(&copy);
}

static size_t changed_by_leaving_at(eg_world *world, int last) {
    Reranked_each(world, row) {}
    Ranked_each(world, row) {
        if (!last--) break;
    }
    return Reranked_count(world);
}

/* The world remembers that a parent once did not match, and so climbs where the copy does not. */
TEST(what_a_break_leaves_changed_does_not_depend_on_how_the_nearest_ancestor_is_found) {
    gather_crowd(world);
    for (int i = 100; i < CROWD; i++) Follows_relate(world, people[i], people[i / 2]);
    Follows_relate(world, people[99], eg_create(world));
    assert_int_equal(Ranked_count(world), CROWD);
    Follows_relate(world, people[99], people[0]);
    test_world copy;
    assert_ok(eg_world_copy(test_world_open(&copy, uniform_register), world));
    for (int last = 0; last < CROWD; last += 11)
        assert_int_equal(changed_by_leaving_at(world, last), changed_by_leaving_at(copy.world, last));
    test_world_close(&copy);
}

int main(int argc, char **argv) {
    return run_world_tests(uniform_register, argc, argv);
}
