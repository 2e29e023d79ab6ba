/* The floor: plain arrays, written for one workload each. A relation is an index into arrays that are
 * kept in creation order. Some idioms show what a general mechanism must cost at the least. */
#ifndef BENCH_ARRAYS_H
#define BENCH_ARRAYS_H

#include "harness/inputs.h"

#include <stdlib.h>

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float value;
} Scalar;

#define RESIZE(array, count) ((array) = resized(array, sizeof *(array) * (count)))

static inline void *resized(void *memory, size_t bytes) {
    void *moved = realloc(memory, bytes);
    require(moved != NULL, "out of memory");
    return moved;
}

static inline Vec3 *vectors(uint32_t count, int shift) {
    Vec3 *all = ARRAY(Vec3, count);
    for (uint32_t i = 0; i < count; i++) all[i] = (Vec3)VEC3(i, shift);
    return all;
}

static inline uint64_t hash_all(const Vec3 *all, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += HASH3(all[i]);
    return sum;
}

#endif
