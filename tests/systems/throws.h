/* The schema of the tests that leave the runtime by a C++ exception. */
#ifndef THROWS_H
#define THROWS_H

#include <ecsgen/schema.h>

#ifdef __cplusplus
extern "C" {
#endif

EG_COMPONENT()
typedef int Fuel;

EG_RESOURCE()
typedef int Heat;

EG_QUERY()
typedef struct {
    eg_entity self;
    const Fuel *fuel;
} Fuelled;

void burn_all(eg_world *world, bool may_throw);

EG_SYSTEM(uses(Fuelled), writes(Fuel), main_thread)
void burn(eg_world *world);
EG_SYSTEM(reads(Heat))
void watch(eg_world *world);

#ifdef __cplusplus
}
#endif

#endif
