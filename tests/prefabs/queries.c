/* Queries and systems that read inherited values. */
#include "prefabs.h"
#include "stranger.ecs.h"

typedef struct {
    eg_entity orc, heir, rebel, plain;
} family;

static family make_family(eg_world *world) {
    family made = {.orc = make_prefab(world, "orc", 3), .plain = eg_create(world)};
    made.heir = IsA_instantiate(world, made.orc);
    made.rebel = IsA_instantiate(world, made.orc);
    Stats_set(world, made.rebel, (Stats){10});
    Body_add(world, made.plain);
    return made;
}

TEST(a_const_pointer_is_inherited_and_all_else_is_the_entitys_own) {
    family f = make_family(world);
    int sum = 0;
    Movers_each(world, row) sum += row.stats->speed;
    assert_int_equal(sum, 13);
    assert_true(Movers_count(world) == 2 && Owners_count(world) == 1 && Heirs_count(world) == 1);
    Owners_each(world, row) assert_int_equal(row.self, f.rebel);
    Heirs_each(world, row) assert_true(row.self == f.heir && row.stats == Stats_get(world, f.orc));
    Bodies_each(world, row) assert_ptr_equal(row.stats, Stats_inherited(world, row.self));
    assert_int_equal(Bodies_count(world), 3);
    assert_int_equal(Movers_count_where(world, .self = f.heir), 1);
    assert_int_equal(Movers_count_where(world, .self = f.plain), 0);
}

TEST(rows_follow_changes_to_the_prefab_and_to_the_relation) {
    family f = make_family(world);
    assert_int_equal(Heirs_count(world), 1);
    IsA_relate(world, f.plain, f.heir);
    assert_int_equal(Heirs_count(world), 2);
    Stats_remove(world, f.orc);
    assert_int_equal(Heirs_count(world), 0);
    IsA_relate(world, f.heir, f.rebel);
    Heirs_each(world, row) assert_int_equal(row.stats->speed, 10);
    assert_int_equal(Heirs_count(world), 2);
    eg_destroy(world, f.rebel);
    assert_int_equal(Movers_count(world), 0);
}

TEST(a_batch_has_an_array_of_inherited_values) {
    make_family(world);
    int sum = 0;
    Movers_batches(world, batch) for (size_t i = 0; i < batch.count; i++) sum += batch.stats[i].speed;
    assert_int_equal(sum, 13);
}

TEST(changed_speaks_of_the_entitys_own) {
    family f = make_family(world);
    Retuned_each(world, row) assert_int_equal(row.self, f.rebel);
    Stats_mut(world, f.orc)->speed++;
    assert_int_equal(Retuned_count(world), 0);
}

TEST(any_subject_of_a_join_inherits) {
    family f = make_family(world);
    Follows_relate(world, f.rebel, f.heir);
    Follows_relate(world, f.heir, f.plain);
    Follows_relate(world, f.plain, f.heir);
    assert_int_equal(Chases_count(world), 1);
    Chases_each(world, row) assert_true(row.stats->speed == 10 && row.leader.stats->speed == 3);
    Stats_remove(world, f.orc);
    assert_int_equal(Chases_count(world), 0);
}

TEST(maybe_and_nearest_pass_over_those_that_inherit_nothing) {
    family f = make_family(world);
    PartOf_relate(world, f.rebel, f.plain);
    PartOf_relate(world, f.plain, f.heir);
    assert_int_equal(Parts_count(world), 3);
    Parts_each(world, row) {
        assert_int_equal(row.whole.id, row.self == f.plain ? f.heir : EG_NONE);
        assert_ptr_equal(row.whole.stats, row.self == f.plain ? Stats_get(world, f.orc) : NULL);
    }
    assert_int_equal(Paced_count(world), 2);
    Paced_each(world, row) assert_int_equal(row.whole.stats->speed, 3);
}

void move(eg_world *world, eg_share share) {
    Movers_share(world, row, share) row.body->x += row.stats->speed;
}

TEST(shares_read_inherited_values_on_threads) {
    enum { COUNT = 5000 };
    eg_world *threaded = eg_world_new(&(eg_world_options){.threads = 4});
    assert_ok(horde_register(threaded));
    const eg_entity prefabs[] = {make_prefab(threaded, "orc", 3), make_prefab(threaded, "imp", 5)};
    for (int i = 0; i < COUNT; i++) IsA_instantiate(threaded, prefabs[i % 2]);
    assert_ok(eg_run(threaded));
    int sum = 0;
    Bodies_each(threaded, row) sum += Body_get(threaded, row.self)->x;
    assert_int_equal(sum, COUNT * 5);
    eg_world_free(threaded);
}

static eg_entity foundling, guardian;
static int tints;

void adopt(eg_world *world) {
    IsA_relate(world, foundling, guardian);
}

void add_tints(eg_world *world) {
    Tinted_each(world, row) tints += *row.tint;
}

TEST(an_inherited_pointer_reads_the_relation_even_if_its_module_does_not_know_it) {
    assert_ok(stranger_register(world));
    foundling = eg_create(world);
    guardian = make_prefab(world, "guardian", 1);
    Tint_set(world, guardian, 6);
    assert_ok(eg_run_schedule(world, "adoption"));
    assert_int_equal(tints, 6);
}
