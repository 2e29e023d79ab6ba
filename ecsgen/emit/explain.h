/* The parts of --explain. */
#ifndef ECSGEN_EMIT_EXPLAIN_H
#define ECSGEN_EMIT_EXPLAIN_H

#include "emit/views.h"

void explain_plan(const Query *query, Text *out);
void explain_stages(const Schema *schema, Text *out, Report *report);

#endif
