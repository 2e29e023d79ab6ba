#ifndef STOPWATCH_H
#define STOPWATCH_H

#include <ecsgen/inspector.h>

/* Polls, and prints a line with the nanoseconds of this thread's CPU time that the poll took. */
bool timed_poll(eg_inspector *inspector);

#endif
