#include "game.ecs.h"

#include <stdio.h>

int main(void) {
    printf("%zu items\n", sizeof Bag_default().items);
    return 0;
}
