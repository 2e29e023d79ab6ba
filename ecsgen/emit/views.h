/* The schema as people and other programs read it. */
#ifndef ECSGEN_EMIT_VIEWS_H
#define ECSGEN_EMIT_VIEWS_H

#include "base/report.h"
#include "model/schema.h"

/* Each query as a sentence with its plan, and the stages of each schedule. Warns of cross products. */
void view_explain(const Schema *schema, Text *out, Report *report);

/* The second part of that. */
void explain_stages(const Schema *schema, Text *out, Report *report);

void view_dot(const Schema *schema, Text *out);
void view_json(const Schema *schema, Text *out);

#endif
