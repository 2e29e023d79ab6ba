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

#endif
