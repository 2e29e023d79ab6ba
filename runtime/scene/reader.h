/* Loading. A scene is read into an empty side world, where every rule is checked, and which is then merged:
 * so a wrong scene changes nothing.
 *
 * An entity of the caller's world that the scene names or updates has a stand-in there. What is done to a
 * stand-in is also noted as an edit, which is made in the caller's world after the merge. Values hold the ids
 * of that world from the start; all other ids here are the side world's, unless they say so. */
#ifndef EG_SCENE_READER_H
#define EG_SCENE_READER_H

#include "scene/ids.h"
#include "scene/source.h"

#include <ecsgen/detail/descriptors.h>

/* A name under which a scene may speak of a type. */
typedef struct eg_known_type {
    const eg_type *type;
    eg_string module, name;
    size_t number; /* of the type, in order of registration */
    bool is_old;
} eg_known_type;

/* An entity's id in the scene, and in the side world. */
typedef struct {
    eg_entity was, side;
} eg_scene_id;

/* An entity that the scene lists, and where its members are in the text. */
typedef struct {
    eg_entity was;
    const char *tags, *components, *disabled, *is;
    size_t first_edit; /* those of its tags, components and switches follow each other from here */
} eg_listed;

/* The last two only take back others. */
typedef enum {
    EG_EDIT_ADD,
    EG_EDIT_SET,
    EG_EDIT_DISABLE,
    EG_EDIT_RELATE,
    EG_EDIT_REMOVE,
    EG_EDIT_UNRELATE
} eg_edit_kind;

/* A change to the caller's world that the merge does not make. */
typedef struct {
    eg_edit_kind kind;
    bool has_value;
    bool is_made;        /* or tried: the world has taken its value */
    const eg_type *type; /* NULL for an entity that serves as a tag or as a kind of relation */
    eg_entity entity, id, to;
    void *value; /* once it has left the side world */
} eg_edit;

typedef struct {
    eg_job *job;
    eg_source source;
    eg_world *side;

    EG_LIST(eg_known_type) known;   /* sorted */
    EG_LIST(const char *) named_in; /* by type number: the object that last named it */
    EG_LIST(eg_scene_id) ids;       /* sorted */
    EG_LIST(eg_name_rank) ranks;

    /* By the side world's ids, less 1. The listed entities come first, in the order of the scene. */
    EG_LIST(eg_listed) listed;
    EG_LIST(eg_entity) in_world; /* the id that each has there, or will get */
    eg_entity last_new;          /* in the world */
    json_t *stand_ins;           /* by their ids in the world; or NULL */

    EG_LIST(const eg_type *) resources; /* that the scene has */
    EG_LIST(eg_edit) edits;

    eg_bytes name, value, older_value; /* scratch */
} eg_reader;

/* types.c */

bool eg_list_known_types(eg_reader *reader);

/* NULL if no type has or had this name. */
const eg_known_type *eg_find_type(const eg_reader *reader, eg_string name);

/* Reads the name of a type of this role. `*type` is NULL if it is to be passed over. Within one `owner`,
 * unless that is NULL, a type may be named once. */
bool eg_read_type(eg_reader *reader, const char *at, eg_role role, const char *owner, const eg_type **type);

/* read_values.c */

/* Reads a value over a copy that `start` makes, or with NULL over the default. The caller owns `*value`,
 * which lies in the scratch, and is NULL without data. With NULL for `type`, only checks that the text is
 * JSON. */
typedef bool eg_start_value(void *context, const eg_type *type, void *zeros, bool *is_copy);
bool eg_read_value(eg_reader *reader, eg_items *item, const eg_type *type, void **value,
                   eg_start_value *start, void *context);

/* read_scalars.c */

/* Reads a name into `reader->name`, with a NUL. */
bool eg_read_name(eg_reader *reader, eg_items *item);

bool eg_read_id(eg_reader *reader, const char *value, eg_entity *id);

/* Reads an id of the scene or {"named": ...}. */
bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity);

/* side_world.c */

/* The entity with this id in the scene, or EG_NONE. */
static inline eg_entity eg_side_entity(const eg_reader *reader, eg_entity id) {
    const eg_scene_id *found = eg_list_find_id(&reader->ids, id);
    return found ? found->side : EG_NONE;
}

/* For a message: its id in the scene, or else its name. */
EG_COLD eg_spelled eg_spell_entity(const eg_reader *reader, eg_entity entity);

static inline eg_entity eg_id_in_world(const eg_reader *reader, eg_entity entity) {
    return entity & EG_TYPE_BIT ? entity : reader->in_world.items[entity - 1];
}

static inline bool eg_is_stand_in(const eg_reader *reader, eg_entity entity) {
    return reader->stand_ins && !(entity & EG_TYPE_BIT) &&
           eg_alive(reader->job->world, eg_id_in_world(reader, entity));
}

/* Passes on the status of a call on the side world, where only memory and limits can fail. */
bool eg_check_side(eg_reader *reader, eg_status status);

/* These two give EG_NONE if they fail. */
eg_entity eg_side_create(eg_reader *reader);
eg_entity eg_stand_in_for(eg_reader *reader, eg_entity in_world);

/* A tag, or a component with its default. */
bool eg_side_add(eg_reader *reader, eg_entity entity, eg_entity id);

/* These two take the value, also if they fail. `at` is where a pair's fault is told. */
bool eg_side_set(eg_reader *reader, eg_entity entity, const eg_type *type, void *value);
bool eg_side_relate(eg_reader *reader, const char *at, eg_pair pair, void *value_or_null);

bool eg_side_disable(eg_reader *reader, eg_entity entity, const eg_type *type);

/* Whether the pair is there already, or would replace another. */
bool eg_side_is_taken(const eg_reader *reader, eg_pair pair);

/* Zeros in the scratch, with room for a value of the type. NULL if memory runs out. */
static inline void *eg_scratch_value(eg_reader *reader, const eg_type *type) {
    return eg_zeros_in(reader->job, &reader->value, type->size, type->alignment);
}

static inline bool eg_can_duplicate(const eg_type *type) {
    return type->internal.copy || !type->internal.drop;
}

/* Copies a value, which the caller then owns, into zeros. */
bool eg_duplicate(eg_reader *reader, const eg_type *type, void *zeros, const void *value);

/* As eg_access_pairs, without the children in a tree, which may be many. */
bool eg_visit_own_pairs(const eg_world *world, eg_entity entity, const eg_type *relation,
                        bool (*visit)(void *context, const eg_pair *pair), void *context);

/* Gives a stand-in the pairs by this relation that its entity has, and that the scene leaves alone. With
 * NULL, those of all kinds. They are no edits. */
bool eg_import_pairs(eg_reader *reader, eg_entity stand_in, const eg_type *relation, bool with_children);

/* Fails if the scene's pairs and the world's together close a cycle. */
bool eg_check_cycles_through_world(eg_reader *reader);

/* read_entities.c and instances.c, in the order of a load. */

bool eg_create_entities(eg_reader *reader, eg_items *entities);
/* The tags, components and switches of one. `start` is as for eg_read_value. */
bool eg_read_held(eg_reader *reader, eg_entity entity, eg_start_value *start, void *context);
bool eg_read_relations(eg_reader *reader, const char *relations);
bool eg_read_instances(eg_reader *reader);

/* commit.c: merges the side world, and makes the edits. */
void eg_commit(eg_reader *reader);

/* Frees what the reader still holds once the text is read. */
void eg_free_reader(eg_reader *reader);

#endif
