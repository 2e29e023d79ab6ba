/* One run of the tool, from its arguments to its exit status. */
#ifndef ECSGEN_CLI_RUN_H
#define ECSGEN_CLI_RUN_H

#include "base/text.h"

enum { EXIT_DONE, EXIT_FAULT, EXIT_WRONG_CALL };

typedef struct {
    int status;
    const char *output, *messages; /* for stdout and stderr */
} Outcome;

Outcome run_ecsgen(const char *program, const StringList *words, bool terminal_has_colour);

#endif
