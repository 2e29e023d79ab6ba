/* What needs vector instructions. Without EG_HAS_SIMD, the caller takes a plain loop. */
#ifndef EG_BASE_PLATFORM_SIMD_H
#define EG_BASE_PLATFORM_SIMD_H

#include <ecsgen/detail/compiler.h>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define EG_HAS_SIMD 1

/* Of four pairs of 32-bit words: a bit for each pair that starts with `first`. */
EG_INLINE uint32_t eg_four_matches(const void *pairs, uint32_t first) {
    __m128 firsts =
        _mm_shuffle_ps(_mm_loadu_ps(pairs), _mm_loadu_ps((const float *)pairs + 4), _MM_SHUFFLE(2, 0, 2, 0));
    __m128i equal = _mm_cmpeq_epi32(_mm_castps_si128(firsts), _mm_set1_epi32((int)first));
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(equal));
}
#endif

#endif
