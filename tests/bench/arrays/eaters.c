/* Many eaters, each with one food. */
#include "arrays.h"

/* Each food has a packed list of its eaters' indices or, if `grouped`, of their positions. */
static Result by_target(uint32_t foods, int grouped) {
    uint32_t *food = input_choices(foods), *start = ARRAY(uint32_t, foods + 1),
             *eaters = ARRAY(uint32_t, MANY);
    Vec3 *pos = vectors(MANY, 0), *sorted = ARRAY(Vec3, MANY);
    for (uint32_t i = 0; i < MANY; i++) start[food[i]]++;
    for (uint32_t f = 0; f < foods; f++) start[f + 1] += start[f];
    for (uint32_t i = MANY; i--;) {
        uint32_t place = --start[food[i]];
        eaters[place] = i;
        sorted[place] = pos[i];
    }
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t f = 0; f < foods; f++) {
            uint64_t part = 0;
            if (grouped) {
                for (uint32_t k = start[f]; k < start[f + 1]; k++) part += READ3(sorted[k]);
            } else {
                for (uint32_t k = start[f]; k < start[f + 1]; k++) part += READ3(pos[eaters[k]]);
            }
            sum += (f + 1) * part;
        }
    }
    return per_operation(MANY, sum);
}

static Result wildcard(uint32_t foods, int how) {
    (void)how;
    uint32_t *food = input_choices(foods);
    Vec3 *pos = vectors(MANY, 0);
    Scalar *calories = ARRAY(Scalar, foods);
    for (uint32_t f = 0; f < foods; f++) calories[f].value = VALUE(f, 0);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (uint32_t i = 0; i < MANY; i++) sum += EAT(pos[i], calories[food[i]]);
    }
    return per_operation(MANY, sum);
}

static const Case cases[] = {
    {"by_target", "indexed", by_target, false},
    {"by_target_few", "grouped", by_target, true},
    {"wildcard", "indices", wildcard, 0},
};
OFFER(cases)
