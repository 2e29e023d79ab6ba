/* A module whose name comes before the crew's. */
#ifndef TESTS_SYSTEMS_ANNEX_H
#define TESTS_SYSTEMS_ANNEX_H

#include "crew.h"

EG_MODULE(annex);

// clang-format off
EG_SYSTEM() void early(eg_world *world);
EG_SYSTEM(after(first)) void second(eg_world *world);
EG_SYSTEM(in(knot), after(knot_first), before(knot_last)) void knot_forth(eg_world *world);
// clang-format on

#endif
