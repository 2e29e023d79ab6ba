/* Registering a module: all of it, or nothing. */
#include "world/register.h"

#include "query/walk.h"
#include "storage/tracker.h"
#include "world/loops.h"

#include <ecsgen/detail/scenes.h>

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The recursion is as deep as the type's declaration. */
EG_COLD static bool same_field(const eg_field *a, const eg_field *b) {
    if (!a || !b) return a == b;
    if (!same_text(a->name, b->name) || a->kind != b->kind || a->offset != b->offset || a->size != b->size ||
        a->length != b->length || a->bit_width != b->bit_width || a->field_count != b->field_count ||
        a->transient != b->transient || a->enumerator_count != b->enumerator_count ||
        a->case_count != b->case_count ||
        (a->case_count && memcmp(a->cases, b->cases, a->case_count * sizeof *a->cases) != 0))
        return false;
    for (size_t i = 0; i < a->enumerator_count; i++)
        if (a->enumerators[i].value != b->enumerators[i].value ||
            !same_text(a->enumerators[i].name, b->enumerators[i].name))
            return false;
    bool is_union = a->kind == EG_KIND_UNION;
    size_t count = is_union ? a->member_count : a->field_count;
    if (is_union && b->member_count != count) return false;
    for (size_t i = 0; i < count; i++)
        if (!same_field(&(is_union ? a->members : a->fields)[i], &(is_union ? b->members : b->fields)[i]))
            return false;
    return true;
}

static bool same_layout(const eg_type *a, const eg_type *b) {
    if (a->internal.fingerprint && b->internal.fingerprint &&
        a->internal.fingerprint != b->internal.fingerprint)
        return false;
    if (a->role != b->role || a->options != b->options || a->size != b->size ||
        a->alignment != b->alignment || a->required_count != b->required_count ||
        !a->internal.drop != !b->internal.drop || a->internal.keep != b->internal.keep)
        return false;
    for (size_t i = 0; i < a->required_count; i++)
        if (a->required[i]->id != b->required[i]->id) return false;
    return same_field(a->layout, b->layout);
}

EG_COLD bool eg_same_type(const eg_type *a, const eg_type *b) {
    return a == b || (same_text(a->name, b->name) && same_text(a->module, b->module) && same_layout(a, b));
}

/* What a registration has come to. The handler is told only after all of it is undone. */
typedef struct {
    eg_world *world;
    const eg_type *newcomer, *occupant;  /* that clash */
    const char *stale_kind, *stale_name; /* a bundle, query or system that is declared otherwise */
} registration;

/* Returns false. */
static bool note_stale(registration *attempt, const char *kind, const char *name) {
    attempt->stale_kind = kind;
    attempt->stale_name = name;
    return false;
}

EG_COLD static bool add_type(registration *attempt, const eg_type *type) {
    eg_storage *storage = &attempt->world->storage;
    const eg_registered *known = eg_registered_as(storage, type->id);
    if (!known && type->options & EG_OPTION_FRAGMENTING)
        known = eg_registered_as(storage, eg_pair_key(type->id, 0));
    if (known) {
        /* A type that was made at run time cannot stand in for what only generated code has. */
        bool falls_short =
            known->owned_bytes && (type->internal.initialize || type->internal.key || type->internal.tracked);
        if (!falls_short && eg_same_type(known->type, type)) return true;
        attempt->newcomer = type;
        attempt->occupant = known->type;
        return false;
    }
    if (type->options & EG_OPTION_INHERITS && attempt->world->relations.is_a) {
        attempt->newcomer = type;
        attempt->occupant = attempt->world->relations.is_a->type;
        return false;
    }
    eg_registered *registered = eg_types_add(storage, type);
    if (registered && type->internal.key) registered->has_ticks = true;
    return registered &&
           (type->role != EG_ROLE_RELATION || eg_relation_declare(&attempt->world->relations, registered));
}

/* A component in archetypes and a fragmenting relation are keys, so the edges see what they require there. */
EG_COLD static bool add_requirements(eg_world *world, const eg_registered *registered) {
    eg_relation *relation = registered->relation;
    bool has_pairs_apart = relation && relation->store != EG_STORE_ARCHETYPES;
    for (size_t i = 0; i < registered->type->required_count; i++) {
        eg_registered *required = eg_registered_as(&world->storage, registered->type->required[i]->id);
        required->is_required |= has_pairs_apart || registered->sparse || required->sparse;
        if (has_pairs_apart && !eg_array_push(eg_allocator_of(world), &required->required_by, relation))
            return false;
    }
    return true;
}

bool eg_register_types_of(eg_world *world, const eg_world *model, bool with_resources) {
    registration attempt = {.world = world};
    for (uint32_t i = 0; i < model->storage.types.count; i++)
        if ((with_resources || !model->storage.types.items[i]->resource) &&
            !add_type(&attempt, model->storage.types.items[i]->type))
            return false;
    for (uint32_t i = 0; i < world->storage.types.count; i++)
        if (!add_requirements(world, world->storage.types.items[i])) return false;
    return true;
}

EG_COLD static void remove_last_type(eg_world *world) {
    eg_relation *relation = world->storage.types.items[world->storage.types.count - 1]->relation;
    for (size_t i = 0; relation && i < relation->type->required_count; i++) {
        eg_registered *required = eg_registered_as(&world->storage, relation->type->required[i]->id);
        if (required && required->required_by.count &&
            required->required_by.items[required->required_by.count - 1] == relation)
            required->required_by.count--;
    }
    if (relation) eg_relation_free(relation);
    eg_types_pop(&world->storage);
}

EG_COLD bool eg_query_keep_ticks(eg_world *world, eg_query_cache *cache) {
    const eg_query *query = cache->query;
    if (query->watched && eg_may_match_bare(query->subjects)) eg_track_lives(&world->storage);
    for (const eg_subject *subject = query->subjects;
         subject && subject < query->subjects + query->subject_count; subject++) {
        for (uint32_t i = 0; i < subject->test_count; i++) {
            eg_registered *registered = eg_registered_as(&world->storage, subject->tests[i].type->id);
            if (query->watched && !registered->relation && !eg_types_keep_ticks(&world->storage, registered))
                return false;
            if (subject->tests[i].kind != EG_TEST_CHANGED) continue;
            if (registered->type->internal.tracked) cache->tracked = registered->type->internal.tracked();
            if (registered->relation ? !eg_relation_keep_ticks(registered->relation)
                                     : !eg_types_keep_ticks(&world->storage, registered))
                return false;
            if (cache->changed_index == EG_NO_CHANGED_INDEX)
                cache->changed_index = world->changed_query_count++;
        }
    }
    return true;
}

static bool same_query(const eg_query *a, const eg_query *b) {
    if (a->fingerprint != b->fingerprint || a->shape != b->shape || a->subject_count != b->subject_count ||
        a->variable_count != b->variable_count || a->field_count != b->field_count ||
        a->value_count != b->value_count)
        return false;
    for (uint32_t i = 0; i < a->field_count; i++) {
        const eg_query_field *x = &a->fields[i];
        const eg_query_field *y = &b->fields[i];
        if (x->source != y->source || x->subject != y->subject ||
            (x->type ? x->type->id : 0) != (y->type ? y->type->id : 0))
            return false;
    }
    return true;
}

/* NULL if memory runs out. */
EG_COLD static eg_query_cache *add_cache(eg_world *world, const eg_query *query) {
    bool has_room =
        eg_array_reserve(eg_allocator_of(world), &world->caches, (size_t)world->caches.count + 1) &&
        eg_map_reserve(eg_allocator_of(world), &world->caches_by_id, 1);
    eg_query_cache *cache = has_room ? eg_cache_new(&world->relations, query) : NULL;
    if (!cache) return NULL;
    world->caches.items[world->caches.count++] = cache;
    eg_map_put(&world->caches_by_id, query->id)->pointer = cache;
    eg_query_want_paired_rows(cache);
    return cache;
}

static bool add_query(registration *attempt, const eg_query *query) {
    eg_world *world = attempt->world;
    const eg_query_cache *known = eg_map_pointer(&world->caches_by_id, query->id);
    if (known) return same_query(known->query, query) || note_stale(attempt, "query", query->name);

    eg_query_cache *cache = add_cache(world, query);
    return cache && (!query->keep_ticks || query->keep_ticks(world, cache));
}

static void remove_last_query(eg_world *world) {
    eg_query_cache *cache = world->caches.items[--world->caches.count];
    if (cache->changed_index != EG_NO_CHANGED_INDEX) world->changed_query_count--;
    eg_map_remove(&world->caches_by_id, cache->query->id);
    eg_cache_free(cache);
}

static bool add_systems(eg_world *world, const eg_module *module) {
    if (!eg_array_reserve(eg_allocator_of(world), &world->systems,
                          world->systems.count + module->system_count))
        return false;
    for (size_t i = 0; i < module->system_count; i++) {
        size_t turn_count = module->systems[i].receive_count;
        eg_system_state *state = eg_allocate_zeroed(eg_allocator_of(world), eg_system_state_size(turn_count));
        if (!state) return false;
        state->turn_count = turn_count;
        state->module = module;
        state->system = &module->systems[i];
        world->systems.items[world->systems.count++] = state;
    }
    return true;
}

static bool same_bundles(registration *attempt, const eg_module *known, const eg_module *module) {
    for (size_t i = 0; i < module->bundle_count; i++) {
        const eg_bundle *bundle = module->bundles[i];
        for (size_t j = 0; j < known->bundle_count; j++)
            if (same_text(known->bundles[j]->name, bundle->name) &&
                known->bundles[j]->fingerprint != bundle->fingerprint)
                return note_stale(attempt, "bundle", bundle->name);
    }
    return true;
}

/* Only the first version's systems run, and in its order, so no other may have more, fewer or another order.
 */
static bool same_systems(registration *attempt, const eg_module *known, const eg_module *module) {
    const eg_module *longer = known->system_count > module->system_count ? known : module;
    for (size_t i = 0; i < longer->system_count; i++)
        if (i >= known->system_count || i >= module->system_count ||
            known->systems[i].fingerprint != module->systems[i].fingerprint)
            return note_stale(attempt, "system", longer->systems[i].name);
    return true;
}

EG_COLD static bool add_module(registration *attempt, const eg_module *module) {
    eg_world *world = attempt->world;
    uint32_t first_new = world->storage.types.count;
    for (size_t i = 0; i < module->type_count; i++)
        if (!add_type(attempt, module->types[i])) return false;
    for (uint32_t i = first_new; i < world->storage.types.count; i++)
        if (!add_requirements(world, world->storage.types.items[i])) return false;
    for (size_t i = 0; i < module->query_count; i++)
        if (!add_query(attempt, module->queries[i])) return false;

    for (uint32_t i = 0; i < world->modules.count; i++) {
        const eg_module *known = world->modules.items[i];
        if (same_text(known->name, module->name))
            return same_bundles(attempt, known, module) && same_systems(attempt, known, module);
    }
    return add_systems(world, module) && eg_array_push(eg_allocator_of(world), &world->modules, module);
}

EG_COLD static eg_status explain(const registration *attempt, eg_call call) {
    const eg_type *newcomer = attempt->newcomer;
    const eg_type *occupant = attempt->occupant;
    if (attempt->stale_name)
        return eg_fail(attempt->world, EG_ERR_INVALID, call,
                       "a version of the module with another form of the %s %s is already registered; build "
                       "every part from one header",
                       attempt->stale_kind, attempt->stale_name);
    if (!newcomer) return eg_fail_memory(attempt->world, call, EG_NONE);
    if (same_text(newcomer->name, occupant->name) && same_text(newcomer->module, occupant->module))
        return eg_fail(
            attempt->world, EG_ERR_INVALID, call,
            "%s is already registered with another layout or other options; build every part from one header",
            newcomer->name);
    if (newcomer->options & occupant->options & EG_OPTION_INHERITS)
        return eg_fail(attempt->world, EG_ERR_INVALID, call,
                       "%s of %s and %s of %s both say `inherits`, and a world can have one such relation",
                       newcomer->name, newcomer->module, occupant->name, occupant->module);
    return eg_fail(attempt->world, EG_ERR_INVALID, call,
                   "%s of %s and %s of %s hash to one id; rename one of them", newcomer->name,
                   newcomer->module, occupant->name, occupant->module);
}

/* The name of another module's type or query that is not what this module was built against, or NULL. */
static const char *stale_import(const eg_module *module) {
    for (size_t i = 0; i < module->import_count; i++) {
        const eg_import *seen = &module->imports[i];
        const eg_type *type = seen->type;
        if (type && (type->internal.layout_fingerprint != seen->fingerprint || type->size != seen->size))
            return type->name;
        if (!type && seen->query->fingerprint != seen->fingerprint) return seen->query->name;
    }
    return NULL;
}

EG_COLD eg_status eg_module_register(eg_world *world, const eg_module *module) {
    eg_call call = {module->name, "register"};
    eg_status status = eg_require_idle(world, call);
    if (status) return status;
    if (module->abi_version != EG_ABI_VERSION)
        return eg_fail(world, EG_ERR_INVALID, call,
                       "it was generated for another version of the runtime; build it again");
    const char *stale = stale_import(module);
    if (stale)
        return eg_fail(
            world, EG_ERR_INVALID, call,
            "it was built against another form of %s than the program has; build every part from one header",
            stale);

    registration attempt = {.world = world};
    uint32_t type_count = world->storage.types.count;
    uint32_t cache_count = world->caches.count;
    uint32_t system_count = world->systems.count;
    bool added = add_module(&attempt, module);
    if (!added) eg_forget_systems(world, system_count);
    while (!added && world->caches.count > cache_count) remove_last_query(world);
    while (!added && world->storage.types.count > type_count) remove_last_type(world);
    for (uint32_t i = 0; i < world->caches.count; i++) eg_cache_note_ticks(world->caches.items[i]);
    return added ? EG_OK : explain(&attempt, call);
}

eg_status eg_register_owned_type(eg_world *world, eg_call call, eg_type *type, size_t size) {
    registration attempt = {.world = world};
    uint32_t type_count = world->storage.types.count;
    bool added = add_type(&attempt, type);
    if (added && world->storage.types.count > type_count) {
        world->storage.types.items[type_count]->owned_bytes = size;
        return EG_OK;
    }
    if (world->storage.types.count > type_count) remove_last_type(world);
    eg_status status = added ? EG_OK : explain(&attempt, call);
    eg_release(eg_allocator_of(world), type, size);
    return status;
}

const eg_type *eg_type_of(const eg_world *world, eg_entity id) {
    const eg_registered *registered =
        world && eg_is_type_id(id) ? eg_registered_as(&world->storage, id) : NULL;
    return registered ? registered->type : NULL;
}

uint64_t eg_removal_count(const eg_world *world, eg_entity type) {
    return eg_type_of(world, type) ? eg_registered_as(&world->storage, type)->removals : 0;
}

/* The caches of queries that are made from text, which come and go. None has `changed`. */

eg_status eg_access_add_search(eg_world *world, const eg_query *query) {
    if (world->staged_context) return EG_ERR_INVALID;
    if (!add_cache(world, query)) return EG_ERR_MEMORY;
    world->search_count++;
    return EG_OK;
}

bool eg_access_remove_search(eg_world *world, const eg_query *query) {
    if (world->staged_context) return false;
    eg_query_cache *cache = eg_map_pointer(&world->caches_by_id, query->id);
    for (const eg_open_loop *loop = world->main.open_loops; loop; loop = loop->next)
        if (loop->walk.cache == cache && loop->call.prefix == query->name) return false;
    uint32_t position = --world->caches.count;
    while (world->caches.items[position] != cache) position--;
    world->caches.items[position] = world->caches.items[world->caches.count];
    eg_map_remove(&world->caches_by_id, query->id);
    eg_cache_free(cache);
    world->search_count--;
    return true;
}
