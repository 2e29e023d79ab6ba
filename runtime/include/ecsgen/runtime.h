/* The ecsgen runtime: everything that a program calls besides its generated functions. */
#ifndef ECSGEN_RUNTIME_H
#define ECSGEN_RUNTIME_H

#include <ecsgen/by_id.h>
#include <ecsgen/entities.h>
#include <ecsgen/inspect.h>
#include <ecsgen/systems.h>
#include <ecsgen/transfer.h>
#include <ecsgen/world.h>

#endif
