/* Compute-bound systems, and a hundred that do nothing. Each workload has a schedule of its own. */
#ifndef BENCH_JOBS_H
#define BENCH_JOBS_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { float value; } Heat;
EG_COMPONENT() typedef struct { float value; } Charge;
EG_BUNDLE() typedef struct { Heat heat; Charge charge; } Cell;
EG_QUERY() typedef struct { Heat *heat; } Heated;
EG_QUERY() typedef struct { Charge *charge; } Charged;

EG_SYSTEM(uses(Heated), parallel, in(shared)) void heat_share(eg_world *world, eg_share share);
EG_SYSTEM(uses(Heated), in(side_by_side)) void heat_all(eg_world *world);
EG_SYSTEM(uses(Charged), in(side_by_side)) void charge_all(eg_world *world);

#define TEN_SYSTEMS(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY_SYSTEMS(X, n) TEN_SYSTEMS(X, n##0) TEN_SYSTEMS(X, n##1) TEN_SYSTEMS(X, n##2) TEN_SYSTEMS(X, n##3) TEN_SYSTEMS(X, n##4)
#define EACH_IDLE_SYSTEM(X) FIFTY_SYSTEMS(X, idle_a) FIFTY_SYSTEMS(X, idle_b)

#define DECLARE_IDLE(name) EG_SYSTEM(reads(Heat)) void name(eg_world *world);
EACH_IDLE_SYSTEM(DECLARE_IDLE)
// clang-format on

#endif
