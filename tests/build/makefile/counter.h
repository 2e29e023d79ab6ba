#pragma once

#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    int value;
} Counter;

EG_QUERY()
typedef struct {
    const Counter *counter;
} Counters;
