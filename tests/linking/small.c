/* A program of one component, one relation and one query. */
#include "small.ecs.h"

int main(void) {
    eg_world *world = eg_world_new(NULL);
    small_register(world);
    eg_entity whole = eg_create(world), part = eg_create(world);
    Position_set(world, whole, (Position){3, 0});
    Position_add(world, part);
    PartOf_relate(world, part, whole);
    Parts_each(world, row) row.pos->x += row.whole.pos->x;
    int failed = Position_get(world, part)->x != 3;
    eg_destroy(world, whole);
    eg_world_free(world);
    return failed;
}
