/* Internal: what a generated source file is made of. Not for programs; may change in any release. */
#ifndef ECSGEN_DETAIL_DESCRIBE_H
#define ECSGEN_DETAIL_DESCRIBE_H

#include <ecsgen/detail/describe_fields.h>
#include <ecsgen/detail/generated.h>
#include <ecsgen/detail/join.h>
#include <ecsgen/detail/proofs.h>

#include <string.h>

#define EG_BEGIN_DESCRIPTORS EG_BEGIN_GENERATED EG_QUIET_DESCRIPTORS
#define EG_END_DESCRIPTORS EG_END_GENERATED

/* The generator checks this too, but with its own flags. */
#define EG_ASSERT_STORABLE(T) \
    _Static_assert(sizeof(T) % _Alignof(T) == 0, "the size of " #T " must be a multiple of its alignment")

#endif
