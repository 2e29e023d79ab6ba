#pragma once

#include <ecsgen/schema.h>

EG_MODULE(physics);

EG_COMPONENT(default(2))
typedef struct {
    int value;
} Mass;
