/* Turns a failing run into a short one. Each attempt has its own process, so a crash shrinks too. */
#include "driver.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool survives(void (*work)(void *context), void *context, bool quiet) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        /* cmocka would catch these, and go on with the next test in this process too. */
        static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
        for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) signal(crashes[i], SIG_DFL);
        if (quiet && !(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))) _Exit(1);
        work(context);
        if (quiet) _Exit(0);
        exit(0);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* Tries to leave out the next `count` steps that are still in, from `start`. Returns where they end. */
static size_t leave_out(bool *skip, size_t step_count, size_t start, size_t count) {
    for (; start < step_count && count; start++) {
        count -= !skip[start];
        skip[start] = true;
    }
    return start;
}

void shrink(bool *skip, size_t step_count, bool (*fails)(const bool *skip, void *context), void *context) {
    bool *attempt = malloc(step_count);
    for (size_t chunk = step_count / 2; attempt && chunk > 0;) {
        bool shorter = false;
        for (size_t start = 0; start < step_count;) {
            memcpy(attempt, skip, step_count);
            start = leave_out(attempt, step_count, start, chunk);
            if (!memcmp(attempt, skip, step_count) || !fails(attempt, context)) continue;
            memcpy(skip, attempt, step_count);
            shorter = true;
        }
        if (chunk > 1 || !shorter) chunk /= 2;
    }
    free(attempt);
}
