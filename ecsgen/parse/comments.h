/* Finds the user's comments in the text, because libclang loses those that stand before an annotation.
 * Each call returns text as Type.doc describes it, or NULL. */
#ifndef ECSGEN_PARSE_COMMENTS_H
#define ECSGEN_PARSE_COMMENTS_H

#include "base/source.h"

/* The comment that starts a line and ends just before `span`, with no blank line between. */
const char *comment_before(Span span);

/* The comment after the next semicolon, if both are on the line of `span`. */
const char *comment_after(Span span);

#endif
