/* `order by` against a naive stable sort, and `may be inactive`. */
#include "sorted.ecs.h"
#include "support/runner.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST = 1500 };

typedef int comparison(const Unsorted *a, const Unsorted *b);

static int compare(long double a, long double b) {
    if (isnan(a) || isnan(b)) return !!isnan(a) - !!isnan(b);
    return (a > b) - (a < b);
}

static int by_layer(const Unsorted *a, const Unsorted *b) {
    int order = a->sprite->layer - b->sprite->layer;
    return order ? order : compare(b->sprite->box.at[1], a->sprite->box.at[1]);
}

static int by_wide_keys(const Unsorted *a, const Unsorted *b) {
    int order = (int)b->sprite->band - (int)a->sprite->band;
    if (!order) order = compare(a->spot->y, b->spot->y);
    return order ? order : (b->sprite->serial > a->sprite->serial) - (b->sprite->serial < a->sprite->serial);
}

static int by_fine(const Unsorted *a, const Unsorted *b) {
    return compare(a->spot->fine, b->spot->fine);
}

static const Unsorted *naively_sorted(eg_world *world, comparison *order, size_t *count) {
    Unsorted *rows = Unsorted_collect(world, count);
    for (size_t i = 1; i < *count; i++) {
        Unsorted row = rows[i];
        size_t at = i;
        for (; at && order(&rows[at - 1], &row) > 0; at--) rows[at] = rows[at - 1];
        rows[at] = row;
    }
    return rows;
}

#define assert_sorted(Query, order)                                                 \
    do {                                                                            \
        size_t total = 0, next = 0;                                                 \
        const Unsorted *expected = naively_sorted(world, order, &total);            \
        assert_int_equal(Query##_count(world), total);                              \
        Query##_each(world, row) assert_int_equal(row.self, expected[next++].self); \
        assert_int_equal(next, total);                                              \
    } while (0)

static double random_number(test_random *random) {
    static const double special[] = {0.0,  -0.0,        INFINITY, -INFINITY, NAN,
                                     -NAN, FLT_MIN / 4, -FLT_MAX, 1,         1 + DBL_EPSILON};
    if (random_one_in(random, 4)) return special[random_below(random, LENGTH(special))];
    return ((double)random_below(random, 2000) - 1000) / 8;
}

static void scatter(eg_world *world, test_random *random, eg_entity entity) {
    static const Band bands[] = {BEHIND, AMONG, BEFORE};
    static const long double scales[] = {1, 1 + LDBL_EPSILON, LDBL_MAX / 256, LDBL_MIN};
    Sprite sprite = {.band = bands[random_below(random, LENGTH(bands))],
                     .serial = (uint64_t)random_below(random, 4) << 62 | random_below(random, 3)};
    sprite.layer = (int)random_below(random, 8) - 4;
    sprite.box.at[1] = (float)random_number(random);
    Sprite_set(world, entity, sprite);
    Spot spot = {.y = random_number(random), .fine = random_number(random)};
    spot.fine *= scales[random_below(random, LENGTH(scales))];
    Spot_set(world, entity, spot);
    if (random_one_in(random, 3)) Rank_add(world, entity);
}

static eg_entity crowd[MOST];

static void populate(eg_world *world, test_random *random, size_t count) {
    for (size_t i = 0; i < count; i++) scatter(world, random, crowd[i] = eg_create(world));
}

void draw(eg_world *world) {
    assert_sorted(ByLayer, by_layer);
}

TEST(rows_come_as_a_stable_sort_gives_them_however_much_has_moved) {
    static const size_t sizes[] = {1, 2, 47, 50, 300, MOST};
    test_random random = {7};
    eg_world *saved = eg_world_new(NULL);
    sorted_register(saved);
    for (size_t size = 0; size < LENGTH(sizes); size++) {
        uint32_t count = (uint32_t)sizes[size];
        eg_world_clear(world);
        assert_sorted(ByLayer, by_layer);
        populate(world, &random, count);
        eg_world_copy(saved, world);
        for (uint32_t moves = 0; moves < count; moves = 4 * moves + 1) {
            for (uint32_t i = 0; i < moves; i++) {
                eg_entity *entity = &crowd[random_below(&random, count)];
                if (random_one_in(&random, 8)) eg_destroy(world, *entity);
                if (!eg_alive(world, *entity) || random_one_in(&random, 8)) *entity = eg_create(world);
                scatter(world, &random, *entity);
            }
            assert_int_equal(eg_run(world), EG_OK);
            assert_sorted(ByWideKeys, by_wide_keys);
            assert_sorted(ByFine, by_fine);
            eg_frame_end(world);
        }
        eg_world_copy(world, saved);
        assert_sorted(ByWideKeys, by_wide_keys);
    }
    eg_world_free(saved);
}

static const Unsorted *wanted;
static _Atomic size_t rows_in_place, listings;

void list_once(eg_world *world) {
    size_t next = 0, in_place = 0;
    ByWideKeys_each(world, row) in_place += row.self == wanted[next++].self;
    rows_in_place += in_place;
    listings++;
}

void list_in_shares(eg_world *world, eg_share share) {
    Unsorted_share(world, row, share) continue;
    list_once(world);
}

TEST(every_thread_sorts_alike_across_rollback) {
    enum { COUNT = 200 };
    test_random random = {3};
    populate(world, &random, COUNT);
    for (int threads = 1; threads <= 8; threads++) {
        eg_world *played = eg_world_new(&(eg_world_options){.threads = threads});
        assert_ok(sorted_register(played));
        for (int frame = 0; frame < 6; frame++) {
            if (frame % 3 == 0) assert_ok(eg_world_copy(played, world));
            for (int i = 0; i < 5; i++) scatter(played, &random, crowd[random_below(&random, COUNT)]);
            size_t count = 0;
            wanted = naively_sorted(played, by_wide_keys, &count);
            rows_in_place = listings = 0;
            assert_ok(eg_run_schedule(played, "together"));
            assert_true(listings > 2);
            assert_int_equal(rows_in_place, listings * COUNT);
            eg_frame_end(played);
        }
        eg_world_free(played);
    }
}

TEST(keys_are_read_as_the_loop_starts) {
    populate(world, &(test_random){1}, 600);
    size_t count = 0, next = 0;
    const Unsorted *expected = naively_sorted(world, by_layer, &count);
    ByLayer_iter it = ByLayer_begin(world);
    Sprite_mut(world, expected[0].self)->layer = 7;
    for (ByLayer row; ByLayer_next(&it, &row); row.sprite->layer = -8)
        assert_int_equal(row.self, expected[next++].self);
    ByLayer_end(&it);
    assert_int_equal(next, count);
}

TEST(shares_in_turn_give_the_sorted_rows) {
    populate(world, &(test_random){2}, 100);
    size_t count = 0, next = 0;
    const Unsorted *expected = naively_sorted(world, by_layer, &count);
    for (eg_share share = {0, 7}; share.index < share.count; share.index++)
        ByLayer_share(world, row, share) assert_int_equal(row.self, expected[next++].self);
    assert_int_equal(next, count);
}

TEST(keys_may_be_pair_data_and_fields_of_other_subjects) {
    eg_entity car = eg_create(world), other = eg_create(world);
    for (int i = 0; i < 400; i++) {
        eg_entity cart = eg_create(world);
        Rank_set(world, cart, 100 - i);
        Tows_relate(world, i % 2 ? car : other, cart, (Tows){(unsigned char)(i % 3 * 100)});
    }
    for (int pinned = 0; pinned < 2; pinned++) {
        int64_t last = INT64_MIN, rows = 0;
        Towed_where(world, row, .car = pinned ? car : EG_ANY) {
            int64_t key = (int64_t)row.tows->wear * 1000 + *row.cart.rank;
            assert_true(key > last);
            assert_ptr_equal(row.tows, Tows_get(world, row.car, row.cart.id));
            last = key;
            rows++;
        }
        assert_int_equal(rows, pinned ? 200 : 400);
    }
    Towed first;
    assert_true(Towed_get(world, car, &first));
    assert_int_equal(*first.cart.rank, 100 - 399);
}

TEST(a_sorted_query_with_changed_gives_each_change_once) {
    eg_entity low = eg_create(world), high = eg_create(world), off = eg_create(world);
    Rank_set(world, low, INT64_MIN), Rank_set(world, high, INT64_MAX), Rank_set(world, off, 0);
    Rank_enable(world, off, false);
    size_t count = 0;
    const Promoted *rows = Promoted_collect(world, &count);
    assert_int_equal(count, 2);
    assert_int_equal(rows[0].self, high);
    assert_int_equal(rows[1].self, low);
    assert_int_equal(Promoted_count(world), 0);
}

TEST(a_sort_without_memory_says_so_and_a_warm_one_needs_none) {
    populate(world, &(test_random){3}, 300);
    size_t failures = 0;
    for (size_t rows = 0; !rows; eg_world_trim(world)) {
        test_allocator_fail_after(&t->allocator, ++failures);
        ByWideKeys_each(world, row) rows++;
        test_allocator_refuse(&t->allocator, false);
        if (!rows) assert_told(t, EG_ERR_MEMORY, "ByWideKeys_each");
        assert_true(!rows || rows == 300);
    }
    assert_true(failures > 5);
    assert_sorted(ByWideKeys, by_wide_keys);
    size_t calls = t->allocator.calls;
    ByWideKeys_each(world, row) {}
    assert_int_equal(t->allocator.calls, calls);
}

TEST(a_relation_named_by_or_be_keeps_its_old_reading) {
    eg_entity a = eg_create(world), b = eg_create(world);
    Spot_add(world, a);
    by_relate(world, a, b);
    be_relate(world, b, a);
    assert_int_equal(Orders_count_where(world, .order = a, .boss = b), 1);
    assert_int_equal(OldReading_count_where(world, .may = b, .inactive = a), 1);
}

TEST(only_the_subject_that_says_so_may_be_inactive) {
    eg_entity car = eg_create(world), cart = eg_create(world), load = eg_create(world);
    Spot_add(world, cart);
    Tows_relate(world, car, cart, (Tows){0});
    Within_relate(world, load, cart);
    eg_set_active(world, cart, false);
    eg_set_active(world, load, true);
    AllSpots found;
    assert_true(AllSpots_get(world, cart, &found));
    AllSpots_batches(world, batch) assert_int_equal(batch.self[0], cart);
    assert_int_equal(AllSpots_count(world), 1);
    assert_int_equal(AnyCarts_count(world), 1);
    assert_int_equal(AnyCarts_count_where(world, .car = car), 1);
    assert_int_equal(AnyCarts_count_where(world, .cart = cart), 1);
    Held_each(world, row) assert_int_equal(row.holder, row.self == load ? cart : EG_NONE);
    assert_int_equal(Held_count(world), 2);
    eg_set_active(world, car, false);
    assert_int_equal(AnyCarts_count(world), 0);
    assert_int_equal(AnyCarts_count_where(world, .cart = cart), 0);
}

int main(int argc, char **argv) {
    return run_world_tests(sorted_register, argc, argv);
}
