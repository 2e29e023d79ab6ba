#pragma once

#include <ecsgen/schema.h>

EG_COMPONENT(default(4))
typedef struct {
    int value;
} Ammo;
