/* Another module, which is built against one version of game.h and linked with another. */
#include "game.h"

EG_TAG(Blessed, requires(Health, Mood));

EG_SYSTEM(uses(Awake))
void bless(eg_world *world);
