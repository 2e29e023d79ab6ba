/* The command line. */
#ifndef ECSGEN_CLI_ARGUMENTS_H
#define ECSGEN_CLI_ARGUMENTS_H

#include "parse/parse.h"

typedef enum {
    MODE_GENERATE,
    MODE_VERIFY,
    MODE_CHECK,
    MODE_EXPLAIN,
    MODE_DOT,
    MODE_JSON,
    MODE_HELP,
    MODE_VERSION
} Mode;

typedef struct {
    Mode mode;
    ParseRequest request;
    const char *depfile, *stamp, *m4; /* or NULL */
    const char *colour;               /* "auto", "always" or "never" */
} Arguments;

extern const char arguments_help[];

/* Takes the words after the program's name. Returns false, having reported it, on a wrong call. */
bool arguments_parse(const StringList *words, Arguments *arguments, Report *report);

#endif
