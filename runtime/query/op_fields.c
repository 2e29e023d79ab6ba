/* The ops of tag fields and relation fields. */
#include "query/compile.h"

static const eg_archetype *archetype_in(const eg_pipeline *pipeline, const eg_op *op, uint32_t subject,
                                        uint32_t row) {
    return eg_archetype_at(pipeline->storage, op->columns[subject][row].place.archetype);
}

static bool has_any_tag(const eg_pipeline *pipeline, const eg_op *op, uint32_t row) {
    const eg_clause *clause = op->clause;
    uint32_t place_row = op->columns[clause->from][row].place.row;
    const eg_archetype *archetype = archetype_in(pipeline, op, clause->from, row);
    for (const eg_term *term = clause->terms; term < clause->terms + clause->term_count; term++) {
        eg_entity id = term->type ? term->type->id : eg_field_in(pipeline, op, term->variable, row);
        const eg_column *column = id ? eg_column_of(archetype, id) : NULL;
        if (column && eg_column_enabled(column, place_row)) return true;
        const eg_sparse *store = !column && id & EG_TYPE_BIT ? eg_sparse_named(pipeline->storage, id) : NULL;
        if (store && eg_sparse_slot_at(pipeline->storage, store, op->columns[clause->from][row].place) !=
                         EG_NO_SPARSE_SLOT)
            return true;
    }
    return false;
}

static uint32_t test_tags(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        op->picks[kept] = (uint16_t)i;
        kept += has_any_tag(pipeline, op, i) == (op->clause->kind == EG_CLAUSE_HAS);
    }
    return kept;
}

/* Keys are sorted, and those of entities come first. */
static uint32_t list_tags_of(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_archetype *archetype = archetype_in(pipeline, op->input, op->known, op->row);
    if (!op->under_way) op->next_tag = 0;
    while (count < EG_OP_ROWS && op->next_tag < archetype->column_count &&
           eg_is_entity_key(archetype->columns[op->next_tag].key))
        count = eg_append_id(pipeline, op, count,
                             eg_id_for(pipeline, op->sought, archetype->columns[op->next_tag++].key));
    return eg_leave_row(op, count);
}

static bool add_tags(eg_pipeline *pipeline, const eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count && eg_is_entity_key(archetype->columns[i].key); i++) {
        uint32_t tag = eg_index_of(archetype->columns[i].key);
        if (eg_bit_test(&pipeline->visited, tag)) continue;
        if (!eg_array_push(&pipeline->storage->allocator, &pipeline->tags, tag)) return false;
        eg_bit_set(&pipeline->visited, tag);
    }
    return true;
}

static void find_tags_in_use(eg_pipeline *pipeline) {
    const eg_storage *storage = pipeline->storage;
    bool listed = eg_words_cover(&storage->allocator, &pipeline->visited, storage->head.record_count);
    for (uint32_t i = 0; listed && i < storage->archetypes.count; i++)
        listed = !eg_archetype_at(storage, i)->count || add_tags(pipeline, eg_archetype_at(storage, i));
    for (uint32_t i = 0; i < pipeline->tags.count; i++)
        eg_bit_clear(&pipeline->visited, pipeline->tags.items[i]);
    pipeline->walk->failed |= !listed;
    pipeline->knows_tags = true;
}

static uint32_t list_all_tags(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (!pipeline->knows_tags) find_tags_in_use(pipeline);
    if (!op->under_way) op->next_tag = 0;
    while (count < EG_OP_ROWS && op->next_tag < pipeline->tags.count)
        count = eg_append_id(pipeline, op, count,
                             eg_entity_at(pipeline->storage, pipeline->tags.items[op->next_tag++]));
    return eg_leave_row(op, count);
}

/* The relations that `known` may be in, or without it all that have pairs. The op that follows finds out
 * whether the entity is on the right side. */
static uint32_t list_kinds(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (!op->under_way) {
        uint32_t entity = eg_entity_in(pipeline, op->input, op->known, op->row);
        if (!entity && op->known != EG_ANY_VARIABLE) return eg_leave_row(op, count);
        op->kinds = eg_relations_of(pipeline->cache->relations, entity);
    }
    for (const eg_relation *relation; count < EG_OP_ROWS && (relation = eg_next_relation(&op->kinds));)
        if (relation->count)
            count = eg_append_id(pipeline, op, count, eg_id_for(pipeline, op->sought, relation->id));
    return eg_leave_row(op, count);
}

/* With `any` at one end, the entity at the other comes only for the first of its pairs. */
static uint32_t append_pair(const eg_pipeline *pipeline, eg_op *op, uint32_t count, uint32_t from,
                            uint32_t to) {
    bool has_source = op->clause->from != EG_ANY_VARIABLE, has_target = op->clause->to != EG_ANY_VARIABLE;
    if (!has_source || !has_target) {
        eg_pair_walk pairs =
            eg_pairs_between(op->all_pairs.walk.relation, has_source ? from : 0, has_target ? to : 0);
        eg_found_pair first;
        if (!eg_next_pair(&pairs, &first) || first.from != from || first.to != to) return count;
    }
    if (has_source) eg_ids_in(pipeline, op, op->clause->from)[count].id = from;
    if (has_target) eg_ids_in(pipeline, op, op->clause->to)[count].id = to;
    op->picks[count] = (uint16_t)op->row;
    return count + 1;
}

static uint32_t list_all_pairs(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    if (!op->under_way) {
        eg_entity kind = eg_field_in(pipeline, op->input, op->clause->terms->variable, op->row);
        op->all_pairs.walk = eg_pairs_between(eg_relation_named(pipeline->cache->relations, kind), 0, 0);
        op->all_pairs.turned_is_next = false;
        if (!op->all_pairs.walk.relation) return eg_leave_row(op, count);
    }
    for (eg_found_pair pair;
         count < EG_OP_ROWS && (op->all_pairs.turned_is_next || eg_next_pair(&op->all_pairs.walk, &pair));) {
        if (op->all_pairs.turned_is_next) {
            op->all_pairs.turned_is_next = false;
            count = append_pair(pipeline, op, count, op->all_pairs.to, op->all_pairs.from);
            continue;
        }
        op->all_pairs.from = pair.from;
        op->all_pairs.to = pair.to;
        op->all_pairs.turned_is_next = eg_is_symmetric(op->all_pairs.walk.relation) && pair.from != pair.to;
        count = append_pair(pipeline, op, count, pair.from, pair.to);
    }
    return eg_leave_row(op, count);
}

static void add_binder(eg_compiler *c, eg_op_work *work, uint32_t known, uint32_t sought) {
    eg_op *op = eg_add_expander(c, work, NULL, eg_variable_bit(known));
    op->known = (uint8_t)known;
    op->sought = (uint8_t)sought;
    eg_binds_id(c, sought);
}

static bool serves_as_tag(const eg_join *join, uint32_t variable) {
    for (const eg_clause *clause = join->clauses; clause < join->clauses + join->clause_count; clause++)
        if ((clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS) &&
            eg_clause_variables(clause) & eg_variable_bit(variable))
            return true;
    return false;
}

static uint32_t list_tagged(eg_pipeline *pipeline, eg_op *op, uint32_t count) {
    const eg_sparse *store =
        eg_sparse_named(pipeline->storage, eg_field_in(pipeline, op->input, op->known, op->row));
    return store ? eg_scan_sparse_tag(pipeline, op, count, store) : eg_scan_archetypes(pipeline, op, count);
}

static void compile_tags(eg_compiler *c, const eg_clause *clause) {
    if (!eg_is_bound(c, clause->from)) {
        eg_compile_holders(c, clause->from, clause->terms->variable, NULL)->work = list_tagged;
        return;
    }
    if (eg_clause_variables(clause) & ~c->bound)
        add_binder(c, list_tags_of, clause->from, clause->terms->variable);
    else
        eg_add_filter(c, test_tags, clause, eg_clause_variables(clause));
    eg_reads_slot(c, clause->from);
}

static void compile_pair_of_field(eg_compiler *c, const eg_clause *clause) {
    uint32_t known = eg_is_bound(c, clause->from) ? clause->from : clause->to,
             field = clause->terms->variable;
    if (!eg_is_bound(c, field))
        add_binder(c, list_kinds, eg_is_bound(c, known) ? known : EG_ANY_VARIABLE, field);
    if (eg_is_bound(c, clause->from) || eg_is_bound(c, clause->to)) {
        eg_compile_any_pair(c, clause);
        return;
    }
    eg_add_expander(c, list_all_pairs, clause, eg_variable_bit(field));
    if (clause->from != EG_ANY_VARIABLE) eg_binds_id(c, clause->from);
    if (clause->to != EG_ANY_VARIABLE) eg_binds_id(c, clause->to);
}

void eg_compile_fields(eg_compiler *c, eg_step step) {
    if (step.kind == EG_STEP_BIND) {
        add_binder(c, serves_as_tag(c->join, step.index) ? list_all_tags : list_kinds, EG_ANY_VARIABLE,
                   step.index);
        return;
    }
    const eg_clause *clause = &c->join->clauses[step.index];
    if (clause->kind == EG_CLAUSE_HAS || clause->kind == EG_CLAUSE_LACKS)
        compile_tags(c, clause);
    else
        compile_pair_of_field(c, clause);
}
