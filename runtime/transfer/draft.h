/* Copies of a world that own nothing. While values go to and fro, a world sees each type without its `drop`
 * and `copy`, so the bytes move and the original stays the only owner. */
#ifndef EG_TRANSFER_DRAFT_H
#define EG_TRANSFER_DRAFT_H

#include "world/state.h"

#include <ecsgen/detail/deltas.h>

typedef struct {
    const eg_type *real;
    eg_type hookless;
} eg_masked_type;

struct eg_draft_world {
    eg_world *original, *world;
    uint32_t type_count;
    eg_masked_type types[];
};

/* The stand-ins for the model's types, in the memory of `world`, and as yet with no world of its own. NULL if
 * memory runs out. */
eg_draft_world *eg_draft_prepare(eg_world *world, const eg_world *model);

/* Makes a world that has the draft's types use the real ones, or the stand-ins. */
void eg_draft_use_hooks(const eg_draft_world *draft, eg_world *world, bool on);

#endif
