/* Another Health, in a module that knows nothing of top. It includes its output first of all. */
#include "rival_games.ecs.h"

EG_MODULE(rival_games);

EG_COMPONENT(default(.fraction = 0.5))
typedef struct {
    double fraction;
} Health;
