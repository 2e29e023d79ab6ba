#pragma once

#include "units.h"

#include <ecsgen/schema.h>

#ifdef WITH_FUEL
#ifdef SMALL_TANK
EG_COMPONENT(default(.litres = 5))
#else
EG_COMPONENT(default(.litres = 40))
#endif
typedef struct {
    Litres litres;
} Fuel;
#endif
