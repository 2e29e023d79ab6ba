/* A number that tells two versions of a declaration apart. */
#ifndef ECSGEN_MODEL_FINGERPRINT_H
#define ECSGEN_MODEL_FINGERPRINT_H

#include "model/declaration.h"

/* It covers the name, the annotation and the members, but no comment, spacing or size, so it is the same on
 * every platform. */
uint64_t declaration_fingerprint(const Declaration *declaration);

/* What a module that uses another's type relies on: its options without arguments, and its members. It leaves
 * out the structs of other headers, because a library's may vary harmlessly with each module's flags. */
uint64_t layout_fingerprint(const Type *type);

#endif
