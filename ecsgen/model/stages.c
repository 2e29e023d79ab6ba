#include "model/stages.h"

#include <string.h>

static bool links_to(const SystemLinkList *links, const System *system) {
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i].system == system) return true;
    return false;
}

static bool follows(const System *system, const System *other) {
    return links_to(&system->after, other) || links_to(&other->before, system);
}

/* By `after` and `before`, then by module name, then as declared. */
static PlacementList in_system_order(const Schema *schema, const System *member) {
    System *const *systems = schema->systems.items;
    size_t count = schema->systems.count;
    size_t *waits_for = NEW_ARRAY(size_t, count);
    bool *is_left = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) {
        is_left[i] = systems_share_schedule(systems[i], member);
        for (size_t j = 0; is_left[i] && j < count; j++) waits_for[i] += follows(systems[i], systems[j]);
    }
    for (PlacementList order = {0};;) {
        const System *next = NULL;
        for (size_t i = 0; i < count; i++) {
            if (!is_left[i] || waits_for[i]) continue;
            int by_module = next ? strcmp(systems[i]->module->name, next->module->name) : -1;
            if (by_module < 0 || (by_module == 0 && systems[i]->position < next->position)) next = systems[i];
        }
        if (!next) return order;
        is_left[next->index] = false;
        for (size_t i = 0; i < count; i++) waits_for[i] -= is_left[i] && follows(systems[i], next);
        LIST_PUSH(order, (Placement){.system = next});
    }
}

/* Why `system` cannot share a stage with `other`, which comes before it in system order. */
static Placement find_reason(const System *system, const System *other) {
    Placement apart = {.system = system, .other = other};
    for (size_t i = 0; i < system->access.count && !apart.access; i++) {
        for (size_t j = 0; j < other->access.count; j++) {
            const Access *ours = &system->access.items[i], *theirs = &other->access.items[j];
            if (ours->type != theirs->type || !(ours->writes || theirs->writes)) continue;
            apart.access = ours;
            apart.other_access = theirs;
        }
    }
    if (follows(system, other))
        apart.reason = APART_ORDER;
    else if (!system->declares_access || !other->declares_access)
        apart.reason = APART_ALONE;
    else if (apart.access)
        apart.reason = APART_CONFLICT;
    else if (system->creates || other->creates)
        apart.reason = APART_CREATES;
    return apart;
}

PlacementList stages_of_schedule(const Schema *schema, const System *member) {
    PlacementList order = in_system_order(schema, member), by_stage = {0};
    for (size_t i = 0; i < order.count; i++) {
        Placement *placement = &order.items[i];
        for (size_t j = 0; j < i; j++) {
            if (order.items[j].stage < placement->stage) continue;
            Placement apart = find_reason(placement->system, order.items[j].system);
            apart.stage = order.items[j].stage + 1;
            if (apart.reason != APART_NOT) *placement = apart;
        }
    }
    for (size_t stage = 0; by_stage.count < order.count; stage++)
        for (size_t i = 0; i < order.count; i++)
            if (order.items[i].stage == stage) LIST_PUSH(by_stage, order.items[i]);
    return by_stage;
}
