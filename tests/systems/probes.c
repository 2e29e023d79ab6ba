#include "probes.h"

#include <stdio.h>

static probe *current;
static char trace[256];

eg_status run_with(eg_world *world, const char *schedule, probe *body) {
    current = body;
    return schedule ? eg_run_schedule(world, schedule) : eg_run(world);
}

static void add_to_trace(eg_world *world, const char *system, eg_share share) {
    (void)world, (void)share;
    size_t length = strlen(trace);
    snprintf(trace + length, sizeof trace - length, "%s ", system);
}

const char *trace_of(eg_world *world, const char *schedule) {
    trace[0] = '\0';
    assert_ok(run_with(world, schedule, add_to_trace));
    return trace;
}

eg_world *with_threads(test_world *t, int threads) {
    test_world_close(t);
    eg_world_options options = test_world_options(t);
    options.threads = threads;
    t->world = eg_world_new(&options);
    assert_ok(crew_register(t->world));
    return t->world;
}

void spawn_ores(eg_world *world, eg_entity *ids, int count) {
    for (int i = 0; i < count; i++) ids[i] = Lump_spawn(world, (Lump){{i}});
}

// clang-format off
#define WHOLE(name) void name(eg_world *world) { current(world, #name, (eg_share){0, 1}); }
#define SHARED(name) void name(eg_world *world, eg_share share) { current(world, #name, share); }

WHOLE(first) WHOLE(later) WHOLE(last) WHOLE(early) WHOLE(second) WHOLE(tardy) WHOLE(solo)
WHOLE(mine) WHOLE(chop) WHOLE(draw) WHOLE(breed) WHOLE(look_before) WHOLE(refine) WHOLE(look_after)
WHOLE(maze_a) WHOLE(maze_b) WHOLE(maze_c) WHOLE(maze_d) WHOLE(maze_e) WHOLE(maze_f)
WHOLE(maze_g) WHOLE(maze_h) WHOLE(maze_i) WHOLE(maze_j) WHOLE(maze_k) WHOLE(maze_l)
WHOLE(knot_first) WHOLE(knot_last) WHOLE(knot_forth) WHOLE(knot_back)
SHARED(dig) SHARED(sift) SHARED(shift) SHARED(walk) SHARED(stir) SHARED(gaze)
    // clang-format on
