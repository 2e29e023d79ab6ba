/* Running systems. Include <ecsgen/runtime.h>. */
#ifndef ECSGEN_SYSTEMS_H
#define ECSGEN_SYSTEMS_H

#include <ecsgen/world.h>

#include <stdio.h>

EG_BEGIN_C

/* Runs the systems that name no schedule, and returns the first failure of a queued change. */
EG_API eg_status eg_run(eg_world *world);

/* Runs the systems that say in(name). */
EG_API eg_status eg_run_schedule(eg_world *world, const char *name);

/* Switches a system off or on. `name` is its function's, or "module.function". */
EG_API eg_status eg_system_enable(eg_world *world, const char *name, bool on);

/* 0 on the thread that called eg_run, and from 1 to threads - 1 on the others. In a job of
 * `run_jobs`, that job's index. */
EG_API int eg_thread_index(eg_world *world);

/* Prints the stages of a schedule, or with NULL of eg_run's. Marks with "!" two systems that conflict, and
 * are ordered only by their modules' names. */
EG_API eg_status eg_dump_schedule(eg_world *world, const char *name, FILE *out);

EG_END_C

#endif
