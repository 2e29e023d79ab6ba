#ifndef PLUGIN_H
#define PLUGIN_H

#include "stock.h"

// clang-format off
EG_COMPONENT(requires(Apples), default(.a_day = 3)) typedef struct { int a_day; } Orchard;
EG_QUERY() typedef struct { Apples *apples; const Orchard *orchard; } Farms;
EG_SYSTEM(uses(Farms)) void harvest(eg_world *world);
// clang-format on

#endif
