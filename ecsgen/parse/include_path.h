/* How generated code names a header. */
#ifndef ECSGEN_PARSE_INCLUDE_PATH_H
#define ECSGEN_PARSE_INCLUDE_PATH_H

#include "parse/parse.h"

/* The shortest path that leads to this header, and to no other, through the -I flags. Failing that, the way
 * to it from the output folder. */
const char *include_path(const ParseRequest *request, const char *header);

#endif
