#ifndef ORBITS_H
#define ORBITS_H

#include <ecsgen/spatial.h>

/* A circle around the parent. */
EG_COMPONENT(requires(Transform, Visibility))
typedef struct {
    float radius;
    int period; /* in days */
} Orbit;

EG_TAG(Dust);

EG_RESOURCE()
typedef struct {
    int day;
} Calendar;

EG_QUERY()
typedef struct {
    Transform *transform;
    const Orbit *orbit;
    const Calendar *calendar;
} Orbiters;

EG_QUERY(lacks Dust)
typedef struct {
    eg_entity self;
    const GlobalTransform *global;
    const Shown *shown;
} Bodies;

EG_QUERY(has Dust)
typedef struct {
    const Shown *shown;
} Grains;

EG_SYSTEM(writes(Calendar))
void turn_the_page(eg_world *world);

/* Its rows are shared out among the threads. */
EG_SYSTEM(uses(Orbiters), parallel, before(propagate_transforms))
void revolve(eg_world *world, eg_share share);

EG_SYSTEM(uses(Bodies, Grains), reads(Calendar), main_thread, in(report))
void print_sky(eg_world *world);

#endif
