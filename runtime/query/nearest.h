/* Climbing a tree to the closest ancestor that matches. */
#ifndef EG_QUERY_NEAREST_H
#define EG_QUERY_NEAREST_H

#include "query/walk.h"
#include "relations/tree.h"

typedef struct {
    eg_walk *walk;
    const eg_relation *tree;
    bool (*matches)(void *context, uint32_t node);
    void *context;
    uint32_t number; /* sets its notes in the walk's memo apart from those of other climbs */
    bool leaves_notes;
} eg_climb;

/* Whether a long walk up a tree leaves a note at this node. One in eight does. */
static inline bool eg_is_landmark(uint32_t node) {
    return node * UINT32_C(0x9e3779b1) >> 29 == 0;
}

/* As eg_climb_from. It leaves the answer at the landmarks that it passes, so that a deep chain does not cost
 * its depth for each node. Without memory for that it is only slower. */
uint32_t eg_climb_far(eg_climb climb, uint32_t start);

/* The first that matches of `node` and its ancestors, or 0. */
EG_INLINE uint32_t eg_climb_from(eg_climb climb, uint32_t node) {
    enum { STEPS_WITHOUT_MEMO = 16 };
    for (int steps = 0; node && !climb.matches(climb.context, node); steps++) {
        node = eg_parent_of(climb.tree, node);
        if (steps == STEPS_WITHOUT_MEMO) return eg_climb_far(climb, node);
    }
    return node;
}

/* For a lone pair with `nearest`, whose batches hold each child with its parent. The first is false if memory
 * runs out. The second puts the ancestor in the parent's place, and returns how many rows stay. */
bool eg_begin_nearest(eg_walk *walk);
size_t eg_find_nearest(eg_walk *walk, size_t count);

#endif
