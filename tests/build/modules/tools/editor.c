#include "audio.ecs.h"

#include <stdio.h>

int main(void) {
    printf("loudness %d\n", Loudness_default().value);
}
