#include "transfer/checks.h"

#include "world/register.h"

static bool refuse(eg_failure *failure, const eg_type *type, const char *reason) {
    *failure = (eg_failure){EG_ERR_INVALID, type, reason};
    return false;
}

bool eg_check_receives(eg_failure *failure, const eg_world *to, const eg_type *type) {
    const eg_type *known = eg_type_of(to, type->id);
    if (!known) return refuse(failure, type, "is not registered in the receiving world");
    return eg_same_type(known, type) ||
           refuse(failure, type, "has another layout or other options in the receiving world");
}

bool eg_check_copies(eg_failure *failure, const eg_type *type) {
    return !type->internal.drop || type->internal.copy ||
           refuse(failure, type, "has `drop` and no `copy`, so its values cannot be duplicated");
}

eg_status eg_fail_transfer(const eg_world *to, eg_call call, const eg_failure *failure) {
    if (failure->status == EG_ERR_MEMORY) return eg_fail_memory(to, call, EG_NONE);
    if (failure->status == EG_ERR_LIMIT)
        return eg_fail(to, EG_ERR_LIMIT, call,
                       "the receiving world would pass EG_MAX_ENTITIES or EG_MAX_PAIRS");
    return eg_fail(to, failure->status, call, "%s of the module %s %s", failure->type->name,
                   failure->type->module, failure->reason);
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
