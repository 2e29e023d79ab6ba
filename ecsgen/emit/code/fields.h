/* Reflection: the eg_field tree of a type. */
#ifndef ECSGEN_EMIT_CODE_FIELDS_H
#define ECSGEN_EMIT_CODE_FIELDS_H

#include "emit/code/script.h"

/* What one source file has described so far, so that it describes each struct and enum once.
 * All zeros is nothing. */
typedef struct {
    Map keys;  /* by shape or bit-field: what has been written for it */
    Map taken; /* the names of those things */
} Reflection;

/* Its eg_kind, such as "EG_KIND_BOOL". */
const char *kind_constant(const Shape *shape);

/* Writes the tables that the type needs, and fills the slots LAYOUT, TABLE, OLDER and OLDER_COUNT. */
void define_fields(M4 *m4, Reflection *reflection, const Type *type);

#endif
