/* The values that entities start with, and the work done at each visit. They are macros because each
 * driver has its own types. Values are small integers, so float sums are exact in any order. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include <stdint.h>

// clang-format off
#define VALUE(i, k) ((float)(((i) >> (k)) & 15))
#define VEC3(i, k) {VALUE(i, k), VALUE(i, (k) + 1), VALUE(i, (k) + 2)}
#define CONTACT(a, b) {VALUE((a) ^ (b), 1), VALUE((a) ^ (b), 2), VALUE((a) ^ (b), 3), VALUE((a) + (b), 1)}
#define SPRING(a, b) {VALUE(a, 3), VALUE(b, 2)}
#define COPY3(a) {(a).x, (a).y, (a).z}
#define ADD3(a, b) {(a).x + (b).x, (a).y + (b).y, (a).z + (b).z}
// clang-format on

#define INTEGRATE(p, v, dt) ((p).x += (v).x * (dt), (p).y += (v).y * (dt), (p).z += (v).z * (dt))
#define READ3(p) ((int64_t)((p).x + (p).y + (p).z))
#define TOUCH(box, sphere, c) ((int64_t)(((box).x + (box).y + (box).z) * (sphere).radius + (c).x * (c).depth))
#define EAT(p, calories) ((int64_t)(((p).x + (p).y + (p).z) * (calories).value))
#define SUPPLY(p, calories, mass) ((int64_t)(((p).x + (p).y + (p).z) * (calories).value + (mass).value))
#define PULL(spring, pa, pb, fa, fb)                                       \
    do {                                                                   \
        float x_ = ((pb).x - (pa).x) * (spring).stiffness - (spring).rest; \
        float y_ = ((pb).y - (pa).y) * (spring).stiffness - (spring).rest; \
        float z_ = ((pb).z - (pa).z) * (spring).stiffness - (spring).rest; \
        (fa).x += x_, (fa).y += y_, (fa).z += z_;                          \
        (fb).x -= x_, (fb).y -= y_, (fb).z -= z_;                          \
    } while (0)

static inline uint64_t mix(uint64_t h) {
    h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9u;
    h = (h ^ h >> 27) * 0x94d049bb133111ebu;
    return h ^ h >> 31;
}

/* For checksums, which add up one hash an entity, off the clock. */
#define HASH3(p) mix(mix(mix(1 + (int64_t)(p).x) + (int64_t)(p).y) + (int64_t)(p).z)

#endif
