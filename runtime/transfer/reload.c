/* eg_reload builds the world anew, from the modules that stay and the new ones, so nothing of the old library
 * can be left in it. An exact copy carries the structure over, and then each value of a changed layout is
 * converted. A type whose storage has changed is left out of that copy, and added again through the usual
 * calls.
 *
 * The old world stays whole, and the only owner of its values, until nothing can fail. So the worlds in
 * between see each type without its `drop` and `copy`: `masks` holds those stand-ins; see draft.h. */
#include "storage/mailbox.h"
#include "tracking/trackers.h"
#include "transfer/convert.h"
#include "transfer/copy.h"
#include "transfer/draft.h"
#include "transfer/merge.h"
#include "world/observers.h"
#include "world/register.h"

#include <ecsgen/detail/probe.h>

#include <stdio.h>

typedef struct {
    eg_world *old;
    eg_world *incoming; /* has just what the function registers */
    eg_world *next;     /* the result, before it takes the old world's address */
    eg_conversion conversion;
    eg_status status;
    char reason[512];
} reloading;

static void keep_first_error(eg_status status, const char *message, void *context) {
    reloading *reload = context;
    if (reload->status) return;
    reload->status = status;
    snprintf(reload->reason, sizeof reload->reason, "%s", message);
}

static bool reload_has_memory(reloading *reload, bool allocated) {
    if (!allocated) keep_first_error(EG_ERR_MEMORY, "out of memory", reload);
    return allocated;
}

static eg_world_options reporting_to(reloading *reload, eg_world_options options) {
    options.on_error = keep_first_error;
    options.context = reload;
    return options;
}

/* The allocator keeps the user's context. */
static eg_world *new_scratch_world(reloading *reload) {
    eg_world_options options = reload->old->options;
    options.on_error = eg_say_nothing;
    eg_world *world = eg_world_new(&options);
    if (reload_has_memory(reload, world != NULL)) world->options = reporting_to(reload, options);
    return world;
}

static bool is_replaced(const reloading *reload, const char *module) {
    for (uint32_t i = 0; i < reload->incoming->modules.count; i++)
        if (strcmp(reload->incoming->modules.items[i]->name, module) == 0) return true;
    return false;
}

/* Those that stay come first, so that a type which both name keeps a descriptor that stays. */
static bool register_anew(reloading *reload, eg_world *world, const eg_world *old) {
    for (uint32_t i = 0; i < old->modules.count; i++)
        if (!is_replaced(reload, old->modules.items[i]->name) &&
            eg_module_register(world, old->modules.items[i]))
            return false;
    for (uint32_t i = 0; i < reload->incoming->modules.count; i++)
        if (eg_module_register(world, reload->incoming->modules.items[i])) return false;
    const eg_world *sources[] = {old, reload->incoming};
    for (size_t k = 0; k < 2; k++)
        for (uint32_t i = 0; i < sources[k]->storage.types.count; i++)
            if (sources[k]->storage.types.items[i]->owned_bytes &&
                !eg_type_new(world, sources[k]->storage.types.items[i]->type))
                return false;
    return true;
}

/* What an old type has become, or NULL if it is gone. */
static const eg_type *successor_of(const reloading *reload, const eg_type *old) {
    const eg_type *type = eg_type_of(reload->next, old->id);
    if (type) return type->role == old->role ? type : NULL;
    char full_name[512];
    snprintf(full_name, sizeof full_name, "%s.%s", old->module, old->name);
    for (size_t i = 0; (type = eg_access_type(reload->next, i)); i++)
        if (type->role == old->role &&
            (eg_was_named(type->was, full_name) ||
             (eg_was_named(type->was, old->name) && strcmp(type->module, old->module) == 0)))
            return type;
    return NULL;
}

/* Whether the exact copy can carry the places of its values. */
static bool keeps_storage(const reloading *reload, const eg_type *old) {
    const unsigned storage_options = ~(unsigned)(EG_OPTION_TRACKED | EG_OPTION_TRANSIENT);
    const eg_type *type = eg_type_of(reload->next, old->id);
    if (!type || type->role != old->role || (type->options ^ old->options) & storage_options ||
        !type->size != !old->size || type->required_count != old->required_count)
        return false;
    for (size_t i = 0; i < old->required_count; i++)
        if (type->required[i]->id != old->required[i]->id || !keeps_storage(reload, old->required[i]))
            return false;
    return true;
}

static bool keeps_values(const reloading *reload, const eg_type *old) {
    if (!keeps_storage(reload, old)) return false;
    const eg_type *type = eg_type_of(reload->next, old->id);
    return type->size == old->size && type->alignment == old->alignment &&
           (!old->size || eg_same_shape(type->layout, old->layout));
}

typedef struct {
    const reloading *reload;
    eg_world *draft;
    const eg_type *type; /* of the last fact */
    bool stays;
} stripping;

static bool strip_fact(void *context, const eg_difference *fact) {
    stripping *strip = context;
    if (fact->type && fact->type != strip->type)
        strip->stays = keeps_storage(strip->reload, strip->type = fact->type);
    if (!fact->type || strip->stays) return true;
    if (fact->kind == EG_DIFF_PAIR_ADDED)
        return !eg_unrelate(strip->draft, fact->entity, fact->id, fact->target);
    return fact->kind != EG_DIFF_ADDED ||
           !eg_access_remove_with_dependents(strip->draft, fact->entity, fact->id);
}

/* Whether the next world's query of the same name can go on from what this tracker has seen. */
static bool keeps_tracker(const reloading *reload, const eg_tracker *tracker) {
    const eg_query_cache *now = eg_map_pointer(&reload->next->caches_by_id, tracker->query);
    if (!now || !tracker->registered) return now != NULL;
    const eg_query_cache *before = eg_map_pointer(&reload->old->caches_by_id, tracker->query);
    const eg_type *type = tracker->registered->type;
    return now->query->fingerprint == before->query->fingerprint && keeps_values(reload, type) &&
           eg_type_of(reload->next, type->id)->options & EG_OPTION_TRACKED;
}

/* A copy leaves behind the trackers of a query that it does not know. A watched query may have other clauses
 * now, so it tests every entity again. */
static void strip_trackers(const reloading *reload, eg_tracker *tracker) {
    for (; tracker; tracker = tracker->next) {
        if (!keeps_tracker(reload, tracker)) tracker->query = EG_ANY;
        if (!tracker->registered) tracker->covered = 0;
    }
}

/* Takes out of the draft what the next world could not hold as it is. */
static bool strip_draft(const reloading *reload, eg_world *draft) {
    bool has_stripped = false;
    for (uint32_t i = 0; i < draft->storage.types.count; i++) {
        const eg_registered *registered = draft->storage.types.items[i];
        eg_mailbox *mailbox = registered->mailbox;
        has_stripped |= !keeps_storage(reload, registered->type);
        if (!mailbox || keeps_values(reload, registered->type)) continue;
        mailbox->base = mailbox->oldest = mailbox->frame_start = mailbox->end;
        mailbox->marks.count = 0;
    }
    /* The draft's hooks may be those of the old library's runtime, and a copy hands them on. */
    if (draft->tracking) draft->tracking = eg_tracking();
    strip_trackers(reload, draft->trackers);
    for (uint32_t i = 0; i < draft->systems.count; i++)
        strip_trackers(reload, draft->systems.items[i]->trackers);
    return !has_stripped || (eg_access_compare(NULL, reload->old, true, strip_fact,
                                               &(stripping){reload, draft, NULL, false}) &&
                             !eg_world_trim(draft));
}

static void copy_nothing(void *to, const void *from) {
    (void)to, (void)from;
}

/* Values of a changed layout arrive as zeros. */
static bool copy_structure(reloading *reload, eg_draft_world *masks) {
    for (uint32_t i = 0; i < masks->type_count; i++) {
        const eg_type *old = eg_type_of(reload->old, masks->types[i].real->id);
        if (old && !keeps_values(reload, old)) masks->types[i].hookless.internal.copy = copy_nothing;
    }
    eg_draft_world *draft = eg_access_draft_new(reload->old);
    bool copied = draft && strip_draft(reload, draft->world) && eg_copy_reserve(reload->next, draft->world);
    if (copied) eg_copy_commit(reload->next, draft->world);
    eg_access_draft_free(draft);
    for (uint32_t i = 0; i < masks->type_count; i++) masks->types[i].hookless.internal.copy = NULL;
    return reload_has_memory(reload, copied);
}

static bool refuse_conversion(reloading *reload, const eg_type *type, const char *field, const char *why) {
    char reason[sizeof reload->reason];
    snprintf(reason, sizeof reason, "%.128s%s%.128s %s", type->name, field ? "'s field " : "",
             field ? field : "", why);
    keep_first_error(EG_ERR_FORMAT, reason, reload);
    return false;
}

static bool refuse_pairs(reloading *reload, const eg_type *type) {
    return refuse_conversion(reload, type, NULL, "has pairs that its new options do not allow together");
}

static bool add_fact_again(void *context, const eg_difference *fact) {
    reloading *reload = context;
    const eg_type *type =
        fact->type && !keeps_storage(reload, fact->type) ? successor_of(reload, fact->type) : NULL;
    if (!type) return true;
    if (fact->kind == EG_DIFF_ADDED) return !eg_add(reload->next, fact->entity, type->id);
    if (fact->kind == EG_DIFF_PAIR_ADDED)
        return eg_related(reload->next, fact->entity, type->id, fact->target)
                   ? refuse_pairs(reload, type)
                   : !eg_relate(reload->next, fact->entity, type->id, fact->target, NULL);
    return fact->kind != EG_DIFF_DISABLED || !(type->options & EG_OPTION_TOGGLE) ||
           !eg_enable(reload->next, fact->entity, type->id, false);
}

static bool convert_fact(void *context, const eg_difference *fact) {
    reloading *reload = context;
    eg_world *next = reload->next;
    bool is_pair = fact->kind == EG_DIFF_PAIR_ADDED;
    if (!fact->type || !(is_pair || fact->kind == EG_DIFF_ADDED || fact->kind == EG_DIFF_RESOURCE))
        return true;
    const eg_type *type = keeps_values(reload, fact->type) ? NULL : successor_of(reload, fact->type);
    if (type && is_pair && !eg_related(next, fact->entity, type->id, fact->target))
        return refuse_pairs(reload, type);
    if (!type || !type->size || !fact->after) return true;
    void *value = is_pair        ? eg_pair_mut(next, fact->entity, type->id, fact->target)
                  : fact->entity ? eg_mut(next, fact->entity, type->id)
                                 : eg_resource_mut(next, type->id);
    if (eg_convert_value(&reload->conversion, type, value, eg_whole_value(fact->type, fact->after)))
        return true;
    return reload_has_memory(reload, reload->conversion.status != EG_ERR_MEMORY) &&
           refuse_conversion(reload, type, reload->conversion.field,
                             "has a value that its new type cannot hold");
}

/* Observers of the modules that stay, and which systems are switched off. */
static bool carry_settings(reloading *reload, eg_world *world, const eg_world *old) {
    for (uint32_t i = 0; i < old->storage.types.count; i++) {
        const eg_registered *registered = old->storage.types.items[i];
        if (!registered->owned_bytes && is_replaced(reload, registered->type->module)) continue;
        const eg_type *known = eg_type_of(world, registered->type->id);
        for (uint32_t k = 0; known && k < registered->observers.count; k++) {
            const eg_observer *observer = &registered->observers.items[k];
            eg_type as_observed = *known;
            as_observed.internal.notify = observer->notify;
            if (observer->function &&
                eg_type_observe(world, &as_observed, observer->function, observer->context))
                return false;
        }
    }
    for (uint32_t i = 0; i < old->systems.count; i++)
        for (uint32_t k = 0; old->systems.items[i]->disabled && k < world->systems.count; k++)
            world->systems.items[k]->disabled |=
                !strcmp(world->systems.items[k]->system->full_name, old->systems.items[i]->system->full_name);
    return true;
}

/* Drops the values of a type that is gone, or has become a tag. */
static bool drop_if_gone(void *context, const eg_difference *fact) {
    bool has_value =
        fact->kind == EG_DIFF_ADDED || fact->kind == EG_DIFF_PAIR_ADDED || fact->kind == EG_DIFF_RESOURCE;
    if (!has_value || !fact->after || !fact->type->internal.drop) return true;
    const eg_type *successor = successor_of(context, fact->type);
    if (!successor || !successor->size) fact->type->internal.drop((void *)fact->after);
    return true;
}

static void swap_contents(eg_world *world, eg_world *aside) {
    eg_world held = *world;
    *world = *aside;
    *aside = held;
}

/* Fills the zeroed memory of the old world, whose contents wait in `aside`. */
static bool fill_in_place(reloading *reload, const eg_world *aside) {
    eg_world *world = reload->old;
    bool ready = eg_world_init(world, &aside->options);
    world->options = reporting_to(reload, aside->options);
    ready = ready && register_anew(reload, world, aside) && carry_settings(reload, world, aside);
    world->options = aside->options;
    eg_draft_world *masks = ready ? eg_draft_prepare(world, world) : NULL;
    ready = masks && eg_copy_reserve(world, reload->next);
    if (ready) {
        eg_draft_use_hooks(masks, world, false);
        eg_copy_commit(world, reload->next);
        eg_draft_use_hooks(masks, world, true);
    }
    eg_access_draft_free(masks);
    if (!ready) eg_world_finish(world);
    return reload_has_memory(reload, ready);
}

/* Frame memory stays, and the count of bytes keeps whatever else is still held. */
static void replace_old_world(reloading *reload, eg_world *aside, const eg_draft_world *masks) {
    eg_world *world = reload->old;
    if (world->probe) world->probe->reloads(world->probe->context);
    eg_access_compare(NULL, world, true, drop_if_gone, reload);
    for (eg_context *context = &world->main; context; context = context->next)
        eg_arena_adopt(eg_allocator_of(world), &aside->main.frame, &context->frame);
    eg_draft_use_hooks(masks, world, false);
    eg_world_finish(world);
    aside->bytes += world->bytes - sizeof *world;
    *world = *aside;
}

/* A world's parts point back at its address, so its two versions take turns there. */
static void take_old_address(reloading *reload) {
    eg_world *world = reload->old, aside = {0};
    eg_draft_world *masks = eg_draft_prepare(world, world);
    swap_contents(world, &aside);
    bool filled = reload_has_memory(reload, masks != NULL) && fill_in_place(reload, &aside);
    swap_contents(world, &aside);
    eg_conversion_end(&reload->conversion, filled);
    if (filled) replace_old_world(reload, &aside, masks);
    eg_access_draft_free(masks);
}

static bool build_next(reloading *reload, eg_draft_world *masks) {
    eg_draft_use_hooks(masks, reload->next, false);
    return copy_structure(reload, masks) &&
           eg_access_compare(NULL, reload->old, true, add_fact_again, reload) &&
           eg_access_compare(NULL, reload->old, true, convert_fact, reload);
}

eg_status eg_reload(eg_world *world, eg_status (*register_modules)(eg_world *)) {
    eg_call call = EG_CALL("reload");
    eg_status status = eg_require_idle(world, call);
    if (status) return status;
    if (!register_modules) return eg_fail(world, EG_ERR_INVALID, call, "the function is NULL");
    if (world->running)
        return eg_fail(world, EG_ERR_INVALID, call, "a schedule is running; reload between its runs");
    if (world->search_count)
        return eg_fail(world, EG_ERR_INVALID, call, "a search is alive; call eg_search_free first");

    reloading reload = {.old = world};
    reload.incoming = new_scratch_world(&reload);
    status = reload.incoming ? register_modules(reload.incoming) : EG_OK;
    if (status) keep_first_error(status, "the function that registers has failed", &reload);
    reload.next = reload.status ? NULL : new_scratch_world(&reload);
    eg_draft_world *masks = reload.next && register_anew(&reload, reload.next, world)
                                ? eg_draft_prepare(world, reload.next)
                                : NULL;
    if (reload_has_memory(&reload, masks != NULL)) {
        reload.conversion.allocator = eg_allocator_of(reload.next);
        if (build_next(&reload, masks))
            take_old_address(&reload);
        else
            eg_conversion_end(&reload.conversion, false);
        /* It uses the masks to the last, so they free it. */
        masks->world = reload.next;
        reload.next = NULL;
    }
    eg_access_draft_free(masks);
    eg_world_free(reload.next);
    eg_world_free(reload.incoming);
    return reload.status ? eg_fail(world, reload.status, call, "%s", reload.reason) : EG_OK;
}
