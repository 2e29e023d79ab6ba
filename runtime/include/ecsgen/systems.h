/* Running systems. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_SYSTEMS_H
#define ECSGEN_SYSTEMS_H

#include <ecsgen/world.h>

EG_BEGIN_C

/* Runs the systems that name no schedule, and returns the first failure of a queued change. */
EG_API eg_status eg_run(eg_world *world);

/* Runs the systems that say in(name). */
EG_API eg_status eg_run_schedule(eg_world *world, const char *name);

/* Switches a system off or on. `name` is its function's, or "module.function". */
EG_API eg_status eg_system_enable(eg_world *world, const char *name, bool on);

/* 0 on the thread that called eg_run, and from 1 to threads - 1 on the others. */
EG_API int eg_thread_index(eg_world *world);

EG_END_C

#endif
