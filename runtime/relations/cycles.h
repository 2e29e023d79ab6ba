/* The check that keeps a relation acyclic.
 *
 * It goes up from the target and down from the source in step, and stops when either ends, so a chain is
 * cheap to build from either end. Outside trees each entity also has a rank, which is lower than those of its
 * targets. A pair that agrees with the ranks needs no search, and any other searches only the ranks between
 * its ends. Ranks change no result. */
#ifndef EG_RELATIONS_CYCLES_H
#define EG_RELATIONS_CYCLES_H

#include "relations/tree.h"

void eg_ranks_init(eg_relation *relation);

static inline int64_t eg_rank_of(const eg_relation *relation, uint32_t entity) {
    const int64_t *rank = eg_index_map_sized(&relation->ranks, entity, sizeof *rank);
    return rank ? *rank : 0;
}

/* For a pair that is copied unchecked: gives an end the rank of its original. False if memory runs out. */
bool eg_rank_copy(eg_relation *relation, uint32_t entity, const eg_relation *source, uint32_t original);

/* EG_ERR_CYCLE if a pair from `from` to `to` would close a cycle; else EG_OK, or EG_ERR_MEMORY. The second is
 * for every store but a tree. */
eg_status eg_check_tree_cycle(const eg_relation *relation, uint32_t from, uint32_t to);
eg_status eg_check_ranked_cycle(eg_relation *relation, uint32_t from, uint32_t to);

#endif
