#pragma once

#include "life.h"

/* The module poison has a Dose too. */
EG_COMPONENT(requires(Health))
typedef struct {
    int amount;
} Dose;

EG_QUERY()
typedef struct {
    Health *health;
    const Dose *dose;
} Patients;

EG_SYSTEM(uses(Patients), in(heal))
void heal(eg_world *world);
