/* Source files, and places in them. */
#ifndef ECSGEN_BASE_SOURCE_H
#define ECSGEN_BASE_SOURCE_H

#include <stddef.h>

#include "base/memory.h"

typedef struct {
    const char *path; /* as messages show it; may be absolute, so it never enters generated code */
    const char *text; /* as on disk, BOM and CRs included, with a zero after it */
    size_t size;
    LIST(size_t) line_starts; /* filled on first use */
} Source;

/* Bytes of a file. All zeros is nowhere. */
typedef struct {
    Source *source;
    size_t offset, size;
} Span;

typedef struct {
    size_t line, column; /* from 1; the column counts bytes, and no BOM */
    Span line_text;      /* without its line end */
} Place;

Place span_place(Span span);

/* The identifier at an offset, or else the one byte there. */
Span span_of_word(Source *source, size_t offset);

/* From the start of `first` to the end of `last`; `first` alone if `last` does not follow it. */
Span span_join(Span first, Span last);

#endif
