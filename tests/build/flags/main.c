#include "game.ecs.h"
#include "sound.ecs.h"

#include <stdio.h>

int main(void) {
    eg_world *world = eg_world_new(NULL);
    if (game_register(world) != EG_OK || sound_register(world) != EG_OK) return 1;
    const eg_type *seen = eg_type_of(world, Seen_id());
    for (size_t i = 0; i < seen->field_count; i++) printf("%s%s", i ? " " : "", seen->fields[i].name);
    eg_world_free(world);
    return 0;
}
