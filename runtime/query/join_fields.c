/* The ops of tag fields and relation fields. */
#include "query/join_ops.h"

static const eg_archetype *archetype_of(const eg_search *search, uint32_t subject) {
    return eg_archetype_at(search->storage, search->bindings[subject].place.archetype);
}

uint64_t eg_rows_passing_tags(const eg_search *search, const eg_clause *clause, const eg_archetype *archetype,
                              uint32_t word) {
    uint64_t holders = 0;
    for (const eg_term *term = clause->terms; term < clause->terms + clause->term_count; term++) {
        eg_entity id = term->type ? term->type->id : eg_bound_id(search, term->variable);
        const eg_column *column = id ? eg_column_of(archetype, id) : NULL;
        if (column) holders |= column->toggles ? column->switches.words[word] : UINT64_MAX;
    }
    return clause->kind == EG_CLAUSE_HAS ? holders : ~holders;
}

bool eg_op_test_tags(eg_search *search, eg_op *op) {
    uint32_t subject = op->clause->from, row = search->bindings[subject].place.row;
    return eg_rows_passing_tags(search, op->clause, archetype_of(search, subject), row / 64) & eg_bit(row) &&
           eg_go_on(search, op);
}

/* Keys are sorted, and those of entities come first. */
static bool resume_tags_of(eg_search *search, eg_op *op) {
    const eg_archetype *archetype = archetype_of(search, op->known);
    while (op->at < archetype->column_count && eg_is_entity_key(archetype->columns[op->at].key))
        if (eg_bind_id(search, op->sought, archetype->columns[op->at++].key) && eg_go_on(search, op))
            return true;
    return false;
}

bool eg_op_tags_of(eg_search *search, eg_op *op) {
    op->at = 0;
    op->resume = resume_tags_of;
    return resume_tags_of(search, op);
}

static bool add_tags(eg_search *search, const eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count && eg_is_entity_key(archetype->columns[i].key); i++) {
        uint32_t tag = eg_index_of(archetype->columns[i].key);
        if (eg_bit_test(&search->visited, tag)) continue;
        if (!eg_array_push(&search->storage->allocator, &search->walk->scratch, tag)) return false;
        eg_bit_set(&search->visited, tag);
    }
    return true;
}

bool eg_list_tags(eg_search *search) {
    const eg_storage *storage = search->storage;
    const eg_index_array *tags = &search->walk->scratch;
    if (search->tag_count) return true;
    bool listed = eg_words_cover(&storage->allocator, &search->visited, storage->head.record_count);
    for (uint32_t i = 0; listed && i < storage->archetypes.count; i++)
        listed = !eg_archetype_at(storage, i)->count || add_tags(search, eg_archetype_at(storage, i));
    for (uint32_t i = 0; i < tags->count; i++) eg_bit_clear(&search->visited, tags->items[i]);
    search->tag_count = tags->count;
    return listed;
}

static bool resume_all_tags(eg_search *search, eg_op *op) {
    while (op->at < search->tag_count)
        if (eg_bind_id(search, op->sought,
                       eg_entity_at(search->storage, search->walk->scratch.items[op->at++])) &&
            eg_go_on(search, op))
            return true;
    return false;
}

bool eg_op_all_tags(eg_search *search, eg_op *op) {
    op->at = 0;
    op->resume = resume_all_tags;
    return resume_all_tags(search, op);
}

/* The op that follows finds out whether the entity is on the right side. */
static bool resume_kinds(eg_search *search, eg_op *op) {
    for (const eg_relation *relation; (relation = eg_next_relation(&op->kinds));)
        if (relation->count && eg_bind_id(search, op->sought, relation->id) && eg_go_on(search, op))
            return true;
    return false;
}

bool eg_op_kinds(eg_search *search, eg_op *op) {
    uint32_t entity = op->known == EG_ANY_VARIABLE ? 0 : eg_bound_entity(search, op->known);
    if (!entity && op->known != EG_ANY_VARIABLE) return false;
    op->kinds = eg_relations_of(search->cache->relations, entity);
    op->resume = resume_kinds;
    return resume_kinds(search, op);
}
