/* Must not compile: it plays a runtime of another release. */
#include <ecsgen/detail/descriptors.h>

#undef EG_ABI_VERSION
#define EG_ABI_VERSION 0

#include "awkward.ecs.h"
