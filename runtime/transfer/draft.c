/* Drafts, and what else a delta needs to change a world. */
#include "transfer/draft.h"

#include "storage/copy.h"
#include "transfer/copy.h"
#include "transfer/merge.h"
#include "world/observers.h"
#include "world/register.h"

static size_t draft_size(uint32_t type_count) {
    return sizeof(eg_draft_world) + type_count * sizeof(eg_masked_type);
}

/* Not NULL, since archetypes remember whether their values need dropping. */
static void drop_nothing(void *value) {
    (void)value;
}

void eg_draft_use_hooks(const eg_draft_world *draft, eg_world *world, bool on) {
    for (uint32_t i = 0; i < draft->type_count; i++) {
        eg_registered *registered = eg_registered_as(&world->storage, draft->types[i].real->id);
        if (registered->owned_bytes) continue; /* it has no hooks, and the world frees it */
        registered->type = on ? draft->types[i].real : &draft->types[i].hookless;
        if (registered->relation) registered->relation->type = registered->type;
    }
}

/* With the modules, a copy carries what queries and systems remember there and back. */
static bool fill_draft(eg_draft_world *draft) {
    eg_world *original = draft->original;
    for (uint32_t i = 0; i < original->modules.count; i++)
        if (eg_module_register(draft->world, original->modules.items[i])) return false;
    eg_draft_use_hooks(draft, draft->world, false);
    if (!eg_copy_reserve(draft->world, original)) return false;
    eg_draft_use_hooks(draft, original, false);
    eg_copy_commit(draft->world, original);
    eg_draft_use_hooks(draft, original, true);
    return true;
}

eg_draft_world *eg_draft_prepare(eg_world *world, const eg_world *model) {
    uint32_t count = model->storage.types.count;
    eg_draft_world *draft = eg_allocate_zeroed(eg_allocator_of(world), draft_size(count));
    if (!draft) return NULL;
    draft->original = world, draft->type_count = count;
    for (uint32_t i = 0; i < count; i++) {
        eg_type *hookless = &draft->types[i].hookless;
        *hookless = *(draft->types[i].real = model->storage.types.items[i]->type);
        hookless->internal.drop = hookless->internal.drop ? drop_nothing : NULL;
        hookless->internal.copy = NULL;
    }
    return draft;
}

eg_draft_world *eg_access_draft_new(eg_world *world) {
    eg_draft_world *draft = eg_draft_prepare(world, world);
    if (!draft) return NULL;
    draft->world = eg_world_new_like(world, true);
    if (draft->world && fill_draft(draft)) return draft;
    eg_access_draft_free(draft);
    return NULL;
}

void eg_access_draft_free(eg_draft_world *draft) {
    if (!draft) return;
    eg_world_free(draft->world);
    eg_release(eg_allocator_of(draft->original), draft, draft_size(draft->type_count));
}

eg_world *eg_access_draft_world(const eg_draft_world *draft) {
    return draft->world;
}

/* Drops the values that go. One that stays and differs was written by an observer after the draft was made,
 * so the draft takes it over. */
static bool hand_over_value(void *context, const eg_difference *step) {
    const eg_draft_world *draft = context;
    void *place = NULL;
    if (!step->before) return true;
    switch (step->kind) {
    case EG_DIFF_REMOVED:
    case EG_DIFF_PAIR_REMOVED:
        eg_value_drop(eg_type_of(draft->original, step->id), (void *)step->before);
        break;
    case EG_DIFF_CHANGED: place = eg_mut(draft->world, step->entity, step->id); break;
    case EG_DIFF_PAIR_CHANGED: place = eg_pair_mut(draft->world, step->entity, step->id, step->target); break;
    case EG_DIFF_RESOURCE: place = eg_resource_mut(draft->world, step->id); break;
    default: break;
    }
    if (place) memcpy(place, step->before, step->type->size);
    return true;
}

static void cancel_copy(eg_world *world, void *unused) {
    (void)unused;
    eg_storage_cancel_copy(&world->storage, &world->scratch);
}

eg_status eg_access_draft_commit(eg_draft_world *draft, void (*last_look)(void *context), void *context) {
    eg_world *original = draft->original;
    bool has_drops = false;
    for (uint32_t i = 0; i < draft->type_count; i++) has_drops |= draft->types[i].real->internal.drop != NULL;
    if (!eg_copy_reserve(original, draft->world)) return EG_ERR_MEMORY;

    size_t alive_count = original->storage.alive_count;
    eg_guard_begin(original, cancel_copy, NULL);
    if (last_look) last_look(context);
    eg_guard_end(original);
    if (original->storage.alive_count != alive_count) {
        cancel_copy(original, NULL);
        return EG_ERR_INVALID;
    }
    if (has_drops || last_look) eg_access_compare(original, draft->world, true, hand_over_value, draft);
    eg_draft_use_hooks(draft, original, false);
    eg_copy_commit(original, draft->world);
    eg_draft_use_hooks(draft, original, true);
    return EG_OK;
}

eg_entity eg_access_entity_at(const eg_world *world, uint64_t index) {
    if (!index || index >= world->storage.head.record_count) return EG_NONE;
    eg_entity entity = eg_entity_at(&world->storage, (uint32_t)index);
    return eg_record_of(&world->storage, entity) ? entity : EG_NONE;
}

static void chain_free_record(eg_storage *storage, uint32_t index) {
    eg_record_at(storage, index)->place.row = storage->first_free;
    storage->first_free = index;
    storage->free_count++;
}

/* Chains the free records anew, so that the next entities get these ids. */
static eg_status line_up_ids(eg_storage *storage, const eg_entity *ids, size_t count) {
    uint64_t end = (uint64_t)eg_index_of(ids[count - 1]) + 1;
    if (end > storage->head.record_count) {
        eg_status status =
            eg_records_reserve(storage, storage->free_count + (size_t)(end - storage->head.record_count));
        if (status) return status;
        while (storage->head.record_count < end)
            *eg_record_at(storage, (uint32_t)storage->head.record_count++) =
                (eg_record){.flags = EG_FLAG_FREE};
    }
    storage->first_free = storage->free_count = 0;
    size_t wanted = count;
    for (uint32_t index = (uint32_t)storage->head.record_count; --index;) {
        eg_record *record = eg_record_at(storage, index);
        if (wanted && eg_index_of(ids[wanted - 1]) == index)
            record->generation = (uint32_t)(ids[--wanted] >> 32);
        else if (record->flags & EG_FLAG_FREE && record->generation < EG_MAX_GENERATIONS)
            chain_free_record(storage, index);
    }
    while (count--) chain_free_record(storage, eg_index_of(ids[count]));
    return EG_OK;
}

eg_status eg_access_create_ids(eg_world *world, const eg_entity *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t index = eg_index_of(ids[i]);
        if (index <= (i ? eg_index_of(ids[i - 1]) : 0) || index > EG_MAX_ENTITIES ||
            ids[i] >> 32 >= EG_MAX_GENERATIONS || eg_access_entity_at(world, index))
            return EG_ERR_INVALID;
    }
    eg_status status = line_up_ids(&world->storage, ids, count);
    for (size_t i = 0; !status && i < count; i++)
        if (!eg_create(world)) status = EG_ERR_MEMORY;
    return status;
}

eg_status eg_access_remove_with_dependents(eg_world *world, eg_entity entity, eg_entity id) {
    eg_status status = eg_remove(world, entity, id);
    if (status != EG_ERR_REQUIRED) return status;
    const eg_type *type;
    for (size_t i = 0; (type = eg_access_type(world, i)); i++) {
        if (!eg_type_requires(type, id)) continue;
        status = type->role == EG_ROLE_RELATION ? eg_unrelate(world, entity, type->id, EG_ANY)
                                                : eg_access_remove_with_dependents(world, entity, type->id);
        if (status) return status;
    }
    return eg_remove(world, entity, id);
}

bool eg_access_is_observed(const eg_world *world, const eg_type *type) {
    return eg_is_observed(eg_registered_as(&world->storage, type->id));
}

void eg_access_tell(eg_world *world, const eg_type *type, const eg_event *event) {
    eg_registered *registered = eg_registered_as(&world->storage, type->id);
    if (eg_is_observed(registered)) eg_notify(world, registered, event);
}
