/* Bringing a scene that has been read into the caller's world.
 *
 * The merge is all or nothing. The edits that follow have been checked, so only memory can fail them. Those
 * that need memory come first, and each notes the edits that would take it back. Values are replaced last,
 * which cannot fail. */
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>
#include <ecsgen/detail/deltas.h>

typedef struct {
    eg_edit edit;
    eg_entity next_sibling; /* that a child had before it was moved */
} undo_step;

/* A load's state from the merge on. It is not on the stack, since an observer may leave by a jump. */
typedef struct {
    eg_job job;
    eg_reader reader;
    EG_LIST(undo_step) undo;
    bool has_told_moves, has_world_ids;
} commit;

/* Zeros are a value that owns nothing. */
static void move_value(const eg_type *type, void *to, const void *from) {
    memcpy(to, from, type->size);
    if (type->internal.drop) memset((void *)(uintptr_t)from, 0, type->size);
}

static bool allocate_value(eg_job *job, eg_edit *edit) {
    edit->value = eg_access_resize(job->world, NULL, 0, edit->type->size, edit->type->alignment);
    return edit->value || eg_job_fail_memory(job);
}

static void free_value(eg_job *job, const eg_edit *edit) {
    if (!edit->value) return;
    if (!edit->is_made && edit->type->internal.drop) edit->type->internal.drop(edit->value);
    eg_access_resize(job->world, edit->value, edit->type->size, 0, 1);
}

static bool take_value(eg_reader *reader, eg_edit *edit) {
    if (!allocate_value(reader->job, edit)) return false;
    move_value(edit->type, edit->value,
               edit->to ? eg_relation_get(reader->side, edit->type, edit->entity, edit->to)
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

/* The merge calls this before any observer, but knows nothing of the scene's ids, so the first call tells
 * all. */
static void tell_moves(eg_entity side, eg_entity now, void *context) {
    (void)side, (void)now;
    commit *state = context;
    const eg_reader *reader = &state->reader;
    const eg_scene_options *options = &state->job.options;
    for (size_t i = 0; !state->has_told_moves && options->moved && i < reader->listed.count; i++)
        options->moved(reader->listed.items[i].was, reader->in_world.items[i], options->context);
    state->has_told_moves = true;
}

/* An observer may have destroyed what the edit is about. */
static bool still_applies(const eg_world *world, const eg_edit *edit) {
    return eg_alive(world, edit->entity) && (edit->type || eg_alive(world, edit->id)) &&
           (!edit->to || eg_alive(world, edit->to));
}

static bool has_option(const eg_edit *edit, unsigned options) {
    return edit->type && (edit->type->options & options) == options;
}

static bool needs_memory(const eg_world *world, const eg_edit *edit) {
    if (edit->to) return !eg_related(world, edit->entity, edit->id, edit->to);
    return edit->kind != EG_EDIT_DISABLE && !eg_has(world, edit->entity, edit->id);
}

static eg_status make(eg_world *world, eg_edit *edit) {
    edit->is_made = true;
    switch (edit->kind) {
    case EG_EDIT_ADD: return eg_add(world, edit->entity, edit->id);
    case EG_EDIT_SET: return eg_component_set(world, edit->entity, edit->type, edit->value);
    case EG_EDIT_REMOVE: return eg_access_remove_with_dependents(world, edit->entity, edit->id);
    case EG_EDIT_UNRELATE: return eg_unrelate(world, edit->entity, edit->id, edit->to);
    case EG_EDIT_DISABLE:
        return eg_has(world, edit->entity, edit->id)
                   ? eg_component_enable(world, edit->entity, edit->type, false)
                   : EG_OK;
    default:
        return edit->value ? eg_relation_relate(world, edit->type, edit->entity, edit->to, edit->value)
                           : eg_relate(world, edit->entity, edit->id, edit->to, NULL);
    }
}

static bool note_addition(commit *state, eg_entity entity, const eg_type *type, eg_entity id) {
    return eg_has(state->job.world, entity, id) ||
           eg_list_push(&state->job, &state->undo,
                        (undo_step){.edit = {EG_EDIT_REMOVE, .type = type, entity, id}});
}

/* For the pair, if any, that this entity has by an exclusive relation. */
static bool note_replacement(commit *state, eg_entity entity, const eg_type *type) {
    eg_job *job = &state->job;
    eg_entity other = eg_relation_target(job->world, type, entity);
    if (!other) return true;
    bool is_flipped =
        type->options & EG_OPTION_SYMMETRIC && eg_relation_flipped(job->world, type, entity, other);
    undo_step step = {
        {EG_EDIT_RELATE, .type = type, is_flipped ? other : entity, type->id, is_flipped ? entity : other},
        type->options & EG_OPTION_TREE ? eg_access_next_sibling(job->world, type, entity) : EG_NONE};
    if (!eg_list_push(job, &state->undo, step)) return false;
    eg_edit *edit = &state->undo.items[state->undo.count - 1].edit;
    return !type->size || !eg_can_duplicate(type) ||
           (allocate_value(job, edit) &&
            eg_duplicate(&state->reader, type, memset(edit->value, 0, type->size),
                         eg_relation_get(job->world, type, entity, other)));
}

static bool note_undo(commit *state, const eg_edit *edit) {
    bool is_symmetric = has_option(edit, EG_OPTION_SYMMETRIC);
    for (size_t i = 0; edit->type && i < edit->type->required_count; i++) {
        const eg_type *required = edit->type->required[i];
        if (!note_addition(state, edit->entity, required, required->id) ||
            (is_symmetric && !note_addition(state, edit->to, required, required->id)))
            return false;
    }
    if (!edit->to) return note_addition(state, edit->entity, edit->type, edit->id);
    if (has_option(edit, EG_OPTION_EXCLUSIVE) &&
        (!note_replacement(state, edit->entity, edit->type) ||
         (is_symmetric && !note_replacement(state, edit->to, edit->type))))
        return false;
    return eg_list_push(
        &state->job, &state->undo,
        (undo_step){.edit = {EG_EDIT_UNRELATE, .type = edit->type, edit->entity, edit->id, edit->to}});
}

/* Those that need memory, or else all that are left. */
static bool make_edits(commit *state, bool with_undo) {
    eg_job *job = &state->job;
    for (size_t i = 0; i < state->reader.edits.count && !job->status; i++) {
        eg_edit *edit = &state->reader.edits.items[i];
        if (edit->is_made || !still_applies(job->world, edit)) continue;
        if (!with_undo || (needs_memory(job->world, edit) && note_undo(state, edit)))
            job->status = make(job->world, edit);
    }
    return !job->status;
}

static bool changes_forest(const eg_world *world, const eg_edit *edit) {
    return has_option(edit, EG_OPTION_ACYCLIC | EG_OPTION_EXCLUSIVE) && !edit->is_made &&
           still_applies(world, edit) && needs_memory(world, edit);
}

/* Where several pairs change in a forest, one of the new could close a cycle with one of the old. */
static bool detach_what_moves(commit *state) {
    eg_job *job = &state->job;
    const eg_edit *edits = state->reader.edits.items;
    size_t changes = 0;
    for (size_t i = 0; i < state->reader.edits.count; i++) changes += changes_forest(job->world, &edits[i]);
    for (size_t i = 0; changes > 1 && i < state->reader.edits.count && !job->status; i++)
        if (changes_forest(job->world, &edits[i]) && note_replacement(state, edits[i].entity, edits[i].type))
            job->status = eg_unrelate(job->world, edits[i].entity, edits[i].id, EG_ANY);
    return !job->status;
}

static void put_back_among_siblings(eg_world *world, const undo_step *step) {
    const eg_edit *edit = &step->edit;
    size_t index = eg_relation_source_count(world, edit->type, edit->to) - 1;
    for (eg_entity later = step->next_sibling; later;
         later = eg_access_next_sibling(world, edit->type, later))
        index -= later != edit->entity;
    eg_tree_insert_children(world, edit->type, edit->to, index, &edit->entity, 1);
}

static void take_back(commit *state) {
    eg_world *world = state->job.world;
    eg_reader *reader = &state->reader;
    for (size_t i = state->undo.count; i-- > 0;) {
        undo_step *step = &state->undo.items[i];
        if (still_applies(world, &step->edit) && !make(world, &step->edit) && step->next_sibling &&
            eg_related(world, step->next_sibling, step->edit.id, step->edit.to))
            put_back_among_siblings(world, step);
    }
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
    for (size_t i = 0; i < reader->edits.count; i++) free_value(job, &reader->edits.items[i]);
    eg_world_free(reader->side);
    json_decref(reader->stand_ins);
    eg_list_free(job, &reader->listed);
    eg_list_free(job, &reader->in_world);
    eg_list_free(job, &reader->resources);
    eg_list_free(job, &reader->edits);
    eg_list_free(job, &reader->value);
}

static bool make_all_edits(commit *state) {
    if (!state->has_world_ids) leave_side_ids(&state->reader);
    state->has_world_ids = true;
    return detach_what_moves(state) && make_edits(state, true) && make_edits(state, false);
}

static void free_commit(eg_world *world, commit *state) {
    for (size_t i = 0; i < state->undo.count; i++) free_value(&state->job, &state->undo.items[i].edit);
    eg_list_free(&state->job, &state->undo);
    eg_free_reader(&state->reader);
    eg_access_resize(world, state, sizeof *state, 0, 1);
}

/* The edits that are left are queued. The jump may also have come from the handler, of a merge that failed.
 */
static void finish_after_jump(eg_world *world, void *data) {
    commit *state = data;
    if (state->has_told_moves || !eg_count(state->reader.side)) make_all_edits(state);
    free_commit(world, state);
}

static void merge_and_edit(commit *state) {
    eg_job *job = &state->job;
    eg_reader *reader = &state->reader;
    job->status = eg_access_merge(job->world, reader->side, job->verb, reader->resources.items,
                                  reader->resources.count, job->options.moved ? tell_moves : NULL, state);
    if (job->status) return;
    tell_moves(EG_NONE, EG_NONE, state);
    if (!make_all_edits(state)) take_back(state);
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
