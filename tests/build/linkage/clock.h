#pragma once
#include <ecsgen/schema.h>

EG_SYSTEM()
STORAGE void tick(eg_world *world);
