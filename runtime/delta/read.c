/* Reading the steps of a delta into an update. Nothing in them is trusted. */
#include "delta/update.h"

#include <ecsgen/detail/calls.h>
#include <ecsgen/runtime.h>

#include <stdarg.h>

typedef struct {
    eg_update *update;
    eg_wire_in in;
    eg_world *world;      /* the replica, until there is a draft */
    eg_wire_out type_ids; /* of the types so far, by their numbers */
    eg_wire_out new_ids;  /* of a run of EG_DIFF_CREATED */
    eg_value_encoder patched;
    uint64_t patch_budget;
    eg_difference step; /* its kind is EG_DIFF_KIND_COUNT until the first heading */
    uint64_t index;
    bool is_patch;
} delta_reader;

bool eg_update_fail(eg_update *update, eg_status status, const char *format, ...) {
    if (update->status) return false;
    va_list values;
    va_start(values, format);
    vsnprintf(update->reason, sizeof update->reason, format, values);
    va_end(values);
    update->status = status;
    return false;
}

/* Takes the status of a call on the draft. */
static bool check_step_status(delta_reader *reader, eg_status status) {
    if (status == EG_ERR_MEMORY) return eg_update_fail(reader->update, status, "out of memory");
    return !status ||
           eg_update_fail(reader->update, EG_ERR_FORMAT,
                          "a step does not fit the replica, %zu bytes before the end", reader->in.left);
}

static bool check_step(delta_reader *reader, bool condition) {
    return check_step_status(reader, condition && !reader->in.failed ? EG_OK : EG_ERR_FORMAT);
}

static bool need_draft(delta_reader *reader) {
    eg_update *update = reader->update;
    if (!update->draft) update->draft = eg_access_draft_new(update->replica);
    if (update->draft) reader->world = eg_access_draft_world(update->draft);
    return check_step_status(reader, update->draft ? EG_OK : EG_ERR_MEMORY);
}

static bool create_new_ids(delta_reader *reader) {
    eg_wire_out *ids = &reader->new_ids;
    size_t count = ids->size / sizeof(eg_entity);
    ids->size = 0;
    if (ids->failed) return check_step_status(reader, EG_ERR_MEMORY);
    return !count || (need_draft(reader) &&
                      check_step_status(reader, eg_access_create_ids(
                                                    reader->world, (eg_entity *)(void *)ids->bytes, count)));
}

static bool read_new_type(delta_reader *reader) {
    eg_entity id = eg_wire_take_number(&reader->in, 8);
    uint64_t layout = eg_wire_take_number(&reader->in, 8);
    const eg_type *type = eg_type_of(reader->update->replica, id);
    if (!type)
        return eg_update_fail(reader->update, EG_ERR_FORMAT,
                              "it has a type that the replica has not registered");
    if (layout != eg_layout_hash(type) || type->options & EG_OPTION_TRANSIENT)
        return eg_update_fail(reader->update, EG_ERR_FORMAT, "its %.128s has another layout or other options",
                              type->name);
    eg_wire_put(&reader->type_ids, &id, sizeof id);
    reader->step.id = id;
    return check_step_status(reader, reader->type_ids.failed ? EG_ERR_MEMORY : EG_OK);
}

static bool read_reference(delta_reader *reader) {
    eg_difference *step = &reader->step;
    uint64_t reference = eg_wire_take_varint(&reader->in), number = reference - EG_FIRST_KNOWN_TYPE;
    if (reference == EG_ENTITY_REFERENCE) {
        step->id = eg_access_entity_at(reader->world, eg_wire_take_varint(&reader->in));
        return check_step(reader, step->id && step->kind != EG_DIFF_RESOURCE);
    }
    if (reference == EG_NEW_TYPE_REFERENCE) {
        if (!read_new_type(reader)) return false;
    } else {
        if (!check_step(reader, number < reader->type_ids.size / sizeof(eg_entity))) return false;
        memcpy(&step->id, reader->type_ids.bytes + number * sizeof(eg_entity), sizeof(eg_entity));
    }
    step->type = eg_type_of(reader->update->replica, step->id);
    eg_role role = eg_step_has_target(step->kind) ? EG_ROLE_RELATION : EG_ROLE_COMPONENT;
    return check_step(reader, step->type->role == (step->kind == EG_DIFF_RESOURCE ? EG_ROLE_RESOURCE : role));
}

static bool read_heading(delta_reader *reader) {
    uint64_t heading = eg_wire_take_number(&reader->in, 1), kind = heading & ~(uint64_t)EG_PATCHED;
    /* Creating walks the free ids, so there is one run of it. */
    bool is_late_creation = kind == EG_DIFF_CREATED && reader->new_ids.bytes;
    if (!check_step(reader, kind < EG_DIFF_KIND_COUNT && !is_late_creation) || !create_new_ids(reader))
        return false;
    reader->step = (eg_difference){.kind = (eg_difference_kind)kind};
    reader->is_patch = heading & EG_PATCHED;
    return !eg_step_has_id(reader->step.kind) || read_reference(reader);
}

const void *eg_value_in(const eg_world *world, const eg_new_value *value) {
    eg_entity id = value->type->id;
    if (value->type->role == EG_ROLE_RESOURCE) return eg_resource(world, id);
    return value->target ? eg_pair_get(world, value->entity, id, value->target)
                         : eg_get(world, value->entity, id);
}

/* Leaves the new encoding in `reader->patched`. */
static bool read_patch(delta_reader *reader, const void *old) {
    eg_wire_out *encoding = &reader->patched.out;
    if (!check_step(reader, old != NULL)) return false;
    if (!eg_encode_value(&reader->patched, reader->step.type, old))
        return check_step_status(reader, reader->patched.status);
    if (!check_step(reader, encoding->size && encoding->size <= reader->patch_budget)) return false;
    reader->patch_budget -= encoding->size;
    for (size_t at = 0; at < encoding->size;) {
        uint64_t kept = eg_wire_take_varint(&reader->in), count = eg_wire_take_varint(&reader->in);
        const char *bytes = eg_wire_take(&reader->in, count);
        if (!check_step(reader, bytes && kept <= encoding->size - at && count <= encoding->size - at - kept))
            return false;
        memcpy(encoding->bytes + at + kept, bytes, (size_t)count);
        at += (size_t)(kept + count);
    }
    return true;
}

static bool read_step_value(delta_reader *reader) {
    eg_update *update = reader->update;
    const eg_type *type = reader->step.type;
    eg_new_value value = {type, reader->step.entity, reader->step.target, update->value_bytes.size, false};
    const void *old = eg_value_in(update->replica, &value);
    value.replaces = old != NULL;
    if (!check_step(reader, eg_value_in(reader->world, &value) != NULL)) return false;
    if (reader->is_patch && !read_patch(reader, old)) return false;

    char *bytes = eg_wire_extend(&update->value_bytes, (type->size + 15) / 16 * 16);
    if (bytes) eg_wire_put(&update->values, &value, sizeof value);
    if (!bytes || update->values.failed) return check_step_status(reader, EG_ERR_MEMORY);
    eg_wire_in patched = {reader->patched.out.bytes, reader->patched.out.size, false};
    return check_step_status(reader, eg_decode_value(reader->is_patch ? &patched : &reader->in, type,
                                                     memset(bytes, 0, type->size)));
}

/* Nothing cascades: the delta names each entity that goes. */
static eg_status destroy_alone(eg_world *world, eg_entity entity) {
    eg_status status = eg_unrelate(world, EG_ANY, EG_ANY, entity);
    return status ? status : eg_destroy(world, entity);
}

static eg_status read_name(delta_reader *reader) {
    uint64_t size = eg_wire_take_varint(&reader->in);
    const char *name = eg_wire_take(&reader->in, size);
    if (!name || (size && memchr(name, 0, (size_t)size) != name + size - 1)) return EG_ERR_FORMAT;
    eg_status status = eg_set_name(reader->world, reader->step.entity, NULL);
    return status || !size ? status : eg_set_name(reader->world, reader->step.entity, name);
}

static eg_status change_structure(delta_reader *reader) {
    const eg_difference *step = &reader->step;
    eg_world *world = reader->world;
    switch (step->kind) {
    case EG_DIFF_PAIR_REMOVED: return eg_unrelate(world, step->entity, step->id, step->target);
    case EG_DIFF_DESTROYED: return destroy_alone(world, step->entity);
    case EG_DIFF_REMOVED: return eg_access_remove_with_dependents(world, step->entity, step->id);
    case EG_DIFF_ADDED: return eg_add(world, step->entity, step->id);
    case EG_DIFF_DISABLED:
    case EG_DIFF_ENABLED: return eg_enable(world, step->entity, step->id, step->kind == EG_DIFF_ENABLED);
    case EG_DIFF_PAIR_ADDED:
    case EG_DIFF_PAIR_TURNED: return eg_relate(world, step->entity, step->id, step->target, NULL);
    case EG_DIFF_MADE_LAST:
        if (!step->type || !(step->type->options & EG_OPTION_TREE)) return EG_ERR_FORMAT;
        return eg_tree_add_children(world, eg_type_of(world, step->id), step->target, &step->entity, 1);
    case EG_DIFF_NAMED: return read_name(reader);
    default: return eg_access_set_active(world, step->entity, step->kind == EG_DIFF_ACTIVATED);
    }
}

static bool read_step(delta_reader *reader) {
    eg_difference *step = &reader->step;
    uint64_t start = eg_wire_take_varint(&reader->in), zigzag = start / 2;
    reader->index = zigzag % 2 ? reader->index - zigzag / 2 - 1 : reader->index + zigzag / 2;
    if (start % 2 && !read_heading(reader)) return false;
    if (step->kind == EG_DIFF_CREATED) {
        uint64_t generation = eg_wire_take_varint(&reader->in);
        eg_entity id = generation << 32 | reader->index;
        eg_wire_put(&reader->new_ids, &id, sizeof id);
        return check_step(reader, reader->index <= UINT32_MAX && generation <= UINT32_MAX);
    }
    step->entity = eg_access_entity_at(reader->world, reader->index);
    bool has_target = eg_step_has_target(step->kind);
    step->target =
        has_target ? eg_access_entity_at(reader->world, eg_wire_take_varint(&reader->in)) : EG_NONE;
    bool has_ends = (step->entity || step->kind == EG_DIFF_RESOURCE) && (step->target || !has_target);
    if (!check_step(reader, step->kind != EG_DIFF_KIND_COUNT && has_ends)) return false;

    bool is_value_alone =
        step->kind == EG_DIFF_CHANGED || step->kind == EG_DIFF_PAIR_CHANGED || step->kind == EG_DIFF_RESOURCE;
    if (!is_value_alone && !(need_draft(reader) && check_step_status(reader, change_structure(reader))))
        return false;
    return !eg_step_has_value(step->kind, step->type) || read_step_value(reader);
}

bool eg_update_read(eg_update *update, eg_wire_in steps, uint64_t patch_budget) {
    const eg_wire_out empty = {.world = update->replica};
    delta_reader reader = {.update = update,
                           .in = steps,
                           .world = update->replica,
                           .type_ids = empty,
                           .new_ids = empty,
                           .patched.out = empty,
                           .patch_budget = patch_budget,
                           .step.kind = EG_DIFF_KIND_COUNT};
    while (reader.in.left && read_step(&reader)) continue;
    if (!update->status) create_new_ids(&reader);
    eg_wire_free(&reader.type_ids);
    eg_wire_free(&reader.new_ids);
    eg_wire_free(&reader.patched.out);
    return !update->status;
}
