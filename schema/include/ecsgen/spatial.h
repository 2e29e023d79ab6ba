/* The standard schema: a tree of entities, with transforms and visibility that pass down it.
 * Include "spatial.ecs.h", link ecsgen::spatial and call spatial_register. */
#ifndef ECSGEN_SPATIAL_H
#define ECSGEN_SPATIAL_H

#include <ecsgen/detail/compiler.h>
#include <ecsgen/schema.h>

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

EG_BEGIN_C

EG_MODULE(spatial);

/* From a child to its parent. Destroying a node destroys its subtree. */
EG_RELATION_TAG(ChildOf, tree, cascade);

/* cglm's alignments depend on -mavx and CGLM_ALL_UNALIGNED. The fields here ask for the strictest, so that
 * code built with any flags agrees on the layout. */

/* From a node's own space to the world's. propagate_transforms writes it. */
EG_COMPONENT(default(.matrix = {.raw = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}}))
typedef struct {
    EG_ALIGNAS(32) mat4s matrix;
} GlobalTransform;

/* A node's place in its parent's space: scaled, then rotated, then translated. */
EG_COMPONENT(requires(GlobalTransform),
             default(.rotation = {.raw = {0, 0, 0, 1}}, .scale = {.raw = {1, 1, 1}}))
typedef struct {
    vec3s translation;
    EG_ALIGNAS(16) versors rotation;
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

/* Internal: what it takes to pass a Local component down the tree into a Result. The names that start with
 * EgSpatial may change in any release. */
#define EG_DETAIL_PROPAGATION(Local, Result)                                   \
    EG_RESOURCE(transient)                                                     \
    typedef struct {                                                           \
        uint64_t removals;                                                     \
    } EgSpatial##Local##State;                                                 \
                                                                               \
    EG_QUERY(has Local)                                                        \
    typedef struct {                                                           \
        eg_entity self;                                                        \
    } EgSpatial##Local##Holders;                                               \
                                                                               \
    EG_QUERY(changed Local or ChildOf)                                         \
    typedef struct {                                                           \
        eg_entity self;                                                        \
    } EgSpatial##Local##Changes;                                               \
                                                                               \
    EG_QUERY(self maybe ChildOf nearest above, above has Local, parents first) \
    typedef struct {                                                           \
        const Local *local;                                                    \
        Result *result;                                                        \
        struct {                                                               \
            const Result *result;                                              \
        } above;                                                               \
    } EgSpatial##Local##Tree

/* Internal: for propagate_transforms. */
EG_DETAIL_PROPAGATION(Transform, GlobalTransform);

/* Internal: for propagate_visibility. */
EG_DETAIL_PROPAGATION(Visibility, Shown);

/* The tree queries are not in `uses`, which with threads would bring them up to date on every run. */

/* Brings every GlobalTransform up to date. A node without a Transform passes its parent's on. */
EG_SYSTEM(uses(EgSpatialTransformHolders, EgSpatialTransformChanges),
          writes(GlobalTransform, EgSpatialTransformState))
EG_API void propagate_transforms(eg_world *world);

/* Brings every Shown up to date. A node without a Visibility passes its parent's on. */
EG_SYSTEM(uses(EgSpatialVisibilityHolders, EgSpatialVisibilityChanges),
          writes(Shown, EgSpatialVisibilityState))
EG_API void propagate_visibility(eg_world *world);

EG_END_C

#endif
