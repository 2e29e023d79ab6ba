/* What the tests of scenes share. */
#ifndef TESTS_SCENE_SCENES_H
#define TESTS_SCENE_SCENES_H

#include "saga.ecs.h"
#include "support/runner.h"

#include <ecsgen/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Scenes in tests are written with ' for ". The id of the one entity is 1. */
#define SCENE(members) "{'format': 'ecsgen scene', 'version': 1, " members "}"
#define ENTITY(members) SCENE("'entities': [{'id': 1, " members "}]")
#define COMPONENT(name, value) ENTITY("'components': {'saga." name "': " value "}")
#define PAIRS(relation, pairs) \
    SCENE("'entities': [{'id': 1}, {'id': 2}, {'id': 3}], 'relations': {'" relation "': [" pairs "]}")

eg_status read_scene(eg_world *world, const char *text, const eg_scene_options *options);

/* The world's text, which lasts until the next call. */
const char *text_of(eg_world *world, const eg_scene_options *options);

/* The world's text holds this part, which is written with ' for ". */
void assert_written(eg_world *world, const char *part);

/* Saves the world, loads that into it, and returns the copy of `entity`. */
eg_entity reload(eg_world *world, eg_entity entity);

/* The text of a file, which the caller frees. */
char *contents_of(const char *path);

#define VERSION_1_FILE SCENE_FOLDER "/version-1.json"

#endif
