/* Internal: every spelling that depends on the compiler. Not for programs; may change in any release.
 *
 * The last branch of each choice is plain ISO C11. */
#ifndef ECSGEN_DETAIL_COMPILER_H
#define ECSGEN_DETAIL_COMPILER_H

#include <stdint.h>

/* Only these two are trusted with attributes. For others, such as tcc, glibc defines __attribute__ away, and
 * a loop that relied on `cleanup` would silently stay open. */
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
#define EG_GNU_COMPILER 1
#endif

/* Some compilers define __GNUC__ and yet ignore `cleanup`. */
#if defined(EG_GNU_COMPILER) && !defined(EG_PORTABLE) && defined(__has_attribute)
#if __has_attribute(__cleanup__)
#define EG_GNU_C 1
#endif
#endif

#if !defined(EG_GNU_C) && !defined(EG_PORTABLE)
#define EG_PORTABLE 1
#endif

#if defined(_WIN32) && defined(EG_BUILD_SHARED)
#define EG_API __declspec(dllexport)
#elif defined(EG_GNU_COMPILER) && !defined(_WIN32) && (defined(EG_GNU_C) || defined(EG_BUILD_SHARED))
#define EG_API __attribute__((visibility("default")))
#else
#define EG_API
#endif

/* EG_INLINE is inlined even at -O0, so that a debug build pays no call for each row. */
#ifdef EG_GNU_C
#define EG_INLINE static inline __attribute__((always_inline, unused))
#define EG_NOINLINE __attribute__((noinline))
#define EG_COLD __attribute__((cold))
#define EG_UNUSED __attribute__((unused))
#define EG_KEPT __attribute__((used))
/* Headers that see _MSC_VER often define the usual spelling away, and clang-cl defines that too. */
#define EG_CLEANUP(function) __attribute((__cleanup__(function)))
#define EG_STATEMENTS(...) __extension__({__VA_ARGS__})
/* To mingw's gcc, `printf` means that of Microsoft's oldest library. */
#if defined(__MINGW32__) && !defined(__clang__)
#define EG_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#else
#define EG_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#endif
#define EG_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define EG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define EG_PREFETCH(address) __builtin_prefetch(address)
#define EG_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
#else
#ifdef _MSC_VER
#include <intrin.h>
#define EG_INLINE static __forceinline
#define EG_NOINLINE __declspec(noinline)
#else
#define EG_INLINE static inline
#define EG_NOINLINE
#endif
#define EG_COLD
#define EG_UNUSED
#define EG_PRINTF(format_at, values_at)
#define EG_LIKELY(condition) (!!(condition))
#define EG_UNLIKELY(condition) (!!(condition))
#if defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#define EG_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define EG_PREFETCH(address) ((void)(address))
#endif
#define EG_PREFETCH_TO_WRITE(address) EG_PREFETCH(address)
#endif

/* Around generated code. The user's globals and types may have the names of our parameters, a type may be
 * qualified or deprecated, a default may leave out fields and inner braces, and no cast fits a bit-field. */
/* clang-format off */
#if defined(EG_GNU_COMPILER)
#define EG_PUSH_WARNINGS                                       \
    _Pragma("GCC diagnostic push")                             \
    _Pragma("GCC diagnostic ignored \"-Wshadow\"")             \
    _Pragma("GCC diagnostic ignored \"-Wignored-qualifiers\"") \
    _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define EG_QUIET_DESCRIPTORS                                           \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") \
    _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"")             \
    _Pragma("GCC diagnostic ignored \"-Wconversion\"")                 \
    _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")
#define EG_POP_WARNINGS _Pragma("GCC diagnostic pop")
#elif defined(_MSC_VER)
#define EG_PUSH_WARNINGS __pragma(warning(push)) __pragma(warning(disable : 4100 4114 4116 4459 4996))
#define EG_QUIET_DESCRIPTORS
#define EG_POP_WARNINGS __pragma(warning(pop))
#else
#define EG_PUSH_WARNINGS
#define EG_QUIET_DESCRIPTORS
#define EG_POP_WARNINGS
#endif
/* clang-format on */

#ifdef __cplusplus
#define EG_BEGIN_C extern "C" {
#define EG_BEGIN_CXX extern "C++" {
#define EG_END_C }
#define EG_ALIGNOF(type) alignof(type)
#define EG_ALIGNAS(bytes) alignas(bytes)
#else
#define EG_BEGIN_C
#define EG_BEGIN_CXX
#define EG_END_C
#define EG_ALIGNOF(type) _Alignof(type)
#define EG_ALIGNAS(bytes) _Alignas(bytes)
#endif

/* For reflection. EG_HOLDER is the member `path` of a T, found at `address`. Where it can, it has the type of
 * the member itself, without const and at any alignment, as it may be in a packed struct.
 *
 * An anonymous union has no sizeof. Where it can, it is measured by a twin with members of the same types. */
#ifdef EG_GNU_C
#define EG_HOLDER_TYPE(T, path) __typeof__((void)0, ((T *)0)->path) __attribute__((aligned(1)))
#define EG_HOLDER(Holder, path, address) (*(Holder *)(uintptr_t)(address))
#define EG_TWIN_MEMBER(T, path, member) __typeof__(((T *)0)->path) member;
#define EG_UNION_SIZE(otherwise, twins) sizeof(union {twins})
#else
#define EG_HOLDER_TYPE(T, path) T
#define EG_HOLDER(Holder, path, address) ((Holder *)((uintptr_t)(address)-offsetof(Holder, path)))->path
#define EG_UNION_SIZE(otherwise, twins) (otherwise)
#endif

/* For proofs. _Generic cannot list every floating or pointer type. */
#ifdef EG_GNU_COMPILER
#define EG_IS_REAL(value) (__builtin_classify_type(value) == __builtin_classify_type(0.0))
#define EG_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type((void *)0))
#endif

EG_INLINE uint32_t eg_bit_count(uint64_t word) {
#if defined(EG_GNU_C) && (defined(__POPCNT__) || !defined(__x86_64__))
    return (uint32_t)__builtin_popcountll(word);
#else
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint32_t)(word * UINT64_C(0x0101010101010101) >> 56);
#endif
}

/* These two give the position of a bit in a word that is not 0. */

EG_INLINE uint32_t eg_lowest_bit(uint64_t word) {
#if defined(EG_GNU_C)
    return (uint32_t)__builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, word);
    return position;
#else
    return eg_bit_count(~word & (word - 1));
#endif
}

EG_INLINE uint32_t eg_highest_bit(uint64_t word) {
#ifdef EG_GNU_C
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return eg_bit_count(word) - 1;
#endif
}

#endif
