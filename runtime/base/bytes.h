/* Copying values whose size is known only at run time. Most components are a few words, for which a call to
 * memcpy, and the registers that it takes, cost more than the copy. */
#ifndef EG_BASE_BYTES_H
#define EG_BASE_BYTES_H

#include <ecsgen/world.h>

#include <string.h>

/* `width` is a constant of at most 16. */
EG_INLINE void eg_copy_piece(char *to, const char *from, size_t offset, size_t width) {
    char piece[16];
    memcpy(piece, from + offset, width);
    memcpy(to + offset, piece, width);
}

/* The two blocks are apart, or are the same one. A small value goes in pieces that do not overlap, so that
 * one that was just written can be read straight from the processor's store buffer. */
EG_INLINE void eg_copy_value(void *to, const void *from, size_t size) {
    if (size >= 16) {
        for (size_t offset = 0; offset < size - 16; offset += 16) eg_copy_piece(to, from, offset, 16);
        eg_copy_piece(to, from, size - 16, 16);
        return;
    }
    if (size & 8) eg_copy_piece(to, from, 0, 8);
    if (size & 4) eg_copy_piece(to, from, size & 8, 4);
    if (EG_LIKELY(!(size & 3))) return;
    if (size & 2) eg_copy_piece(to, from, size & 12, 2);
    if (size & 1) eg_copy_piece(to, from, size - 1, 1);
}

#endif
