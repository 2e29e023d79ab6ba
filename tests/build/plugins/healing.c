#include "healing.ecs.h"

void heal(eg_world *world) {
    Patients_each(world, patient) patient.health->value += patient.dose->amount;
}

eg_status start(eg_world *world, eg_entity hero) {
    eg_status status = healing_register(world);
    return status ? status : Dose_set(world, hero, (Dose){2});
}
