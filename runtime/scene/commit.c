/* Bringing a scene that has been read into the caller's world.
 *
 * The merge is all or nothing. The edits that follow have been checked, so only memory can fail them. Those
 * that add something come first, and are taken back then, with the new entities. */
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

typedef struct {
    eg_entity entity, id;
} addition;

typedef EG_LIST(addition) additions;

/* Zeros are a value that owns nothing. */
static void move_value(const eg_type *type, void *to, const void *from) {
    memcpy(to, from, type->size);
    if (type->internal.drop) memset((void *)(uintptr_t)from, 0, type->size);
}

static bool take_value(eg_reader *reader, eg_edit *edit) {
    const eg_type *type = edit->type;
    edit->value = eg_access_resize(reader->job->world, NULL, 0, type->size, type->alignment);
    if (!edit->value) return eg_job_fail_memory(reader->job);
    move_value(type, edit->value,
               edit->to ? eg_relation_get(reader->side, type, edit->entity, edit->to)
                        : eg_get(reader->side, edit->entity, edit->id));
    return true;
}

/* Without their pairs, nothing cascades from them. */
static bool remove_stand_ins(eg_reader *reader) {
    eg_world *side = reader->side;
    for (size_t i = 0; i < reader->edits.count; i++)
        if (reader->edits.items[i].has_value && !take_value(reader, &reader->edits.items[i])) return false;
    for (eg_entity entity = 1; reader->stand_ins && entity <= reader->in_world.count; entity++)
        if (eg_is_stand_in(reader, entity) &&
            (!eg_check_side(reader, eg_unrelate(side, EG_ANY, EG_ANY, entity)) ||
             !eg_check_side(reader, eg_destroy(side, entity))))
            return false;
    return true;
}

static void tell_moves(eg_entity side, eg_entity now, void *context) {
    (void)side, (void)now;
    eg_reader *reader = context;
    const eg_scene_options *options = &reader->job->options;
    for (size_t i = 0; !reader->has_told_moves && options->moved && i < reader->listed.count; i++)
        options->moved(reader->listed.items[i].was, reader->in_world.items[i], options->context);
    reader->has_told_moves = true;
}

/* An observer may have destroyed what the edit is about. */
static bool still_applies(const eg_world *world, const eg_edit *edit) {
    return eg_alive(world, edit->entity) && (edit->type || eg_alive(world, edit->id)) &&
           (!edit->to || eg_alive(world, edit->to));
}

static bool has_option(const eg_edit *edit, unsigned options) {
    return edit->type && (edit->type->options & options) == options;
}

/* Whether it loses nothing that the world has. */
static bool only_adds(const eg_world *world, const eg_edit *edit) {
    if (edit->kind != EG_EDIT_RELATE)
        return edit->kind != EG_EDIT_DISABLE && !eg_has(world, edit->entity, edit->id);
    if (!has_option(edit, EG_OPTION_EXCLUSIVE)) return !eg_related(world, edit->entity, edit->id, edit->to);
    return !eg_relation_target(world, edit->type, edit->entity) &&
           !(has_option(edit, EG_OPTION_SYMMETRIC) && eg_relation_target(world, edit->type, edit->to));
}

static bool note_lack(eg_job *job, additions *added, eg_entity entity, eg_entity id) {
    return eg_has(job->world, entity, id) || eg_list_push(job, added, (addition){entity, id});
}

static bool note_additions(eg_job *job, additions *added, const eg_edit *edit) {
    for (size_t i = 0; edit->type && i < edit->type->required_count; i++) {
        eg_entity required = edit->type->required[i]->id;
        if (!note_lack(job, added, edit->entity, required) ||
            (edit->to && !note_lack(job, added, edit->to, required)))
            return false;
    }
    return edit->to || note_lack(job, added, edit->entity, edit->id);
}

static eg_status make(eg_world *world, const eg_edit *edit) {
    switch (edit->kind) {
    case EG_EDIT_ADD: return eg_add(world, edit->entity, edit->id);
    case EG_EDIT_SET: return eg_component_set(world, edit->entity, edit->type, edit->value);
    case EG_EDIT_DISABLE:
        return eg_has(world, edit->entity, edit->id)
                   ? eg_component_enable(world, edit->entity, edit->type, false)
                   : EG_OK;
    default:
        return edit->value ? eg_relation_relate(world, edit->type, edit->entity, edit->to, edit->value)
                           : eg_relate(world, edit->entity, edit->id, edit->to, NULL);
    }
}

/* Those that are due, or with NULL all that are left. */
static bool make_edits(eg_reader *reader, bool (*is_due)(const eg_reader *, const eg_edit *),
                       additions *added) {
    eg_job *job = reader->job;
    for (size_t i = 0; i < reader->edits.count && !job->status; i++) {
        eg_edit *edit = &reader->edits.items[i];
        if (edit->is_made || !still_applies(job->world, edit) || (is_due && !is_due(reader, edit))) continue;
        bool adds = only_adds(job->world, edit);
        if (adds && !note_additions(job, added, edit)) return false;
        edit->is_made = true;
        edit->is_new_pair = adds && edit->to;
        job->status = make(job->world, edit);
    }
    return !job->status;
}

static bool moves_in_forest(const eg_reader *reader, const eg_edit *edit) {
    if (!has_option(edit, EG_OPTION_ACYCLIC | EG_OPTION_EXCLUSIVE) || edit->is_made) return false;
    eg_world *world = reader->job->world;
    eg_entity target =
        still_applies(world, edit) ? eg_relation_target(world, edit->type, edit->entity) : EG_NONE;
    return target && target != edit->to;
}

/* Where several pairs change in a forest, one of the new could close a cycle with one of the old. */
static bool clear_the_way(eg_reader *reader) {
    size_t changes = 0;
    for (size_t i = 0; i < reader->edits.count; i++) {
        const eg_edit *edit = &reader->edits.items[i];
        changes += has_option(edit, EG_OPTION_ACYCLIC | EG_OPTION_EXCLUSIVE) && !edit->is_made &&
                   !eg_related(reader->job->world, edit->entity, edit->id, edit->to);
    }
    for (size_t i = 0; changes > 1 && i < reader->edits.count && !reader->job->status; i++) {
        const eg_edit *edit = &reader->edits.items[i];
        if (moves_in_forest(reader, edit))
            reader->job->status = eg_unrelate(reader->job->world, edit->entity, edit->id, EG_ANY);
    }
    return !reader->job->status;
}

static bool is_safe_addition(const eg_reader *reader, const eg_edit *edit) {
    return only_adds(reader->job->world, edit) &&
           !(edit->is_of_old && has_option(edit, EG_OPTION_ACYCLIC | EG_OPTION_EXCLUSIVE));
}

static bool is_pair(const eg_reader *reader, const eg_edit *edit) {
    (void)reader;
    return edit->kind == EG_EDIT_RELATE;
}

static void take_back(eg_reader *reader, const additions *added) {
    eg_world *world = reader->job->world;
    for (size_t i = reader->edits.count; i-- > 0;) {
        const eg_edit *edit = &reader->edits.items[i];
        if (edit->is_new_pair && still_applies(world, edit))
            eg_unrelate(world, edit->entity, edit->id, edit->to);
    }
    for (size_t i = added->count; i-- > 0;)
        if (eg_has(world, added->items[i].entity, added->items[i].id))
            eg_remove(world, added->items[i].entity, added->items[i].id);
    for (size_t i = 0; i < reader->in_world.count; i++)
        if (eg_alive(world, reader->in_world.items[i])) eg_destroy(world, reader->in_world.items[i]);
    for (size_t i = 0; i < reader->resources.count; i++) {
        const eg_type *type = reader->resources.items[i];
        void *before = eg_scratch_value(reader, type);
        move_value(type, before, eg_resource_get(reader->side, type));
        eg_resource_set(world, type, before);
    }
}

/* From here on the edits have the world's ids, and `in_world` has only the new ones. */
static void leave_side_ids(eg_reader *reader) {
    for (size_t i = 0; i < reader->edits.count; i++) {
        eg_edit *edit = &reader->edits.items[i];
        edit->entity = eg_id_in_world(reader, edit->entity);
        edit->id = eg_id_in_world(reader, edit->id);
        if (edit->to) edit->to = eg_id_in_world(reader, edit->to);
    }
    const char *key = NULL;
    json_t *stand_in = NULL;
    json_object_foreach(reader->stand_ins, key, stand_in)
        reader->in_world.items[json_integer_value(stand_in) - 1] = EG_NONE;
}

void eg_free_reader(eg_reader *reader) {
    eg_job *job = reader->job;
    for (size_t i = 0; i < reader->edits.count; i++) {
        const eg_edit *edit = &reader->edits.items[i];
        if (!edit->value) continue;
        if (!edit->is_made && edit->type->internal.drop) edit->type->internal.drop(edit->value);
        eg_access_resize(job->world, edit->value, edit->type->size, 0, 1);
    }
    eg_world_free(reader->side);
    json_decref(reader->stand_ins);
    eg_list_free(job, &reader->listed);
    eg_list_free(job, &reader->in_world);
    eg_list_free(job, &reader->resources);
    eg_list_free(job, &reader->edits);
    eg_list_free(job, &reader->value);
}

/* A load's state from the merge on. It is not on the stack, since an observer may leave by a jump. */
typedef struct {
    eg_job job;
    eg_reader reader;
    additions added;
    bool has_world_ids;
} commit;

static bool make_all_edits(commit *state) {
    eg_reader *reader = &state->reader;
    if (!state->has_world_ids) leave_side_ids(reader);
    state->has_world_ids = true;
    return make_edits(reader, is_safe_addition, &state->added) && clear_the_way(reader) &&
           make_edits(reader, is_pair, &state->added) && make_edits(reader, NULL, &state->added);
}

static void free_commit(eg_world *world, commit *state) {
    eg_list_free(&state->job, &state->added);
    eg_free_reader(&state->reader);
    eg_access_resize(world, state, sizeof *state, 0, 1);
}

/* The edits that are left are queued. The jump may also have come from the handler, of a merge that failed.
 */
static void finish_after_jump(eg_world *world, void *data) {
    commit *state = data;
    if (state->reader.has_told_moves || !eg_count(state->reader.side)) make_all_edits(state);
    free_commit(world, state);
}

static void merge_and_edit(commit *state) {
    eg_job *job = &state->job;
    eg_reader *reader = &state->reader;
    job->status = eg_access_merge(job->world, reader->side, job->verb, reader->resources.items,
                                  reader->resources.count, job->options.moved ? tell_moves : NULL, reader);
    if (job->status) return;
    tell_moves(EG_NONE, EG_NONE, reader);
    if (!make_all_edits(state)) take_back(reader, &state->added);
}

void eg_commit(eg_reader *reader) {
    eg_job *job = reader->job;
    if (!remove_stand_ins(reader)) return;
    commit *state = eg_access_resize(job->world, NULL, 0, sizeof *state, _Alignof(commit));
    if (!state || !eg_access_guard(job->world, finish_after_jump, state)) {
        eg_access_resize(job->world, state, sizeof *state, 0, 1);
        eg_job_fail_memory(job);
        return;
    }
    *state = (commit){.job = *job, .reader = *reader};
    state->reader.job = state->reader.source.job = &state->job;
    *reader = (eg_reader){.job = job};
    merge_and_edit(state);
    eg_access_unguard(job->world);
    *job = state->job;
    free_commit(job->world, state);
}
