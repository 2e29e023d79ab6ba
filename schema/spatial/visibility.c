/* propagate_visibility: a node is shown as its parent is, unless its Visibility says otherwise. */
#define LOCAL Visibility
#define RESULT Shown
#include "propagate.h"

EG_INLINE void combine(Shown *result, const Visibility *local, const Shown *above) {
    result->value = local->mode == EG_INHERITED ? !above || above->value : local->mode == EG_VISIBLE;
}

void propagate_visibility(eg_world *world) {
    propagate(world);
}
