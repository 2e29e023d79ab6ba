/* A module whose name comes after the crew's. With the annex it makes a cycle that no generator run sees. */
#ifndef TESTS_SYSTEMS_YARD_H
#define TESTS_SYSTEMS_YARD_H

#include "crew.h"

EG_MODULE(yard);

// clang-format off
EG_SYSTEM() void tardy(eg_world *world);
EG_SYSTEM(in(knot), after(knot_last), before(knot_first)) void knot_back(eg_world *world);
// clang-format on

#endif
