#include "game.ecs.h"

#include <stdio.h>

int main(void) {
    eg_world *world = eg_world_new(NULL);
    if (game_register(world) != EG_OK) return 1;
    printf("%d lives\n", *Lives_get(world));
    eg_world_free(world);
    return 0;
}
