/* Systems on one thread and on two. `how` is the number of threads. */
#include "driver.h"
#include "jobs.ecs.h"

/* A chain of dependent steps, so that memory is no limit. */
static float simmer(float value) {
    for (int step = 0; step < 32; step++) value = 1 + 16 / (1 + value);
    return value;
}

void heat_share(eg_world *world, eg_share share) {
    Heated_share(world, cell, share) cell.heat->value += simmer(cell.heat->value);
}

void heat_all(eg_world *world) {
    Heated_each(world, cell) cell.heat->value += simmer(cell.heat->value);
}

void charge_all(eg_world *world) {
    Charged_each(world, cell) cell.charge->value += simmer(cell.charge->value);
}

static uint64_t idle_calls;

#define DEFINE_IDLE(name)            \
    void name(eg_world *world) {     \
        idle_calls += world != NULL; \
    }
EACH_IDLE_SYSTEM(DEFINE_IDLE)

static eg_world *job_world(int threads) {
    eg_world *world = new_world(threads);
    require(jobs_register(world) == EG_OK, "jobs_register failed");
    return world;
}

static Result run_cells(uint32_t size, int threads, const char *schedule) {
    eg_world *world = job_world(threads);
    for (uint32_t i = 0; i < size; i++) Cell_spawn(world, (Cell){{VALUE(i, 0)}, {VALUE(i, 4)}});
    TIMED_PASSES eg_run_schedule(world, schedule);
    uint64_t sum = 0;
    Heated_each(world, cell) sum += mix((uint64_t)cell.heat->value);
    Charged_each(world, cell) sum += mix((uint64_t)cell.charge->value);
    return per_operation(size, sum);
}

static Result parallel_system(uint32_t size, int threads) {
    return run_cells(size, threads, "shared");
}

static Result two_systems(uint32_t size, int threads) {
    return run_cells(size, threads, "side_by_side");
}

static Result empty_systems(uint32_t size, int threads) {
    eg_world *world = job_world(threads);
    TIMED_PASSES eg_run(world);
    return per_operation(size, idle_calls);
}

static const Case cases[] = {
    {"parallel_system", "one_thread", parallel_system, 1},
    {"parallel_system", "two_threads", parallel_system, 2},
    {"two_systems", "one_thread", two_systems, 1},
    {"two_systems", "two_threads", two_systems, 2},
    {"empty_systems", "run", empty_systems, 1},
};
OFFER(cases)
