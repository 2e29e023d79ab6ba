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

typedef enum { EG_EDIT_ADD, EG_EDIT_SET, EG_EDIT_DISABLE, EG_EDIT_RELATE } eg_edit_kind;

typedef struct {
    eg_edit_kind kind;
    const eg_type *type; /* NULL for an entity that serves as a tag or as a kind of relation */
    eg_entity entity, id, to;
    bool has_value;
    bool is_of_old;   /* `entity` is a stand-in */
    bool is_made;     /* or tried: the world has taken its value */
    bool is_new_pair; /* it has been made, and replaced none */
    void *value;      /* once it has left the side world */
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
    bool has_told_moves;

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

/* Zeros in the scratch, with room for a value of the type. NULL if memory runs out. */
void *eg_scratch_value(eg_reader *reader, const eg_type *type);

/* Reads a name into `reader->name`, with a NUL. */
bool eg_read_name(eg_reader *reader, eg_items *item);

/* read_outline.c */

/* Notes one member of an object that may have only these keys, and returns which it is; or fails with -1. */
int eg_read_member(eg_reader *reader, const eg_items *member, const char *const *keys, eg_items *members);

/* The same for all of them. A missing one gets a NULL value. */
bool eg_read_members(eg_reader *reader, eg_items *object, const char *const *keys, eg_items *members);

/* Fails the load with what was expected instead. Returns false. */
EG_COLD bool eg_refuse_value(eg_reader *reader, const char *value, const char *expected);

static inline bool eg_expect(eg_reader *reader, const char *value, char opener, const char *expected) {
    return EG_LIKELY(*value == opener) || eg_refuse_value(reader, value, expected);
}

/* Whether the value stands for an entity, rather than for a type. */
bool eg_is_entity(const char *value);
bool eg_read_id(eg_reader *reader, const char *value, eg_entity *id);

/* Reads an id of the scene or {"named": ...}. */
bool eg_read_entity(eg_reader *reader, const char *value, eg_entity *entity);

/* The entity with this id in the scene, or EG_NONE. */
static inline eg_entity eg_side_entity(const eg_reader *reader, eg_entity id) {
    const eg_scene_id *found = eg_list_find_id(&reader->ids, id);
    return found ? found->side : EG_NONE;
}

/* For a message: its id in the scene, or else its name. */
EG_COLD eg_spelled eg_spell_entity(const eg_reader *reader, eg_entity entity);

/* side_world.c */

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

/* Copies a value, which the caller then owns, into zeros. */
bool eg_duplicate(eg_reader *reader, const eg_type *type, void *zeros, const void *value);

/* Gives a stand-in the pairs by this relation that its entity has, and that the scene leaves alone. With
 * NULL, those of all kinds. They are no edits. */
bool eg_import_pairs(eg_reader *reader, eg_entity stand_in, const eg_type *relation, bool with_children);

/* Fails if the scene's pairs and the world's together close a cycle. */
bool eg_check_cycles_through_world(eg_reader *reader);

/* read_entities.c, read_relations.c and instances.c, in the order of a load. */

bool eg_create_entities(eg_reader *reader, eg_items *entities);
/* The tags, components and switches of one. `start` is as for eg_read_value. */
bool eg_read_held(eg_reader *reader, eg_entity entity, eg_start_value *start, void *context);
bool eg_read_relations(eg_reader *reader, const char *relations);
bool eg_read_instances(eg_reader *reader);

/* commit.c: merges the side world, and makes the edits. */
void eg_commit(eg_reader *reader);

/* Frees what is kept after the text has been read. */
void eg_free_reader(eg_reader *reader);

#endif
