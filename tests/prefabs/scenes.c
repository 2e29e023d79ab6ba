/* Instances through a save and a load. */
#include "prefabs.h"

#include <ecsgen/scene.h>

#include <stdlib.h>
#include <string.h>

static void save_and_load(eg_world *world, eg_scene_options options) {
    char *text = NULL;
    size_t size = 0;
    assert_ok(eg_scene_write(world, &text, &size, &options));
    assert_ok(eg_scene_read(world, text, size, NULL));
    free(text);
}

TEST(a_saved_instance_keeps_its_prefab_only_by_name) {
    eg_entity grunt = IsA_instantiate(world, make_prefab(world, "orc", 3));
    save_and_load(world, (eg_scene_options){.root = grunt});
    assert_true(Bodies_count(world) == 2 && Heirs_count(world) == 1);
    save_and_load(world, (eg_scene_options){.root = grunt, .by_name = true});
    assert_true(Bodies_count(world) == 3 && Heirs_count(world) == 2);
}

TEST(a_scene_makes_an_instance_of_a_prefab_in_the_world) {
    eg_entity orc = make_prefab(world, "orc", 3);
    const char *text = "{\"format\": \"ecsgen scene\", \"version\": 1,"
                       " \"entities\": [{\"id\": 1, \"is\": {\"named\": \"orc\"}}]}";
    assert_ok(eg_scene_read(world, text, strlen(text), NULL));
    Stats_mut(world, orc)->speed = 4;
    assert_int_equal(Heirs_count(world), 1);
    Heirs_each(world, row) assert_true(row.stats->speed == 4 && Body_get(world, row.self)->owner == row.self);
}
