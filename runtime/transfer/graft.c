#include "transfer/graft.h"

#include "world/observers.h"

#include <ecsgen/detail/walk.h>

static eg_entity new_id(void *graft, eg_entity id) {
    return eg_graft_id(graft, id);
}

void eg_graft_rewrite(eg_graft *graft, const eg_type *type, void *values, size_t count) {
    const eg_type **known = &graft->without_ids[type->id % EG_REMEMBERED_TYPES];
    if (!graft->keeps_ids && *known != type && !eg_map_ids(type, values, count, new_id, graft)) *known = type;
}

void eg_graft_values(eg_graft *graft, const eg_type *type, void *to, const void *from, size_t count) {
    if (graft->duplicates)
        eg_values_duplicate(type, to, from, count);
    else
        memcpy(to, from, count * type->size);
    eg_graft_rewrite(graft, type, to, count);
}

/* Moves the `count` ids at the end of the list down to the indices of the source's living entities. */
static void leave_gaps(uint32_t *new_entities, const eg_storage *source, uint32_t count) {
    uint32_t next = (uint32_t)source->head.record_count - count;
    for (uint32_t i = 0; i < next; i++)
        new_entities[i] = eg_record_at(source, i)->flags & EG_FLAG_FREE ? 0 : new_entities[next++];
}

static bool make_ids(eg_graft *graft) {
    eg_storage *storage = &graft->to->storage;
    const eg_storage *source = &graft->from->storage;
    uint32_t positions = graft->members ? graft->members->list.count : (uint32_t)source->head.record_count;
    uint32_t count = graft->members ? positions : source->alive_count;
    uint32_t to_make = count - (graft->first_id != EG_NONE);
    graft->failure.status = eg_records_reserve(storage, to_make);
    if (graft->failure.status ||
        !eg_check_memory(&graft->failure,
                         eg_array_reserve(eg_graft_allocator(graft), &graft->new_entities, positions)))
        return false;

    uint32_t *new_entities = graft->new_entities.items;
    graft->new_entities.count = positions;
    eg_will_write(new_entities, positions * sizeof *new_entities);
    if (graft->first_id) new_entities[positions - count] = eg_index_of(graft->first_id);
    eg_records_new(storage, to_make, new_entities + (positions - to_make));
    if (!graft->members) leave_gaps(new_entities, source, count);
    return true;
}

static void undo_ids(eg_graft *graft) {
    for (uint32_t i = graft->new_entities.count; i-- > 0;) {
        uint32_t entity = graft->new_entities.items[i];
        if (entity && entity != eg_index_of(graft->first_id)) eg_record_undo(&graft->to->storage, entity);
    }
}

/* The next entity of the source that has a name to bring, or 0. For a clone `walk->ring` is a position. */
static uint32_t next_named(const eg_graft *graft, eg_name_walk *walk) {
    if (!graft->members) return eg_next_named(&graft->from->names, walk);
    while (walk->ring < graft->members->list.count) {
        uint32_t entity = graft->members->list.items[walk->ring++];
        if (eg_record_at(&graft->from->storage, entity)->flags & EG_FLAG_NAMED &&
            !eg_graft_instantiates(graft, entity))
            return entity;
    }
    return 0;
}

static bool reserve_names(eg_graft *graft) {
    const eg_allocator *allocator = eg_allocator_of(graft->to);
    size_t count = 0;
    size_t bytes = 0;
    eg_name_walk walk = {0};
    for (uint32_t entity; (entity = next_named(graft, &walk)); count++) {
        bytes += strlen(eg_names_text(&graft->from->names, entity)) + 1;
        if (!eg_pages_reserve(allocator, &graft->to->names.entries, eg_graft_inside(graft, entity)))
            return false;
    }
    return !count || eg_names_reserve(allocator, &graft->to->names, count, bytes);
}

bool eg_graft_prepare(eg_graft *graft) {
    graft->old_kind_count = graft->to->relations.kinds.count;
    if (make_ids(graft) && eg_graft_plan_rows(graft) && eg_graft_reserve_sparse(graft) &&
        eg_check_memory(&graft->failure, reserve_names(graft)) && eg_graft_make_pairs(graft))
        return true;
    eg_graft_undo_pairs(graft);
    eg_graft_undo_rows(graft);
    undo_ids(graft);
    return false;
}

void eg_graft_commit(eg_graft *graft) {
    eg_graft_place_rows(graft);
    eg_graft_fill_sparse(graft);
    eg_graft_fill_pairs(graft);
    eg_name_walk walk = {0};
    for (uint32_t entity; (entity = next_named(graft, &walk));)
        eg_names_add(&graft->to->names, &graft->to->storage, eg_graft_inside(graft, entity),
                     eg_names_text(&graft->from->names, entity));
}

void eg_graft_announce(eg_graft *graft) {
    eg_world *world = graft->to;
    for (uint32_t i = 0; i < graft->new_entities.count; i++)
        if (graft->new_entities.items[i] && eg_has_observed(&world->storage, graft->new_entities.items[i]))
            eg_notify_components(world, EG_ADDED, graft->new_entities.items[i]);
    for (uint32_t i = 0; i < graft->pairs.count; i++) {
        const eg_new_pair *pair = &graft->pairs.items[i];
        if (eg_is_observed(pair->relation->registered))
            eg_notify_new_pair(world, pair->relation, pair->from, pair->to, 0);
    }
}

void eg_graft_repeat(eg_graft *graft) {
    graft->new_entities.count = graft->new_archetypes.count = graft->pairs.count = 0;
    if (!graft->destinations_name_copies) return;
    eg_map_clear(&graft->destinations);
    graft->instance_destination = NULL;
}

void eg_graft_free(eg_graft *graft) {
    const eg_allocator *allocator = eg_graft_allocator(graft);
    eg_array_free(allocator, &graft->new_entities);
    eg_map_free(allocator, &graft->destinations);
    eg_array_free(allocator, &graft->new_archetypes);
    eg_array_free(allocator, &graft->pairs);
    eg_array_free(allocator, &graft->forests);
}
