/* Edits, and taking them back. Applying an edit turns it into its inverse, which is what the undo list keeps,
 * so an undo leaves alone all that the game has done since. What has no inverse, such as a destroy, is taken
 * back from a snapshot, and only until the next frame. */
#include "inspector/values.h"

#include <stdlib.h>

enum { MOST_GAINED = 64 };

typedef bool edit_step(eg_ask *ask, eg_edit *edit);

struct eg_edit {
    edit_step *apply; /* NULL if nothing can take the edit back */
    eg_entity entity, type, to;
    bool on;
    char path[EG_PATH_SIZE];
    char text[EG_JSON_TEXT_SIZE];
    char label[256];
    void *value; /* of a component that was removed, or of a field before it was set */
    void *scratch;
    size_t gained_count;
    eg_entity gained[MOST_GAINED]; /* what an add brought, because the component requires it */
    eg_world *snapshot;
};

static void free_edit(eg_edit *edit) {
    if (!edit) return;
    free(edit->value);
    free(edit->scratch);
    eg_world_free(edit->snapshot);
    free(edit);
}

static void forget_oldest(eg_inspector *inspector, size_t count) {
    for (size_t i = 0; i < count; i++) free_edit(inspector->undo[i]);
    inspector->undo_count -= count;
    memmove(inspector->undo, inspector->undo + count, inspector->undo_count * sizeof *inspector->undo);
}

/* Frees the edit that was being applied, and returns the new one. */
static eg_edit *hold(eg_inspector *inspector, eg_edit *edit) {
    free_edit(inspector->applying);
    return inspector->applying = edit;
}

void eg_undo_clear(eg_inspector *inspector) {
    hold(inspector, NULL);
    forget_oldest(inspector, inspector->undo_count);
}

/* The edits before a snapshot go with it, as they may speak of what only it could bring back. */
void eg_undo_next_frame(eg_inspector *inspector) {
    size_t count = inspector->undo_count;
    while (count && !inspector->undo[count - 1]->snapshot) count--;
    if (count) forget_oldest(inspector, count);
}

const char *eg_undo_label(const eg_inspector *inspector) {
    return inspector->undo_count ? inspector->undo[inspector->undo_count - 1]->label : NULL;
}

static bool restore_snapshot(eg_ask *ask, eg_edit *edit) {
    return eg_ask_check(ask, eg_world_copy(ask->world, edit->snapshot));
}

static void keep_snapshot(eg_ask *ask, eg_edit *edit) {
    edit->snapshot = ask->inspector->paused ? eg_snapshot_of(ask->inspector, NULL) : NULL;
    edit->apply = edit->snapshot ? restore_snapshot : NULL;
    ask->inspector->error[0] = '\0';
}

typedef struct {
    const char *path;
    eg_leaf leaf;
} leaf_search;

static bool look_further(void *context, const eg_leaf *leaf) {
    leaf_search *search = context;
    if (strcmp(leaf->path, search->path) != 0) return true;
    search->leaf = *leaf;
    return false;
}

/* Leaves the field's old bytes in the edit, since text cannot spell them all: what follows a NUL, or an array
 * too full to have one. A bit-field shares its bytes, so it leaves its text. */
static bool write_leaf(eg_ask *ask, eg_edit *edit, const eg_type *type, void *value) {
    leaf_search search = {.path = edit->path};
    eg_each_leaf(type, value, look_further, &search);
    if (!search.leaf.piece.field) return eg_ask_refuse(ask, "That field is no longer there.");
    eg_piece leaf = search.leaf.piece;
    if (edit->value) {
        memcpy(eg_piece_bytes(leaf), edit->value, leaf.field->size);
        return true;
    }
    char old[EG_JSON_TEXT_SIZE];
    if (search.leaf.locked || !eg_leaf_spell(leaf, old))
        return eg_ask_refuse(ask, "That field cannot be edited.");
    if (!leaf.field->bit_width) {
        edit->value = malloc(leaf.field->size);
        if (!edit->value) return eg_ask_check(ask, EG_ERR_MEMORY);
        memcpy(edit->value, eg_piece_bytes(leaf), leaf.field->size);
    }
    if (!eg_leaf_parse(ask, leaf, edit->text)) return false;
    memcpy(edit->text, old, strlen(old) + 1);
    return true;
}

static const void *value_to_read(eg_world *world, const eg_edit *edit, eg_role role) {
    if (role == EG_ROLE_RESOURCE) return eg_resource(world, edit->type);
    if (role == EG_ROLE_RELATION) return eg_pair_get(world, edit->entity, edit->type, edit->to);
    return eg_get(world, edit->entity, edit->type);
}

static void *value_to_write(eg_world *world, const eg_edit *edit, eg_role role) {
    if (role == EG_ROLE_RESOURCE) return eg_resource_mut(world, edit->type);
    if (role == EG_ROLE_RELATION) return eg_pair_mut(world, edit->entity, edit->type, edit->to);
    return eg_mut(world, edit->entity, edit->type);
}

/* A copy of the bytes, aligned as the type asks, in the edit's scratch. */
static void *copy_value(eg_edit *edit, const eg_type *type, const void *value) {
    free(edit->scratch);
    char *bytes = edit->scratch = malloc(type->size + type->alignment);
    return bytes ? memcpy(bytes + (0 - (uintptr_t)bytes) % type->alignment, value, type->size) : NULL;
}

/* It is tried on a copy, so that a bad edit wakes no `changed` query. A component is then set, for its
 * observers' sake; but setting one that owns memory would drop what the copy shares. */
static bool set_field(eg_ask *ask, eg_edit *edit) {
    const eg_type *type = eg_type_of(ask->world, edit->type);
    const void *value = type && type->size ? value_to_read(ask->world, edit, type->role) : NULL;
    if (!value) return eg_ask_refuse(ask, "That value is no longer there.");
    void *copy = copy_value(edit, type, value);
    bool done = copy ? write_leaf(ask, edit, type, copy) : eg_ask_check(ask, EG_ERR_MEMORY);
    if (done && type->role == EG_ROLE_COMPONENT && !type->internal.drop)
        done = eg_ask_check(ask, eg_set(ask->world, edit->entity, edit->type, copy));
    else if (done)
        memcpy(value_to_write(ask->world, edit, type->role), copy, type->size);
    return done;
}

static bool rename_entity(eg_ask *ask, eg_edit *edit) {
    const char *name = eg_name(ask->world, edit->entity);
    char old[EG_JSON_TEXT_SIZE];
    if (snprintf(old, sizeof old, "%s", name ? name : "") >= (int)sizeof old) keep_snapshot(ask, edit);
    if (!eg_ask_check(ask, eg_set_name(ask->world, edit->entity, *edit->text ? edit->text : NULL)))
        return false;
    memcpy(edit->text, old, strlen(old) + 1);
    return true;
}

static bool enable_component(eg_ask *ask, eg_edit *edit) {
    bool on = edit->on;
    edit->on = eg_enabled(ask->world, edit->entity, edit->type);
    return eg_ask_check(ask, eg_enable(ask->world, edit->entity, edit->type, on));
}

static bool activate_entity(eg_ask *ask, eg_edit *edit) {
    bool on = edit->on;
    edit->on = eg_is_active(ask->world, edit->entity);
    return eg_ask_check(ask, eg_set_active(ask->world, edit->entity, on));
}

/* One may require another, so those that are refused are tried again. */
static bool remove_gained(eg_ask *ask, eg_edit *edit) {
    if (!eg_ask_check(ask, eg_remove(ask->world, edit->entity, edit->type))) return false;
    for (size_t round = 0; round < edit->gained_count; round++)
        for (size_t i = 0; i < edit->gained_count; i++) eg_remove(ask->world, edit->entity, edit->gained[i]);
    return true;
}

static bool add_component(eg_ask *ask, eg_edit *edit) {
    const eg_type *type = eg_type_of(ask->world, edit->type);
    if (eg_has(ask->world, edit->entity, edit->type)) return eg_ask_refuse(ask, "It has that already.");
    for (size_t i = 0; type && i < type->required_count && edit->gained_count < MOST_GAINED; i++)
        if (!eg_has(ask->world, edit->entity, type->required[i]->id))
            edit->gained[edit->gained_count++] = type->required[i]->id;
    edit->apply = remove_gained;
    return eg_ask_check(ask, eg_add(ask->world, edit->entity, edit->type));
}

static bool restore_component(eg_ask *ask, eg_edit *edit) {
    const eg_type *type = eg_type_of(ask->world, edit->type);
    void *value = edit->value && type ? copy_value(edit, type, edit->value) : NULL;
    eg_status status = edit->value ? eg_set(ask->world, edit->entity, edit->type, value)
                                   : eg_add(ask->world, edit->entity, edit->type);
    if (!status && !edit->on) status = eg_enable(ask->world, edit->entity, edit->type, false);
    return eg_ask_check(ask, status);
}

static bool remove_component(eg_ask *ask, eg_edit *edit) {
    const eg_type *type = eg_type_of(ask->world, edit->type);
    if (!eg_has(ask->world, edit->entity, edit->type)) return eg_ask_refuse(ask, "It no longer has that.");
    edit->apply = restore_component;
    edit->on = eg_enabled(ask->world, edit->entity, edit->type);
    if (type && type->internal.drop) {
        keep_snapshot(ask, edit);
    } else if (type && type->size) {
        edit->value = malloc(type->size);
        if (!edit->value) return eg_ask_check(ask, EG_ERR_MEMORY);
        memcpy(edit->value, eg_get(ask->world, edit->entity, edit->type), type->size);
    }
    return eg_ask_check(ask, eg_remove(ask->world, edit->entity, edit->type));
}

static bool destroy_created(eg_ask *ask, eg_edit *edit) {
    return eg_ask_check(ask, eg_destroy(ask->world, edit->entity));
}

static bool destroy_entity(eg_ask *ask, eg_edit *edit) {
    keep_snapshot(ask, edit);
    return destroy_created(ask, edit);
}

/* With `to`, as its child along the tree `type`. */
static bool create_entity(eg_ask *ask, eg_edit *edit) {
    edit->apply = destroy_created;
    edit->entity = eg_create(ask->world);
    if (!edit->entity) return eg_ask_check(ask, EG_ERR_MEMORY);
    eg_json_id(ask->reply, "id", edit->entity);
    if (!edit->to || eg_ask_check(ask, eg_relate(ask->world, edit->entity, edit->type, edit->to, NULL)))
        return true;
    eg_destroy(ask->world, edit->entity);
    return false;
}

static const struct {
    const char *verb;
    edit_step *apply;
    bool names_type;
} verbs[] = {
    {"set", set_field, true},           {"rename", rename_entity, false},
    {"switch", enable_component, true}, {"activate", activate_entity, false},
    {"add", add_component, true},       {"remove", remove_component, true},
    {"create", create_entity, false},   {"destroy", destroy_entity, false},
};

static bool read_edit(eg_ask *ask, eg_edit *edit) {
    edit->entity = eg_ask_number(ask, "id");
    edit->type = eg_ask_number(ask, "type");
    edit->to = eg_ask_number(ask, "to");
    edit->on = eg_ask_number(ask, "on") != 0;
    eg_form_value(ask->form, "path", edit->path, sizeof edit->path);
    bool has_text = eg_form_value(ask->form, "text", edit->text, sizeof edit->text);

    char verb[16];
    eg_form_value(ask->form, "verb", verb, sizeof verb);
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (strcmp(verb, verbs[i].verb) != 0) continue;
        const char *name = eg_name(ask->world, verbs[i].names_type ? edit->type : edit->entity);
        snprintf(edit->label, sizeof edit->label, "%s %.100s%s%.100s", verb, name ? name : "entity",
                 *edit->path && *edit->path != '[' ? "." : "", edit->path);
        edit->apply = verbs[i].apply;
        return has_text || (edit->apply != set_field && edit->apply != rename_entity) ||
               eg_ask_refuse(ask, "Give text of up to %d bytes.", EG_JSON_TEXT_SIZE - 1);
    }
    return eg_ask_refuse(ask, "There is no such edit.");
}

/* It keeps one snapshot at most. */
static void remember(eg_inspector *inspector, eg_edit *edit) {
    inspector->applying = NULL;
    if (edit->snapshot) eg_undo_next_frame(inspector);
    if (inspector->undo_count == EG_UNDO_DEPTH) forget_oldest(inspector, 1);
    inspector->undo[inspector->undo_count++] = edit;
    if (!edit->apply) eg_undo_clear(inspector);
}

void eg_answer_edit(eg_ask *ask) {
    eg_edit *edit = hold(ask->inspector, calloc(1, sizeof *edit));
    if (!edit)
        eg_ask_check(ask, EG_ERR_MEMORY);
    else if (read_edit(ask, edit) && edit->apply(ask, edit))
        remember(ask->inspector, edit);
    hold(ask->inspector, NULL);
}

/* One that fails is forgotten too, so that those before it can be reached. */
void eg_answer_undo(eg_ask *ask) {
    eg_inspector *inspector = ask->inspector;
    if (!inspector->undo_count) {
        eg_ask_refuse(ask, "There is nothing to undo.");
        return;
    }
    eg_edit *edit = hold(inspector, inspector->undo[--inspector->undo_count]);
    edit->apply(ask, edit);
    hold(inspector, NULL);
}
