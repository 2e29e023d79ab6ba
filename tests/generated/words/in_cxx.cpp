#include "words.ecs.h"

extern "C" size_t count_in_cxx(eg_world *world, eg_entity known) {
    return Keywords_count_where(world, .friend_ = known);
}
