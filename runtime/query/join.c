#include "query/join.h"

bool eg_walk_join(eg_walk *walk, const eg_entity *pins) {
    (void)walk, (void)pins;
    return false;
}

bool eg_join_prepare(eg_query_cache *cache) {
    (void)cache;
    return true;
}
