/* Internal: the keys of `order by`, as words that compare as the numbers do. Not for programs; may change in
 * any release. */
#ifndef ECSGEN_DETAIL_SORT_KEYS_H
#define ECSGEN_DETAIL_SORT_KEYS_H

#include <ecsgen/detail/loops.h>

#include <string.h>

EG_BEGIN_C

EG_INLINE uint64_t eg_signed_key(int64_t number) {
    return (uint64_t)number ^ UINT64_C(1) << 63;
}

/* The zeros tie, and so do all NaNs, above infinity. It goes by the bits, so that -ffast-math changes
 * nothing. */
EG_INLINE uint64_t eg_floating_key(uint64_t bits, uint64_t sign, uint64_t infinity) {
    uint64_t magnitude = bits & (sign - 1);
    if (magnitude > infinity) return sign + infinity + 1;
    return bits & sign ? sign - magnitude : sign + magnitude;
}

EG_INLINE uint64_t eg_float_key(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return eg_floating_key(bits, UINT32_C(1) << 31, UINT32_C(0xff) << 23);
}

EG_INLINE uint64_t eg_double_key(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return eg_floating_key(bits, UINT64_C(1) << 63, UINT64_C(0x7ff) << 52);
}

/* A long double takes four words, of which the first counts most. */
EG_API uint64_t eg_long_double_key(long double number, int word);

EG_END_C

#endif
