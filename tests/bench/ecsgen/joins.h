/* The queries of the join workloads. */
#ifndef BENCH_JOINS_H
#define BENCH_JOINS_H

#include "bench.h"

// clang-format off
EG_QUERY(self Eats food, food PartOf farm)
typedef struct {
    const Position *pos;
    struct { const Calories *calories; } food;
    struct { const Mass *mass; } farm;
} Supplies;

EG_QUERY(a Spring b, a Spring c, b Spring d, c Spring d, b is not c)
typedef struct {
    struct { const Position *pos; } a;
    struct { const Position *pos; } d;
} Cells;

EG_QUERY(has scene, lacks Marked) typedef struct { const Position *pos; eg_entity scene; } Lights;

EG_QUERY(self PartOf nearest owner)
typedef struct {
    const Position *pos;
    struct { const Calories *calories; } owner;
} Owned;
// clang-format on

#endif
