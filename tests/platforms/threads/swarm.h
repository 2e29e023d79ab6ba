#ifndef SWARM_H
#define SWARM_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { uint32_t value; } Energy;
EG_COMPONENT() typedef struct { uint32_t frames; } Age;
EG_TAG(Tired);
EG_BUNDLE() typedef struct { Energy energy; Age age; } Bee;
EG_QUERY() typedef struct { eg_entity self; Energy *energy; } Workers;
EG_QUERY() typedef struct { Age *age; } Ageing;
EG_QUERY(has Tired) typedef struct { eg_entity self; } Resting;

EG_SYSTEM(uses(Workers), writes(Tired), parallel) void work(eg_world *world, eg_share share);
EG_SYSTEM(uses(Ageing)) void grow_older(eg_world *world);
// clang-format on

#endif
