/* The runtime copies the usual sizes in ways of their own, so here is each kind of value in each size. */
#ifndef SIZES_H
#define SIZES_H

#include <ecsgen/schema.h>

#define SIZES(X) X(3) X(4) X(8) X(12) X(15) X(16) X(20) X(40)

#define BYTES(annotation, Name, size) \
    annotation typedef struct { unsigned char bytes[size]; } Name;

/* clang-format off */
#define DECLARE_SIZE(size) \
    BYTES(EG_COMPONENT(), Part##size, size) \
    BYTES(EG_RELATION(), Arrow##size, size) \
    BYTES(EG_RELATION(symmetric), Bond##size, size) \
    BYTES(EG_RELATION(fragmenting), Label##size, size) \
    BYTES(EG_RELATION(tree), Seat##size, size) \
    BYTES(EG_RESOURCE(), Setting##size, size) \
    EG_BUNDLE() typedef struct { Part##size part; } Kit##size;
/* clang-format on */

SIZES(DECLARE_SIZE)

#endif
