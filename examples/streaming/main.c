/* Loads a level on a thread while frames go on, clones a prefab, saves the game and rolls it back. */
#include "camp.ecs.h"

#include <ecsgen/scene.h>

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static const char save_file[] = "streaming-save.json";

/* The error handler has said why. */
static void require(bool done) {
    if (!done) exit(EXIT_FAILURE);
}

static eg_world *new_world(void) {
    eg_world *world = eg_world_new(NULL);
    require(world && camp_register(world) == EG_OK);
    return world;
}

static void play(eg_world *world, int frames) {
    for (int i = 0; i < frames; i++) {
        Clock_mut(world)->frame++;
        Patrols_each(world, p) {
            float dx = p.post.pos->x - p.guard.pos->x;
            float dy = p.post.pos->y - p.guard.pos->y;
            float distance = hypotf(dx, dy);
            if (distance < p.guard.orders->speed) p.guard.orders->duty = RESTING;
            if (p.guard.orders->duty == RESTING) continue;
            p.guard.pos->x += dx / distance * p.guard.orders->speed;
            p.guard.pos->y += dy / distance * p.guard.orders->speed;
        }
    }
}

static void show(eg_world *world, const char *title) {
    printf("%s, frame %d:\n", title, Clock_get(world)->frame);
    PartOf_each_child(world, eg_lookup(world, "camp"), post) {
        Defends_each_source(world, post, guard) {
            const Guard *orders = Guard_get(world, guard);
            const Position *pos = Position_get(world, guard);
            printf("  the %s's guard is %s at (%.0f, %.0f) with a %s\n", eg_name(world, post),
                   orders->duty == RESTING ? "resting" : "marching", pos->x, pos->y,
                   Weapon_get(world, orders->weapon)->kind);
        }
    }
}

/* The thread has a world of its own, so nothing is locked. */
typedef struct {
    eg_world *side;
    eg_status status;
    atomic_bool done;
} Loading;

static void *load_level(void *argument) {
    Loading *loading = argument;
    loading->status = eg_scene_load(loading->side, LEVEL_FILE, NULL);
    atomic_store(&loading->done, true);
    return NULL;
}

static void stream_in(eg_world *world) {
    Loading loading = {.side = new_world()};
    pthread_t thread;
    require(pthread_create(&thread, NULL, load_level, &loading) == 0);
    while (!atomic_load(&loading.done)) play(world, 1);
    pthread_join(thread, NULL);

    require(loading.status == EG_OK && eg_world_merge(world, loading.side, NULL, NULL) == EG_OK);
    eg_world_free(loading.side);
    Clock_set(world, (Clock){0});
    printf("The level has arrived: %d entities.\n", (int)eg_count(world));
}

/* The prefab is inactive, so no query sees it. Each clone's `weapon` leads to its own spear. */
static void post_guards(eg_world *world) {
    eg_entity prefab = eg_lookup(world, "guard");
    PartOf_each_child(world, eg_lookup(world, "camp"), post)
        Defends_relate(world, eg_clone(world, world, prefab), post);
}

static void save_and_load(eg_world *world) {
    require(eg_scene_save(world, save_file, NULL) == EG_OK);
    eg_world *loaded = new_world();
    require(eg_scene_load(loaded, save_file, NULL) == EG_OK);
    show(loaded, "Saved and loaded");
    eg_world_free(loaded);
    remove(save_file);
}

static void roll_back(eg_world *world) {
    eg_world *snapshot = new_world();
    require(eg_world_copy(snapshot, world) == EG_OK);
    play(world, 5);
    uint64_t hash = eg_world_hash(world);
    show(world, "Played on");

    require(eg_world_copy(world, snapshot) == EG_OK);
    show(world, "Rolled back");
    play(world, 5);
    printf("Played again: the hash is %s.\n", eg_world_hash(world) == hash ? "the same" : "another");
    eg_world_free(snapshot);
}

int main(void) {
    eg_world *world = new_world();
    stream_in(world);
    post_guards(world);
    play(world, 4);
    show(world, "Guards posted");
    save_and_load(world);
    roll_back(world);
    eg_world_free(world);
}
