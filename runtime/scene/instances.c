/* Entities that say "is". Each is made once its prefab is complete, parts and all.
 *
 * This is not R_instantiate, because the root has its id already, and because a prefab may be partly the
 * scene's and partly the world's. */
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>
#include <ecsgen/detail/walk.h>

typedef enum { WAITING, OPEN, DONE } progress;

/* A member of the prefab, by its id in the world, and what it is in the instance. */
typedef struct {
    eg_entity original;
    eg_entity copy; /* EG_NONE for a part, if the world has the instance already */
} counterpart;

typedef struct {
    eg_reader *reader;
    const eg_type *is_a;
    size_t part_count;
    EG_LIST(unsigned char) progress; /* by listed entity */
    EG_LIST(bool) imported;          /* by entity */
    EG_LIST(eg_entity) stack;

    /* The instance that is being made. */
    eg_entity instance, prefab;
    EG_LIST(eg_entity) members;        /* of the prefab, its root first */
    EG_LIST(counterpart) counterparts; /* sorted */
    EG_LIST(eg_held) held;
    EG_LIST(eg_pair) pairs;
    EG_LIST(eg_entity) old_ids; /* in a value that is being updated */
    size_t next_old_id;
} maker;

static const char *is_text(const maker *make, eg_entity entity) {
    return entity <= make->reader->listed.count ? make->reader->listed.items[entity - 1].is : NULL;
}

/* Calls `step` for each relation, and then with NULL for entities that serve as kinds. */
static bool for_each_relation(maker *make, eg_entity entity,
                              bool (*step)(maker *, eg_entity, const eg_type *)) {
    const eg_type *type = NULL;
    for (size_t i = 0; (type = eg_access_type(make->reader->side, i)); i++)
        if (type->role == EG_ROLE_RELATION && !step(make, entity, type)) return false;
    return step(make, entity, NULL);
}

/* A prefab's instances are not among its parts, and may be many. */
static bool import_relation(maker *make, eg_entity entity, const eg_type *type) {
    return eg_import_pairs(make->reader, entity, type, type != make->is_a);
}

static bool import_member(void *context, eg_entity in_world) {
    maker *make = context;
    eg_entity entity = eg_stand_in_for(make->reader, in_world);
    while (make->imported.count < entity)
        if (!eg_list_push(make->reader->job, &make->imported, false)) return false;
    if (!entity || make->imported.items[entity - 1]) return entity != EG_NONE;
    make->imported.items[entity - 1] = true;
    return for_each_relation(make, entity, import_relation);
}

static bool keep_member(void *context, eg_entity entity) {
    maker *make = context;
    return eg_list_push(make->reader->job, &make->members, entity);
}

static bool find_members(maker *make) {
    eg_reader *reader = make->reader;
    for (bool complete = false; !complete;) {
        make->members.count = 0;
        if (!eg_access_entities(reader->side, make->prefab, keep_member, make))
            return eg_job_fail_memory(reader->job);
        complete = true;
        for (size_t i = 0; i < make->members.count; i++) {
            eg_entity member = make->members.items[i];
            if (!eg_is_stand_in(reader, member) ||
                (member <= make->imported.count && make->imported.items[member - 1]))
                continue;
            complete = false;
            if (!eg_access_entities(reader->job->world, eg_id_in_world(reader, member), import_member, make))
                return eg_job_fail_memory(reader->job);
        }
    }
    return true;
}

/* NULL unless the entity is a member. */
static const counterpart *counterpart_of(const maker *make, eg_entity in_world) {
    return eg_list_find_id(&make->counterparts, in_world);
}

static eg_entity copy_or_same(const maker *make, eg_entity entity) {
    const counterpart *found = counterpart_of(make, eg_id_in_world(make->reader, entity));
    return found ? found->copy : entity;
}

/* An instance that the world has keeps its own parts, so it keeps the id that it had in that place. */
static eg_entity map_id(void *context, eg_entity id) {
    maker *make = context;
    size_t place = make->next_old_id++;
    const counterpart *found = counterpart_of(make, id);
    if (!found) return id;
    if (found->copy) return eg_id_in_world(make->reader, found->copy);
    return place < make->old_ids.count ? make->old_ids.items[place] : EG_NONE;
}

static eg_entity keep_old_id(void *context, eg_entity id) {
    maker *make = context;
    (void)eg_list_push(make->reader->job, &make->old_ids, id);
    return id;
}

static bool copy_value(maker *make, const eg_type *type, void *zeros, const void *value) {
    if (!zeros || !eg_duplicate(make->reader, type, zeros, value)) return false;
    make->next_old_id = 0;
    eg_map_ids(type, zeros, 1, map_id, make);
    return true;
}

static bool is_set_by_scene(const eg_reader *reader, eg_entity entity, const eg_type *type) {
    if (entity > reader->listed.count) return false;
    for (size_t i = reader->listed.items[entity - 1].first_edit; i < reader->edits.count; i++) {
        const eg_edit *edit = &reader->edits.items[i];
        if (edit->entity != entity || edit->to) break;
        if (edit->kind == EG_EDIT_SET && edit->type == type) return true;
    }
    return false;
}

/* What the entity will have when the load is done, or NULL. */
static const void *own_value(const eg_reader *reader, eg_entity entity, const eg_type *type) {
    const void *value = eg_is_stand_in(reader, entity) && !is_set_by_scene(reader, entity, type)
                            ? eg_get(reader->job->world, eg_id_in_world(reader, entity), type->id)
                            : NULL;
    return value ? value : eg_get(reader->side, entity, type->id);
}

static eg_entity prefab_of(maker *make, eg_entity entity) {
    eg_reader *reader = make->reader;
    eg_entity prefab = eg_relation_target(reader->side, make->is_a, entity);
    if (prefab || !eg_is_stand_in(reader, entity)) return prefab;
    prefab = eg_relation_target(reader->job->world, make->is_a, eg_id_in_world(reader, entity));
    return prefab ? eg_stand_in_for(reader, prefab) : EG_NONE;
}

/* What a listed component overrides. A shared value speaks of the prefab's own parts, as it would if
 * inherited. */
static bool start_override(void *context, const eg_type *type, void *zeros, bool *is_copy) {
    maker *make = context;
    eg_reader *reader = make->reader;
    bool is_shared = type->options & EG_OPTION_SHARED;
    const void *value = own_value(reader, make->prefab, type);
    for (eg_entity up = make->prefab; is_shared && !value && (up = prefab_of(make, up));)
        value = own_value(reader, up, type);
    *is_copy = value != NULL;
    if (!value || reader->job->status) return !reader->job->status;
    if (is_shared) return eg_duplicate(reader, type, zeros, value);

    make->old_ids.count = 0;
    const void *old = eg_get(reader->job->world, eg_id_in_world(reader, make->instance), type->id);
    if (old) eg_map_ids(type, (void *)(uintptr_t)old, 1, keep_old_id, make);
    return !reader->job->status && copy_value(make, type, zeros, value);
}

static bool keep_held(void *context, const eg_held *held) {
    maker *make = context;
    return eg_list_push(make->reader->job, &make->held, *held);
}

static bool copy_one_held(maker *make, eg_entity member, const eg_held *held) {
    eg_reader *reader = make->reader;
    const eg_type *type = held->type;
    eg_entity copy = copy_or_same(make, member);
    if (!type) return eg_side_add(reader, copy, copy_or_same(make, held->id));
    if (member == make->prefab && type->options & EG_OPTION_SHARED) return true;
    void *value = type->size ? eg_scratch_value(reader, type) : NULL;
    return (!type->size || copy_value(make, type, value, own_value(reader, member, type))) &&
           eg_side_set(reader, copy, type, value) && (held->enabled || eg_side_disable(reader, copy, type));
}

static bool copy_held(maker *make, eg_entity member) {
    eg_reader *reader = make->reader;
    make->held.count = 0;
    if (eg_is_stand_in(reader, member) &&
        !eg_access_held(reader->job->world, eg_id_in_world(reader, member), keep_held, make))
        return false;
    for (size_t i = 0; i < make->held.count; i++)
        if (!make->held.items[i].type)
            make->held.items[i].id = eg_stand_in_for(reader, make->held.items[i].id);
    if (reader->job->status || !eg_access_held(reader->side, member, keep_held, make)) return false;
    for (size_t i = 0; i < make->held.count; i++)
        if (!copy_one_held(make, member, &make->held.items[i])) return false;
    return true;
}

static bool keep_pair(void *context, const eg_pair *pair) {
    maker *make = context;
    return eg_list_push(make->reader->job, &make->pairs, *pair);
}

static bool is_member(const maker *make, eg_entity entity) {
    return copy_or_same(make, entity) != entity;
}

/* As a clone within one world does. */
static bool is_copied(const maker *make, const eg_type *type, eg_pair pair) {
    if (!type || !(type->options & EG_OPTION_SYMMETRIC)) return is_member(make, pair.from);
    return (is_member(make, pair.from) && is_member(make, pair.to)) || !(type->options & EG_OPTION_EXCLUSIVE);
}

typedef struct {
    maker *make;
    eg_entity parent;
} family;

static bool keep_child(void *context, const eg_pair *pair) {
    const family *of = context;
    return pair->to != of->parent || keep_pair(of->make, pair);
}

/* Under a parent that is a member too, the first child brings all its siblings, so that they keep their
 * order. */
static bool list_pairs(maker *make, eg_entity member, const eg_type *type) {
    const eg_world *side = make->reader->side;
    make->pairs.count = 0;
    if (type == make->is_a) {
        eg_pair up = {member, type->id, prefab_of(make, member), NULL};
        return !up.to || keep_pair(make, &up);
    }
    eg_entity parent =
        type && type->options & EG_OPTION_TREE ? eg_relation_target(side, type, member) : EG_NONE;
    if (!parent || !is_member(make, parent)) return eg_visit_own_pairs(side, member, type, keep_pair, make);
    return eg_relation_target(side, type, copy_or_same(make, member)) ||
           eg_access_pairs(side, parent, type, keep_child, &(family){make, parent});
}

static bool copy_pairs(maker *make, eg_entity member, const eg_type *type) {
    eg_reader *reader = make->reader;
    if (!list_pairs(make, member, type)) return false;
    for (size_t i = 0; i < make->pairs.count; i++) {
        eg_pair pair = make->pairs.items[i];
        eg_pair copy = {copy_or_same(make, pair.from), copy_or_same(make, pair.relation),
                        copy_or_same(make, pair.to), NULL};
        if (!is_copied(make, type, pair) || eg_side_is_taken(reader, copy)) continue;
        void *value = type && type->size ? eg_scratch_value(reader, type) : NULL;
        if (type && type->size &&
            !copy_value(make, type, value, eg_relation_get(reader->side, type, pair.from, pair.to)))
            return false;
        if (!eg_side_relate(reader, is_text(make, make->instance), copy, value)) return false;
    }
    return true;
}

static eg_entity create_part(maker *make, eg_entity member) {
    eg_reader *reader = make->reader;
    if (++make->part_count > EG_MAX_SCENE_PARTS) {
        eg_job_fail(reader->job, EG_ERR_LIMIT,
                    "the scene's instances have more parts than EG_MAX_SCENE_PARTS, %u", EG_MAX_SCENE_PARTS);
        return EG_NONE;
    }
    const char *name = eg_is_stand_in(reader, member)
                           ? eg_name(reader->job->world, eg_id_in_world(reader, member))
                           : eg_name(reader->side, member);
    eg_entity part = eg_side_create(reader);
    if (part && name) eg_check_side(reader, eg_set_name(reader->side, part, name));
    if (part && !eg_is_active(reader->side, make->instance))
        eg_check_side(reader, eg_set_active(reader->side, part, false));
    return part;
}

static bool make_instance(maker *make) {
    eg_reader *reader = make->reader;
    bool is_new = !eg_is_stand_in(reader, make->instance);
    make->counterparts.count = 0;
    for (size_t i = 0; i < make->members.count; i++) {
        eg_entity member = make->members.items[i];
        eg_entity copy = member == make->prefab ? make->instance
                         : is_new               ? create_part(make, member)
                                                : EG_NONE;
        if (reader->job->status || !eg_list_push(reader->job, &make->counterparts,
                                                 (counterpart){eg_id_in_world(reader, member), copy}))
            return false;
    }
    eg_list_sort(&make->counterparts, eg_compare_ids);
    for (size_t i = 0; is_new && i < make->members.count; i++)
        if (!copy_held(make, make->members.items[i]) ||
            !for_each_relation(make, make->members.items[i], copy_pairs))
            return false;
    return eg_read_held(reader, make->instance, start_override, make);
}

static bool wait_for(maker *make, eg_entity entity) {
    if (!is_text(make, entity) || make->progress.items[entity - 1] == DONE) return true;
    if (make->progress.items[entity - 1] == WAITING)
        return eg_list_push(make->reader->job, &make->stack, entity);
    return eg_refuse(&make->reader->source, is_text(make, make->instance),
                     "\"is\" closes a cycle: %s would be within its own prefab",
                     eg_spell_entity(make->reader, entity).text);
}

/* The entity on top of the stack is made, unless other instances must be first. */
static bool take_step(maker *make) {
    size_t height = make->stack.count;
    make->instance = make->stack.items[height - 1];
    if (make->progress.items[make->instance - 1] != DONE) {
        make->progress.items[make->instance - 1] = OPEN;
        make->prefab = prefab_of(make, make->instance);
        if (!find_members(make)) return false;
        for (size_t i = 0; i < make->members.count; i++)
            if (!wait_for(make, make->members.items[i])) return false;
        eg_entity up = make->prefab;
        while (up && !is_text(make, up)) up = eg_relation_target(make->reader->side, make->is_a, up);
        if (up && !wait_for(make, up)) return false;
        if (make->stack.count > height) return true;
        if (!make_instance(make)) return false;
        make->progress.items[make->instance - 1] = DONE;
    }
    make->stack.count--;
    return true;
}

static bool relate_to_prefab(maker *make, eg_entity entity) {
    eg_reader *reader = make->reader;
    const char *at = is_text(make, entity);
    const eg_type *type = NULL;
    for (size_t i = 0; !make->is_a && (type = eg_access_type(reader->side, i)); i++)
        if (type->options & EG_OPTION_INHERITS) make->is_a = type;
    if (!make->is_a) return eg_refuse(&reader->source, at, "\"is\" needs a relation that says `inherits`");
    eg_pair pair = {entity, make->is_a->id, EG_NONE, NULL};
    if (!eg_read_entity(reader, at, &pair.to)) return false;
    if (eg_side_is_taken(reader, pair))
        return eg_refuse(&reader->source, at, "the entity has \"is\", and also a pair by %s",
                         make->is_a->name);
    return eg_side_relate(reader, at, pair, NULL);
}

static bool make_all(maker *make) {
    eg_reader *reader = make->reader;
    for (eg_entity entity = 1; entity <= reader->listed.count; entity++)
        if (is_text(make, entity) && !relate_to_prefab(make, entity)) return false;
    if (!make->is_a) return true;
    if (!eg_check_cycles_through_world(reader) ||
        !eg_list_reserve(reader->job, &make->progress, reader->listed.count))
        return false;
    memset(make->progress.items, WAITING, reader->listed.count);
    for (eg_entity entity = 1; entity <= reader->listed.count; entity++) {
        if (!wait_for(make, entity)) return false;
        while (make->stack.count)
            if (!take_step(make)) return false;
    }
    return true;
}

bool eg_read_instances(eg_reader *reader) {
    eg_job *job = reader->job;
    maker make = {.reader = reader};
    bool done = make_all(&make);
    eg_list_free(job, &make.progress);
    eg_list_free(job, &make.imported);
    eg_list_free(job, &make.stack);
    eg_list_free(job, &make.members);
    eg_list_free(job, &make.counterparts);
    eg_list_free(job, &make.held);
    eg_list_free(job, &make.pairs);
    eg_list_free(job, &make.old_ids);
    return done;
}
