/* Internal: how generated code proves that its compiler sees the types that the generator saw. Not for
 * programs; may change in any release. */
#ifndef ECSGEN_DETAIL_PROOFS_H
#define ECSGEN_DETAIL_PROOFS_H

#include <ecsgen/reflect.h>

/* The proofs are ISO C, but of a kind that other compilers get wrong. */
#ifdef EG_GNU_COMPILER
#define EG_PROVE(name, claims) \
    _Static_assert(claims,     \
                   name " has other members than ecsgen saw; give ecsgen the same flags as the compiler")
#else
#define EG_PROVE(name, claims) struct eg_unused
#endif

/* Takes an initializer for each member up to the end of a T. One more spills into a second T, unless there is
 * a further member to take it. That finds even one that lies in what would be padding. */
#define EG_ENDS_AFTER(T, ...) (sizeof((T[]){__VA_ARGS__, 0}) == 2 * sizeof(T))
#define EG_LAST_INDEX(T, array) (sizeof(((T *)0)->array) / sizeof(*((T *)0)->array) - 1)

/* clang-format off */
#define EG_KIND_OF(value)                                                                                \
    _Generic((value), bool: EG_KIND_BOOL, char: EG_KIND_CHAR,                                            \
             signed char: EG_KIND_INT, short: EG_KIND_INT, int: EG_KIND_INT, long: EG_KIND_INT,          \
             long long: EG_KIND_INT, unsigned char: EG_KIND_UINT, unsigned short: EG_KIND_UINT,          \
             unsigned: EG_KIND_UINT, unsigned long: EG_KIND_UINT, unsigned long long: EG_KIND_UINT,      \
             default: EG_IS_REAL(value) ? EG_KIND_FLOAT                                                  \
                      : EG_IS_POINTER(value) ? EG_KIND_POINTER : EG_KIND_BYTES)
/* clang-format on */

/* `member` starts with a dot, or is empty for the whole. */
#define EG_HAS_KIND(T, member, kind) (EG_KIND_OF((*(T *)0)member) == (kind))
#define EG_IS_ID(T, member) _Generic(((*(T *)0)member), eg_entity : true, default : false)
#define EG_IS_NO_LARGER(T, member, other) (sizeof((*(T *)0)member) <= sizeof((*(T *)0)other))
#ifdef EG_GNU_C
#define EG_FITS_IN(T, member, Twin) (sizeof((*(T *)0)member) <= sizeof(Twin))
#else
#define EG_FITS_IN(T, member, Twin) true
#endif

#endif
