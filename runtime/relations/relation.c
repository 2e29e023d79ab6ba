#include "relations/relation.h"

#include "relations/cycles.h"
#include "relations/edit.h"

EG_COLD static eg_relation *new_relation(eg_relations *relations, eg_entity id) {
    const eg_allocator *allocator = &relations->storage->allocator;
    if (!eg_map_reserve(allocator, &relations->by_id, 1)) return NULL;
    eg_relation *relation = eg_allocate(allocator, sizeof *relation, EG_DEFAULT_ALIGNMENT);
    if (!relation) return NULL;
    *relation =
        (eg_relation){.id = id, .storage = relations->storage, .owner = relations, .tables_version = 1};
    relation->graph.sides[EG_SOURCE] = relation->graph.sides[EG_TARGET] = relation->graph.adjacency;
    eg_map_put(&relations->by_id, id)->pointer = relation;
    return relation;
}

/* The link in the chain of its flag at which the relation is, or belongs. */
static eg_relation **link_for(eg_relations *relations, eg_entity id) {
    eg_relation **link = &relations->by_flag[eg_flag_number(id)];
    while (*link && (*link)->id < id) link = &(*link)->next_with_flag;
    return link;
}

EG_COLD eg_relation *eg_relation_declare(eg_relations *relations, eg_registered *registered) {
    const eg_type *type = registered->type;
    eg_relation *relation = new_relation(relations, type->id);
    if (!relation) return NULL;
    relation->type = type;
    relation->registered = registered;
    relation->options = type->options;
    relation->flag = UINT32_C(1) << (EG_FIRST_RELATION_FLAG + eg_flag_number(type->id));
    relation->value_size = type->size;
    eg_ranks_init(relation);
    type->internal.init_store(relation);

    eg_relation **link = link_for(relations, type->id);
    relation->next_with_flag = *link;
    *link = relation;
    if (type->options & EG_OPTION_INHERITS) relations->is_a = relation;
    return registered->relation = relation;
}

eg_relation *eg_relation_add_kind(eg_relations *relations, eg_entity kind) {
    eg_storage *storage = relations->storage;
    if (!eg_array_reserve(&storage->allocator, &relations->kinds, (size_t)relations->kinds.count + 1))
        return NULL;
    eg_relation *relation = new_relation(relations, kind);
    if (!relation) return NULL;
    if (!relations->kinds_by_entity.inline_links) relations->kinds_by_entity = eg_adjacency_of(1, 0);
    relation->flag = EG_FLAG_IN_KINDS;
    eg_graph_store(relation);
    relation->kind_position = relations->kinds.count;
    relations->kinds.items[relations->kinds.count++] = relation;
    return relation;
}

eg_relation *eg_relation_new_kind(eg_relations *relations, eg_entity kind) {
    eg_relation *relation = eg_relation_add_kind(relations, kind);
    if (relation) eg_record_at(relations->storage, eg_index_of(kind))->flags |= EG_FLAG_IS_KIND;
    return relation;
}

static void unlist(eg_relation *relation) {
    eg_relations *relations = relation->owner;
    eg_map_remove(&relations->by_id, relation->id);
    if (relation->type) {
        *link_for(relations, relation->id) = relation->next_with_flag;
        relation->registered->relation = NULL;
        if (relations->is_a == relation) relations->is_a = NULL;
        return;
    }
    eg_relation *last = relations->kinds.items[--relations->kinds.count];
    relations->kinds.items[relation->kind_position] = last;
    last->kind_position = relation->kind_position;
}

void eg_relation_drop_values(const eg_relation *relation) {
    if (relation->type && relation->type->internal.drop)
        for (uint32_t pair_id = 0; eg_bit_next(&relation->present, &pair_id); pair_id++)
            eg_value_drop(relation->type, eg_pair_value(relation, pair_id));
}

/* Leaves a relation without pairs, but for its counts. */
static void free_store(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables_discard(relation);
    if (relation->calls->free) relation->calls->free(relation);
    eg_index_map_free(allocator, &relation->ranks);
    eg_words_free(allocator, &relation->present);
}

EG_COLD void eg_relation_free(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_relation_drop_values(relation);
    if (!relation->type) eg_pairs_clear(relation);
    unlist(relation);
    free_store(relation);
    eg_words_free(allocator, &relation->ticks);
    eg_release(allocator, relation, sizeof *relation);
}

static void clear_without_dropping(eg_relation *relation) {
    relation->value_size = 0;
    eg_pairs_clear(relation);
    relation->value_size = relation->type->size;
}

void eg_relations_forget_pairs(eg_relations *relations, bool keeps_memory) {
    while (relations->kinds.count) eg_relation_free(relations->kinds.items[relations->kinds.count - 1]);
    eg_relation_walk walk = eg_relations_of(relations, 0);
    for (eg_relation *relation; (relation = eg_next_relation(&walk));) {
        if (keeps_memory)
            clear_without_dropping(relation);
        else
            free_store(relation);
        relation->count = 0;
    }
    relations->cascade_pairs = 0;
}

EG_COLD static void free_scratch(eg_relations *relations) {
    eg_pooled_blocks_free(relations);
    eg_array_free(&relations->storage->allocator, &relations->reached[EG_SOURCE]);
    eg_array_free(&relations->storage->allocator, &relations->reached[EG_TARGET]);
}

EG_COLD void eg_relations_free(eg_relations *relations) {
    const eg_allocator *allocator = &relations->storage->allocator;
    for (int i = 0; i < EG_RELATION_FLAG_COUNT; i++)
        while (relations->by_flag[i]) eg_relation_free(relations->by_flag[i]);
    while (relations->kinds.count) eg_relation_free(relations->kinds.items[relations->kinds.count - 1]);
    eg_adjacency_free(relations, &relations->kinds_by_entity);
    free_scratch(relations);
    eg_array_free(allocator, &relations->kinds);
    eg_map_free(allocator, &relations->by_id);
}

void eg_relations_trim(eg_relations *relations) {
    const eg_allocator *allocator = &relations->storage->allocator;
    eg_relation_walk walk = eg_relations_of(relations, 0);
    for (eg_relation *relation; (relation = eg_next_relation(&walk));) {
        eg_tables_discard(relation);
        if (relation->store == EG_STORE_GRAPH) eg_graph_trim(relation);
        if (relation->store == EG_STORE_TREE) eg_tree_trim(relation);
        eg_index_map_trim(allocator, &relation->ranks);
        eg_words_shrink(allocator, &relation->present, 64 * (size_t)eg_words_in_use(&relation->present));
    }
    eg_adjacency_trim(relations, &relations->kinds_by_entity);
    free_scratch(relations);
    eg_array_trim(allocator, &relations->kinds);
    eg_map_trim(allocator, &relations->by_id);
}

bool eg_relation_keep_ticks(eg_relation *relation) {
    eg_storage *storage = relation->storage;
    if (relation->registered->has_ticks) return true;
    if (!eg_words_cover(&storage->allocator, &relation->ticks, storage->head.record_count)) return false;
    relation->registered->has_ticks = true;
    eg_relation_stamp(relation, 0, storage->tick);
    return true;
}

void eg_relation_stamp(eg_relation *relation, uint32_t source, uint64_t tick) {
    EG_ASSERT(eg_relation_has_ticks(relation) && (!source || source / 64 < relation->ticks.count));
    eg_tick_raise(source ? &relation->ticks.words[source / 64] : &relation->tick_for_all, tick);
    eg_tick_raise(&relation->tick, tick);
}

bool eg_relation_changed(const eg_relation *relation, uint32_t source, uint64_t since) {
    return eg_tick_read(&relation->tick_for_all) > since ||
           (source / 64 < relation->ticks.count && eg_tick_read(&relation->ticks.words[source / 64]) > since);
}

size_t eg_relation_bytes(const eg_relation *relation) {
    return sizeof *relation + eg_words_bytes(&relation->present) + eg_words_bytes(&relation->ticks) +
           eg_graph_bytes(relation) + eg_tree_bytes(relation) + eg_index_map_bytes(&relation->ranks) +
           eg_tables_bytes(relation);
}

eg_relation_walk eg_relations_of(const eg_relations *relations, uint32_t entity) {
    uint32_t flags = entity ? eg_record_at(relations->storage, entity)->flags : EG_RELATION_FLAGS;
    uint32_t kinds = entity ? 0 : relations->kinds.count;
    if (flags & EG_FLAG_IN_KINDS) kinds = eg_kind_count(relations, entity);
    return (eg_relation_walk){.relations = relations,
                              .flags = flags >> EG_FIRST_RELATION_FLAG,
                              .entity = entity,
                              .kinds_left = kinds};
}

eg_relation *eg_next_relation(eg_relation_walk *walk) {
    for (; !walk->next && walk->flags; walk->flags &= walk->flags - 1)
        walk->next = walk->relations->by_flag[eg_lowest_bit(walk->flags)];
    eg_relation *relation = walk->next;
    if (relation) {
        walk->next = relation->next_with_flag;
    } else if (walk->kinds_left && walk->entity) {
        relation = eg_kind_at(walk->relations, walk->entity, --walk->kinds_left);
    } else if (walk->kinds_left) {
        relation = walk->relations->kinds.items[walk->relations->kinds.count - walk->kinds_left--];
    }
    return relation;
}
