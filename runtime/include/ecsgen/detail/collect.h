/* Internal: what Q_collect is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_COLLECT_H
#define ECSGEN_DETAIL_COLLECT_H

#include <ecsgen/world.h>

#include <string.h>

/* The rows so far, in frame memory. */
typedef struct {
    size_t size, alignment; /* of a row */
    size_t count, capacity;
    char *rows;
} eg_collection;

#define EG_COLLECTION_OF(Row) \
    { sizeof(Row), EG_ALIGNOF(Row), 0, 0, NULL }

/* Appends a row. Without memory it leaves the collection empty. */
EG_INLINE bool eg_collect(eg_world *world, eg_collection *all, const void *row) {
    if (EG_UNLIKELY(all->count == all->capacity)) {
        all->capacity = all->count ? all->count * 2 : 16;
        all->rows = (char *)eg_frame_grow(world, all->rows, all->count * all->size, all->capacity * all->size,
                                          all->alignment);
        if (!all->rows) return false;
    }
    memcpy(all->rows + all->count++ * all->size, row, all->size);
    return true;
}

EG_INLINE void *eg_collected(const eg_collection *all, size_t *count) {
    if (count) *count = all->rows ? all->count : 0;
    return all->rows;
}

#endif
