/* The plugin's module. VERSION stands for an edit: Rocket gains `fuel`, loses `colour`, and has its fields in
 * another order. */
#ifndef ROCKETS_H
#define ROCKETS_H

#include <ecsgen/schema.h>

// clang-format off
#if VERSION == 1
EG_COMPONENT() typedef struct { int height, speed; unsigned colour; } Rocket;
#else
EG_COMPONENT(default(.fuel = 2)) typedef struct { int fuel; float speed, height; } Rocket;
#endif

EG_QUERY() typedef struct { eg_entity self; Rocket *rocket; } Rockets;
EG_SYSTEM(uses(Rockets)) void fly(eg_world *world);
// clang-format on

#endif
