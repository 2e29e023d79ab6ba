#include "naive.h"

eg_status register_both(eg_world *world) {
    eg_status status = watcher_register(world);
    return status ? status : spatial_register(world);
}

eg_entity node_at(eg_world *world, eg_entity parent, float x) {
    eg_entity node = eg_create(world);
    assert_ok(Transform_add(world, node));
    assert_ok(Visibility_add(world, node));
    Transform_mut(world, node)->translation.x = x;
    if (parent != EG_NONE) assert_ok(ChildOf_relate(world, node, parent));
    return node;
}

float x_of(eg_world *world, eg_entity node) {
    return GlobalTransform_get(world, node)->matrix.m30;
}

static vec3s to_world(eg_world *world, eg_entity node, vec3s point) {
    for (; node != EG_NONE; node = ChildOf_parent(world, node)) {
        const Transform *local = Transform_get(world, node);
        if (!local || !eg_is_active(world, node)) continue;
        point = glms_quat_rotatev(local->rotation, glms_vec3_mul(point, local->scale));
        point = glms_vec3_add(point, local->translation);
    }
    return point;
}

static bool is_shown(eg_world *world, eg_entity node) {
    for (; node != EG_NONE; node = ChildOf_parent(world, node)) {
        const Visibility *visibility = Visibility_get(world, node);
        if (visibility && visibility->mode != EG_INHERITED && eg_is_active(world, node))
            return visibility->mode == EG_VISIBLE;
    }
    return true;
}

static bool is_in_place(eg_world *world, eg_entity node) {
    vec3s point = {{1, 2, 3}};
    vec3s expected = to_world(world, node, point);
    vec3s found = glms_mat4_mulv3(GlobalTransform_get(world, node)->matrix, point, 1);
    return glms_vec3_distance(expected, found) < 1e-3F * (10 + glms_vec3_norm(expected));
}

void assert_propagated(eg_world *world) {
    size_t misplaced = 0;
    size_t wrongly_shown = 0;
    eg_each_entity(world, node) {
        if (!eg_is_active(world, node)) continue;
        misplaced += Transform_has(world, node) && !is_in_place(world, node);
        wrongly_shown +=
            Visibility_has(world, node) && Shown_get(world, node)->value != is_shown(world, node);
    }
    assert_int_equal(misplaced, 0);
    assert_int_equal(wrongly_shown, 0);
}
