/* A seeded random generator (SplitMix64): the same numbers on every platform. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* Any state is a good seed: `test_random random = {42};` */
typedef struct {
    uint64_t state;
} test_random;

/* Scatters the bits of a number; also serves as a hash. */
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(test_random *random) {
    return random_mix(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

/* From 0 to bound - 1; 0 if bound is. */
static inline uint32_t random_below(test_random *random, uint64_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

static inline bool random_one_in(test_random *random, uint32_t times) {
    return random_below(random, times) == 0;
}

#endif
