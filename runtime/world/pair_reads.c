/* Reading pairs and trees. A dead entity or a type that is not registered has none. */
#include "relations/edit.h"
#include "relations/tree.h"
#include "world/errors.h"

static inline eg_relation *relation_of(const eg_world *world, const eg_type *type, eg_entity entity,
                                       bool writes) {
    if (!world) return NULL;
    eg_note_pointer(world, type, writes);
    return eg_record_of(&world->storage, entity) ? eg_relation_declared(&world->relations, type->id) : NULL;
}

static inline bool find(const eg_relation *relation, eg_entity from, eg_entity to, eg_found_pair *pair) {
    return relation && eg_record_of(relation->storage, to) &&
           eg_pair_find(relation, eg_index_of(from), eg_index_of(to), pair);
}

bool eg_related(const eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    eg_match_walk walk;
    eg_found_pair pair;
    if (!world || !eg_pairs_matching_ids(&world->relations, from, relation, to, &walk)) return false;
    if (eg_is_type_id(relation)) eg_note_access(world, walk.pairs.relation->type, false);
    if (from == EG_ANY && to == EG_ANY && relation != EG_ANY) return walk.pairs.relation->count != 0;
    return eg_next_match(&walk, &pair);
}

bool eg_relation_has(const eg_world *world, const eg_type *type, eg_entity from, eg_entity to) {
    if (from == EG_ANY || to == EG_ANY) return eg_related(world, from, type->id, to);
    eg_found_pair pair;
    return find(relation_of(world, type, from, false), from, to, &pair);
}

const void *eg_relation_get(const eg_world *world, const eg_type *type, eg_entity from, eg_entity to) {
    eg_found_pair pair;
    return find(relation_of(world, type, from, false), from, to, &pair) ? pair.value : NULL;
}

void *eg_relation_mut(eg_world *world, const eg_type *type, eg_entity from, eg_entity to) {
    eg_relation *relation = relation_of(world, type, from, true);
    eg_found_pair pair;
    if (!find(relation, from, to, &pair)) return NULL;
    eg_pair_stamp(relation, pair.from, pair.to, *eg_current(world)->clock);
    return pair.value;
}

bool eg_relation_flipped(const eg_world *world, const eg_type *type, eg_entity a, eg_entity b) {
    const eg_relation *relation = relation_of(world, type, a, false);
    eg_found_pair pair;
    return find(relation, a, b, &pair) && eg_as_related(relation, pair).from != pair.from;
}

eg_entity eg_relation_target(const eg_world *world, const eg_type *type, eg_entity from) {
    const eg_relation *relation = relation_of(world, type, from, false);
    if (!relation) return EG_NONE;
    if (relation->store == EG_STORE_TREE)
        return eg_entity_at(&world->storage, eg_parent_of(relation, eg_index_of(from)));
    eg_pair_walk walk = eg_pairs_of(relation, EG_SOURCE, eg_index_of(from));
    eg_found_pair pair;
    return eg_next_pair(&walk, &pair) ? eg_entity_at(&world->storage, pair.to) : EG_NONE;
}

size_t eg_relation_target_count(const eg_world *world, const eg_type *type, eg_entity from) {
    const eg_relation *relation = relation_of(world, type, from, false);
    return relation ? eg_degree(relation, EG_SOURCE, eg_index_of(from)) : 0;
}

size_t eg_relation_source_count(const eg_world *world, const eg_type *type, eg_entity to) {
    const eg_relation *relation = relation_of(world, type, to, false);
    return relation ? eg_degree(relation, EG_TARGET, eg_index_of(to)) : 0;
}

const void *eg_component_inherited(const eg_world *world, eg_entity entity, const eg_type *type) {
    if (!world) return NULL;
    eg_note_pointer(world, type, false);
    return eg_inherited_value(&world->relations, type, eg_living_index(&world->storage, entity));
}

/* Returns the number of steps to the root, and leaves `node` there. */
static size_t climb(const eg_relation *tree, uint32_t *node) {
    size_t depth = 0;
    for (uint32_t parent; (parent = eg_parent_of(tree, *node)); depth++) *node = parent;
    return depth;
}

eg_entity eg_tree_root(const eg_world *world, const eg_type *type, eg_entity entity) {
    const eg_relation *tree = relation_of(world, type, entity, false);
    if (!tree) return EG_NONE;
    uint32_t node = eg_index_of(entity);
    climb(tree, &node);
    return eg_entity_at(&world->storage, node);
}

size_t eg_tree_depth(const eg_world *world, const eg_type *type, eg_entity entity) {
    const eg_relation *tree = relation_of(world, type, entity, false);
    uint32_t node = eg_index_of(entity);
    return tree ? climb(tree, &node) : 0;
}
