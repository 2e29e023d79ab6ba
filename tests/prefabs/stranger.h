/* A module with a shared component, which knows no relation that says `inherits`. */
#ifndef STRANGER_H
#define STRANGER_H

#include <ecsgen/schema.h>

EG_MODULE(stranger);

EG_COMPONENT(shared)
typedef int Tint;

EG_QUERY()
typedef struct {
    const Tint *tint;
} Tinted;

EG_SYSTEM(uses(Tinted), in(adoption))
void add_tints(eg_world *world);

#endif
