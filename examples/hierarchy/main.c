/* A solar system on four threads. Bodies move with their parents, hide with them, and change parents. */
#include "orbits.ecs.h"
#include "spatial.ecs.h"

#include <math.h>
#include <stdio.h>

enum { THREADS = 4, RING_GRAINS = 2000, DAYS_A_SEASON = 90 };

void turn_the_page(eg_world *world) {
    Calendar_mut(world)->day++;
}

void revolve(eg_world *world, eg_share share) {
    Orbiters_share(world, body, share) {
        float angle = 2 * GLM_PIf * (float)body.calendar->day / (float)body.orbit->period;
        body.transform->translation.x = body.orbit->radius * cosf(angle);
        body.transform->translation.y = body.orbit->radius * sinf(angle);
    }
}

void print_sky(eg_world *world) {
    printf("Day %d\n", Calendar_get(world)->day);
    Bodies_each(world, body) {
        vec4s place = body.global->matrix.col[3];
        printf("  %-7s at %5ld, %5ld%s\n", eg_name(world, body.self), lroundf(place.x), lroundf(place.y),
               body.shown->value ? "" : " (hidden)");
    }
    int shown = 0;
    Grains_each(world, grain) shown += grain.shown->value;
    printf("  %d grains of dust in sight\n", shown);
}

static void print_event(eg_world *world, const ChildOf_event *event, void *context) {
    (void)context;
    if (Dust_has(world, event->from)) return;
    const char *child = eg_name(world, event->from);
    const char *parent = eg_name(world, event->to);
    if (event->kind == EG_ADDED) printf("%s gains %s\n", parent, child);
    if (event->kind == EG_REMOVED) printf("%s loses %s\n", parent, child);
    if (event->kind == EG_MOVED)
        printf("%s has moved from %s to %s\n", child, eg_name(world, event->previous), parent);
}

static eg_entity add_body(eg_world *world, const char *name, eg_entity parent, Orbit orbit) {
    eg_entity body = eg_create(world);
    eg_set_name(world, body, name);
    Orbit_set(world, body, orbit);
    if (parent != EG_NONE) ChildOf_relate(world, body, parent);
    return body;
}

static void add_ring(eg_world *world, eg_entity planet) {
    for (int i = 0; i < RING_GRAINS; i++) {
        eg_entity grain = eg_create(world);
        Dust_add(world, grain);
        Orbit_set(world, grain, (Orbit){10 + (float)i / RING_GRAINS, 5 + i % 7});
        ChildOf_relate(world, grain, planet);
    }
}

static void pass_season(eg_world *world) {
    for (int day = 0; day < DAYS_A_SEASON; day++) {
        eg_run(world);
        eg_frame_end(world);
    }
    eg_run_schedule(world, "report");
}

int main(void) {
    eg_world *world = eg_world_new(&(eg_world_options){.threads = THREADS});
    if (spatial_register(world) || orbits_register(world)) return 1;
    ChildOf_observe(world, print_event, NULL);

    eg_entity sun = add_body(world, "Sun", EG_NONE, (Orbit){0, 1});
    eg_entity earth = add_body(world, "Earth", sun, (Orbit){150, 360});
    eg_entity moon = add_body(world, "Moon", earth, (Orbit){4, 30});
    eg_entity saturn = add_body(world, "Saturn", sun, (Orbit){1400, 10800});
    eg_entity titan = add_body(world, "Titan", saturn, (Orbit){12, 16});
    add_ring(world, saturn);
    pass_season(world);

    puts("\nSaturn is hidden, with all that orbits it but Titan.");
    Visibility_set(world, saturn, (Visibility){EG_HIDDEN});
    Visibility_set(world, titan, (Visibility){EG_VISIBLE});
    pass_season(world);

    puts("\nSaturn captures the Moon.");
    ChildOf_relate(world, moon, saturn);
    pass_season(world);

    puts("\nSaturn is destroyed.");
    eg_destroy(world, saturn);
    pass_season(world);

    eg_world_free(world);
    return 0;
}
