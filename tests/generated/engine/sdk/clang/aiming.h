/* A system header of an SDK that has a folder for each compiler. */
#pragma once
#include <ecsgen/schema.h>

typedef struct {
    eg_entity target;
    float range;
} Aim;
