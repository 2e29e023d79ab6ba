/* Runs another program as a filter, without a shell. */
#ifndef ECSGEN_BASE_PROCESS_H
#define ECSGEN_BASE_PROCESS_H

#include "base/text.h"

typedef struct {
    int start_error; /* an errno if it could not be run, else 0 */
    bool succeeded;  /* it exited with 0 */
    Text output, errors;
} ProcessResult;

/* The program is arguments[0], looked up on the PATH. The arguments end with NULL. */
ProcessResult process_run(const char *const arguments[], const Text *input);

#endif
