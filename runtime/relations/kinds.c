#include "relations/kinds.h"

static eg_link_list *kinds_of(const eg_relations *relations, uint32_t entity) {
    return eg_index_map_find(&relations->kinds_by_entity.map, entity);
}

/* An entry is the two halves of the kind's id. */
eg_relation *eg_kind_at(const eg_relations *relations, uint32_t entity, uint32_t position) {
    eg_link entry = eg_links_of(kinds_of(relations, entity))[position];
    return eg_relation_named(relations, (uint64_t)entry.pair_id << 32 | entry.other);
}

uint32_t eg_kind_count(const eg_relations *relations, uint32_t entity) {
    const eg_link_list *list = kinds_of(relations, entity);
    return list ? list->count : 0;
}

static bool reserve_entry(eg_relations *relations, uint32_t entity) {
    eg_adjacency *lists = &relations->kinds_by_entity;
    return eg_index_map_reserve(&relations->storage->allocator, &lists->map, entity) &&
           (!eg_list_is_full(lists, kinds_of(relations, entity)) ||
            eg_list_grow(relations, kinds_of(relations, entity)));
}

bool eg_kinds_reserve(eg_relations *relations, uint32_t from, uint32_t to) {
    eg_index_map_sweep(&relations->kinds_by_entity.map);
    return reserve_entry(relations, from) && reserve_entry(relations, to);
}

static uint32_t *position_in(eg_link_list *list) {
    return &list->links[1].other;
}

static eg_link_list *list_in_use(const eg_relation *kind, eg_side side, uint32_t entity) {
    eg_link_list *list = eg_list_of(kind, side, entity);
    return list && list->count ? list : NULL;
}

void eg_kind_enter(eg_relation *kind, eg_side side, uint32_t entity, bool with_opposite) {
    eg_link_list *opposite = with_opposite ? NULL : list_in_use(kind, eg_other_side(side), entity);
    eg_link_list *list = kinds_of(kind->owner, entity);
    *position_in(eg_list_of(kind, side, entity)) = opposite ? *position_in(opposite) : list->count;
    if (!opposite)
        eg_links_of(list)[list->count++] = (eg_link){eg_index_of(kind->id), (uint32_t)(kind->id >> 32)};
}

void eg_kind_leave(eg_relation *kind, eg_side side, uint32_t entity) {
    if (list_in_use(kind, eg_other_side(side), entity)) return;
    eg_relations *relations = kind->owner;
    eg_link_list *list = kinds_of(relations, entity);
    uint32_t position = *position_in(eg_list_of(kind, side, entity));
    const eg_relation *last = eg_kind_at(relations, entity, --list->count);
    eg_links_of(list)[position] = eg_links_of(list)[list->count];
    for (int end = EG_SOURCE; end <= EG_TARGET; end++)
        if (list_in_use(last, end, entity)) *position_in(eg_list_of(last, end, entity)) = position;
    if (list->capacity) eg_list_shrink(relations, &relations->kinds_by_entity, list);
}
