/* The check that keeps a relation acyclic. */
#ifndef EG_RELATIONS_CYCLES_H
#define EG_RELATIONS_CYCLES_H

#include "relations/relation.h"

/* EG_ERR_CYCLE if a pair from `from` to `to` would close a cycle; else EG_OK, or EG_ERR_MEMORY.
 * It goes up from the target and down from the source in step, and stops when either ends, so a chain is
 * cheap to build from either end. */
eg_status eg_check_cycle(eg_relation *relation, uint32_t from, uint32_t to);

#endif
