#pragma once

#include <ecsgen/schema.h>

EG_MODULE(life);

EG_COMPONENT(default(5))
typedef struct {
    int value;
} Health;
