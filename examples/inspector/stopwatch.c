#include "stopwatch.h"

#include <stdio.h>
#include <time.h>

static long long cpu_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Reading this clock is a system call, and slower than an idle poll, so the time of one is taken off. */
bool timed_poll(eg_inspector *inspector) {
    cpu_time();
    long long before = cpu_time(), start = cpu_time();
    bool runs = eg_inspector_poll(inspector);
    long long end = cpu_time();
    printf("%lld\n", (end - start) - (start - before));
    fflush(stdout);
    return runs;
}
