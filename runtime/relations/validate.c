/* The invariants of relations. */
#include "relations/adjacency.h"
#include "relations/cycles.h"
#include "relations/pairs.h"
#include "relations/tables.h"
#include "relations/tree.h"
#include "storage/values.h"

static const char *end_fault(const eg_relation *relation, eg_side side, uint32_t entity) {
    const eg_storage *storage = relation->storage;
    const eg_record *record = eg_record_at(storage, entity);
    if (record->flags & EG_FLAG_FREE) return "a pair dangles";
    if (!(record->flags & relation->flag)) return "a record does not lead to its relation";
    if (eg_stored_side(relation, side) != EG_SOURCE) return NULL;
    if (relation->options & EG_OPTION_EXCLUSIVE && eg_degree(relation, side, entity) != 1)
        return "an exclusive source has two targets";
    for (size_t i = 0; relation->type && i < relation->type->required_count; i++)
        if (!eg_has_component(storage, entity, relation->type->required[i]->id))
            return "a source lacks what its relation requires";
    return NULL;
}

static const char *pairs_fault(const eg_relation *relation) {
    size_t count = 0;
    eg_pair_walk walk = eg_pairs_between(relation, 0, 0);
    for (eg_found_pair pair; eg_next_pair(&walk, &pair); count++) {
        const char *fault = end_fault(relation, EG_SOURCE, pair.from);
        if (!fault) fault = end_fault(relation, EG_TARGET, pair.to);
        if (fault) return fault;
        if (relation->options & EG_OPTION_ACYCLIC && relation->store != EG_STORE_TREE &&
            eg_rank_of(relation, pair.from) >= eg_rank_of(relation, pair.to))
            return "a pair disagrees with the ranks of its ends";
        eg_found_pair found;
        if (!eg_pair_find(relation, pair.from, pair.to, &found) || found.pair_id != pair.pair_id)
            return "a pair cannot be found by its ends";
    }
    return count == relation->count ? NULL : "the count of pairs is wrong";
}

/* Counts the pairs that lead back to the entity, and stops at one that does not. */
static size_t count_links(const eg_relation *relation, eg_side side, uint32_t entity) {
    size_t count = 0;
    eg_pair_walk walk = eg_pairs_of(relation, side, entity);
    for (eg_found_pair pair; count <= relation->count && eg_next_pair(&walk, &pair); count++) {
        if (relation->store == EG_STORE_ARCHETYPES) continue;
        if (!eg_bit_test(&relation->present, pair.pair_id)) break;
        eg_found_pair stored = eg_as_related(relation, pair);
        eg_ends ends = eg_pair_ends(relation, pair.pair_id);
        if (ends.at[EG_SOURCE] != stored.from || ends.at[EG_TARGET] != stored.to) break;
        if (pair.from + pair.to != stored.from + stored.to) break;
    }
    return count;
}

static const char *links_fault(const eg_relations *relations, uint32_t entity) {
    eg_relation_walk walk = eg_relations_of(relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));) {
        for (int side = EG_SOURCE; side <= EG_TARGET; side++)
            if (count_links(relation, side, entity) != eg_degree(relation, side, entity))
                return "an entity's links are broken";
        if (relation->store != EG_STORE_TREE) continue;
        eg_node node = eg_node_of(relation, entity);
        uint32_t follower = node.next ? node.next : eg_node_of(relation, node.parent).first_child;
        if (node.parent && eg_node_at(relation, follower)->previous != entity)
            return "sibling links are broken";
        if (relation->tree.in_index_order && node.parent > entity && eg_parent_of(relation, node.parent))
            return "a tree is not in the order that it claims";
    }
    return NULL;
}

/* A node on a cycle is below no root. */
static const char *tree_fault(const eg_relation *relation) {
    size_t below_roots = 0;
    for (uint32_t child = 0; eg_bit_next(&relation->present, &child); child++) {
        if (eg_parent_of(relation, eg_parent_of(relation, child))) continue;
        for (uint32_t node = child; node; node = eg_tree_next_below(relation, child, node)) below_roots++;
    }
    return below_roots == relation->count ? NULL : "a tree has a cycle";
}

static const char *vacancies_fault(const eg_relation *relation) {
    const eg_index_array *vacant = &relation->graph.vacant_words;
    uint32_t pair_ids = relation->graph.pool.count, free_ids = 0;
    if (vacant->capacity < eg_words_for(pair_ids)) return "there is no room to list the free pair ids";
    for (uint32_t i = 0; i < vacant->count; i++) {
        uint32_t first = vacant->items[i] * 64, ids = pair_ids - first < 64 ? pair_ids - first : 64;
        uint32_t used = eg_bit_count(eg_word_at(&relation->present, vacant->items[i]));
        if (first >= pair_ids || used >= ids) return "the free pair ids are wrong";
        free_ids += ids - used;
    }
    return free_ids == pair_ids - relation->count ? NULL : "the free pair ids are wrong";
}

static bool awaits_repair(const eg_relation *relation, uint32_t pair_id) {
    if (eg_bit_test(&relation->tables->stale.bits, pair_id)) return true;
    if (!eg_bit_test(&relation->present, pair_id)) return false;
    eg_ends ends = eg_pair_ends(relation, pair_id);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++)
        if (eg_bit_test(&relation->tables->moved.bits, ends.at[side]) ||
            eg_bit_test(&relation->storage->moved.bits, ends.at[side]))
            return true;
    return false;
}

static const char *table_pair_fault(const eg_relation *relation, const eg_table *table, uint32_t pair_id) {
    bool fresh = !awaits_repair(relation, pair_id);
    if (fresh && !eg_bit_test(&relation->present, pair_id)) return "a table holds a pair that is gone";
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        eg_place held = *eg_place_at(relation->tables, side, pair_id);
        if (held.archetype != table->archetypes[side]) return "a pair is in the wrong table";
        if (!fresh) continue;
        eg_place real = eg_record_at(relation->storage, eg_pair_ends(relation, pair_id).at[side])->place;
        if (held.archetype != real.archetype || held.row != real.row) return "a table is out of date";
    }
    return NULL;
}

static const char *tables_fault(const eg_relation *relation) {
    size_t fresh = 0;
    for (uint32_t i = 0; i < relation->tables->all.count; i++) {
        const eg_table *table = &relation->tables->all.items[i];
        for (uint32_t k = 0; k < table->words.capacity; k++) {
            const eg_map_entry *entry = &table->words.entries[k];
            for (uint64_t bits = entry->key ? entry->number : 0; bits; bits &= bits - 1) {
                uint32_t pair_id = (uint32_t)(entry->key - 1) * 64 + eg_lowest_bit(bits);
                const char *fault = table_pair_fault(relation, table, pair_id);
                if (fault) return fault;
                fresh += !awaits_repair(relation, pair_id);
            }
        }
    }
    for (uint32_t pair_id = 0; eg_bit_next(&relation->present, &pair_id); pair_id++)
        fresh -= !awaits_repair(relation, pair_id);
    return fresh ? "a pair is in no table" : NULL;
}

const char *eg_relations_fault(const eg_relations *relations) {
    const char *fault = NULL;
    size_t cascade_pairs = 0;
    for (uint32_t entity = 1; !fault && entity < relations->storage->head.record_count; entity++)
        fault = links_fault(relations, entity);
    eg_relation_walk walk = eg_relations_of(relations, 0);
    for (const eg_relation *relation; !fault && (relation = eg_next_relation(&walk));) {
        if (!relation->type && !eg_record_of(relations->storage, relation->id))
            return "a kind of relation is dead";
        if (eg_can_cascade(relation)) cascade_pairs += relation->count;
        fault = pairs_fault(relation);
        if (!fault && relation->store == EG_STORE_TREE) fault = tree_fault(relation);
        if (!fault && relation->store == EG_STORE_GRAPH) fault = vacancies_fault(relation);
        if (!fault && relation->tables) fault = tables_fault(relation);
    }
    return fault || cascade_pairs == relations->cascade_pairs ? fault
                                                              : "the count of cascading pairs is wrong";
}
