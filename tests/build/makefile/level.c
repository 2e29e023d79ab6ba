#include "spatial.ecs.h"

#include <ecsgen/scene.h>
#include <stdio.h>

int main(void) {
    eg_world *saved = eg_world_new(NULL), *loaded = eg_world_new(NULL);
    if (spatial_register(saved) || spatial_register(loaded)) return 1;
    eg_entity parent = eg_create(saved), child = eg_create(saved);
    Transform_add(saved, parent);
    Transform_add(saved, child);
    Transform_mut(saved, parent)->translation.raw[0] = 5;
    ChildOf_relate(saved, child, parent);
    eg_set_name(saved, child, "child");

    if (eg_scene_save(saved, "level.json", NULL) || eg_scene_load(loaded, "level.json", NULL) ||
        eg_run(loaded))
        return 1;
    printf("loaded a child at x = %g\n",
           GlobalTransform_get(loaded, eg_lookup(loaded, "child"))->matrix.raw[3][0]);
    eg_world_free(saved);
    eg_world_free(loaded);
}
