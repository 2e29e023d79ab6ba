/* Saving. The text is written straight from the world, with no tree in between: Jansson would need
 * one of the whole scene, and cannot keep a short value on one line. */
#ifndef EG_SCENE_WRITER_H
#define EG_SCENE_WRITER_H

#include "scene/ids.h"
#include "scene/output.h"
#include "scene/unions.h"

#include <jansson.h>

typedef struct {
    eg_job *job;
    eg_output out;
    EG_LIST(eg_entity) saved; /* these two are sorted */
    EG_LIST(eg_name_rank) ranks;
    EG_LIST(const eg_type *) types; /* that are not transient, by name */
    bool is_partial;                /* some entities are not saved */
    json_t *names; /* of a partial save: for each name, whether several saved entities have it */
    eg_union_plans unions;

    /* Scratch. */
    EG_LIST(eg_held) held;
    EG_LIST(eg_pair) pairs;
} eg_writer;

static inline bool eg_is_saved(const eg_writer *writer, eg_entity entity) {
    return eg_list_find_id(&writer->saved, entity) != NULL;
}

/* Whether an entity that is not saved can go by its name. */
static inline bool eg_goes_by_name(const eg_writer *writer, eg_entity entity) {
    const eg_world *world = writer->job->world;
    const char *name =
        writer->job->options.by_name && eg_alive(world, entity) ? eg_name(world, entity) : NULL;
    return name && eg_lookup(world, name) == entity && !json_object_get(writer->names, name);
}

/* Its id, {"named": ...} or null. */
void eg_write_entity_id(eg_writer *writer, eg_entity entity);

static inline int eg_order_types(const eg_type *a, const eg_type *b) {
    int order = a->module == b->module ? 0 : strcmp(a->module, b->module);
    return order ? order : strcmp(a->name, b->name);
}

/* Each writes one member of the scene. */
bool eg_write_entities(eg_writer *writer, eg_group *scene);
bool eg_write_relations(eg_writer *writer, eg_group *scene);

/* `owner` is for messages, and EG_NONE for a resource. */
bool eg_write_value(eg_writer *writer, const eg_type *type, const void *value, eg_entity owner);

#endif
