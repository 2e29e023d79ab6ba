#ifndef FARM_H
#define FARM_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int points; } Health;
EG_COMPONENT(requires(Health)) typedef struct { int points; } Armour;
EG_TAG(Awake, toggle);
EG_RELATION_TAG(Owns);
EG_RELATION_TAG(Meets, symmetric);
EG_RESOURCE() typedef struct { int day; } Calendar;
// clang-format on

#endif
