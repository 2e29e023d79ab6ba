#include "transfer/checks.h"

#include "world/register.h"

static bool refuse(eg_obstacle *obstacle, const eg_type *type, const char *reason) {
    *obstacle = (eg_obstacle){EG_ERR_INVALID, type, reason};
    return false;
}

bool eg_check_receives(eg_obstacle *obstacle, const eg_world *to, const eg_type *type) {
    const eg_type *known = eg_type_of(to, type->id);
    if (!known) return refuse(obstacle, type, "is not registered in the receiving world");
    return eg_same_type(known, type) ||
           refuse(obstacle, type, "has another layout or other options in the receiving world");
}

bool eg_check_copies(eg_obstacle *obstacle, const eg_type *type) {
    return !type->internal.drop || type->internal.copy ||
           refuse(obstacle, type, "has `drop` and no `copy`, so its values cannot be duplicated");
}

eg_status eg_fail_transfer(const eg_world *to, eg_call call, const eg_obstacle *obstacle) {
    if (obstacle->status == EG_ERR_MEMORY) return eg_fail_memory(to, call, EG_NONE);
    if (obstacle->status == EG_ERR_LIMIT)
        return eg_fail(to, EG_ERR_LIMIT, call,
                       "the receiving world would pass EG_MAX_ENTITIES or EG_MAX_PAIRS");
    return eg_fail(to, obstacle->status, call, "%s of the module %s %s", obstacle->type->name,
                   obstacle->type->module, obstacle->reason);
}

eg_status eg_require_both_idle(const eg_world *to, const eg_world *from, eg_call call) {
    eg_status status = eg_require_idle(to, call);
    if (status) return status;
    if (!from) return eg_fail(to, EG_ERR_INVALID, call, "the source world is NULL");
    if (!from->main.depth) return EG_OK;
    return eg_fail(
        to, EG_ERR_INVALID, call,
        "not allowed while a loop, an observer, eg_defer_begin or a stage of systems is open in the "
        "source world");
}
