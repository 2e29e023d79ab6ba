/* Saving and loading worlds as JSON. Link ecsgen::scene. The format is in docs/scenes.md. */
#ifndef ECSGEN_SCENE_H
#define ECSGEN_SCENE_H

#include <ecsgen/runtime.h>

EG_BEGIN_C

/* The version of the format that is written. All earlier ones are read too. */
#define EG_SCENE_VERSION 1

/* Bytes of text in a scene, and in one value. */
#define EG_MAX_SCENE_SIZE (UINT64_C(1) << 32)
#define EG_MAX_SCENE_VALUE_SIZE (UINT64_C(1) << 28)
/* Objects and arrays within each other. */
#define EG_MAX_SCENE_DEPTH 128
/* Entities that one load makes as parts of instances. */
#define EG_MAX_SCENE_PARTS (1U << 22)

/* Zero means the default. */
typedef struct {
    /* Saving: only this entity and all that would cascade from it, and no resources. */
    eg_entity root;
    /* Loading: pass over types, fields, enum names and array elements that are gone. */
    bool skip_unknown;
    /* Loading: told each entity's id in the scene and its new one, before any observer runs. */
    void (*moved)(eg_entity was, eg_entity now, void *context);
    void *context;
    /* Saving: an entity that is not saved goes by its name, where a reference or a pair leads to it. */
    bool by_name;
    /* Saving: leave inactive entities out. */
    bool skip_inactive;
    /* Loading: an entity whose name the world has is changed, and not added. Each needs a name of its own. */
    bool update;
} eg_scene_options;

/* Replaces the file in one step; a failure leaves the old one. `options` may be NULL, in all four calls. */
EG_API eg_status eg_scene_save(eg_world *world, const char *path, const eg_scene_options *options);

/* Adds the file's entities to the world, and replaces the resources that it names. All or nothing. */
EG_API eg_status eg_scene_load(eg_world *world, const char *path, const eg_scene_options *options);

/* Saves to memory. `*text` ends in a NUL that `*size` does not count: free() it. `size` may be NULL. */
EG_API eg_status eg_scene_write(eg_world *world, char **text, size_t *size, const eg_scene_options *options);

/* Loads from memory. `text` needs no NUL. */
EG_API eg_status eg_scene_read(eg_world *world, const char *text, size_t size,
                               const eg_scene_options *options);

EG_END_C

#endif
