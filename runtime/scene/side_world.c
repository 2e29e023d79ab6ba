/* Changing the side world, and noting what of that concerns the caller's own entities. */
#include "scene/numbers.h"
#include "scene/reader.h"

#include <ecsgen/by_id.h>
#include <ecsgen/detail/calls.h>

#include <inttypes.h>
#include <stdio.h>

bool eg_check_side(eg_reader *reader, eg_status status) {
    if (EG_LIKELY(!status)) return true;
    if (status == EG_ERR_MEMORY) return eg_job_fail_memory(reader->job);
    return eg_job_fail(reader->job, status, "the scene does not fit in a world");
}

eg_spelled eg_spell_entity(const eg_reader *reader, eg_entity entity) {
    eg_spelled spelled;
    eg_entity was = entity <= reader->listed.count ? reader->listed.items[entity - 1].was : EG_NONE;
    const char *name = eg_is_stand_in(reader, entity)
                           ? eg_name(reader->job->world, eg_id_in_world(reader, entity))
                           : eg_name(reader->side, entity);
    if (was)
        snprintf(spelled.text, sizeof spelled.text, "%" PRIu64, was);
    else
        snprintf(spelled.text, sizeof spelled.text, name ? "\"%.100s\"" : "%s",
                 name ? name : "one without a name");
    return spelled;
}

static eg_entity create(eg_reader *reader, eg_entity in_world) {
    eg_entity entity =
        eg_list_push(reader->job, &reader->in_world, in_world) ? eg_create(reader->side) : EG_NONE;
    if (!entity) eg_job_fail_memory(reader->job);
    return entity;
}

/* A merge makes its ids in the order of the side world's. */
eg_entity eg_side_create(eg_reader *reader) {
    reader->last_new = eg_access_id_after(reader->job->world, reader->last_new);
    return create(reader, reader->last_new);
}

eg_entity eg_stand_in_for(eg_reader *reader, eg_entity in_world) {
    char key[EG_NUMBER_SIZE];
    key[eg_spell_unsigned(key, in_world)] = '\0';
    eg_entity entity = (eg_entity)json_integer_value(json_object_get(reader->stand_ins, key));
    if (entity || !(entity = create(reader, in_world))) return entity;
    if (!reader->stand_ins) reader->stand_ins = json_object();
    if (!json_object_set_new_nocheck(reader->stand_ins, key, json_integer((json_int_t)entity))) return entity;
    eg_job_fail_memory(reader->job);
    return EG_NONE;
}

static bool note(eg_reader *reader, eg_edit edit) {
    if (!eg_is_stand_in(reader, edit.entity) && !eg_is_stand_in(reader, edit.id) &&
        !(edit.to && eg_is_stand_in(reader, edit.to)))
        return true;
    edit.type = eg_type_of(reader->side, edit.id);
    return eg_list_push(reader->job, &reader->edits, edit);
}

bool eg_side_add(eg_reader *reader, eg_entity entity, eg_entity id) {
    return eg_check_side(reader, eg_add(reader->side, entity, id)) &&
           note(reader, (eg_edit){EG_EDIT_ADD, .entity = entity, .id = id});
}

bool eg_side_set(eg_reader *reader, eg_entity entity, const eg_type *type, void *value) {
    if (!value) return eg_side_add(reader, entity, type->id);
    return eg_check_side(reader, eg_component_set(reader->side, entity, type, value)) &&
           note(reader, (eg_edit){EG_EDIT_SET, .entity = entity, .id = type->id, .has_value = true});
}

bool eg_side_disable(eg_reader *reader, eg_entity entity, const eg_type *type) {
    if (eg_has(reader->side, entity, type->id)) eg_component_enable(reader->side, entity, type, false);
    return note(reader, (eg_edit){EG_EDIT_DISABLE, .entity = entity, .id = type->id});
}

/* `at` is NULL for a pair that the world has. */
static bool relate(eg_reader *reader, const char *at, eg_pair pair, void *value) {
    const eg_type *type = eg_type_of(reader->side, pair.relation);
    eg_status status = value ? eg_relation_relate(reader->side, type, pair.from, pair.to, value)
                             : eg_relate(reader->side, pair.from, pair.relation, pair.to, NULL);
    if (status != EG_ERR_CYCLE) return eg_check_side(reader, status);
    return eg_refuse(
        &reader->source, at ? at : reader->source.begin, "%s pair from %s to %s closes a cycle in %s",
        at ? "the" : "with those of the scene, the world's", eg_spell_entity(reader, pair.from).text,
        eg_spell_entity(reader, pair.to).text, type->name);
}

bool eg_side_relate(eg_reader *reader, const char *at, eg_pair pair, void *value_or_null) {
    return relate(reader, at, pair, value_or_null) &&
           note(reader, (eg_edit){EG_EDIT_RELATE, .entity = pair.from, .id = pair.relation, .to = pair.to,
                                  .has_value = value_or_null != NULL});
}

bool eg_side_is_taken(const eg_reader *reader, eg_pair pair) {
    const eg_type *type = eg_type_of(reader->side, pair.relation);
    if (!type || !(type->options & EG_OPTION_EXCLUSIVE))
        return eg_related(reader->side, pair.from, pair.relation, pair.to);
    return eg_relation_target(reader->side, type, pair.from) ||
           (type->options & EG_OPTION_SYMMETRIC && eg_relation_target(reader->side, type, pair.to));
}

bool eg_duplicate(eg_reader *reader, const eg_type *type, void *zeros, const void *value) {
    if (!eg_can_duplicate(type))
        return eg_job_fail(reader->job, EG_ERR_INVALID, "a prefab has %s, which has `drop` and no `copy`",
                           type->name);
    if (type->internal.copy)
        type->internal.copy(zeros, value);
    else
        memcpy(zeros, value, type->size);
    return true;
}

typedef struct {
    eg_reader *reader;
    const eg_type *type;
} pair_import;

static bool import_pair(void *context, const eg_pair *in_world) {
    const pair_import *by = context;
    eg_reader *reader = by->reader;
    eg_pair pair = {.from = eg_stand_in_for(reader, in_world->from)};
    pair.to = eg_stand_in_for(reader, in_world->to);
    pair.relation = by->type ? by->type->id : eg_stand_in_for(reader, in_world->relation);
    if (reader->job->status) return false;
    if (eg_side_is_taken(reader, pair)) return true;

    void *value = NULL;
    if (in_world->value && eg_can_duplicate(by->type) && (value = eg_scratch_value(reader, by->type)))
        eg_duplicate(reader, by->type, value, in_world->value);
    return !reader->job->status && relate(reader, NULL, pair, value);
}

bool eg_visit_own_pairs(const eg_world *world, eg_entity entity, const eg_type *relation,
                        bool (*visit)(void *context, const eg_pair *pair), void *context) {
    if (!relation || !(relation->options & EG_OPTION_TREE))
        return eg_access_pairs(world, entity, relation, visit, context);
    eg_entity parent = eg_relation_target(world, relation, entity);
    return !parent || visit(context, &(eg_pair){entity, relation->id, parent,
                                                eg_pair_get(world, entity, relation->id, parent)});
}

bool eg_import_pairs(eg_reader *reader, eg_entity stand_in, const eg_type *relation, bool with_children) {
    return (with_children ? eg_access_pairs
                          : eg_visit_own_pairs)(reader->job->world, eg_id_in_world(reader, stand_in),
                                                relation, import_pair, &(pair_import){reader, relation});
}

static bool leaves_a_stand_in(const eg_reader *reader, const eg_type *relation) {
    for (size_t i = 0; i < reader->edits.count; i++)
        if (reader->edits.items[i].type == relation && eg_is_stand_in(reader, reader->edits.items[i].entity))
            return true;
    return false;
}

/* Importing makes more stand-ins, so the loop goes on to all that the world's pairs lead to. */
bool eg_check_cycles_through_world(eg_reader *reader) {
    const eg_type *type = NULL;
    for (size_t i = 0; reader->edits.count && (type = eg_access_type(reader->side, i)); i++) {
        if (!(type->options & EG_OPTION_ACYCLIC) || !leaves_a_stand_in(reader, type)) continue;
        for (eg_entity entity = 1; entity <= reader->in_world.count; entity++)
            if (eg_is_stand_in(reader, entity) && !eg_import_pairs(reader, entity, type, false)) return false;
    }
    return true;
}
