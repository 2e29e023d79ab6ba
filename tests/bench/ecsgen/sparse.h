/* One component that comes and goes, kept in each of the three ways, beside two that lie in archetypes. */
#ifndef BENCH_SPARSE_H
#define BENCH_SPARSE_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { float x, y, z; } Whereabouts;
EG_COMPONENT() typedef struct { float x, y, z; } Course;
EG_BUNDLE() typedef struct { Whereabouts pos; Course vel; } Voyager;

EG_COMPONENT(sparse) typedef struct { float value; } Apart;
EG_COMPONENT() typedef struct { float value; } InRow;
EG_COMPONENT(toggle) typedef struct { float value; } Switched;

#define DECLARE_STEPS(T) \
    EG_QUERY() typedef struct { Whereabouts *pos; const Course *vel; const T *boost; } With##T; \
    EG_SYSTEM(writes(T), in(give_##T)) void give_##T(eg_world *world); \
    EG_SYSTEM(writes(T), in(take_##T)) void take_##T(eg_world *world); \
    EG_SYSTEM(uses(With##T), in(move_##T)) void move_##T(eg_world *world)
DECLARE_STEPS(Apart);
DECLARE_STEPS(InRow);
DECLARE_STEPS(Switched);
// clang-format on

#endif
