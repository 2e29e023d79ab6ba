/* What the scene library needs of a world. Saving only reads, so it may happen within loops and observers. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "storage/values.h"
#include "transfer/members.h"
#include "transfer/merge.h"
#include "world/errors.h"

#include <ecsgen/detail/scenes.h>

eg_status eg_access_fail(const eg_world *world, eg_status status, const char *verb, const char *reason) {
    return eg_fail(world, status, EG_CALL(verb), "%s", reason);
}

eg_status eg_access_require_idle(const eg_world *world, const char *verb) {
    return eg_require_idle(world, EG_CALL(verb));
}

eg_entity eg_access_id_after(const eg_world *world, eg_entity previous) {
    const eg_storage *storage = &world->storage;
    uint32_t end = (uint32_t)storage->head.record_count;
    uint32_t index = eg_index_of(previous);
    if (index >= end) return (eg_entity)index + 1;
    uint32_t next_free = index ? eg_record_at(storage, index)->place.row : storage->first_free;
    return next_free ? eg_entity_at(storage, next_free) : end;
}

eg_status eg_access_merge(eg_world *to, eg_world *from, const char *verb, const eg_type *const *resources,
                          size_t resource_count, void (*moved)(eg_entity was, eg_entity now, void *context),
                          void *context) {
    eg_merge_options options = {.call = EG_CALL(verb),
                                .moved = moved,
                                .context = context,
                                .resources = resources,
                                .resource_count = resource_count,
                                .keeps_ids = true};
    return eg_merge(to, from, &options);
}

bool eg_access_guard(eg_world *world, void (*finish)(eg_world *world, void *data), void *data) {
    if (world->guard_count + 2 >= EG_MAX_GUARDS) return false;
    eg_guard_begin(world, finish, data);
    return true;
}

void eg_access_unguard(eg_world *world) {
    eg_guard_end(world);
}

void *eg_access_resize(const eg_world *world, void *memory, size_t old_size, size_t size, size_t alignment) {
    if (size) return eg_resize(eg_allocator_of(world), memory, old_size, size, alignment);
    eg_release(eg_allocator_of(world), memory, old_size);
    return NULL;
}

const eg_type *eg_access_type(const eg_world *world, size_t index) {
    return index < world->storage.types.count ? world->storage.types.items[index]->type : NULL;
}

eg_entity eg_access_next_sibling(const eg_world *world, const eg_type *tree, eg_entity child) {
    uint32_t next = eg_node_of(eg_relation_named(&world->relations, tree->id), eg_index_of(child)).next;
    return next ? eg_entity_at(&world->storage, next) : EG_NONE;
}

eg_world *eg_access_side_world(const eg_world *world) {
    return eg_world_new_like(world, true);
}

bool eg_access_entities(const eg_world *world, eg_entity root, bool (*visit)(void *context, eg_entity entity),
                        void *context) {
    const eg_storage *storage = &world->storage;
    if (root == EG_NONE) {
        for (uint32_t index = 1; index < storage->head.record_count; index++)
            if (!(eg_record_at(storage, index)->flags & EG_FLAG_FREE) &&
                !visit(context, eg_entity_at(storage, index)))
                return false;
        return true;
    }
    eg_members members = {0};
    bool going = eg_members_find(&members, eg_allocator_of(world), world, eg_index_of(root));
    for (uint32_t i = 0; going && i < members.list.count; i++)
        going = visit(context, eg_entity_at(storage, members.list.items[i]));
    eg_members_free(&members, eg_allocator_of(world));
    return going;
}

bool eg_access_held(const eg_world *world, eg_entity entity,
                    bool (*visit)(void *context, const eg_held *held), void *context) {
    eg_component_walk walk = eg_components_of(&world->storage, eg_index_of(entity));
    for (eg_component next; eg_next_component(&walk, &next);) {
        eg_held held = {next.id, next.registered ? next.registered->type : NULL, next.value, next.enabled};
        if (!visit(context, &held)) return false;
    }
    return true;
}

static bool visit_side(const eg_relation *relation, eg_side side, uint32_t entity,
                       bool (*visit)(void *context, const eg_pair *pair), void *context) {
    eg_pair_walk walk = eg_pairs_of(relation, side, entity);
    for (eg_found_pair found; eg_next_pair(&walk, &found);) {
        found = eg_as_related(relation, found);
        eg_pair pair = {eg_entity_at(relation->storage, found.from), relation->id,
                        eg_entity_at(relation->storage, found.to), found.value};
        if (!visit(context, &pair)) return false;
    }
    return true;
}

static bool visit_pairs(const eg_relation *relation, uint32_t entity,
                        bool (*visit)(void *context, const eg_pair *pair), void *context) {
    return visit_side(relation, EG_SOURCE, entity, visit, context) &&
           (relation->store != EG_STORE_TREE || visit_side(relation, EG_TARGET, entity, visit, context));
}

bool eg_access_pairs(const eg_world *world, eg_entity entity, const eg_type *relation,
                     bool (*visit)(void *context, const eg_pair *pair), void *context) {
    uint32_t index = eg_index_of(entity);
    if (relation)
        return visit_pairs(eg_relation_named(&world->relations, relation->id), index, visit, context);
    if (!(eg_record_at(&world->storage, index)->flags & EG_FLAG_IN_KINDS)) return true;
    eg_relation_walk walk = eg_relations_of(&world->relations, index);
    for (const eg_relation *kind; (kind = eg_next_relation(&walk));)
        if (!kind->type && !visit_pairs(kind, index, visit, context)) return false;
    return true;
}

static bool visit_namesakes(const eg_world *world, const char *name,
                            bool (*visit)(void *context, eg_entity entity), void *context) {
    const eg_names *names = &world->names;
    uint32_t first = eg_names_find(names, name);
    for (uint32_t index = first; index;) {
        if (!strcmp(eg_names_text(names, index), name) &&
            !visit(context, eg_entity_at(&world->storage, index)))
            return false;
        index = eg_name_entry_of(names, index)->next;
        if (index == first) break;
    }
    return true;
}

bool eg_access_named(const eg_world *world, const char *name, bool (*visit)(void *context, eg_entity entity),
                     void *context) {
    if (name) return visit_namesakes(world, name, visit, context);
    eg_name_walk walk = {0};
    for (uint32_t index; (index = eg_next_named(&world->names, &walk));)
        if (!visit(context, eg_entity_at(&world->storage, index))) return false;
    return true;
}
