/* All that the inspector knows of the runtime's insides. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "schedule/plan.h"

#include <ecsgen/detail/probe.h>
#include <ecsgen/detail/scenes.h>

void eg_probe_attach(eg_world *world, const eg_system_probe *probe) {
    world->probe = probe;
}

void eg_probe_detach(eg_world *world, const eg_system_probe *probe) {
    if (world->probe == probe) world->probe = NULL;
}

bool eg_probe_is_idle(const eg_world *world) {
    return !world->running && !world->main.depth;
}

/* With the modules, a copy keeps what their systems and queries remember. */
eg_world *eg_probe_twin(const eg_world *world) {
    eg_world *twin = eg_access_side_world(world);
    for (uint32_t i = 0; twin && i < world->modules.count; i++) {
        if (!eg_module_register(twin, world->modules.items[i])) continue;
        eg_world_free(twin);
        return NULL;
    }
    return twin;
}

uint32_t eg_probe_index_end(const eg_world *world) {
    return (uint32_t)world->storage.head.record_count;
}

eg_entity eg_probe_entity(const eg_world *world, uint32_t index) {
    if (!index || index >= eg_probe_index_end(world)) return EG_NONE;
    if (eg_record_at(&world->storage, index)->flags & EG_FLAG_FREE) return EG_NONE;
    return eg_entity_at(&world->storage, index);
}

eg_entity eg_probe_next_child(const eg_world *world, const eg_type *tree, eg_entity parent,
                              eg_entity previous) {
    if (!eg_alive(world, parent)) return EG_NONE;
    const eg_relation *relation = eg_relation_named(&world->relations, tree->id);
    uint32_t next = eg_relation_target(world, tree, previous) == parent
                        ? eg_node_of(relation, eg_index_of(previous)).next
                        : eg_node_of(relation, eg_index_of(parent)).first_child;
    return eg_entity_at(&world->storage, next);
}

eg_entity eg_probe_child_at(const eg_world *world, const eg_type *tree, eg_entity parent, size_t position) {
    if (!eg_alive(world, parent)) return EG_NONE;
    const eg_relation *relation = eg_relation_named(&world->relations, tree->id);
    return eg_entity_at(&world->storage, eg_tree_child_at(relation, eg_index_of(parent), position));
}

void eg_probe_relations(const eg_world *world, eg_entity entity,
                        void (*visit)(void *context, eg_entity relation, size_t from, size_t to),
                        void *context) {
    uint32_t index = eg_index_of(entity);
    eg_relation_walk walk = eg_relations_of(&world->relations, index);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));) {
        size_t from = eg_degree(relation, EG_SOURCE, index), to = eg_degree(relation, EG_TARGET, index);
        if (from || to) visit(context, relation->id, from, to);
    }
}

const eg_query *eg_probe_query(const eg_world *world, size_t index) {
    return index < world->caches.count ? world->caches.items[index]->query : NULL;
}

void eg_probe_limit(eg_world *world, size_t query, bool (*gives_up)(void *context), void *context) {
    world->caches.items[query]->gives_up = gives_up;
    world->caches.items[query]->gives_up_context = context;
}

const eg_system *eg_probe_system(const eg_world *world, size_t index) {
    return index < world->systems.count ? world->systems.items[index]->system : NULL;
}

void eg_probe_stages(eg_world *world, const char *schedule,
                     void (*visit)(void *context, size_t system, uint32_t stage, bool enabled),
                     void *context) {
    eg_schedule_plan plan = {.name = schedule};
    bool planned = !eg_plan_refresh(world, &plan, EG_CALL("inspector_poll"));
    for (uint32_t i = 0; planned && i < plan.steps.count; i++) {
        const eg_schedule_step *step = &plan.steps.items[i];
        size_t system = 0;
        while (world->systems.items[system] != step->state) system++;
        visit(context, system, step->stage, !step->state->disabled);
    }
    eg_array_free(eg_allocator_of(world), &plan.steps);
}

bool eg_probe_follows(const eg_world *world, size_t late, size_t early) {
    return eg_system_follows(world->systems.items[late], world->systems.items[early]);
}

bool eg_probe_may_overlap(const eg_world *world, size_t a, size_t b) {
    return eg_systems_may_overlap(eg_probe_system(world, a), eg_probe_system(world, b));
}
