/* Where the tool's own files are. */
#ifndef ECSGEN_CLI_INSTALL_H
#define ECSGEN_CLI_INSTALL_H

#include "base/report.h"

typedef struct {
    const char *template_dir;
    StringList include_dirs; /* for <ecsgen/schema.h> and <ecsgen/runtime.h> */
} Install;

/* Looks beside the program, as installed, and then in the source tree that it was built from.
 * `program` is argv[0]. $ECSGEN_TEMPLATES overrides the folder of the templates. */
bool install_find(const char *program, Install *install, Report *report);

/* $M4; or else `given`, unless it is NULL; or the m4 that the tool was built with; or one on the PATH, or in
 * a usual place. */
const char *install_find_m4(const char *given);

#endif
