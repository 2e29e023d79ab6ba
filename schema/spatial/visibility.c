#include "propagate.h"

/* `above` is NULL for a root. */
static bool is_shown(const Visibility *visibility, const Shown *above) {
    return visibility->mode == EG_INHERITED ? !above || above->value : visibility->mode == EG_VISIBLE;
}

static bool update(eg_world *world, eg_entity holder, eg_entity above) {
    bool shown = is_shown(Visibility_get(world, holder), Shown_get(world, above));
    if (Shown_get(world, holder)->value == shown) return false;
    Shown_mut(world, holder)->value = shown;
    return true;
}

static size_t update_all(eg_world *world) {
    size_t count = 0;
    EgSpatialVisibilityTree_each(world, node) {
        node.shown->value = is_shown(node.visibility, node.above.shown);
        count++;
    }
    return count;
}

static void visit_changes(eg_world *world, eg_spatial_walk *walk) {
    EgSpatialVisibilityChanges_batches(world, batch) eg_spatial_visit(walk, batch.self, batch.count);
}

void propagate_visibility(eg_world *world) {
    static const eg_spatial_property visibility = {
        .id = Visibility_id,
        .count_holders = EgSpatialVisibilities_count,
        .count_changes = EgSpatialVisibilityChanges_count,
        .visit_changes = visit_changes,
        .update = update,
        .update_all = update_all,
    };
    EgSpatialVisibilityState *state = EgSpatialVisibilityState_mut(world);
    eg_spatial_propagate(world, &visibility, state ? &state->removals : NULL);
}
