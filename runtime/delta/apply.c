/* Applying a delta: check it, read it into an update, and only then change the replica. */
#include "delta/update.h"

#include <ecsgen/delta.h>
#include <ecsgen/detail/calls.h>

#define APPLY_VERB "delta_apply"

/* What observers will be told of the structure. */
typedef struct {
    eg_world *replica;
    eg_wire_out events; /* pending_event */
} event_list;

typedef struct {
    eg_new_value subject;
    eg_event_kind kind;
    eg_entity previous;
} pending_event;

static bool note_event(void *context, const eg_difference *step) {
    event_list *list = context;
    bool goes = step->kind == EG_DIFF_REMOVED || step->kind == EG_DIFF_PAIR_REMOVED;
    if (!step->type || !(goes || step->kind == EG_DIFF_ADDED || step->kind == EG_DIFF_PAIR_ADDED))
        return true;
    const eg_type *type = eg_type_of(list->replica, step->id);
    if (!eg_access_is_observed(list->replica, type)) return true;
    pending_event event = {
        {type, step->entity, step->target, 0, false}, goes ? EG_REMOVED : EG_ADDED, EG_NONE};
    eg_wire_put(&list->events, &event, sizeof event);
    if (!goes && (type->options & (EG_OPTION_EXCLUSIVE | EG_OPTION_SYMMETRIC)) == EG_OPTION_EXCLUSIVE) {
        event.kind = EG_MOVED;
        event.previous = eg_relation_target(list->replica, type, step->entity);
        if (event.previous) eg_wire_put(&list->events, &event, sizeof event);
    }
    return !list->events.failed;
}

static void tell_event(eg_world *replica, const pending_event *pending) {
    const eg_new_value *subject = &pending->subject;
    eg_event event = {.kind = pending->kind,
                      .value = subject->type->size ? eg_value_in(replica, subject) : NULL,
                      .from = subject->entity,
                      .to = subject->target,
                      .previous = pending->previous,
                      .type = subject->type->id};
    eg_access_tell(replica, subject->type, &event);
}

static void tell_listed(const event_list *list, bool removals) {
    const pending_event *events = (const void *)list->events.bytes;
    for (size_t i = 0; i < list->events.size / sizeof *events; i++)
        if ((events[i].kind == EG_REMOVED) == removals) tell_event(list->replica, &events[i]);
}

static void tell_removals(void *list) {
    tell_listed(list, true);
}

static void *value_to_write(eg_world *world, const eg_new_value *value) {
    eg_entity id = value->type->id;
    if (value->type->role == EG_ROLE_RESOURCE) return eg_resource_mut(world, id);
    return value->target ? eg_pair_mut(world, value->entity, id, value->target)
                         : eg_mut(world, value->entity, id);
}

/* Writes the waiting values, or frees them. */
static void settle_values(eg_update *update) {
    eg_new_value *values = (void *)update->values.bytes;
    for (size_t i = 0; i < update->values.size / sizeof *values; i++) {
        char *decoded = update->value_bytes.bytes + values[i].offset;
        void *living = update->status ? NULL : value_to_write(update->replica, &values[i]);
        values[i].replaces &= living && values[i].type->role != EG_ROLE_RESOURCE;
        if (living)
            eg_replace_value(values[i].type, living, decoded);
        else
            eg_free_owned(eg_whole_value(values[i].type, decoded));
    }
    eg_wire_free(&update->value_bytes);
}

/* It is not on the stack, since an observer may leave by a jump. */
typedef struct {
    eg_update update;
    event_list list;
    bool is_settled;
} commit;

static void settle_update(commit *state) {
    eg_access_draft_free(state->update.draft);
    settle_values(&state->update);
    state->is_settled = true;
}

static void commit_draft(commit *state) {
    eg_update *update = &state->update;
    event_list *list = &state->list;
    eg_status status = EG_ERR_MEMORY;
    if (eg_access_compare(update->replica, eg_access_draft_world(update->draft), true, note_event, list))
        status = eg_access_draft_commit(update->draft, list->events.size ? tell_removals : NULL, list);
    if (status)
        eg_update_fail(update, status, "%s",
                       status == EG_ERR_MEMORY
                           ? "out of memory"
                           : "an observer made an entity, but a replica has none of its own");
}

static void commit_update(commit *state) {
    eg_update *update = &state->update;
    if (!update->status && update->draft) commit_draft(state);
    settle_update(state);

    if (!update->status) tell_listed(&state->list, false);
    const eg_new_value *values = (const void *)update->values.bytes;
    for (size_t i = 0; i < update->values.size / sizeof *values; i++)
        if (values[i].replaces) tell_event(update->replica, &(pending_event){values[i], EG_SET, EG_NONE});
}

/* A jump from EG_REMOVED finds it unsettled, and the replica then stays as it was. */
static void free_commit(eg_world *replica, void *data) {
    commit *state = data;
    if (!state->is_settled) {
        state->update.status = EG_ERR_INVALID;
        settle_update(state);
    }
    eg_wire_free(&state->list.events);
    eg_wire_free(&state->update.values);
    eg_access_resize(replica, state, sizeof *state, 0, 1);
}

static eg_status apply_steps(eg_world *replica, eg_wire_in steps, uint64_t value_bytes) {
    commit *state = eg_access_resize(replica, NULL, 0, sizeof *state, _Alignof(commit));
    if (!state || !eg_access_guard(replica, free_commit, state)) {
        eg_access_resize(replica, state, sizeof *state, 0, 1);
        return eg_access_fail(replica, EG_ERR_MEMORY, APPLY_VERB, "out of memory");
    }
    *state = (commit){.update = {replica, NULL, {.world = replica}, {.world = replica}, EG_OK, ""},
                      .list = {replica, {.world = replica}}};
    eg_update_read(&state->update, steps, value_bytes);
    eg_defer_begin(replica); /* what observers do waits until all are told */
    commit_update(state);
    eg_update outcome = state->update;
    eg_access_unguard(replica);
    free_commit(replica, state);
    eg_defer_end(replica);
    return outcome.status ? eg_access_fail(replica, outcome.status, APPLY_VERB, outcome.reason) : EG_OK;
}

/* Leaves `in` with the steps alone. Returns what is wrong, or NULL. */
static const char *unwrap_delta(eg_wire_in *in) {
    eg_wire_in whole = *in;
    const char *magic = eg_wire_take(in, EG_DELTA_MAGIC_SIZE);
    if (!magic || memcmp(magic, EG_DELTA_MAGIC, EG_DELTA_MAGIC_SIZE) != 0)
        return "the bytes are not a delta of this version";
    if (in->left <= 8 ||
        eg_wire_number(whole.next + whole.left - 8, 8) != eg_wire_mix_bytes(0, whole.next, whole.left - 8))
        return "the bytes are damaged or cut short";
    in->left -= 8;
    return NULL;
}

eg_status eg_delta_apply(eg_world *replica, const void *bytes, size_t size) {
    eg_status status = eg_access_require_idle(replica, APPLY_VERB);
    if (status) return status;
    if (!bytes && size) return eg_access_fail(replica, EG_ERR_INVALID, APPLY_VERB, "`bytes` is NULL");
    eg_wire_in in = {bytes, size, false};
    const char *damage = unwrap_delta(&in);
    if (damage) return eg_access_fail(replica, EG_ERR_FORMAT, APPLY_VERB, damage);

    bool has_base = eg_wire_take_number(&in, 1);
    eg_digest digest = has_base ? eg_digest_of(replica) : (eg_digest){0};
    if (digest.encoder.status) return eg_fail_encoding(replica, APPLY_VERB, digest.type, &digest.encoder);
    if (has_base ? eg_wire_take_number(&in, 8) != digest.sum || in.failed : eg_count(replica) != 0)
        return eg_access_fail(replica, EG_ERR_FORMAT, APPLY_VERB,
                              has_base ? "the replica is not in the state of the delta's base"
                                       : "a delta without a base needs a replica without entities");

    return apply_steps(replica, in, digest.value_bytes);
}
