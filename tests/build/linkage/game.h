#pragma once
#include <ecsgen/schema.h>

#ifdef SYSTEM_BEFORE_LIBRARY
#include "clock.h"
#endif

#include "maths.h"

#ifdef WITH_HOOK
EG_COMPONENT(drop(forget))
#else
EG_COMPONENT()
#endif
typedef Vec Place;

void forget(Place *place);

EG_SYSTEM()
STORAGE void move(eg_world *world);
