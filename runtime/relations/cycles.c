#include "relations/cycles.h"

#include "relations/pairs.h"

#define RANK_STEP (INT64_C(1) << 24)
#define MOST_RANK (INT64_C(1) << 58)
#define NO_CEILING INT64_MAX

/* If `to` were below `from`, the way up would be no longer than the walk down. */
eg_status eg_check_tree_cycle(const eg_relation *relation, uint32_t from, uint32_t to) {
    if (from == to) return EG_ERR_CYCLE;
    uint32_t below = from;
    for (uint32_t above = to; below && (above = eg_parent_of(relation, above));) {
        if (above == from) return EG_ERR_CYCLE;
        below = eg_tree_next_below(relation, from, below);
    }
    return EG_OK;
}

static bool is_in_a_pair(const void *relation, uint32_t entity, const void *rank) {
    (void)rank;
    return entity && entity < ((const eg_relation *)relation)->storage->head.record_count &&
           (eg_is_on_side(relation, EG_SOURCE, entity) || eg_is_on_side(relation, EG_TARGET, entity));
}

EG_COLD void eg_ranks_init(eg_relation *relation) {
    relation->ranks = eg_index_map_of(sizeof(int64_t), sizeof(int64_t), is_in_a_pair, relation);
}

static int64_t *rank_at(const eg_relation *relation, uint32_t entity) {
    return eg_index_map_sized(&relation->ranks, entity, sizeof(int64_t));
}

bool eg_rank_copy(eg_relation *relation, uint32_t entity, const eg_relation *source, uint32_t original) {
    int64_t rank = eg_rank_of(source, original);
    if (rank == eg_rank_of(relation, entity)) return true;
    if (!eg_index_map_reserve(&relation->storage->allocator, &relation->ranks, entity)) return false;
    *rank_at(relation, entity) = rank;
    return true;
}

/* A breadth-first search from one end of the new pair, for the entities whose ranks must pass the other
 * end's. Ranks are negated in the search that goes down, so that both raise theirs. */
typedef struct {
    eg_side side;    /* of the entities, in the pairs that it follows */
    int64_t floor;   /* the rank to pass */
    int64_t limit;   /* the highest that it follows */
    int64_t ceiling; /* the lowest that it has met above the limit */
    eg_ranked_array *reached;
    uint32_t expanded;
    eg_pair_walk pairs;
    bool exhausted;
} search;

static int64_t signed_for(eg_side side, int64_t rank) {
    return side == EG_SOURCE ? rank : -rank;
}

static search search_past(eg_relation *relation, eg_side side, uint32_t other_end, int64_t slack) {
    int64_t floor = signed_for(side, eg_rank_of(relation, other_end));
    return (search){.side = side,
                    .floor = floor,
                    .limit = floor + slack,
                    .ceiling = NO_CEILING,
                    .reached = &relation->owner->reached[side]};
}

static uint32_t mark_of(eg_side side) {
    return side == EG_SOURCE ? EG_FLAG_MARK : EG_FLAG_OTHER_MARK;
}

static eg_status reach(eg_relation *relation, search *from_end, uint32_t entity) {
    eg_record *record = eg_record_at(relation->storage, entity);
    if (record->flags & mark_of(eg_other_side(from_end->side))) return EG_ERR_CYCLE;
    if (record->flags & mark_of(from_end->side)) return EG_OK;
    int64_t rank = signed_for(from_end->side, eg_rank_of(relation, entity));
    if (rank > from_end->limit) {
        if (rank < from_end->ceiling) from_end->ceiling = rank;
        return EG_OK;
    }
    if (!eg_array_push(&relation->storage->allocator, from_end->reached, (eg_ranked){rank, entity}))
        return EG_ERR_MEMORY;
    record->flags |= mark_of(from_end->side);
    return EG_OK;
}

/* Follows one pair, so that a hub does not hold up the other search. */
static eg_status step(eg_relation *relation, search *from_end) {
    eg_found_pair pair;
    while (!from_end->expanded || !eg_next_pair(&from_end->pairs, &pair)) {
        from_end->exhausted = from_end->expanded == from_end->reached->count;
        if (from_end->exhausted) return EG_OK;
        from_end->pairs =
            eg_pairs_of(relation, from_end->side, from_end->reached->items[from_end->expanded++].entity);
    }
    return reach(relation, from_end, from_end->side == EG_SOURCE ? pair.to : pair.from);
}

static void unmark(const eg_relation *relation, const search *from_end) {
    for (uint32_t i = 0; i < from_end->reached->count; i++)
        eg_record_at(relation->storage, from_end->reached->items[i].entity)->flags &=
            ~mark_of(from_end->side);
}

/* Runs both searches, and gives the one that ends first. */
static eg_status race(eg_relation *relation, uint32_t from, uint32_t to, int64_t slack, search *winner) {
    search up = search_past(relation, EG_SOURCE, from, slack);
    search down = search_past(relation, EG_TARGET, to, slack);
    up.reached->count = down.reached->count = 0;
    eg_status status = reach(relation, &up, to);
    if (status == EG_OK) status = reach(relation, &down, from);
    for (bool upward = false; status == EG_OK && !up.exhausted && !down.exhausted; upward = !upward)
        status = step(relation, upward ? &up : &down);
    unmark(relation, &up);
    unmark(relation, &down);
    *winner = up.exhausted ? up : down;
    return status;
}

/* Shell's sort, because qsort may allocate behind the world's back. */
static void sort_by_rank(eg_ranked *items, size_t count) {
    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 9 * 4 + 3;
        for (size_t i = gap; i < count; i++) {
            eg_ranked item = items[i];
            size_t at = i;
            for (; at >= gap && items[at - gap].rank > item.rank; at -= gap) items[at] = items[at - gap];
            items[at] = item;
        }
    }
}

/* Spreads the ranks of what was reached above the floor, in their old order. None falls, so the pairs that
 * lead to them still agree. */
static bool raise_ranks(eg_relation *relation, const search *found, int64_t spacing) {
    eg_ranked *items = found->reached->items;
    for (uint32_t i = 0; i < found->reached->count; i++)
        if (!eg_index_map_reserve(&relation->storage->allocator, &relation->ranks, items[i].entity))
            return false;
    sort_by_rank(items, found->reached->count);
    for (uint32_t i = 0; i < found->reached->count; i++) {
        int64_t rank = found->floor + (i + 1) * spacing;
        if (rank > items[i].rank) *rank_at(relation, items[i].entity) = signed_for(found->side, rank);
    }
    return true;
}

/* Ranks drift apart as pairs come and go. This closes them up, keeping their order and their signs. */
static bool close_ranks(eg_relation *relation) {
    eg_ranked_array *all = &relation->owner->reached[EG_SOURCE];
    int64_t negative = 0;
    all->count = 0;
    for (eg_index_walk walk = {0}; eg_index_map_next(&relation->ranks, &walk);) {
        eg_ranked item = {*(const int64_t *)walk.item, walk.index};
        if (item.rank && !eg_array_push(&relation->storage->allocator, all, item)) return false;
        negative += item.rank < 0;
    }
    sort_by_rank(all->items, all->count);
    for (int64_t i = 0; i < all->count; i++)
        *rank_at(relation, all->items[i].entity) = (i - negative + (i >= negative)) * RANK_STEP;
    return true;
}

/* Where the ranks are crowded it searches a wider span, until there is room to spread them well. */
eg_status eg_check_ranked_cycle(eg_relation *relation, uint32_t from, uint32_t to) {
    if (from == to) return EG_ERR_CYCLE;
    eg_index_map_sweep(&relation->ranks);
    if (eg_rank_of(relation, from) < eg_rank_of(relation, to)) return EG_OK;
    if ((eg_rank_of(relation, from) > MOST_RANK || eg_rank_of(relation, to) < -MOST_RANK) &&
        !close_ranks(relation))
        return EG_ERR_MEMORY;
    for (int64_t slack = 0;;) {
        search found;
        eg_status status = race(relation, from, to, slack, &found);
        if (status) return status;
        int64_t count = found.reached->count;
        int64_t spacing =
            found.ceiling == NO_CEILING ? RANK_STEP : (found.ceiling - found.floor) / (count + 1);
        if (spacing > RANK_STEP) spacing = RANK_STEP;
        if (spacing > count || spacing == RANK_STEP)
            return raise_ranks(relation, &found, spacing) ? EG_OK : EG_ERR_MEMORY;
        slack = 4 * (found.ceiling - found.floor);
    }
}
