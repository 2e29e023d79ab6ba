#pragma once

#include <ecsgen/schema.h>

#include "bodies.h"

EG_COMPONENT(requires(Mass), default(3))
typedef struct {
    int value;
} Armour;
