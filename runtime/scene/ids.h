/* Lists of entity ids in the order in which a scene has them. */
#ifndef EG_SCENE_IDS_H
#define EG_SCENE_IDS_H

#include "scene/job.h"

/* By index and then by generation, so that an entity that is replaced keeps its place. */
static inline int eg_order_ids(eg_entity a, eg_entity b) {
    uint64_t x = a << 32 | a >> 32;
    uint64_t y = b << 32 | b >> 32;
    return (x > y) - (x < y);
}

/* Of entities that share a name, those of a lower rank got it first, and within a rank the earlier in the
 * scene. Only ranks above 0 are listed. */
typedef struct {
    eg_entity entity;
    uint64_t rank;
} eg_name_rank;

/* For items that start with an id. */
static inline int eg_compare_ids(const void *a, const void *b) {
    return eg_order_ids(*(const eg_entity *)a, *(const eg_entity *)b);
}

/* The item with this id in a sorted list, or NULL. Without gaps between indices, the first guess is right. */
static inline const void *eg_find_id(const void *items, size_t count, size_t size, eg_entity id) {
    size_t low = 0;
    size_t high = count;
    for (size_t at = (uint32_t)id - 1U < count ? (uint32_t)id - 1U : count / 2; low < high;
         at = low + (high - low) / 2) {
        const void *item = (const char *)items + at * size;
        int order = eg_compare_ids(item, &id);
        if (!order) return item;
        if (order < 0)
            low = at + 1;
        else
            high = at;
    }
    return NULL;
}

#define eg_list_find_id(list, id) eg_find_id((list)->items, (list)->count, EG_ITEM_SIZE(list), id)

#endif
