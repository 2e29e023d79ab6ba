/* Copying values whose size is known only at run time. */
#ifndef EG_BASE_BYTES_H
#define EG_BASE_BYTES_H

#include <ecsgen/world.h>

#include <string.h>

/* Copies the first and the last `width` bytes, which may overlap; `size` is from `width` to twice that. */
#define EG_COPY_BOTH_ENDS(to, from, size, width)        \
    do {                                                \
        char head[width];                               \
        char tail[width];                               \
        memcpy(head, from, width);                      \
        memcpy(tail, (from) + (size) - (width), width); \
        memcpy(to, head, width);                        \
        memcpy((to) + (size) - (width), tail, width);   \
    } while (0)

/* Most components are a few words, for which a call to memcpy costs more than the copy. The two blocks may
 * be the same one. */
EG_INLINE void eg_copy_value(void *destination, const void *source, size_t size) {
    char *to = destination;
    const char *from = source;
    if (size - 8 <= 8)
        EG_COPY_BOTH_ENDS(to, from, size, 8);
    else if (size - 4 <= 4)
        EG_COPY_BOTH_ENDS(to, from, size, 4);
    else if (size - 16 <= 16)
        EG_COPY_BOTH_ENDS(to, from, size, 16);
    else
        memmove(to, from, size);
}

#endif
