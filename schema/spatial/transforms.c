#include "propagate.h"

#include <string.h>

/* `above` is NULL for a root. */
static inline mat4s global_matrix(const Transform *local, const GlobalTransform *above) {
    mat4s matrix = glms_quat_mat4(local->rotation);
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] = glms_vec4_scale(matrix.col[axis], local->scale.raw[axis]);
    matrix.col[3] = glms_vec4(local->translation, 1);
    if (!above) return matrix;
    mat4s parent = above->matrix;
    mat4s product;
    glm_mul(parent.raw, matrix.raw, product.raw);
    return product;
}

static bool update(eg_world *world, eg_entity holder, eg_entity above) {
    mat4s matrix = global_matrix(Transform_get(world, holder), GlobalTransform_get(world, above));
    const void *old_bytes = &GlobalTransform_get(world, holder)->matrix;
    if (memcmp(old_bytes, (const void *)&matrix, sizeof matrix) == 0) return false;
    GlobalTransform_mut(world, holder)->matrix = matrix;
    return true;
}

static size_t update_all(eg_world *world) {
    size_t count = 0;
    EgSpatialTransformTree_each(world, node) {
        node.global->matrix = global_matrix(node.local, node.above.global);
        count++;
    }
    return count;
}

static void visit_changes(eg_world *world, eg_spatial_walk *walk) {
    EgSpatialTransformChanges_batches(world, batch) eg_spatial_visit(walk, batch.self, batch.count);
}

void propagate_transforms(eg_world *world) {
    static const eg_spatial_property transforms = {
        .id = Transform_id,
        .count_holders = EgSpatialTransforms_count,
        .count_changes = EgSpatialTransformChanges_count,
        .visit_changes = visit_changes,
        .update = update,
        .update_all = update_all,
    };
    EgSpatialTransformState *state = EgSpatialTransformState_mut(world);
    eg_spatial_propagate(world, &transforms, state ? &state->removals : NULL);
}
