/* Loads any text as a scene. It must be refused with a place and no trace, or be JSON and give a sound world
 * that is saved and loaded again without change. */
#include "overlaps.ecs.h"
#include "prefabs.ecs.h"
#include "quests.ecs.h"
#include "saga.ecs.h"

#include <ecsgen/scene.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "not so: %s\n", what);
    abort();
}

static void check_error(eg_status status, const char *message, void *context) {
    (void)context;
    if (status == EG_ERR_FORMAT)
        require(strstr(message, ": line "), message);
    else
        require(strstr(message, "is a pointer") || strstr(message, "and no `copy`"), message);
}

static eg_world *new_world(void) {
    eg_world *world = eg_world_new(&(eg_world_options){.on_error = check_error});
    saga_register(world);
    overlaps_register(world);
    prefabs_register(world);
    quests_register(world);
    return world;
}

/* For the scene to name and to update. */
static void add_residents(eg_world *world) {
    eg_entity town = eg_create(world);
    eg_entity gate = eg_create(world);
    eg_set_name(world, town, "town");
    eg_set_name(world, gate, "gate");
    PartOf_relate(world, gate, town);
    Follows_relate(world, town, gate);
    Target_set(world, town, (Target){gate});
}

static void check_json(const char *text, size_t size) {
    size_t mark = *text == '\xEF' ? 3 : 0;
    json_error_t error;
    json_t *tree = json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    require(tree || json_error_code(&error) == json_error_null_byte_in_key ||
                json_error_code(&error) == json_error_numeric_overflow,
            error.text);
    json_decref(tree);
}

static void check_round_trip(eg_world *world) {
    char *first = NULL;
    char *second = NULL;
    size_t size = 0;
    if (eg_scene_write(world, &first, &size, NULL)) return;
    eg_world *again = new_world();
    require(!eg_scene_read(again, first, size, NULL), "what is saved loads");
    require(eg_world_hash(again) == eg_world_hash(world), "the world is the same");
    require(!eg_scene_write(again, &second, NULL, NULL) && !strcmp(first, second), "the text is the same");
    eg_world_free(again);
    free(first);
    free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    eg_world *world = new_world();
    add_residents(world);
    uint64_t hash = eg_world_hash(world);
    if (eg_scene_read(world, (const char *)data, size,
                      &(eg_scene_options){.skip_unknown = size % 2, .update = size / 2 % 2})) {
        require(eg_world_hash(world) == hash, "a failure changes nothing");
    } else {
        require(eg_world_validate(world), "the world is sound");
        check_json((const char *)data, size);
        check_round_trip(world);
    }
    eg_world_free(world);
    return 0;
}
