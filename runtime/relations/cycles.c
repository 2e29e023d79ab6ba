#include "relations/cycles.h"

#include "relations/pairs.h"
#include "relations/tree.h"

/* If `to` were below `from`, the way up would be no longer than the walk down. */
static eg_status check_tree(const eg_relation *relation, uint32_t from, uint32_t to) {
    uint32_t below = from;
    for (uint32_t above = to; below && (above = eg_parent_of(relation, above));) {
        if (above == from) return EG_ERR_CYCLE;
        below = eg_tree_next_below(relation, from, below);
    }
    return EG_OK;
}

/* A breadth-first search in which the entities are on one side of the pairs that it follows. */
typedef struct {
    eg_side side;
    eg_index_array *reached;
    uint32_t expanded;
    eg_pair_walk pairs;
    bool exhausted;
} search;

static uint32_t mark_of(eg_side side) {
    return side == EG_SOURCE ? EG_FLAG_MARK : EG_FLAG_OTHER_MARK;
}

static eg_status reach(eg_relation *relation, search *from_end, uint32_t entity) {
    eg_record *record = eg_record_at(relation->storage, entity);
    if (record->flags & mark_of(eg_other_side(from_end->side))) return EG_ERR_CYCLE;
    if (record->flags & mark_of(from_end->side)) return EG_OK;
    if (!eg_array_push(&relation->storage->allocator, from_end->reached, entity)) return EG_ERR_MEMORY;
    record->flags |= mark_of(from_end->side);
    return EG_OK;
}

/* Follows one pair, so that a hub does not hold up the other search. */
static eg_status step(eg_relation *relation, search *from_end) {
    eg_found pair;
    while (!from_end->expanded || !eg_next_pair(&from_end->pairs, &pair)) {
        from_end->exhausted = from_end->expanded == from_end->reached->count;
        if (from_end->exhausted) return EG_OK;
        from_end->pairs =
            eg_pairs_of(relation, from_end->side, from_end->reached->items[from_end->expanded++]);
    }
    return reach(relation, from_end, from_end->side == EG_SOURCE ? pair.to : pair.from);
}

static void unmark(const eg_relation *relation, search *from_end) {
    for (uint32_t i = 0; i < from_end->reached->count; i++)
        eg_record_at(relation->storage, from_end->reached->items[i])->flags &= ~mark_of(from_end->side);
    from_end->reached->count = 0;
}

static eg_status check_graph(eg_relation *relation, uint32_t from, uint32_t to) {
    if (!eg_is_on_side(relation, EG_TARGET, from) || !eg_is_on_side(relation, EG_SOURCE, to)) return EG_OK;
    search up = {.side = EG_SOURCE, .reached = &relation->owner->reached[EG_SOURCE]};
    search down = {.side = EG_TARGET, .reached = &relation->owner->reached[EG_TARGET]};
    eg_status status = reach(relation, &up, to);
    if (status == EG_OK) status = reach(relation, &down, from);
    for (bool upward = true; status == EG_OK && !up.exhausted && !down.exhausted; upward = !upward)
        status = step(relation, upward ? &up : &down);
    unmark(relation, &up);
    unmark(relation, &down);
    return status;
}

eg_status eg_check_cycle(eg_relation *relation, uint32_t from, uint32_t to) {
    if (from == to) return EG_ERR_CYCLE;
    return relation->store == EG_STORE_TREE ? check_tree(relation, from, to)
                                            : check_graph(relation, from, to);
}
