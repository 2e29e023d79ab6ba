/* A number that tells two versions of a declaration apart. */
#ifndef ECSGEN_MODEL_FINGERPRINT_H
#define ECSGEN_MODEL_FINGERPRINT_H

#include "model/declaration.h"

/* It covers the name, the annotation and the members, but no comment, spacing or size, so it is the same on
 * every platform. */
uint64_t declaration_fingerprint(const Declaration *declaration);

#endif
