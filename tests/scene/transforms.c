/* The spatial module's vectors are unions. */
#include "scenes.h"

#include "spatial.ecs.h"

TEST(a_transform_loads_from_the_names_of_its_axes) {
    spatial_register(world);
    assert_ok(read_scene(
        world, ENTITY("'components': {'spatial.Transform': {'translation': {'x': 1}, 'scale': {'y': 2}}}"),
        NULL));
    assert_written(world, "'translation': {'raw': [1.0, 0.0, 0.0]}");
    assert_written(world, "'scale': {'raw': [1.0, 2.0, 1.0]}");
}
