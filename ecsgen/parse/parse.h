/* Reads headers with libclang. Nothing outside this folder sees libclang. */
#ifndef ECSGEN_PARSE_PARSE_H
#define ECSGEN_PARSE_PARSE_H

#include "base/report.h"
#include "model/declaration.h"

typedef struct {
    StringList headers;
    StringList flags;        /* the user's, for the compiler */
    StringList include_dirs; /* ours, searched after the user's */
    const char *module;      /* NULL: the first header's */
    const char *output_dir;
} ParseRequest;

typedef enum {
    PARSE_DONE,        /* the unit can be resolved, though faults may have been reported */
    PARSE_BAD_HEADERS, /* they are missing, or too far from C to go on */
    PARSE_BAD_FLAGS
} ParseResult;

ParseResult parse_headers(const ParseRequest *request, Unit *unit, Report *report);

/* For --version. */
const char *parse_library_version(void);

#endif
