/* The ops of direct pairs. An empty subject has the index 0, and is in no pair. */
#include "query/join_ops.h"
#include "relations/tree.h"

/* For a relation field, looks up what it holds now. NULL if that is no relation. */
static inline const eg_relation *relation_of(const eg_search *search, eg_op *op) {
    const eg_term *term = op->clause->terms;
    if (!term->type)
        op->relation = eg_relation_named(search->cache->relations, eg_bound_id(search, term->variable));
    return op->relation;
}

EG_INLINE void note_data(eg_op *op, uint32_t key) {
    if (op->wants_data) op->data.data = eg_pair_value(op->relation, key);
}

EG_INLINE bool go_on_with(eg_search *search, eg_op *op, uint32_t key) {
    note_data(op, key);
    return eg_go_on(search, op);
}

/* From one end to the other */

EG_NOINLINE static bool resume_links(eg_search *search, eg_op *op) {
    for (const eg_link *link = op->links + op->at, *end = op->links + op->end; link != end; link++) {
        note_data(op, link->key);
        if (!eg_offer(search, op, link->other)) continue;
        op->at = (uint32_t)(link + 1 - op->links);
        return true;
    }
    return false;
}

EG_INLINE bool follow_run(eg_search *search, eg_op *op, eg_link_run *run) {
    if (!run || !run->count) return false;
    const eg_link *links = eg_links_of(run);
    if (run->count == 1) {
        op->resume = NULL;
        note_data(op, links->key);
        return eg_offer(search, op, links->other);
    }
    op->links = links;
    op->at = 0;
    op->end = run->count;
    op->resume = resume_links;
    return resume_links(search, op);
}

static bool start_links(eg_search *search, eg_op *op) {
    return follow_run(search, op, eg_run_of(op->relation, op->side, eg_bound_entity(search, op->known)));
}

static bool start_parent(eg_search *search, eg_op *op) {
    uint32_t child = eg_bound_entity(search, op->known), parent = eg_parent_of(op->relation, child);
    if (!parent) return false;
    op->resume = NULL;
    note_data(op, child);
    return eg_offer(search, op, parent);
}

static bool resume_children(eg_search *search, eg_op *op) {
    for (uint32_t child = op->at, next = 0; child; child = next) {
        next = eg_node_at(op->relation, child)->next;
        note_data(op, child);
        if (!eg_offer(search, op, child)) continue;
        op->at = next;
        return true;
    }
    return false;
}

static bool start_children(eg_search *search, eg_op *op) {
    op->at = eg_node_of(op->relation, eg_bound_entity(search, op->known)).first_child;
    op->resume = resume_children;
    return resume_children(search, op);
}

static bool resume_any_store(eg_search *search, eg_op *op) {
    for (eg_found pair; eg_next_pair(&op->pairs, &pair);) {
        op->data.data = pair.value;
        if (eg_bind(search, op->sought, op->side == EG_SOURCE ? pair.to : pair.from) && eg_go_on(search, op))
            return true;
    }
    return false;
}

static bool start_any_store(eg_search *search, eg_op *op) {
    uint32_t known = eg_bound_entity(search, op->known);
    op->pairs = eg_pairs_of(op->relation, op->side, known);
    op->resume = resume_any_store;
    return known && resume_any_store(search, op);
}

eg_op_run *eg_op_follow_in(const eg_relation *relation, eg_side side) {
    if (relation->store == EG_STORE_GRAPH) return start_links;
    if (relation->store == EG_STORE_TREE) return side == EG_SOURCE ? start_parent : start_children;
    return side == EG_SOURCE ? start_any_store : eg_op_archetype_pairs;
}

/* A scan of archetypes would need a preparation that only a declared relation gets. */
bool eg_op_follow(eg_search *search, eg_op *op) {
    const eg_relation *relation = relation_of(search, op);
    if (!relation) return false;
    if (relation->store == EG_STORE_ARCHETYPES) return start_any_store(search, op);
    if (!relation->type)
        return follow_run(search, op, eg_run_of(relation, op->side, eg_bound_entity(search, op->known)));
    return eg_op_follow_in(relation, op->side)(search, op);
}

/* With both ends bound */

static bool has_pair(const eg_search *search, eg_op *op) {
    const eg_clause *clause = op->clause;
    const eg_relation *relation = relation_of(search, op);
    if (!relation) return false;
    if (clause->from == EG_ANY_VARIABLE || clause->to == EG_ANY_VARIABLE) {
        eg_side side = clause->to == EG_ANY_VARIABLE ? EG_SOURCE : EG_TARGET;
        uint32_t entity = eg_bound_entity(search, side == EG_SOURCE ? clause->from : clause->to);
        return entity && eg_is_on_side(relation, side, entity);
    }
    uint32_t from = eg_bound_entity(search, clause->from), to = eg_bound_entity(search, clause->to);
    eg_found pair;
    if (!from || !to || !eg_pair_find(relation, from, to, &pair)) return false;
    op->data.data = pair.value;
    return true;
}

EG_NOINLINE bool eg_op_test_pair(eg_search *search, eg_op *op) {
    return has_pair(search, op) == (op->clause->kind == EG_CLAUSE_PAIR) && eg_go_on(search, op);
}

/* A few links are quicker to read than the other end's run is to find. */
bool eg_op_test_link(eg_search *search, eg_op *op) {
    enum { FEW_LINKS = 8 };
    const eg_clause *clause = op->clause;
    eg_link_run *run = eg_run_of(op->relation, EG_SOURCE, eg_bound_entity(search, clause->from));
    uint32_t count = run ? run->count : 0, to = eg_bound_entity(search, clause->to);
    if (count > FEW_LINKS) return eg_op_test_pair(search, op);
    const eg_link *links = count ? eg_links_of(run) : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (links[i].other == to)
            return clause->kind == EG_CLAUSE_PAIR ? go_on_with(search, op, links[i].key) : false;
    return clause->kind == EG_CLAUSE_PAIR ? false : eg_go_on(search, op);
}

/* With neither end bound. `flag` says that the pair in hand is still to be tried the other way round. */

EG_INLINE bool offer_pair(eg_search *search, eg_op *op, uint32_t from, uint32_t to, uint32_t key) {
    return eg_bind(search, op->clause->from, from) && eg_bind(search, op->clause->to, to) &&
           go_on_with(search, op, key);
}

static uint64_t rows_so_far(const eg_search *search) {
    return search->earlier_rows + search->count;
}

/* `bits` is the number of rows before the pair was tried as related. */
EG_INLINE bool offer_turned(eg_search *search, eg_op *op, uint32_t key) {
    const uint32_t *ends = op->relation->graph.pool.items[key].at;
    op->flag = false;
    return ends[EG_SOURCE] != ends[EG_TARGET] && !(op->settles_once && rows_so_far(search) != op->bits) &&
           offer_pair(search, op, ends[EG_TARGET], ends[EG_SOURCE], key);
}

EG_INLINE bool offer_keys(eg_search *search, eg_op *op, bool is_tree, bool symmetric) {
    const eg_relation *relation = op->relation;
    if (symmetric && op->flag && offer_turned(search, op, op->at - 1)) return true;
    for (uint32_t first = op->at; first < op->end; first = (first | 63) + 1) {
        for (uint64_t keys = relation->present.words[first / 64] & ~(eg_bit(first) - 1); keys;
             keys &= keys - 1) {
            uint32_t key = (first & ~UINT32_C(63)) + eg_lowest_bit(keys);
            eg_ends ends = is_tree ? (eg_ends){{key, eg_node_at(relation, key)->parent}}
                                   : relation->graph.pool.items[key];
            if (symmetric) op->flag = true, op->bits = rows_so_far(search);
            if (!offer_pair(search, op, ends.at[EG_SOURCE], ends.at[EG_TARGET], key) &&
                !(symmetric && offer_turned(search, op, key)))
                continue;
            op->at = key + 1;
            return true;
        }
    }
    return false;
}

static bool resume_keys(eg_search *search, eg_op *op) {
    if (op->relation->store == EG_STORE_TREE) return offer_keys(search, op, true, false);
    return eg_is_symmetric(op->relation) ? offer_keys(search, op, false, true)
                                         : offer_keys(search, op, false, false);
}

/* With `any` at one end, the entity at the other comes only for the first of its pairs. */
static bool offer_found(eg_search *search, eg_op *op, uint32_t from, uint32_t to) {
    const eg_clause *clause = op->clause;
    if (clause->from != EG_ANY_VARIABLE && clause->to != EG_ANY_VARIABLE)
        return offer_pair(search, op, from, to, 0);
    bool is_source = clause->to == EG_ANY_VARIABLE;
    eg_pair_walk pairs = eg_pairs_between(op->relation, is_source ? from : 0, is_source ? 0 : to);
    eg_found first;
    return eg_next_pair(&pairs, &first) && first.from == from && first.to == to &&
           eg_bind(search, is_source ? clause->from : clause->to, is_source ? from : to) &&
           eg_go_on(search, op);
}

/* `at` and `end` are the ends of the pair in hand. */
static bool resume_found(eg_search *search, eg_op *op) {
    for (eg_found pair;;) {
        bool turns = op->flag;
        op->flag = false;
        if (turns && offer_found(search, op, op->end, op->at)) return true;
        if (!eg_next_pair(&op->pairs, &pair)) return false;
        op->at = pair.from;
        op->end = pair.to;
        op->flag = eg_is_symmetric(op->relation) && pair.from != pair.to;
        if (offer_found(search, op, pair.from, pair.to)) return true;
    }
}

/* Only a relation field gets here with `any`, or with a fragmenting relation. It has no data and no share. */
bool eg_op_all_pairs(eg_search *search, eg_op *op) {
    const eg_relation *relation = relation_of(search, op);
    if (!relation) return false;
    op->flag = false;
    if (relation->store == EG_STORE_ARCHETYPES || op->clause->from == EG_ANY_VARIABLE ||
        op->clause->to == EG_ANY_VARIABLE) {
        op->pairs = eg_pairs_between(relation, 0, 0);
        op->resume = resume_found;
    } else {
        size_t words = eg_words_in_use(&relation->present);
        eg_stretch share = eg_share_of_part(op->share, words, 0, words);
        op->at = (uint32_t)share.begin * 64;
        op->end = (uint32_t)share.end * 64;
        op->resume = resume_keys;
    }
    return op->resume(search, op);
}
