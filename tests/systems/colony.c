/* A simulation that spawns, relates and destroys ends alike on any number of threads. */
#include "colony.ecs.h"
#include "engine.h"
#include "support/runner.h"

enum { FOUNDERS = 400, FRAMES = 40, FULL = 20, LIFETIME = 12 };

static Cell cell_from(uint64_t seed) {
    return (Cell){.genes = {random_mix(seed)}};
}

void feed(eg_world *world, eg_share share) {
    Eaters_share(world, cell, share) {
        cell.energy->value += 1 + (int)(cell.genes->bits % 7);
        if (cell.energy->value >= FULL)
            Fat_add(world, cell.self);
        else
            Fat_remove(world, cell.self);
    }
}

void grow_old(eg_world *world, eg_share share) {
    Elders_share(world, cell, share) {
        if (++cell.age->frames < LIFETIME - (int)(cell.self % 5)) continue;
        eg_destroy(world, cell.self);
        Cell spore = cell_from(cell.self);
        if (spore.genes.bits % 4) Cell_spawn_many(world, 1, &spore, NULL);
    }
}

void strain(eg_world *world, eg_share share) {
    Bonds_share(world, pair, share) {
        if (--pair.bond->strength == 0) Bond_unrelate(world, pair.a, pair.b);
    }
}

/* The order of rows goes into the sum too. */
void count(eg_world *world) {
    Census *census = Census_mut(world);
    Lineage_each(world, cell) census->sum = random_mix(census->sum ^ cell.self) + cell.parent;
}

void bond(eg_world *world, eg_share share) {
    Fattened_share(world, cell, share) {
        eg_entity root = BudOf_root(world, cell.self);
        Bond_relate(world, cell.self, root, (Bond){1 + (int)(cell.genes->bits % 9)});
    }
}

/* Several rows set one cell's genes, so their order counts. */
void copy_genes(eg_world *world, eg_share share) {
    Introductions_share(world, row, share) Genes_set(world, row.self, cell_from(row.friend_of_parent).genes);
}

/* Its query is not in `uses`, so it is made ready while other systems run. */
void rest(eg_world *world) {
    Parents_each(world, cell) Age_enable(world, cell.self, BudOf_source_count(world, cell.self) != 1);
}

void bud(eg_world *world) {
    Fattened_each(world, cell) {
        Energy_set(world, cell.self, (Energy){0});
        if (eg_count(world) < (size_t)3 * FOUNDERS)
            Cell_spawn_child(world, BudOf_id(), cell.self, cell_from(cell.genes->bits + cell.self));
    }
}

static uint64_t simulate(int threads, engine *run_jobs) {
    test_world t;
    eg_world_options options = test_world_options(&t);
    options.threads = threads;
    options.run_jobs = run_jobs;
    eg_world *world = t.world = eg_world_new(&options);
    assert_ok(colony_register(world));
    eg_entity founder = EG_NONE;
    for (uint64_t i = 0; i < FOUNDERS; i++) founder = Cell_spawn(world, cell_from(i));
    for (int frame = 0; frame < FRAMES; frame++) assert_ok(eg_run(world));

    assert_false(eg_alive(world, founder));
    assert_true(eg_count(world) > FOUNDERS && Introductions_count(world) && Parents_count(world));
    uint64_t state = eg_world_hash(world) ^ eg_create(world);
    test_world_close(&t);
    return state;
}

TEST(the_colony_ends_alike_on_any_number_of_threads) {
    uint64_t alone = simulate(1, NULL);
    for (int threads = 2; threads <= 8; threads *= 2) assert_int_equal(simulate(threads, NULL), alone);
    assert_int_equal(simulate(3, run_on_new_threads), alone);
    assert_int_equal(simulate(8, run_backwards), alone);
}

int main(int argc, char **argv) {
    return run_world_tests(NULL, argc, argv);
}
