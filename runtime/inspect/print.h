/* Values and text as people read them. Nothing here allocates. */
#ifndef EG_INSPECT_PRINT_H
#define EG_INSPECT_PRINT_H

#include "world/errors.h"

/* The size of the printable UTF-8 character at the start of `size` bytes, or 0 if there is none. */
size_t eg_printable_size(const char *text, size_t size);

/* In quotes, with C's escapes for whatever is not printable. */
void eg_print_text(FILE *out, const char *text, size_t size);

/* Much like a C initializer. The type has data. */
void eg_print_value(FILE *out, const eg_world *world, const eg_type *type, const void *value);

/* Flushes the stream, and fails the call if anything could not be written. */
eg_status eg_finish_printing(FILE *out, const eg_world *world, eg_call call);

#endif
