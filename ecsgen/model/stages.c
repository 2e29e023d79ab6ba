#include "model/stages.h"

#include <string.h>

#include "base/map.h"

static bool links_to(const SystemLinkList *links, const System *system) {
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i].system == system) return true;
    return false;
}

static bool follows(const System *system, const System *other) {
    return links_to(&system->after, other) || links_to(&other->before, system);
}

/* By `after` and `before`, then by module name, then as declared. */
static PlacementList in_system_order(const Schema *schema, const char *schedule) {
    System *const *systems = schema->systems.items;
    size_t count = schema->systems.count;
    size_t *waits_for = NEW_ARRAY(size_t, count);
    bool *is_left = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) is_left[i] = system_is_in(systems[i], schedule);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; is_left[i] && j < count; j++)
            waits_for[i] += is_left[j] && follows(systems[i], systems[j]);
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
            if (ours->type != theirs->type || !accesses_conflict(ours, theirs)) continue;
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

/* An order is the user's own if `after`, `before` and the order within each module lead to it. */
static void find_orders_by_name(PlacementList *order) {
    bool **is_settled = NEW_ARRAY(bool *, order->count);
    for (size_t i = 0; i < order->count; i++) {
        Placement *late = &order->items[i];
        is_settled[i] = NEW_ARRAY(bool, i + 1);
        for (size_t j = i; j-- > 0;) {
            const System *early = order->items[j].system;
            if (is_settled[i][j] || (early->module != late->system->module && !follows(late->system, early)))
                continue;
            is_settled[i][j] = true;
            for (size_t k = 0; k < j; k++) is_settled[i][k] |= is_settled[j][k];
        }
        for (size_t j = 0; j < i; j++)
            if (!is_settled[i][j] && find_reason(late->system, order->items[j].system).reason != APART_NOT)
                LIST_PUSH(late->after_by_name, order->items[j].system);
    }
}

ScheduleList schedules_of(const Schema *schema) {
    ScheduleList schedules = {0};
    Map seen = {0};
    for (size_t i = 0; i < schema->systems.count; i++) {
        System *system = schema->systems.items[i];
        for (size_t j = 0; system->module->is_listed && j < system->schedules.count; j++) {
            const ScheduleName *schedule = &system->schedules.items[j];
            if (!map_get(&seen, schedule->name)) LIST_PUSH(schedules, schedule);
            map_put(&seen, schedule->name, system);
        }
    }
    return schedules;
}

PlacementList stages_of_schedule(const Schema *schema, const char *schedule) {
    PlacementList order = in_system_order(schema, schedule), by_stage = {0};
    for (size_t i = 0; i < order.count; i++) {
        Placement *placement = &order.items[i];
        for (size_t j = 0; j < i; j++) {
            if (order.items[j].stage < placement->stage) continue;
            Placement apart = find_reason(placement->system, order.items[j].system);
            apart.stage = order.items[j].stage + 1;
            if (apart.reason != APART_NOT) *placement = apart;
        }
    }
    find_orders_by_name(&order);
    for (size_t stage = 0; by_stage.count < order.count; stage++)
        for (size_t i = 0; i < order.count; i++)
            if (order.items[i].stage == stage) LIST_PUSH(by_stage, order.items[i]);
    return by_stage;
}
