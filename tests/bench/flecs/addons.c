/* The workloads that need flecs's add-ons: systems, and JSON. */
#include "driver.h"
#include "harness/scene_cases.h"

#include <stdio.h>

static uint64_t idle_calls;

static void idle(ecs_iter_t *it) {
    idle_calls += it != NULL;
}

static Result empty_systems(uint32_t size, int how) {
    (void)how;
    use_world(ecs_init());
    for (uint32_t i = 0; i < size; i++)
        ecs_system(world, {.entity = ecs_new_w_pair(world, EcsDependsOn, EcsOnUpdate), .callback = idle});
    TIMED_PASSES ecs_progress(world, 1);
    return per_operation(size, idle_calls);
}

static void describe(ecs_entity_t vector) {
    ecs_struct(world,
               {.entity = vector,
                .members = {{"x", ecs_id(ecs_f32_t)}, {"y", ecs_id(ecs_f32_t)}, {"z", ecs_id(ecs_f32_t)}}});
}

static void use_described_world(void) {
    use_world(ecs_init());
    describe(ecs_id(Local));
    describe(ecs_id(Global));
}

static Result save(uint32_t size, int how) {
    use_described_world();
    forest(size, CHILD_OF);
    FILE *file = fopen(scratch_file(), "w");
    require(file != NULL, "cannot open the scratch file");
    double before = peak_resident_bytes();
    timer_start();
    char *text = ecs_world_to_json(world, NULL);
    require(text && fputs(text, file) >= 0 && fclose(file) == 0, "saving failed");
    timer_stop();
    double rise = peak_resident_bytes() - before;
    return scene_result(size, how, rise, hash_forest(CHILD_OF));
}

static void write_scene(uint32_t size) {
    save(size, 0);
}

static Result load(uint32_t size, int how) {
    const char *path = scratch_file();
    run_apart(write_scene, size);
    use_described_world();
    double before = peak_resident_bytes();
    timer_start();
    require(ecs_world_from_json_file(world, path, NULL) != NULL, "loading failed");
    timer_stop();
    double rise = peak_resident_bytes() - before;
    return scene_result(size, how, rise, hash_forest(CHILD_OF));
}

static const Case cases[] = {
    {"empty_systems", "progress", empty_systems, 0},
    SCENE_CASES("100k", save, load),
    SCENE_CASES("1m", save, load),
};
OFFER(cases)
