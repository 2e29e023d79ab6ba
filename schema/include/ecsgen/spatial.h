/* The standard schema: a tree of entities, with transforms and visibility that pass down it.
 * Include "spatial.ecs.h", link ecsgen::spatial and call spatial_register. */
#ifndef ECSGEN_SPATIAL_H
#define ECSGEN_SPATIAL_H

#include <ecsgen/detail/compiler.h>
#include <ecsgen/schema.h>

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

EG_MODULE(spatial);

/* From a child to its parent. Destroying a node destroys its subtree. */
EG_RELATION_TAG(ChildOf, tree, cascade);

/* cglm's alignments depend on -mavx and CGLM_ALL_UNALIGNED. The fields here ask for the strictest, so that
 * code built with any flags agrees on the layout. */
#ifdef __cplusplus
#define EG_DETAIL_ALIGNED(bytes) alignas(bytes)
#else
#define EG_DETAIL_ALIGNED(bytes) _Alignas(bytes)
#endif

/* From a node's own space to the world's. propagate_transforms writes it. */
EG_COMPONENT(default(.matrix = {.raw = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}}))
typedef struct {
    EG_DETAIL_ALIGNED(32) mat4s matrix;
} GlobalTransform;

/* A node's place in its parent's space: scaled, then rotated, then translated. */
EG_COMPONENT(requires(GlobalTransform),
             default(.rotation = {.raw = {0, 0, 0, 1}}, .scale = {.raw = {1, 1, 1}}))
typedef struct {
    vec3s translation;
    EG_DETAIL_ALIGNED(16) versors rotation;
    vec3s scale;
} Transform; /* if a library has one too, see "Beside raylib" in docs/spatial.md */

typedef enum {
    EG_INHERITED, /* shown if its parent is, or if it is a root */
    EG_VISIBLE,   /* shown even under a hidden parent */
    EG_HIDDEN
} eg_visibility_mode;

/* Whether a node is to be drawn. propagate_visibility writes it. */
EG_COMPONENT(default(.value = true))
typedef struct {
    bool value;
} Shown;

/* Whether a node asks to be drawn. */
EG_COMPONENT(requires(Shown))
typedef struct {
    eg_visibility_mode mode;
} Visibility;

/* Internal, down to the systems: the names that start with EgSpatial may change in any release. */

/* The removals that propagate_transforms has answered. */
EG_RESOURCE(transient)
typedef struct {
    uint64_t removals;
} EgSpatialTransformState;

EG_QUERY(has Transform)
typedef struct {
    eg_entity self;
} EgSpatialTransforms;

EG_QUERY(changed Transform or ChildOf)
typedef struct {
    eg_entity self;
} EgSpatialTransformChanges;

EG_QUERY(self maybe ChildOf nearest above, above has Transform, parents first)
typedef struct {
    const Transform *local;
    GlobalTransform *global;
    struct {
        const GlobalTransform *global;
    } above;
} EgSpatialTransformTree;

/* The removals that propagate_visibility has answered. */
EG_RESOURCE(transient)
typedef struct {
    uint64_t removals;
} EgSpatialVisibilityState;

EG_QUERY(has Visibility)
typedef struct {
    eg_entity self;
} EgSpatialVisibilities;

EG_QUERY(changed Visibility or ChildOf)
typedef struct {
    eg_entity self;
} EgSpatialVisibilityChanges;

EG_QUERY(self maybe ChildOf nearest above, above has Visibility, parents first)
typedef struct {
    const Visibility *visibility;
    Shown *shown;
    struct {
        const Shown *shown;
    } above;
} EgSpatialVisibilityTree;

/* The tree queries are not in `uses`, which with threads would bring them up to date on every run. */

/* Brings every GlobalTransform up to date. A node without a Transform passes its parent's on. */
EG_SYSTEM(uses(EgSpatialTransforms, EgSpatialTransformChanges),
          writes(GlobalTransform, EgSpatialTransformState))
EG_API void propagate_transforms(eg_world *world);

/* Brings every Shown up to date. A node without a Visibility passes its parent's on. */
EG_SYSTEM(uses(EgSpatialVisibilities, EgSpatialVisibilityChanges), writes(Shown, EgSpatialVisibilityState))
EG_API void propagate_visibility(eg_world *world);

#ifdef __cplusplus
}
#endif

#endif
