/* Internal: compiler-specific spellings. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_COMPILER_H
#define ECSGEN_DETAIL_COMPILER_H

#if defined(_WIN32) && defined(EG_BUILD_SHARED)
#define EG_API __declspec(dllexport)
#elif defined(_WIN32)
#define EG_API
#else
#define EG_API __attribute__((visibility("default")))
#endif

/* Inlined even at -O0, so that a debug build pays no call for each row. */
#define EG_INLINE static inline __attribute__((always_inline, unused))

#define EG_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define EG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#ifdef __cplusplus
#define EG_BEGIN_C extern "C" {
#define EG_END_C }
#else
#define EG_BEGIN_C
#define EG_END_C
#endif

#endif
