/* The world that the loops are tried on: a hub, and things numbered from 1 that match every query. */
#ifndef TESTS_GENERATED_LOOPS_SCENE_H
#define TESTS_GENERATED_LOOPS_SCENE_H

#include "loops.ecs.h"

/* More than two words of a mask, and more than a batch of joined rows. */
enum { THINGS = 600, SUM = THINGS * (THINGS + 1) / 2, HUB_NUMBER = 1000 };

typedef struct {
    eg_entity hub, things[THINGS];
} Scene;

/* Every third thing has an Extra, which makes two archetypes. */
static inline void build_scene(eg_world *world, Scene *scene) {
    const Number hub_number = {HUB_NUMBER};
    scene->hub = eg_create(world);
    Number_set(world, scene->hub, hub_number);
    for (int n = 1; n <= THINGS; n++) {
        const Thing thing = {{n}, {n}};
        const Extra extra = {-n};
        const Link link = {2 * n};
        const Member member = {2 * n};
        eg_entity e = scene->things[n - 1] = Thing_spawn_child(world, Under_id(), scene->hub, thing);
        if (n % 3 == 0) Extra_set(world, e, extra);
        Link_relate(world, e, scene->hub, link);
        Member_relate(world, e, scene->hub, member);
    }
}

#endif
