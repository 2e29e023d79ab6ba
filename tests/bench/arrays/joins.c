/* Joins, as nested loops over indices. */
#include "arrays.h"

static Scalar *scalars(uint32_t count, int shift) {
    Scalar *all = ARRAY(Scalar, count);
    for (uint32_t i = 0; i < count; i++) all[i].value = VALUE(i, shift);
    return all;
}

static Result chain(uint32_t foods, int how) {
    (void)how;
    uint32_t *food = input_choices(foods), *farm = ARRAY(uint32_t, foods);
    Vec3 *pos = vectors(MANY, 0);
    Scalar *calories = scalars(foods, 0), *mass = scalars(FARMS, 0);
    for (uint32_t f = 0; f < foods; f++) farm[f] = f % FARMS;
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < MANY; i++) sum += SUPPLY(pos[i], calories[food[i]], mass[farm[food[i]]]);
    }
    return per_operation(MANY, sum);
}

/* The springs come in order of their source, so those of particle p run from start[p] to start[p + 1]. */
static inline uint64_t close_diamonds(const Pair *springs, const uint32_t *start, const Vec3 *pos, Pair ab,
                                      uint32_t c) {
    uint64_t sum = 0;
    for (uint32_t i = start[ab.b]; i < start[ab.b + 1]; i++)
        for (uint32_t k = start[c]; k < start[c + 1]; k++)
            if (springs[i].b == springs[k].b) sum += READ3(pos[ab.a]) + READ3(pos[springs[i].b]);
    return sum;
}

static Result diamond(uint32_t particles, int how) {
    (void)how;
    Pair *springs = input_springs();
    uint32_t *start = ARRAY(uint32_t, particles + 1);
    Vec3 *pos = vectors(particles, 0);
    for (uint32_t i = 0; i < SPRINGS; i++) start[springs[i].a + 1]++;
    for (uint32_t p = 0; p < particles; p++) start[p + 1] += start[p];
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < SPRINGS; i++)
            for (uint32_t k = start[springs[i].a]; k < start[springs[i].a + 1]; k++)
                if (k != i) sum += close_diamonds(springs, start, pos, springs[i], springs[k].b);
    }
    return per_operation(DIAMONDS, sum);
}

/* Each scene has a packed array of the lights that are not static. */
static Result tag(uint32_t scenes, int how) {
    (void)how;
    uint32_t *scene = input_choices(scenes), *count = ARRAY(uint32_t, scenes);
    Vec3 *pos = ARRAY(Vec3, (size_t)scenes * MANY);
    for (uint32_t i = 0; i < MANY; i++)
        if (!IS_STATIC(i)) pos[(size_t)scene[i] * MANY + count[scene[i]]++] = (Vec3)VEC3(i, 0);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t s = 0; s < scenes; s++) {
            uint64_t part = 0;
            for (uint32_t i = 0; i < count[s]; i++) part += READ3(pos[(size_t)s * MANY + i]);
            sum += (s + 1) * part;
        }
    }
    return per_operation(MOVING_LIGHTS, sum);
}

static Result nearest(uint32_t count, int how) {
    (void)how;
    uint32_t *parents = input_parents(count);
    bool *owns = ARRAY(bool, count);
    Vec3 *pos = vectors(count, 0);
    Scalar *calories = scalars(count, 2);
    for (uint32_t i = 0; i < count; i++) owns[i] = IS_OWNER(i);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t above = parents[i];
            while (above != NONE && !owns[above]) above = parents[above];
            if (above != NONE) sum += EAT(pos[i], calories[above]);
        }
    }
    return per_operation(LINKS, sum);
}

static const Case cases[] = {
    {"join_chain", "indices", chain, 0},
    {"join_diamond", "runs", diamond, 0},
    {"join_nearest", "climb", nearest, 0},
    {"join_tag", "grouped", tag, 0},
};
OFFER(cases)
