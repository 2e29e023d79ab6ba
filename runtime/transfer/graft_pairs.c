/* The pairs that a graft brings. Room in a graph cannot be reserved for many pairs ahead, so they are made
 * one by one, with zeros for values, and removed again if a later one fails. A merge takes a tree whole. */
#include "relations/cycles.h"
#include "transfer/graft.h"
#include "world/observers.h"
#include "world/relate.h"

/* Observers are told from the list of pairs, which a whole tree is not in. */
static bool goes_whole(const eg_graft *graft, const eg_relation *source) {
    return !graft->members && source->store == EG_STORE_TREE &&
           !eg_is_observed(eg_registered_as(&graft->to->storage, source->id));
}

static bool has_room(eg_graft *graft, const eg_relation *relation, size_t count) {
    if (relation && relation->count + count > EG_MAX_PAIRS) {
        graft->failure.status = EG_ERR_LIMIT;
        return false;
    }
    return eg_check_memory(&graft->failure, relation && eg_reserve_dying(graft->to, relation, count));
}

/* The relation that takes `count` more of the source's pairs, or NULL. */
static eg_relation *receiver(eg_graft *graft, const eg_relation *source, size_t count) {
    if (source->type && !eg_graft_takes(graft, source->type)) return NULL;
    eg_relation *relation = eg_relation_for(graft->to, eg_graft_id(graft, source->id));
    return has_room(graft, relation, count) ? relation : NULL;
}

/* Makes a pair whose value is zeros for now. */
static bool make_pair(eg_graft *graft, eg_new_pair pair) {
    eg_pair_ref ref = eg_pair_ref_in(pair.relation, pair.relation->store, pair.from, pair.to);
    if (!eg_check_memory(&graft->failure, eg_array_reserve(eg_graft_allocator(graft), &graft->pairs,
                                                           (size_t)graft->pairs.count + 1) &&
                                              eg_ref_reserve(&ref)))
        return false;
    void *home = eg_ref_insert(&ref);
    if (home) memset(home, 0, pair.relation->value_size);
    graft->pairs.items[graft->pairs.count++] = pair;
    return true;
}

static bool bring(eg_graft *graft, const eg_relation *source, eg_found_pair pair) {
    pair = eg_as_related(source, pair);
    uint32_t from = eg_graft_counterpart(graft, pair.from);
    uint32_t to = eg_graft_counterpart(graft, pair.to);
    if (!from || !to || !eg_graft_id(graft, source->id) ||
        (source == graft->is_a && eg_graft_instantiates(graft, pair.from)))
        return true;
    eg_relation *relation = receiver(graft, source, 1);
    return relation &&
           eg_check_memory(&graft->failure, eg_rank_copy(relation, from, source, pair.from) &&
                                                eg_rank_copy(relation, to, source, pair.to)) &&
           make_pair(graft, (eg_new_pair){relation, from, to, source, pair.pair_id});
}

static bool relate_instance(eg_graft *graft) {
    return has_room(graft, graft->is_a, 1) &&
           make_pair(graft, (eg_new_pair){.relation = graft->is_a,
                                          .from = graft->new_entities.items[0],
                                          .to = graft->members->list.items[0]});
}

/* A symmetric pair between two members comes at its source. One to the outside would, if exclusive, take the
 * place of the original. */
static bool comes_at(const eg_graft *graft, const eg_relation *source, eg_found_pair pair) {
    if (!eg_is_symmetric(source)) return true;
    if (eg_graft_inside(graft, pair.to)) return eg_as_related(source, pair).from == pair.from;
    return !(source->options & EG_OPTION_EXCLUSIVE);
}

static bool bring_targets(eg_graft *graft, const eg_relation *source, uint32_t entity) {
    eg_pair_walk walk = eg_pairs_of(source, EG_SOURCE, entity);
    for (eg_found_pair pair; eg_next_pair(&walk, &pair);)
        if (comes_at(graft, source, pair) && !bring(graft, source, pair)) return false;
    return true;
}

/* Whether every child of an entity that comes along does so too. */
static bool children_follow(const eg_graft *graft, const eg_relation *tree) {
    return !graft->members || tree->options & EG_OPTION_CASCADE;
}

static bool bring_children(eg_graft *graft, const eg_relation *tree, uint32_t parent) {
    eg_pair_walk walk = eg_pairs_of(tree, EG_TARGET, parent);
    for (eg_found_pair pair; children_follow(graft, tree) && eg_next_pair(&walk, &pair);)
        if (!bring(graft, tree, pair)) return false;
    return true;
}

static bool bring_pairs_of(eg_graft *graft, uint32_t entity) {
    if (!(eg_record_at(&graft->from->storage, entity)->flags & (EG_RELATION_FLAGS | EG_FLAG_IN_KINDS)))
        return true;
    eg_relation_walk walk = eg_relations_of(&graft->from->relations, entity);
    for (const eg_relation *source; (source = eg_next_relation(&walk));) {
        if (goes_whole(graft, source)) continue;
        if (!(source->store == EG_STORE_TREE ? bring_children : bring_targets)(graft, source, entity))
            return false;
    }
    return true;
}

/* The member's parent, unless bring_children has seen to their pair; or 0. */
static uint32_t parent_left(const eg_graft *graft, const eg_relation *tree, uint32_t position) {
    uint32_t parent = eg_parent_of(tree, eg_graft_source(graft, position));
    return children_follow(graft, tree) && eg_graft_inside(graft, parent) ? 0 : parent;
}

/* Brings the pairs of `count` members that share a parent, in their order. The parent may be a prefab with
 * countless children, so the search spreads out from one member and stops once it has met the others. */
static bool bring_siblings(eg_graft *graft, const eg_relation *tree, uint32_t member, uint64_t count) {
    uint32_t parent = eg_parent_of(tree, member);
    uint32_t eldest = eg_node_at(tree, parent)->first_child;
    uint32_t first = member;
    for (uint32_t before = member, after = member, met = 1; met < count;) {
        if (after && (after = eg_node_at(tree, after)->next)) met += eg_graft_inside(graft, after) != 0;
        if (before == eldest || !eg_graft_inside(graft, before = eg_node_at(tree, before)->previous))
            continue;
        first = before;
        met++;
    }
    for (uint32_t child = first; count; child = eg_node_at(tree, child)->next) {
        if (!eg_graft_inside(graft, child)) continue;
        if (!bring(graft, tree, (eg_found_pair){.from = child, .to = parent, .pair_id = child})) return false;
        count--;
    }
    return true;
}

static bool bring_parents(eg_graft *graft, const eg_relation *tree) {
    const eg_allocator *allocator = eg_graft_allocator(graft);
    eg_map counts = {0};
    bool brought = true;
    for (uint32_t i = 0; brought && i < graft->new_entities.count; i++) {
        uint32_t parent = parent_left(graft, tree, i);
        if (parent && (brought = eg_check_memory(&graft->failure, eg_map_reserve(allocator, &counts, 1))))
            eg_map_put(&counts, parent)->number++;
    }
    for (uint32_t i = 0; brought && counts.count && i < graft->new_entities.count; i++) {
        uint32_t parent = parent_left(graft, tree, i);
        const eg_map_entry *siblings = eg_map_find(&counts, parent);
        if (!siblings) continue;
        brought = bring_siblings(graft, tree, eg_graft_source(graft, i), siblings->number);
        eg_map_remove(&counts, parent);
    }
    eg_map_free(allocator, &counts);
    return brought;
}

/* The declared trees that have pairs. */
static const eg_relation *next_tree(eg_relation_walk *walk) {
    for (const eg_relation *relation; (relation = eg_next_relation(walk)) && relation->type;)
        if (relation->store == EG_STORE_TREE && relation->count) return relation;
    return NULL;
}

static bool has_single_pairs(const eg_graft *graft) {
    if (graft->members) return true;
    eg_relation_walk walk = eg_relations_of(&graft->from->relations, 0);
    for (const eg_relation *source; (source = eg_next_relation(&walk));)
        if (source->count && !goes_whole(graft, source)) return true;
    return false;
}

static bool reserve_forest(eg_graft *graft, const eg_relation *source, size_t promised) {
    eg_forest forest = {.tree = receiver(graft, source, source->count),
                        .source = source,
                        .new_entities = &graft->new_entities};
    return forest.tree &&
           eg_check_memory(&graft->failure,
                           eg_reserve_dying(graft->to, forest.tree, promised) &&
                               eg_array_push(eg_graft_allocator(graft), &graft->forests, forest) &&
                               eg_forest_reserve(&graft->forests.items[graft->forests.count - 1]));
}

static uint32_t flags_of_sources(const eg_graft *graft) {
    uint32_t flags = graft->members ? 0 : EG_RELATION_FLAGS;
    for (uint32_t i = 0; graft->members && i < graft->members->list.count; i++)
        flags |= eg_record_at(&graft->from->storage, graft->members->list.items[i])->flags;
    return flags;
}

static bool bring_all(eg_graft *graft) {
    for (uint32_t i = 0, count = has_single_pairs(graft) ? graft->new_entities.count : 0; i < count; i++)
        if (graft->new_entities.items[i] && !bring_pairs_of(graft, eg_graft_source(graft, i))) return false;

    size_t promised = 0; /* pairs of whole trees, which are not counted in until the commit */
    eg_relation_walk walk = eg_relations_flagged(&graft->from->relations, flags_of_sources(graft));
    for (const eg_relation *source; (source = next_tree(&walk));) {
        if (graft->members && !bring_parents(graft, source)) return false;
        if (!goes_whole(graft, source)) continue;
        promised += source->count;
        if (!reserve_forest(graft, source, promised)) return false;
    }
    return true;
}

bool eg_graft_make_pairs(eg_graft *graft) {
    if (!graft->brings_no_pairs && !bring_all(graft)) return false;
    graft->brings_no_pairs = !graft->pairs.count && !graft->forests.count;
    return !graft->is_a || relate_instance(graft);
}

/* Last to first, so that the next pairs get the ids that they would have had. */
void eg_graft_undo_pairs(eg_graft *graft) {
    for (uint32_t i = graft->pairs.count; i-- > 0;) {
        const eg_new_pair *made = &graft->pairs.items[i];
        eg_found_pair pair = {.from = made->from, .to = made->to};
        if (made->relation->store != EG_STORE_ARCHETYPES)
            eg_pair_find(made->relation, made->from, made->to, &pair);
        eg_pair_remove(made->relation, &pair);
    }
    eg_relations *relations = &graft->to->relations;
    while (relations->kinds.count > graft->old_kind_count) {
        eg_relation *kind = relations->kinds.items[relations->kinds.count - 1];
        eg_record_of(relations->storage, kind->id)->flags &= ~(uint32_t)EG_FLAG_IS_KIND;
        eg_relation_free(kind);
    }
}

static void fill_forest(eg_graft *graft, const eg_forest *forest) {
    const eg_relation *source = forest->source;
    eg_forest_add(forest);
    for (uint32_t child = 0; source->type->size && eg_bit_next(&source->present, &child); child++)
        eg_graft_values(graft, source->type, eg_pair_value(forest->tree, graft->new_entities.items[child]),
                        eg_pair_value(source, child), 1);
}

void eg_graft_fill_pairs(eg_graft *graft) {
    for (uint32_t i = 0; i < graft->pairs.count; i++) {
        const eg_new_pair *made = &graft->pairs.items[i];
        eg_found_pair pair;
        if (!made->relation->value_size || made->relation->store == EG_STORE_ARCHETYPES ||
            !eg_pair_find(made->relation, made->from, made->to, &pair))
            continue;
        if (made->source)
            eg_graft_values(graft, made->relation->type, pair.value,
                            eg_pair_value(made->source, made->source_pair_id), 1);
        else
            eg_value_initialize(made->relation->type, pair.value);
    }
    for (uint32_t i = 0; i < graft->forests.count; i++) fill_forest(graft, &graft->forests.items[i]);
}
