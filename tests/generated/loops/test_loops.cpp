#include "scene.h"

/* C++17 lacks this keyword, which the test allocator uses. These tests have one thread. */
#define _Atomic /* NOLINT(bugprone-reserved-identifier) */

#include "all_forms.h"
