#include "game.ecs.h"

#include <stdio.h>

int main(void) {
    printf("%zu bytes\n", ecsgen_type_game_Path.fields[0].size);
    return 0;
}
