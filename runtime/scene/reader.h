/* Loading. A scene is read into an empty side world, which is then merged: so a failure changes nothing. */
#ifndef EG_SCENE_READER_H
#define EG_SCENE_READER_H

#include "scene/ids.h"
#include "scene/source.h"

/* A name under which a scene may speak of a type. */
typedef struct eg_known_type {
    const eg_type *type;
    const char *name;
    size_t module_length, name_length;
    size_t number; /* of the type, in order of registration */
} eg_known_type;

/* An entity's id in the scene, and in the side world. */
typedef struct {
    eg_entity was, side;
} eg_scene_id;

typedef struct {
    eg_job *job;
    eg_source source;
    eg_world *side;

    EG_LIST(eg_known_type) known;   /* sorted */
    EG_LIST(const char *) named_in; /* by type number: the object that last named it */
    EG_LIST(eg_scene_id) ids;       /* sorted */
    EG_LIST(eg_entity) was;         /* in the order of the scene, which is that of the side world's indices */

    EG_LIST(const eg_type *) resources; /* that the scene has */
    EG_LIST(eg_name_rank) ranks;

    eg_bytes scratch;
} eg_reader;

/* types.c */

bool eg_list_known_types(eg_reader *reader);

/* NULL if no type has or had this name. */
const eg_known_type *eg_find_type(const eg_reader *reader, eg_string name);

/* Reads the name of a type of this role. `*type` is NULL if it is to be passed over. Within one `owner`,
 * unless that is NULL, a type may be named once. */
bool eg_read_type(eg_reader *reader, const char *at, eg_role role, const char *owner, const eg_type **type);

/* read_values.c */

/* Reads a value over the default that `value` holds. With NULL for `type`, only checks that it is JSON. Moves
 * `items` past it. */
bool eg_read_value(eg_reader *reader, eg_items *items, const eg_type *type, void *value);

/* Reads a name into the scratch, with a NUL. */
bool eg_read_name(eg_reader *reader, eg_items *items);

/* read_outline.c */

/* Finds the members of an object, which may have only these keys. A missing one gets a NULL value. */
bool eg_read_members(eg_reader *reader, eg_items *object, const char *const *keys, eg_items *members);

/* Fails the load with what was expected instead. Returns false. */
EG_COLD bool eg_refuse_value(eg_reader *reader, const char *value, const char *expected);

static inline bool eg_expect(eg_reader *reader, const char *value, char opener, const char *expected) {
    return EG_LIKELY(*value == opener) || eg_refuse_value(reader, value, expected);
}

/* Whether the value is spelled as an id, rather than as a type's name. */
bool eg_is_id(const char *value);
bool eg_read_id(eg_reader *reader, const char *value, eg_entity *id);

/* The side world's entity with this id in the scene, or EG_NONE. */
static inline eg_entity eg_side_entity(const eg_reader *reader, eg_entity id) {
    const eg_scene_id *found = eg_list_find_id(&reader->ids, id);
    return found ? found->side : EG_NONE;
}

static inline eg_entity eg_id_in_scene(const eg_reader *reader, eg_entity side) {
    return reader->was.items[side - 1];
}

/* Reads the id of one of the scene's entities, and gives the side world's. */
bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity);

/* Passes on the status of a call on the side world, where only memory and limits can fail. */
bool eg_check_side(eg_reader *reader, eg_status status);

/* Room in the scratch for a value of the type, which holds its default. NULL if memory runs out. */
void *eg_scratch_value(eg_reader *reader, const eg_type *type);

/* read_entities.c and read_relations.c; each takes a member of the scene. */

bool eg_create_entities(eg_reader *reader, const char *entities);
bool eg_read_entities(eg_reader *reader, const char *entities);
bool eg_read_relations(eg_reader *reader, const char *relations);

#endif
