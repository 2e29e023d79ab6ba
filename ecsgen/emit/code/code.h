/* Writes the module's C code through the m4 templates. */
#ifndef ECSGEN_EMIT_CODE_CODE_H
#define ECSGEN_EMIT_CODE_CODE_H

#include <stdbool.h>

#include "base/text.h"
#include "emit/m4.h"
#include "model/schema.h"

/* Fills in the text of NAME.ecs.h and NAME.ecs.c, or reports why it cannot and returns false. */
bool emit_code(const Schema *schema, M4Setup setup, const StringList *include_dirs, Text *header,
               Text *source, Report *report);

#endif
