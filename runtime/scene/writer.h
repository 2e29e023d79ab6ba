/* Saving. The text is written straight from the world. Jansson would need a tree of the whole scene first,
 * cannot keep a short value on one line, and refuses text that is not UTF-8. */
#ifndef EG_SCENE_WRITER_H
#define EG_SCENE_WRITER_H

#include "scene/fields.h"
#include "scene/ids.h"
#include "scene/output.h"

#include <jansson.h>

typedef enum {
    EG_BY_MEMBER,      /* one holds all the data of the others */
    EG_BY_BYTES,       /* without those bits that are data in no member */
    EG_BY_ALL_MEMBERS, /* an anonymous one, with no member at its start to put its bytes under */
    EG_WITHOUT_DATA    /* all its members are pointers or transient */
} eg_union_form;

/* How an untagged union is saved so that no member loses a bit. It is worked out once a save. */
typedef struct {
    const eg_field *field;
    eg_union_form form;
    const eg_field *member; /* the one to save, or to put the bytes of an anonymous union under */
    char *mask;             /* the data bits of its holder, if it is anonymous; else its own */
    size_t mask_size;
    eg_bytes memory; /* that the mask lies in */
} eg_union_plan;

typedef struct {
    eg_job *job;
    eg_output out;
    EG_LIST(eg_entity) saved; /* these two are sorted */
    EG_LIST(eg_name_rank) ranks;
    EG_LIST(const eg_type *) types; /* that are not transient, by name */
    bool is_partial;                /* some entities are not saved */
    json_t *names; /* of a partial save: for each name, whether several saved entities have it */
    EG_LIST(eg_union_plan) unions;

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

/* `owner` is for messages, and EG_NONE for a resource. */
bool eg_write_value(eg_writer *writer, const eg_type *type, const void *value, eg_entity owner);

#endif
