/* The steps from one world's state to another's. Each walk goes over what one world has, and looks it up in
 * the other. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "storage/sparse.h"
#include "world/register.h"

#include <ecsgen/detail/deltas.h>

typedef struct {
    const eg_world *before, *after;
    bool with_transient;
    eg_difference_visitor *visit;
    void *context;
} comparison;

const eg_type *eg_access_layout_clash(const eg_world *a, const eg_world *b) {
    const eg_type *type;
    for (size_t i = 0; (type = eg_access_type(a, i)); i++) {
        const eg_type *other = eg_type_of(b, type->id);
        if (other && !(type->options & other->options & EG_OPTION_TRANSIENT) && !eg_same_type(type, other))
            return type;
    }
    return NULL;
}

static bool is_compared(const comparison *c, const eg_type *type) {
    return c->with_transient || !type || !(type->options & EG_OPTION_TRANSIENT);
}

static bool lives_in(const eg_world *world, eg_entity entity) {
    return world && eg_record_of(&world->storage, entity);
}

static bool bytes_differ(const eg_difference *step) {
    return step->after && memcmp(step->before, step->after, step->type->size) != 0;
}

static bool take_step(const comparison *c, eg_difference_kind kind, eg_difference *step) {
    step->kind = kind;
    return c->visit(c->context, step);
}

/* Takes a step for each entity that is in `world` alone. */
static bool compare_entities(const comparison *c, const eg_world *world, const eg_world *other,
                             eg_difference_kind kind) {
    const eg_storage *storage = &world->storage;
    eg_difference step = {0};
    for (uint32_t index = 1; index < storage->head.record_count; index++) {
        step.entity = eg_entity_at(storage, index);
        if (lives_in(world, step.entity) && !lives_in(other, step.entity) && !take_step(c, kind, &step))
            return false;
    }
    return true;
}

static bool compare_activity(const comparison *c) {
    const eg_world *worlds[] = {c->before, c->after};
    for (int side = !c->before; side < 2; side++) {
        const eg_storage *storage = &worlds[side]->storage;
        for (uint32_t i = 0; i < storage->archetypes.count; i++) {
            const eg_archetype *archetype = eg_archetype_at(storage, i);
            for (uint32_t row = 0; archetype->inactive && row < archetype->count; row++) {
                eg_difference step = {.entity = archetype->entities[row]};
                bool differs =
                    lives_in(worlds[!side], step.entity) ? eg_is_active(worlds[!side], step.entity) : side;
                if (differs && !take_step(c, side ? EG_DIFF_DEACTIVATED : EG_DIFF_ACTIVATED, &step))
                    return false;
            }
        }
    }
    return true;
}

static eg_held sparse_held_in(const eg_world *world, const eg_difference *step) {
    const eg_sparse *store =
        lives_in(world, step->entity) ? eg_sparse_named(&world->storage, step->id) : NULL;
    uint32_t slot = store ? eg_sparse_find(store, eg_index_of(step->entity)) : EG_NO_SPARSE_SLOT;
    if (slot == EG_NO_SPARSE_SLOT) return (eg_held){.enabled = true};
    return (eg_held){step->id, step->type, eg_sparse_value(store, slot), true};
}

/* What the world has under the step's id; `id` is EG_NONE in the result if nothing. */
EG_INLINE eg_held held_in(const eg_world *world, const eg_difference *step) {
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, step->entity, step->id, &row);
    if (!slot) return sparse_held_in(world, step);
    const eg_column *column = slot->column;
    return (eg_held){step->id, step->type, column->size ? eg_column_value(column, row) : NULL,
                     eg_column_enabled(column, row)};
}

EG_INLINE bool compare_old_component(const comparison *c, eg_difference *step, const void *value) {
    if (held_in(c->after, step).id) return true;
    step->before = value;
    step->is_implied = !lives_in(c->after, step->entity) || (!step->type && !lives_in(c->after, step->id));
    return take_step(c, EG_DIFF_REMOVED, step);
}

EG_INLINE bool compare_new_component(const comparison *c, eg_difference *step, const void *value,
                                     bool enabled) {
    eg_held old = held_in(c->before, step);
    step->before = old.value, step->after = value;
    if ((!old.id || bytes_differ(step)) && !take_step(c, old.id ? EG_DIFF_CHANGED : EG_DIFF_ADDED, step))
        return false;
    return old.enabled == enabled || take_step(c, enabled ? EG_DIFF_ENABLED : EG_DIFF_DISABLED, step);
}

static bool compare_column(const comparison *c, const eg_archetype *archetype, const eg_column *column,
                           bool is_new) {
    eg_difference step = {.id = column->key, .type = column->registered ? column->registered->type : NULL};
    if (!(eg_is_type_id(step.id) || eg_is_entity_key(step.id)) || !is_compared(c, step.type)) return true;
    for (uint32_t row = 0; row < archetype->count; row++) {
        const void *value = column->size ? eg_column_value(column, row) : NULL;
        step.entity = archetype->entities[row];
        if (is_new ? !compare_new_component(c, &step, value, eg_column_enabled(column, row))
                   : !compare_old_component(c, &step, value))
            return false;
    }
    return true;
}

static bool compare_sparse(const comparison *c, const eg_storage *storage, const eg_sparse *store,
                           bool is_new) {
    eg_difference step = {.id = store->registered->type->id, .type = store->registered->type};
    for (uint32_t slot = 0; is_compared(c, step.type) && eg_bit_next(&store->present, &slot); slot++) {
        const void *value = eg_sparse_value(store, slot);
        step.entity = eg_entity_at(storage, store->holders.items[slot]);
        if (is_new ? !compare_new_component(c, &step, value, true) : !compare_old_component(c, &step, value))
            return false;
    }
    return true;
}

static bool compare_components(const comparison *c, bool is_new) {
    const eg_storage *storage = is_new ? &c->after->storage : &c->before->storage;
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        const eg_archetype *archetype = eg_archetype_at(storage, i);
        for (uint32_t k = 0; k < archetype->column_count; k++)
            if (!compare_column(c, archetype, &archetype->columns[k], is_new)) return false;
    }
    for (uint32_t i = 0; i < storage->sparse.count; i++)
        if (!compare_sparse(c, storage, storage->sparse.items[i], is_new)) return false;
    return true;
}

static eg_difference step_for_pair(const eg_relation *relation, eg_found_pair pair) {
    pair = eg_as_related(relation, pair);
    return (eg_difference){.entity = eg_entity_at(relation->storage, pair.from),
                           .target = eg_entity_at(relation->storage, pair.to),
                           .id = relation->id,
                           .type = relation->type};
}

/* `relation` is another world's, or NULL. The pair comes as it was related there. */
static bool find_pair_in(const eg_relation *relation, const eg_difference *step, eg_found_pair *found) {
    if (!relation || !eg_record_of(relation->storage, step->entity) ||
        !eg_record_of(relation->storage, step->target) ||
        !eg_pair_find(relation, eg_index_of(step->entity), eg_index_of(step->target), found))
        return false;
    *found = eg_as_related(relation, *found);
    return true;
}

static bool compare_old_pairs(const comparison *c, const eg_relation *relation, const eg_relation *other) {
    eg_pair_walk walk = eg_pairs_between(relation, 0, 0);
    for (eg_found_pair pair, kept; eg_next_pair(&walk, &pair);) {
        eg_difference step = step_for_pair(relation, pair);
        if (find_pair_in(other, &step, &kept)) continue;
        step.before = pair.value;
        step.is_implied = !lives_in(c->after, step.entity) || !lives_in(c->after, step.target) ||
                          (!step.type && !lives_in(c->after, step.id));
        if (!take_step(c, EG_DIFF_PAIR_REMOVED, &step)) return false;
    }
    return true;
}

static bool compare_new_pair(const comparison *c, const eg_relation *other, eg_difference *step) {
    eg_found_pair old;
    if (!find_pair_in(other, step, &old)) return take_step(c, EG_DIFF_PAIR_ADDED, step);
    step->before = old.value;
    return (old.from == eg_index_of(step->entity) || take_step(c, EG_DIFF_PAIR_TURNED, step)) &&
           (!bytes_differ(step) || take_step(c, EG_DIFF_PAIR_CHANGED, step));
}

/* The first children stay where they are for as long as they come in their old order; the rest are appended.
 */
static bool compare_children(const comparison *c, const eg_relation *relation, const eg_relation *other,
                             uint32_t parent) {
    uint32_t old_child = other ? eg_node_of(other, parent).first_child : 0;
    eg_entity preceding = EG_NONE;
    eg_pair_walk walk = eg_pairs_of(relation, EG_TARGET, parent);
    for (eg_found_pair pair, old; eg_next_pair(&walk, &pair);) {
        eg_difference step = step_for_pair(relation, pair);
        step.after = pair.value, step.preceding = preceding;
        preceding = step.entity;
        bool was_there = find_pair_in(other, &step, &old);
        while (old_child && (!was_there || old_child != pair.from))
            old_child = eg_node_of(other, old_child).next;
        if (!compare_new_pair(c, other, &step)) return false;
        if (was_there && !old_child && !take_step(c, EG_DIFF_MADE_LAST, &step)) return false;
    }
    return true;
}

static bool compare_new_pairs(const comparison *c, const eg_relation *relation, const eg_relation *other) {
    eg_pair_walk walk = eg_pairs_between(relation, 0, 0);
    for (eg_found_pair pair; eg_next_pair(&walk, &pair);) {
        if (relation->store == EG_STORE_TREE) {
            bool is_first = eg_node_of(relation, pair.to).first_child == pair.from;
            if (is_first && !compare_children(c, relation, other, pair.to)) return false;
            continue;
        }
        eg_difference step = step_for_pair(relation, pair);
        step.after = pair.value;
        if (!compare_new_pair(c, other, &step)) return false;
    }
    return true;
}

static bool compare_relations(const comparison *c, bool is_new) {
    const eg_world *other_world = is_new ? c->before : c->after;
    eg_relation_walk walk = eg_relations_of(is_new ? &c->after->relations : &c->before->relations, 0);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));) {
        if (!is_compared(c, relation->type)) continue;
        const eg_relation *other =
            other_world ? eg_relation_named(&other_world->relations, relation->id) : NULL;
        if (!(is_new ? compare_new_pairs : compare_old_pairs)(c, relation, other)) return false;
    }
    return true;
}

static bool compare_old_names(const comparison *c) {
    eg_name_walk walk = {0};
    for (uint32_t index; (index = eg_next_named(&c->before->names, &walk));) {
        eg_difference step = {.entity = eg_entity_at(&c->before->storage, index)};
        if (lives_in(c->after, step.entity) && !eg_name(c->after, step.entity) &&
            !take_step(c, EG_DIFF_NAMED, &step))
            return false;
    }
    return true;
}

/* As with children: namesakes keep their places for as long as they come in their old order. */
static bool compare_new_names(const comparison *c) {
    eg_difference step = {.after = ""};
    uint32_t old_first = 0, old = 0;
    eg_name_walk walk = {0};
    for (uint32_t index; (index = eg_next_named(&c->after->names, &walk));) {
        const char *name = eg_names_text(&c->after->names, index);
        step.preceding = strcmp(name, step.after) == 0 ? step.entity : EG_NONE;
        step.entity = eg_entity_at(&c->after->storage, index), step.after = name;
        if (!step.preceding) old = old_first = c->before ? eg_names_find(&c->before->names, name) : 0;
        while (old && eg_entity_at(&c->before->storage, old) != step.entity) {
            old = eg_name_entry_of(&c->before->names, old)->next;
            if (old == old_first) old = 0;
        }
        if (!old && !take_step(c, EG_DIFF_NAMED, &step)) return false;
    }
    return true;
}

static bool compare_resources(const comparison *c) {
    for (uint32_t i = 0; i < c->after->storage.types.count; i++) {
        const eg_registered *now = c->after->storage.types.items[i];
        if (!now->resource || !is_compared(c, now->type)) continue;
        const eg_registered *old = c->before ? eg_registered_as(&c->before->storage, now->type->id) : NULL;
        eg_difference step = {.id = now->type->id,
                              .type = now->type,
                              .before = old ? old->resource : NULL,
                              .after = now->resource};
        if ((!old || bytes_differ(&step)) && !take_step(c, EG_DIFF_RESOURCE, &step)) return false;
    }
    return true;
}

bool eg_access_compare(const eg_world *before, const eg_world *after, bool with_transient,
                       eg_difference_visitor *visit, void *context) {
    const comparison c = {before, after, with_transient, visit, context};
    if (before && !(compare_relations(&c, false) && compare_components(&c, false) && compare_old_names(&c) &&
                    compare_entities(&c, before, after, EG_DIFF_DESTROYED)))
        return false;
    return compare_entities(&c, after, before, EG_DIFF_CREATED) && compare_components(&c, true) &&
           compare_relations(&c, true) && compare_new_names(&c) && compare_activity(&c) &&
           compare_resources(&c);
}
