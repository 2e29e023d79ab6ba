#pragma once

#include "life.h"

EG_RELATION(exclusive)
typedef struct {
    double strength;
} Dose;

EG_QUERY(snake Dose self)
typedef struct {
    Health *health;
    const Dose *dose;
} Bitten;

EG_SYSTEM(uses(Bitten), in(hurt))
void hurt(eg_world *world);
