/* A prefab's relation and its shared component. */
#ifndef BENCH_HORDE_H
#define BENCH_HORDE_H

#include <ecsgen/schema.h>

// clang-format off
EG_RELATION_TAG(IsA, tree, inherits);
EG_COMPONENT() typedef struct { float x, y, z; } Place;
EG_COMPONENT() typedef struct { float x, y, z; } Heading;
EG_COMPONENT() typedef struct { float value; } Vigour;
EG_COMPONENT(shared) typedef struct { float value; } Weight;

EG_SYSTEM(writes(IsA), creates, in(make_instances)) void make_instances(eg_world *world);
// clang-format on

#endif
