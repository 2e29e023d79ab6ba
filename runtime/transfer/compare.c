/* The steps from one world's state to another's. Each walk goes over what one world has, and looks it up in
 * the other. Rows that lie in the same order in both are looked up once, and compared as blocks of bytes. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "storage/sparse.h"
#include "world/register.h"

#include <ecsgen/detail/deltas.h>

typedef struct {
    const eg_world *before, *after;
    bool with_transient;
    eg_difference_visitor *visit; /* if NULL, there is no `before`, and the steps go to `visit_facts` */
    eg_facts_visitor *visit_facts;
    void *context;
} comparison;

/* Rows up to `end` whose entities lie side by side in the other world too, or are all absent from it. */
typedef struct {
    uint32_t end;
    eg_place other; /* of the first */
} row_run;

enum { ENTITIES_AT_ONCE = 256, RUNS_AT_ONCE = 1024 };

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
    return c->visit ? c->visit(c->context, step) : c->visit_facts(c->context, step, &step->entity, 1);
}

/* How many of the first `count` items are the same in both. */
static uint32_t equal_items(const void *a, const void *b, uint32_t count, size_t size) {
    const char *first = a, *second = b;
    size_t at = 0, end = count * size;
    for (uint64_t x[4], y[4]; end - at >= sizeof x; at += sizeof x) {
        memcpy(x, first + at, sizeof x), memcpy(y, second + at, sizeof y);
        if ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3])) break;
    }
    while (at < end && first[at] == second[at]) at++;
    return at == end ? count : (uint32_t)(at / size);
}

/* Takes a step for each entity that is in `world` alone. */
static bool compare_entities(const comparison *c, const eg_world *world, const eg_world *other,
                             eg_difference_kind kind) {
    const eg_record *ours = world->storage.head.records, *theirs = other ? other->storage.head.records : NULL;
    uint64_t end = world->storage.head.record_count, other_end = other ? other->storage.head.record_count : 0;
    for (uint32_t index = 1; index < end;) {
        eg_entity entities[ENTITIES_AT_ONCE];
        size_t count = 0;
        for (; index < end && count < ENTITIES_AT_ONCE; index++) {
            bool is_in_other = index < other_end && theirs[index].generation == ours[index].generation &&
                               !(theirs[index].flags & EG_FLAG_FREE);
            if (!is_in_other && !(ours[index].flags & EG_FLAG_FREE))
                entities[count++] = (uint64_t)ours[index].generation << 32 | index;
        }
        if (!c->visit && !c->visit_facts(c->context, &(eg_difference){.kind = kind}, entities, count))
            return false;
        for (size_t i = 0; c->visit && i < count; i++)
            if (!take_step(c, kind, &(eg_difference){.entity = entities[i]})) return false;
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

/* What the world has under the step's id; `id` is EG_NONE in the result if nothing. */
static eg_component held_in(const eg_world *world, const eg_difference *step) {
    eg_component held = {.enabled = true};
    if (lives_in(world, step->entity))
        eg_find_component(&world->storage, eg_index_of(step->entity), step->id, &held);
    return held;
}

EG_INLINE bool compare_old_component(const comparison *c, eg_difference *step, const void *value) {
    if (held_in(c->after, step).id) return true;
    step->before = value;
    step->is_implied = !lives_in(c->after, step->entity) || (!step->type && !lives_in(c->after, step->id));
    return take_step(c, EG_DIFF_REMOVED, step);
}

EG_INLINE bool compare_new_component(const comparison *c, eg_difference *step, const void *value,
                                     bool enabled) {
    eg_component old = held_in(c->before, step);
    step->before = old.value, step->after = value;
    if ((!old.id || bytes_differ(step)) && !take_step(c, old.id ? EG_DIFF_CHANGED : EG_DIFF_ADDED, step))
        return false;
    return old.enabled == enabled || take_step(c, enabled ? EG_DIFF_ENABLED : EG_DIFF_DISABLED, step);
}

static row_run run_from(const eg_world *other, const eg_archetype *archetype, uint32_t row) {
    if (!other) return (row_run){archetype->count, {EG_NOWHERE, 0}};
    const eg_record *record = eg_record_of(&other->storage, archetype->entities[row]);
    if (!record || record->place.archetype == EG_NOWHERE) {
        while (++row < archetype->count && !lives_in(other, archetype->entities[row])) {
        }
        return (row_run){row, {EG_NOWHERE, 0}};
    }
    const eg_archetype *there = eg_archetype_at(&other->storage, record->place.archetype);
    uint32_t most = archetype->count - row;
    if (most > there->count - record->place.row) most = there->count - record->place.row;
    return (row_run){row + equal_items(archetype->entities + row, there->entities + record->place.row, most,
                                       sizeof(eg_entity)),
                     record->place};
}

/* How many of `count` rows have the same value and switch in both columns. */
static uint32_t equal_rows(const eg_column *a, uint32_t a_row, const eg_column *b, uint32_t b_row,
                           uint32_t count) {
    if (a->size != b->size) return 0;
    if (!a->toggles && !b->toggles)
        return a->size ? equal_items(eg_column_value(a, a_row), eg_column_value(b, b_row), count, a->size)
                       : count;
    uint32_t equal = 0;
    while (
        equal < count && eg_column_enabled(a, a_row + equal) == eg_column_enabled(b, b_row + equal) &&
        (!a->size || !memcmp(eg_column_value(a, a_row + equal), eg_column_value(b, b_row + equal), a->size)))
        equal++;
    return equal;
}

static bool compare_run(const comparison *c, const eg_archetype *archetype, const eg_column *column,
                        uint32_t first, row_run run, bool is_new) {
    eg_difference step = {.kind = EG_DIFF_ADDED,
                          .id = column->key,
                          .type = column->registered ? column->registered->type : NULL};
    if (!(eg_is_type_id(step.id) || eg_is_entity_key(step.id)) || !is_compared(c, step.type)) return true;
    if (!c->visit && !column->toggles) {
        step.after = column->size ? eg_column_value(column, first) : NULL;
        return c->visit_facts(c->context, &step, archetype->entities + first, run.end - first);
    }
    const eg_world *other = is_new ? c->before : c->after;
    const eg_column *twin =
        other ? eg_column_of(eg_archetype_at(&other->storage, run.other.archetype), step.id) : NULL;
    if (twin && !is_new) return true;
    for (uint32_t row = first; row < run.end; row++) {
        if (twin) row += equal_rows(column, row, twin, run.other.row + (row - first), run.end - row);
        if (row == run.end) break;
        const void *value = column->size ? eg_column_value(column, row) : NULL;
        step.entity = archetype->entities[row];
        if (is_new ? !compare_new_component(c, &step, value, eg_column_enabled(column, row))
                   : !compare_old_component(c, &step, value))
            return false;
    }
    return true;
}

/* Column by column, since a delta names the type only when it changes. */
static bool compare_archetype(const comparison *c, const eg_archetype *archetype, bool is_new) {
    row_run runs[RUNS_AT_ONCE];
    for (uint32_t first = 0, end = 0; first < archetype->count; first = end) {
        uint32_t count = 0;
        for (; end < archetype->count && count < RUNS_AT_ONCE; end = runs[count++].end)
            runs[count] = run_from(is_new ? c->before : c->after, archetype, end);
        for (uint32_t k = 0; k < archetype->column_count; k++)
            for (uint32_t i = 0; i < count; i++)
                if (!compare_run(c, archetype, &archetype->columns[k], i ? runs[i - 1].end : first, runs[i],
                                 is_new))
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
    for (uint32_t i = 0; i < storage->archetypes.count; i++)
        if (!compare_archetype(c, eg_archetype_at(storage, i), is_new)) return false;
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

static bool compare_worlds(const comparison *c) {
    if (c->before && !(compare_relations(c, false) && compare_components(c, false) && compare_old_names(c) &&
                       compare_entities(c, c->before, c->after, EG_DIFF_DESTROYED)))
        return false;
    return compare_entities(c, c->after, c->before, EG_DIFF_CREATED) && compare_components(c, true) &&
           compare_relations(c, true) && compare_new_names(c) && compare_activity(c) && compare_resources(c);
}

bool eg_access_compare(const eg_world *before, const eg_world *after, bool with_transient,
                       eg_difference_visitor *visit, void *context) {
    return compare_worlds(&(comparison){before, after, with_transient, visit, NULL, context});
}

bool eg_access_facts(const eg_world *world, eg_facts_visitor *visit, void *context) {
    return compare_worlds(&(comparison){NULL, world, false, NULL, visit, context});
}
