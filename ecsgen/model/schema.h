/* All that one run knows, resolved and checked. The emitters only ever see a schema without faults.
 *
 * Each list holds the own module's declarations first, in declared order. After them come those of other
 * modules that the own module names, however indirectly, just as complete.
 * `module->is_own` tells them apart. */
#ifndef ECSGEN_MODEL_SCHEMA_H
#define ECSGEN_MODEL_SCHEMA_H

#include "model/declaration.h"
#include "model/query.h"
#include "model/system.h"
#include "model/type.h"

typedef struct {
    const Module *module;          /* the own one */
    LIST(const Module *) imported; /* the others that the lists below mention */
    TypeList types;
    LIST(Bundle *) bundles;
    LIST(Query *) queries;
    LIST(System *) systems;
    LIST(const Identifier *) callbacks; /* the functions that options name */
    const Unit *unit;                   /* what it was made from */
} Schema;

#endif
