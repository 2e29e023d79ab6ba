/* Queries over one pair, in whichever store bonds.h chose. */
#include "bonds.ecs.h"
#include "runtime/cast.h"

static const char *fans(eg_world *world, eg_entity fan, eg_entity idol) {
    size_t count = 0;
    Fans_where(world, row, .fan = fan, .idol = idol) {
        note("%c%c%d", letter(row.fan.id), letter(row.idol.id), row.likes->amount);
        assert_ptr_equal(row.fan.health, Health_get(world, row.fan.id));
        assert_ptr_equal(row.idol.health, Health_get(world, row.idol.id));
        count++;
    }
    assert_int_equal(Fans_count_where(world, .fan = fan, .idol = idol), count);
    return take_notes(true);
}

#define assert_fans(fan, idol, expected) assert_string_equal(fans(world, fan, idol), expected)

static void gather(eg_world *world) {
    cast(world);
    Health_add(world, A);
    Health_add(world, B);
    Likes_relate(world, A, B, (Likes){1});
    Likes_relate(world, A, C, (Likes){2});
    Likes_relate(world, B, C, (Likes){3});
    Likes_relate(world, D, C, (Likes){4});
}

TEST(a_row_comes_for_each_pair_whose_ends_match) {
    gather(world);
    assert_fans(EG_ANY, EG_ANY, "AB1 AC2 BC3");
    assert_fans(A, EG_ANY, "AB1 AC2");
    assert_fans(EG_ANY, C, "AC2 BC3");
    assert_fans(B, C, "BC3");
    assert_fans(D, EG_ANY, "");
}

TEST(rows_follow_ends_that_change_archetype) {
    gather(world);
    assert_fans(EG_ANY, EG_ANY, "AB1 AC2 BC3");
    Health_add(world, D);
    Frozen_add(world, B);
    assert_fans(EG_ANY, EG_ANY, "AC2 BC3 DC4");
    eg_destroy(world, A);
    Frozen_remove(world, B);
    Health_add(world, C);
    assert_fans(EG_ANY, EG_ANY, "BC3 DC4");
}

TEST(a_loop_may_remove_the_pairs_that_it_walks) {
    gather(world);
    Fans_each(world, row) {
        Likes_unrelate(world, row.fan.id, row.idol.id);
        Likes_relate(world, row.fan.id, H, *row.likes);
    }
    assert_int_equal(Likes_source_count(world, H), 2);
    assert_int_equal(eg_world_stats(world).pairs, 3);
}

static uint64_t order_of_rows(eg_world *world) {
    uint64_t hash = 0;
    Acquaintances_each(world, row) hash = random_mix(hash + row.a * 31 + row.b);
    Fans_each(world, row) hash = random_mix(hash + row.fan.id * 31 + row.idol.id);
    eg_each_pair(world, pair, EG_ANY, EG_ANY, EG_ANY) hash = random_mix(hash + pair.from * 31 + pair.to);
    return hash;
}

/* Makes the seed's changes, and reads everything after one in `rarity` of them. */
static uint64_t order_after_churn(uint64_t seed, uint32_t rarity) {
    test_world t;
    eg_world *world = test_world_open(&t, bonds_register);
    test_random changes = {seed}, reads = {rarity};
    eg_entity ids[12];
    for (size_t i = 0; i < LENGTH(ids); i++) ids[i] = eg_create(world);
    for (int step = 0; step < 300; step++) {
        eg_entity *a = &ids[random_below(&changes, LENGTH(ids))],
                  b = ids[random_below(&changes, LENGTH(ids))];
        switch (random_below(&changes, 12)) {
        case 0: eg_destroy(world, *a), *a = eg_create(world); break;
        case 1: Frozen_add(world, *a); break;
        case 2: Frozen_remove(world, *a); break;
        case 3: Health_add(world, *a); break;
        case 4: Health_remove(world, *a); break;
        case 5: eg_unrelate(world, *a, EG_ANY, b); break;
        case 6: eg_add(world, *a, ids[0]); break;
        default: eg_relate(world, *a, step % 2 ? Knows_id() : Likes_id(), b, NULL);
        }
        if (random_one_in(&reads, rarity)) order_of_rows(world);
    }
    uint64_t order = order_of_rows(world);
    test_world_close(&t);
    return order;
}

TEST(the_order_of_rows_does_not_depend_on_the_reads_between_changes) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t unread = order_after_churn(seed, UINT32_MAX);
        assert_int_equal(order_after_churn(seed, 1), unread);
        assert_int_equal(order_after_churn(seed, 20), unread);
    }
}
