/* It includes its own output ahead of its types. */
#pragma once

#include <ecsgen/schema.h>

#include "early.ecs.h"

EG_COMPONENT(default(6))
typedef int Score;
