/* The arena, and what cglm's vec2s lacks. */
#ifndef GAME_PLANE_H
#define GAME_PLANE_H

#include <cglm/struct.h>

enum { ARENA_WIDTH = 960, ARENA_HEIGHT = 600 };

#define TURN (2 * GLM_PIf)

static inline vec2s vec(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec2s polar(float angle, float length) {
    return vec(cosf(angle) * length, sinf(angle) * length);
}

static inline float angle_of(vec2s direction) {
    return atan2f(direction.y, direction.x);
}

/* The shorter way round from one angle to another. */
static inline float angle_between(float from, float to) {
    return remainderf(to - from, TURN);
}

/* Of length 1, or zero if the points are the same. */
static inline vec2s towards(vec2s from, vec2s to) {
    return glms_vec2_normalize(glms_vec2_sub(to, from));
}

/* start + direction * amount */
static inline vec2s along(vec2s start, vec2s direction, float amount) {
    return glms_vec2_add(start, glms_vec2_scale(direction, amount));
}

static inline vec2s arena_centre(void) {
    return vec(ARENA_WIDTH * 0.5F, ARENA_HEIGHT * 0.5F);
}

/* The nearest point that is at least `margin` inside the arena. */
static inline vec2s within_arena(vec2s point, float margin) {
    return vec(glm_clamp(point.x, margin, ARENA_WIDTH - margin),
               glm_clamp(point.y, margin, ARENA_HEIGHT - margin));
}

/* Where a matrix takes a point of the plane. */
static inline vec2s transformed(const mat4s *matrix, vec2s point) {
    return vec(matrix->m00 * point.x + matrix->m10 * point.y + matrix->m30,
               matrix->m01 * point.x + matrix->m11 * point.y + matrix->m31);
}

static inline versors rotation_by(float angle) {
    return glms_quat(angle, 0, 0, 1);
}

#endif
