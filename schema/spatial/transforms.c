/* propagate_transforms: a node's matrix is its parent's, times its own Transform. */
#define LOCAL Transform
#define RESULT GlobalTransform
#include "propagate.h"

/* A sum of the first three columns. */
static inline vec4s direction_in(const mat4s *space, float x, float y, float z) {
    vec4s sum = glms_vec4_add(glms_vec4_scale(space->col[0], x), glms_vec4_scale(space->col[1], y));
    return glms_vec4_add(sum, glms_vec4_scale(space->col[2], z));
}

/* The local matrix is never stored: reading it back by columns stalls the processor for longer than all of
 * this takes. A rotation need not be of unit length. */
EG_INLINE void combine(GlobalTransform *result, const Transform *local, const GlobalTransform *above) {
    static const mat4s identity = {.raw = GLM_MAT4_IDENTITY_INIT};
    const mat4s *space = above ? &above->matrix : &identity;
    const float x = local->rotation.x;
    const float y = local->rotation.y;
    const float z = local->rotation.z;
    const float w = local->rotation.w;
    const float norm = x * x + y * y + z * z + w * w;
    const float s = norm > 0 ? 2 / norm : 0;
    vec4s across = direction_in(space, 1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y));
    vec4s up = direction_in(space, s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x));
    vec4s ahead = direction_in(space, s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y));
    vec4s offset = direction_in(space, local->translation.x, local->translation.y, local->translation.z);
    result->matrix =
        (mat4s){.col = {glms_vec4_scale(across, local->scale.x), glms_vec4_scale(up, local->scale.y),
                        glms_vec4_scale(ahead, local->scale.z), glms_vec4_add(offset, space->col[3])}};
}

void propagate_transforms(eg_world *world) {
    propagate(world);
}
