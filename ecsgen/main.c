#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/os.h"
#include "cli/run.h"

static bool terminal_has_colour(void) {
    const char *terminal = os_variable("TERM");
    return os_errors_go_to_terminal() && !(terminal && string_equal(terminal, "dumb")) &&
           !os_variable("NO_COLOR");
}

int main(int argc, char **argv) {
    StringList line = os_start(argc, argv), words = {0};
    for (size_t i = 1; i < line.count; i++) LIST_PUSH(words, line.items[i]);
    Outcome outcome = run_ecsgen(line.count ? line.items[0] : "ecsgen", &words, terminal_has_colour());

    (void)fputs(outcome.messages, stderr);
    if (fputs(outcome.output, stdout) == EOF || fflush(stdout) == EOF) {
        (void)fprintf(stderr, "ecsgen: error: cannot write the output: %s\n", strerror(errno));
        outcome.status = EXIT_FAULT;
    }
    memory_release();
    return outcome.status;
}
