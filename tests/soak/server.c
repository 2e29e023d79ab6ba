/* A day in a server's life: a million frames of random tags and pairs, with levels loaded and unloaded, and
 * never a call to eg_world_trim. Memory at the end is that of the first tenth.
 *
 * `test_server --full` runs all of it, prints each tenth and compares frame times too. Without that it runs a
 * fiftieth, and no clock decides. */
#include "server.ecs.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    PLAYERS = 200,
    TAGS = 32,
    LEVELS = 4,
    MOST_PROPS = 400,
    FRAMES_A_LEVEL = 100,
    CHANGES_A_FRAME = 4,
    TENTHS = 10
};

static bool full;

typedef struct {
    eg_world *world, *loader;
    eg_entity players[PLAYERS], tags[TAGS], levels[LEVELS];
    test_random random;
    size_t frame;
} server;

#define ANY_OF(host, array) (&(host)->array[random_below(&(host)->random, LENGTH((host)->array))])

static void note_root(eg_entity was, eg_entity now, void *root) {
    (void)was;
    if (!*(eg_entity *)root) *(eg_entity *)root = now;
}

/* A level has a tag of its own, so its props are in archetypes that no earlier level has had. */
static void replace_level(server *host, eg_entity *level) {
    eg_world *loader = host->loader;
    eg_entity root = eg_create(loader);
    for (size_t i = random_below(&host->random, MOST_PROPS); i > 0; i--) {
        char name[32];
        eg_entity prop = eg_create(loader);
        snprintf(name, sizeof name, "prop %zu.%zu", host->frame, i);
        eg_set_name(loader, prop, name);
        eg_add(loader, prop, i % 3 ? Mesh_id() : Velocity_id());
        eg_add(loader, prop, root);
        PartOf_relate(loader, prop, root);
    }
    if (*level) assert_ok(eg_destroy(host->world, *level));
    *level = EG_NONE;
    assert_ok(eg_world_merge(host->world, loader, note_root, level));
}

static void change_something(server *host) {
    eg_world *world = host->world;
    eg_entity *player = ANY_OF(host, players);
    eg_entity tag = *ANY_OF(host, tags);
    switch (random_below(&host->random, 16)) {
    case 0:
        eg_destroy(world, *player);
        Velocity_add(world, *player = eg_create(world));
        break;
    case 1: InLevel_relate(world, *player, *ANY_OF(host, levels)); break;
    case 2:
    case 3: Fights_relate(world, *player, *ANY_OF(host, players), (Fights){0}); break;
    case 4:
    case 5: Poison_set(world, *player, (Poison){30}); break;
    default: (eg_has(world, *player, tag) ? eg_remove : eg_add)(world, *player, tag);
    }
}

static void run_frame(server *host) {
    eg_world *world = host->world;
    if (host->frame++ % FRAMES_A_LEVEL == 0) replace_level(host, ANY_OF(host, levels));
    eg_defer_begin(world);
    for (int i = 0; i < CHANGES_A_FRAME; i++) change_something(host);
    assert_ok(eg_defer_end(world));
    Movers_each(world, row) row.position->x += row.velocity->x;
    Poisoned_each(world, row) if (!--row.poison->frames) Poison_remove(world, row.self);
    Battles_each(world, row) if (++row.fight->damage == 50) Fights_unrelate(world, row.a, row.b);
    NewMeshes_each(world, row) assert_int_equal(row.mesh->bytes[0], 0);
    eg_frame_end(world);
}

typedef struct {
    size_t most_bytes;
    double microseconds; /* a frame */
} period;

static period run_period(server *host, const test_allocator *allocator, size_t frames) {
    period found = {0};
    clock_t start = clock();
    for (size_t i = 0; i < frames; i++) {
        run_frame(host);
        if (found.most_bytes < allocator->bytes) found.most_bytes = allocator->bytes;
    }
    found.microseconds = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / (double)frames;
    if (full)
        printf("%8zu frames: %zu bytes at most, %.1f us a frame\n", host->frame, found.most_bytes,
               found.microseconds);
    return found;
}

TEST(the_end_of_the_day_costs_what_its_first_tenth_did) {
    test_world loader;
    server host = {.world = world, .loader = test_world_open(&loader, server_register), .random = {1}};
    for (size_t i = 0; i < TAGS; i++) host.tags[i] = eg_create(world);
    for (size_t i = 0; i < PLAYERS; i++) Velocity_add(world, host.players[i] = eg_create(world));
    for (size_t i = 0; i < LEVELS; i++) replace_level(&host, &host.levels[i]);

    /* The short day has fewer periods, since each must hold several sweeps of archetypes. */
    size_t frames = full ? 100000 : 5000;
    period first = run_period(&host, &t->allocator, frames), last = first;
    for (int i = 1; i < (full ? TENTHS : 4); i++) last = run_period(&host, &t->allocator, frames);
    assert_true(last.most_bytes < first.most_bytes + first.most_bytes / 5);
    if (full) assert_true(last.microseconds < 1.5 * first.microseconds);
    assert_true(loader.allocator.bytes < (size_t)1 << 20);
    test_world_close(&loader);
}

int main(int argc, char **argv) {
    full = argc > 1 && !strcmp(argv[1], "--full");
    return run_world_tests(server_register, argc - full, argv + full);
}
