/* Reporting access that a running system has not declared. */
#include "world/errors.h"

static bool lists(const eg_type *const *types, size_t count, const eg_type *type) {
    for (size_t i = 0; i < count; i++)
        if (types[i]->id == type->id) return true;
    return false;
}

void eg_check_access(const eg_world *world, const eg_type *type, bool writes) {
    const eg_context *context = eg_current(world);
    const eg_system *system = context->system;
    if (!context->checks_access || lists(system->writes, system->write_count, type)) return;
    if (!writes && lists(system->reads, system->read_count, type)) return;
    const char *verb = writes ? "writes" : "reads";
    eg_fail(world, EG_ERR_INVALID, EG_CALL("run"), "the system %s %s %s without declaring it; add %s(%s)",
            system->name, verb, type->name, verb, type->name);
}
