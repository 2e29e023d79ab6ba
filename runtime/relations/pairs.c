#include "relations/pairs.h"

#include "relations/edit.h"
#include "storage/id_index.h"

eg_ends eg_pair_ends(const eg_relation *relation, uint32_t pair_id) {
    if (relation->store == EG_STORE_GRAPH) return relation->graph.pool.items[pair_id];
    return (eg_ends){{pair_id, eg_node_at(relation, pair_id)->parent}};
}

eg_column *eg_pair_columns(const eg_relation *relation, const eg_archetype *archetype, uint32_t *count) {
    eg_column *wildcard = eg_column_of(archetype, eg_pair_key(relation->id, 0));
    *count = 0;
    if (!wildcard) return NULL;
    for (const eg_column *column = wildcard + 1; column < archetype->columns + archetype->column_count &&
                                                 eg_key_wildcard(column->key) == wildcard->key;
         column++)
        ++*count;
    return wildcard + 1;
}

static bool found_by_id(const eg_relation *relation, uint32_t from, uint32_t to, uint32_t pair_id,
                        eg_found_pair *found) {
    *found = (eg_found_pair){from, to, pair_id, eg_pair_value(relation, pair_id)};
    return true;
}

static bool found_in_column(const eg_archetype *archetype, const eg_column *column, uint32_t row,
                            eg_found_pair *found) {
    *found = (eg_found_pair){.from = eg_index_of(archetype->entities[row]),
                             .to = eg_key_target(column->key),
                             .value = column->size ? eg_column_value(column, row) : NULL};
    return true;
}

static bool next_by_id(eg_pair_walk *walk, eg_found_pair *found) {
    if (!eg_bit_next(&walk->relation->present, &walk->position)) return false;
    eg_ends ends = eg_pair_ends(walk->relation, walk->position);
    return found_by_id(walk->relation, ends.at[EG_SOURCE], ends.at[EG_TARGET], walk->position++, found);
}

static bool find_in_graph(const eg_relation *relation, uint32_t from, uint32_t to, eg_found_pair *found) {
    uint32_t pair_id = eg_graph_find(relation, eg_list_of(relation, EG_SOURCE, from), from, to);
    return pair_id != EG_NO_PAIR && found_by_id(relation, from, to, pair_id, found);
}

static size_t degree_in_graph(const eg_relation *relation, eg_side side, uint32_t entity) {
    const eg_link_list *list = eg_list_of(relation, side, entity);
    return list ? list->count : 0;
}

static bool next_in_list(eg_pair_walk *walk, eg_found_pair *found) {
    eg_link_list *list = walk->from ? eg_list_of(walk->relation, EG_SOURCE, walk->from)
                                    : eg_list_of(walk->relation, EG_TARGET, walk->to);
    if (!list || walk->position >= list->count) return false;
    eg_link link = eg_links_of(list)[walk->position++];
    return found_by_id(walk->relation, walk->from ? walk->from : link.other,
                       walk->from ? link.other : walk->to, link.pair_id, found);
}

static size_t neighbours_in_list(eg_pair_walk *walk, eg_link *links, size_t room) {
    eg_link_list *list =
        eg_list_of(walk->relation, walk->from ? EG_SOURCE : EG_TARGET, walk->from | walk->to);
    size_t count = 0;
    for (; list && walk->position < list->count && count < room; count++)
        links[count] = eg_links_of(list)[walk->position++];
    return count;
}

const eg_store_reads eg_graph_reads = {find_in_graph, degree_in_graph, next_in_list, next_by_id,
                                       neighbours_in_list};

static size_t neighbours_one_by_one(eg_pair_walk *walk, eg_link *links, size_t room) {
    size_t count = 0;
    for (eg_found_pair pair; count < room && eg_next_pair(walk, &pair);)
        links[count++] = (eg_link){walk->from ? pair.to : pair.from, pair.pair_id};
    return count;
}

static bool find_in_tree(const eg_relation *relation, uint32_t from, uint32_t to, eg_found_pair *found) {
    return eg_parent_of(relation, from) == to && found_by_id(relation, from, to, from, found);
}

static size_t degree_in_tree(const eg_relation *relation, eg_side side, uint32_t entity) {
    return side == EG_SOURCE ? eg_parent_of(relation, entity) != 0 : eg_node_of(relation, entity).child_count;
}

/* `position` is the child last found. */
static bool next_in_tree(eg_pair_walk *walk, eg_found_pair *found) {
    const eg_relation *relation = walk->relation;
    uint32_t child = walk->position ? 0 : walk->from;
    if (walk->to)
        child = walk->position ? eg_node_at(relation, walk->position)->next
                               : eg_node_of(relation, walk->to).first_child;
    uint32_t parent = eg_parent_of(relation, child);
    if (!parent) return false;
    walk->position = child;
    return found_by_id(relation, child, parent, child, found);
}

static size_t neighbours_in_tree(eg_pair_walk *walk, eg_link *links, size_t room) {
    if (!walk->to) return neighbours_one_by_one(walk, links, room);
    const eg_relation *relation = walk->relation;
    size_t count = 0;
    uint32_t child = walk->position ? eg_node_at(relation, walk->position)->next
                                    : eg_node_of(relation, walk->to).first_child;
    for (; child && count < room; child = eg_node_at(relation, child)->next) {
        links[count++] = (eg_link){child, child};
        walk->position = child;
    }
    return count;
}

const eg_store_reads eg_tree_reads = {find_in_tree, degree_in_tree, next_in_tree, next_by_id,
                                      neighbours_in_tree};

static bool find_in_archetypes(const eg_relation *relation, uint32_t from, uint32_t to,
                               eg_found_pair *found) {
    const eg_archetype *archetype = eg_archetype_of(relation->storage, from);
    const eg_column *column = eg_column_of(archetype, eg_pair_key(relation->id, to));
    return column &&
           found_in_column(archetype, column, eg_record_at(relation->storage, from)->place.row, found);
}

static size_t degree_in_archetypes(const eg_relation *relation, eg_side side, uint32_t entity) {
    if (side == EG_TARGET) return eg_rows_with(relation->storage, eg_pair_key(relation->id, entity));
    uint32_t count = 0;
    eg_pair_columns(relation, eg_archetype_of(relation->storage, entity), &count);
    return count;
}

/* Goes from the column after the wildcard's, for as long as the columns are the relation's. */
static bool next_in_row(eg_pair_walk *walk, const eg_archetype *archetype, uint32_t row,
                        eg_found_pair *found) {
    const eg_column *wildcard = eg_column_of(archetype, eg_pair_key(walk->relation->id, 0));
    if (!wildcard) return false;
    const eg_column *column = wildcard + 1 + walk->column;
    if (column == archetype->columns + archetype->column_count ||
        eg_key_wildcard(column->key) != wildcard->key)
        return false;
    walk->column++;
    return found_in_column(archetype, column, row, found);
}

static bool next_in_archetypes(eg_pair_walk *walk, eg_found_pair *found) {
    const eg_storage *storage = walk->relation->storage;
    if (walk->from)
        return next_in_row(walk, eg_archetype_of(storage, walk->from),
                           eg_record_at(storage, walk->from)->place.row, found);
    uint64_t key = eg_pair_key(walk->relation->id, walk->to);
    eg_archetype_span archetypes = eg_archetypes_with(storage, key);
    for (; walk->position < archetypes.count; walk->position++, walk->row = 0) {
        const eg_archetype *archetype = archetypes.items[walk->position];
        for (; walk->row < archetype->count; walk->row++, walk->column = 0) {
            if (walk->to) return found_in_column(archetype, eg_column_of(archetype, key), walk->row++, found);
            if (next_in_row(walk, archetype, walk->row, found)) return true;
        }
    }
    return false;
}

const eg_store_reads eg_fragmenting_reads = {find_in_archetypes, degree_in_archetypes, next_in_archetypes,
                                             next_in_archetypes, neighbours_one_by_one};

bool eg_pair_find(const eg_relation *relation, uint32_t from, uint32_t to, eg_found_pair *found) {
    return relation->calls->reads->find(relation, from, to, found);
}

size_t eg_degree(const eg_relation *relation, eg_side side, uint32_t entity) {
    return relation->calls->reads->degree(relation, side, entity);
}

bool eg_is_on_side(const eg_relation *relation, eg_side side, uint32_t entity) {
    if (relation->store != EG_STORE_ARCHETYPES) return eg_degree(relation, side, entity) != 0;
    eg_pair_walk walk = eg_pairs_of(relation, side, entity);
    eg_found_pair found;
    return eg_next_pair(&walk, &found);
}

bool eg_next_pair(eg_pair_walk *walk, eg_found_pair *found) {
    const eg_store_reads *reads = walk->relation->calls->reads;
    if (!walk->from && !walk->to) return reads->next_of_all(walk, found);
    if (!walk->from || !walk->to) return reads->next_of_one(walk, found);
    bool first_call = !walk->position;
    walk->position = 1;
    return first_call && reads->find(walk->relation, walk->from, walk->to, found);
}

size_t eg_next_neighbours(eg_pair_walk *walk, eg_link *links, size_t room) {
    return walk->relation->calls->reads->next_neighbours(walk, links, room);
}

eg_match_walk eg_pairs_matching(const eg_relations *relations, uint32_t from, const eg_relation *relation,
                                uint32_t to) {
    eg_match_walk walk = {.pairs = eg_pairs_between(relation, from, to)};
    if (relation) return walk;
    walk.relations = eg_relations_of(relations, from ? from : to);
    walk.pairs.relation = eg_next_relation(&walk.relations);
    return walk;
}

bool eg_pairs_matching_ids(const eg_relations *relations, eg_entity from, eg_entity relation, eg_entity to,
                           eg_match_walk *walk) {
    uint32_t source = 0;
    uint32_t target = 0;
    const eg_relation *named = eg_relation_named(relations, relation);
    if ((!named && relation != EG_ANY) || !eg_index_or_any(relations->storage, from, &source) ||
        !eg_index_or_any(relations->storage, to, &target))
        return false;
    *walk = eg_pairs_matching(relations, source, named, target);
    return true;
}

bool eg_next_match(eg_match_walk *walk, eg_found_pair *found) {
    while (walk->pairs.relation) {
        if (eg_next_pair(&walk->pairs, found)) return true;
        walk->pairs = eg_pairs_between(eg_next_relation(&walk->relations), walk->pairs.from, walk->pairs.to);
    }
    return false;
}
