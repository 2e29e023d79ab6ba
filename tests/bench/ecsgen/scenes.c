/* Saving a forest to a file, and loading it. */
#include "driver.h"
#include "harness/scene_cases.h"

#include <ecsgen/scene.h>

static Result save(uint32_t size, int how) {
    eg_world *world = new_world(1);
    forest(world, size);
    const char *path = scratch_file();
    double before = peak_resident_bytes();
    timer_start();
    eg_scene_save(world, path, NULL);
    timer_stop();
    double rise = peak_resident_bytes() - before;
    return scene_result(size, how, rise, hash_forest(world));
}

static void write_scene(uint32_t size) {
    save(size, 0);
}

static Result load(uint32_t size, int how) {
    const char *path = scratch_file();
    run_apart(write_scene, size);
    eg_world *world = new_world(1);
    double before = peak_resident_bytes();
    timer_start();
    eg_scene_load(world, path, NULL);
    timer_stop();
    double rise = peak_resident_bytes() - before;
    return scene_result(size, how, rise, hash_forest(world));
}

static const Case cases[] = {SCENE_CASES("100k", save, load), SCENE_CASES("1m", save, load)};
OFFER(cases)
