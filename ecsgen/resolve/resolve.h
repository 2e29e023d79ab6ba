/* Looks up every name, and finds every fault that is not one of C or of the grammar. */
#ifndef ECSGEN_RESOLVE_RESOLVE_H
#define ECSGEN_RESOLVE_RESOLVE_H

#include "base/report.h"
#include "model/declaration.h"
#include "model/schema.h"

/* The schema is complete only if the report then holds no error. */
Schema resolve_schema(const Unit *unit, Report *report);

#endif
