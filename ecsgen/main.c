#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/run.h"

static bool terminal_has_colour(void) {
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && !(terminal && string_equal(terminal, "dumb")) && !(refusal && *refusal);
}

int main(int argc, char **argv) {
    StringList words = {0};
    for (int i = 1; i < argc; i++) LIST_PUSH(words, argv[i]);
    Outcome outcome = run_ecsgen(argv[0], &words, terminal_has_colour());

    (void)fputs(outcome.messages, stderr);
    if (fputs(outcome.output, stdout) == EOF || fflush(stdout) == EOF) {
        (void)fprintf(stderr, "ecsgen: error: cannot write the output: %s\n", strerror(errno));
        outcome.status = EXIT_FAULT;
    }
    memory_release();
    return outcome.status;
}
