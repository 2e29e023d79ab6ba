/* What pairs cost follows how many there are, however their entities lie and whatever came before. */
#include "scattered.ecs.h"
#include "support/runner.h"

enum { ENTITIES = 250000, PAIRS = 1000, KINDS = 8 };

static eg_entity all[ENTITIES];
static test_random dice = {7};

static void populate(eg_world *world, size_t count) {
    for (size_t i = 0; i < count; i++) all[i] = eg_create(world);
}

static eg_entity relation_at(size_t i) {
    const eg_entity ids[KINDS] = {Likes_id(),   Touches_id(), Aims_id(),  Needs_id(),
                                  ChildOf_id(), Owes_id(),    Joint_id(), all[0]};
    return ids[i];
}

/* The source comes before the target, so no cycle is closed. The value repeats the ends. */
static Owes relate_at_random(eg_world *world, eg_entity relation, uint32_t among) {
    uint32_t to = 2 + random_below(&dice, among - 2);
    Owes ends = {all[1 + random_below(&dice, to - 1)], all[to]};
    assert_ok(eg_relate(world, ends.from, relation, ends.to, &ends));
    return ends;
}

static void check_values(eg_world *world) {
    eg_each_pair(world, pair, EG_ANY, EG_ANY, EG_ANY) {
        const eg_entity *ends = pair.value;
        assert_true(!ends || (ends[0] == pair.from && ends[1] == pair.to));
    }
    Joints_each(world, row) assert_true(row.joint->from == row.child && row.joint->to == row.parent);
}

TEST(a_pair_among_scattered_entities_takes_at_most_200_bytes) {
    populate(world, ENTITIES);
    for (size_t kind = 0; kind < KINDS; kind++) {
        size_t before = t->allocator.bytes;
        for (int i = 0; i < PAIRS; i++) relate_at_random(world, relation_at(kind), ENTITIES);
        assert_in_range((t->allocator.bytes - before) / PAIRS, 1, 200);
    }
    check_values(world);
}

static void churn(eg_world *world, int rounds) {
    Owes made[100];
    for (size_t kind = 0; kind < KINDS; kind++) {
        for (int round = 0; round < rounds; round++) {
            for (size_t i = 0; i < LENGTH(made); i++)
                made[i] = relate_at_random(world, relation_at(kind), ENTITIES);
            for (size_t i = 0; i < LENGTH(made); i++)
                assert_ok(eg_unrelate(world, made[i].from, relation_at(kind), made[i].to));
        }
    }
}

TEST(pairs_that_wander_over_the_world_stay_in_flat_memory) {
    populate(world, ENTITIES);
    churn(world, 20);
    size_t warm = t->allocator.bytes;
    churn(world, 100);
    assert_in_range(t->allocator.bytes, 1, warm + warm / 25);
}

TEST(hubs_that_come_and_go_share_their_memory) {
    enum { HUBS = 20, FANS = 2000 };
    populate(world, HUBS + FANS);
    size_t after_first = 0;
    for (int hub = 0; hub < HUBS; hub++) {
        for (int i = 0; i < FANS; i++) Likes_relate(world, all[HUBS + i], all[hub]);
        for (int i = 1; i < FANS; i++) Likes_unrelate(world, all[HUBS + i], all[hub]);
        if (!hub) after_first = t->allocator.bytes;
    }
    assert_in_range(t->allocator.bytes - after_first, 0, HUBS * 1024);
}

TEST(pairs_survive_the_move_from_hashed_to_paged_and_copies_between_the_two) {
    enum { AMONG = 2000 };
    populate(world, AMONG);
    eg_world *snapshot = eg_world_new(NULL);
    assert_ok(scattered_register(snapshot));
    for (int round = 0; round < 12; round++) {
        assert_ok(eg_world_copy(snapshot, world));
        for (int i = 0; i < 8000; i++) relate_at_random(world, relation_at(i % KINDS), AMONG);
        check_values(world);
        assert_ok(eg_world_copy(world, snapshot));
        assert_int_equal(eg_world_hash(world), eg_world_hash(snapshot));
        for (int i = 0; i < 400; i++) relate_at_random(world, relation_at(i % KINDS), AMONG);
        check_values(world);
        assert_true(eg_world_validate(world));
    }
    eg_world_free(snapshot);
}

TEST(a_trim_leaves_what_the_last_pairs_need) {
    enum { AMONG = 20000, KEPT = 200 };
    populate(world, AMONG);
    assert_ok(eg_world_trim(world));
    size_t bare = t->allocator.bytes;
    for (size_t kind = 0; kind < KINDS; kind++) {
        for (int i = 0; i < AMONG; i++) relate_at_random(world, relation_at(kind), i % 2 ? AMONG : 100);
        for (int i = 1; i < AMONG; i++)
            if (i % KEPT) assert_ok(eg_unrelate(world, all[i], relation_at(kind), EG_ANY));
    }
    for (int i = 1; i < 80; i++)
        for (int k = 1; k < 80; k += 2) Owes_relate(world, all[i], all[k], (Owes){all[i], all[k]});
    for (int i = 1; i < 40; i++) Owes_unrelate(world, all[i], EG_ANY);
    uint64_t hash = eg_world_hash(world);
    assert_ok(eg_world_trim(world));
    assert_int_equal(eg_world_hash(world), hash);
    assert_in_range(t->allocator.bytes - bare, 1, 200 * eg_world_stats(world).pairs);
    check_values(world);
    for (int i = 0; i < 4000; i++) relate_at_random(world, relation_at(i % KINDS), 100);
    check_values(world);
}

TEST(an_entity_leaves_its_kinds_in_any_order) {
    enum { MANY = 100 };
    populate(world, MANY + 1);
    for (int i = 1; i <= MANY; i++) eg_relate(world, all[0], all[i], all[i % 3 ? i : 0], NULL);
    for (int i = 0; i < MANY; i++) {
        eg_entity kind = all[1 + i * 37 % MANY];
        assert_ok(i % 2 ? eg_destroy(world, kind) : eg_unrelate(world, all[0], kind, EG_ANY));
        int left = 0;
        eg_each_pair(world, pair, all[0], EG_ANY, EG_ANY) left++;
        assert_int_equal(left, MANY - 1 - i);
    }
}

enum { TASKS = 64 };

static bool leads_to(const uint64_t *needs, uint32_t from, uint32_t to) {
    uint64_t reached = UINT64_C(1) << from;
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        for (int i = 0; i < TASKS; i++)
            if (reached >> i & 1) reached |= needs[i];
    }
    return reached >> to & 1;
}

TEST(exactly_the_pairs_that_close_a_cycle_are_refused) {
    uint64_t needs[TASKS] = {0};
    populate(world, TASKS);
    for (int step = 0; step < 20000; step++) {
        uint32_t from = random_below(&dice, TASKS), to = random_below(&dice, TASKS);
        if (random_one_in(&dice, 3)) {
            assert_ok(Needs_unrelate(world, all[from], EG_ANY));
            needs[from] = 0;
        } else if (leads_to(needs, to, from)) {
            assert_refused(t, Needs_relate(world, all[from], all[to]), EG_ERR_CYCLE, "cycle");
        } else {
            assert_ok(Needs_relate(world, all[from], all[to]));
            needs[from] |= UINT64_C(1) << to;
        }
    }
}

/* Each goes into the gap that the one before left, so the ranks there are soon crowded. */
TEST(a_chain_grows_at_one_place_in_its_middle) {
    enum { LINKS = 5000 };
    populate(world, LINKS);
    assert_ok(Needs_relate(world, all[0], all[1]));
    for (int i = 2; i < LINKS; i++) {
        assert_ok(Needs_relate(world, all[0], all[i]));
        assert_ok(Needs_relate(world, all[i], all[i - 1]));
    }
    assert_refused(t, Needs_relate(world, all[1], all[LINKS - 1]), EG_ERR_CYCLE, "cycle");
}

int main(int argc, char **argv) {
    return run_world_tests(scattered_register, argc, argv);
}
