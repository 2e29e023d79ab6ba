/* Puts the generated files on disk: all of them or none, and each only if it would change. */
#ifndef ECSGEN_EMIT_OUTPUTS_H
#define ECSGEN_EMIT_OUTPUTS_H

#include "base/report.h"

typedef struct {
    const char *path;
    Text text;
    bool always; /* written even if it would not change, for its date */
} Output;

typedef LIST(Output) OutputList;

/* Missing folders are created. */
bool outputs_write(const OutputList *outputs, Report *report);

/* Reports each file that is not as it would be written. */
bool outputs_verify(const OutputList *outputs, Report *report);

/* A rule for Make and Ninja: the targets depend on the files. `for_make` gives each file an empty rule, so
 * that one which is deleted does not stop Make, and escapes colons. CMake does both itself, and refuses ours.
 */
Text depfile_text(const StringList *targets, const StringList *files, bool for_make);

#endif
