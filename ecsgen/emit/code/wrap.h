/* Line lengths depend on the user's names, which the templates never see. */
#ifndef ECSGEN_EMIT_CODE_WRAP_H
#define ECSGEN_EMIT_CODE_WRAP_H

#include "base/text.h"

/* Appends the code, without each break after an open parenthesis that proves needless. */
void join_short_lines(const char *code, Text *output);

#endif
