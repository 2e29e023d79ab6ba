/* The two halves of eg_world_copy, for worlds that have passed its checks. */
#ifndef EG_TRANSFER_COPY_H
#define EG_TRANSFER_COPY_H

#include "world/state.h"

/* False if memory runs out, and then nothing has changed. */
bool eg_copy_reserve(eg_world *to, const eg_world *from);
void eg_copy_commit(eg_world *to, const eg_world *from);

#endif
