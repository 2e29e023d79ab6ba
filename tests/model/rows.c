/* What each loop should hand out. */
#include "naive.h"

const query_rules queries[QUERY_COUNT] = {
    {"Everyone", T_Switch, 0, 0, 0, NO_WORD},
    {"Unmarked", T_Plain, BIT(T_Plain), BIT(T_Mark), 0, NO_WORD},
    {"Shining", T_Switch, BIT(T_Switch) | BIT(T_Lit), 0, 0, NO_WORD},
    {"Dark", T_Wide, BIT(T_Wide), BIT(T_Lit), 0, NO_WORD},
    {"Admirers", T_Plain, BIT(T_Plain), 0, 0, LIKES_ANY},
    {"Leaves", T_Plain, BIT(T_Plain), 0, 0, NO_BONES},
    {"Heirs", T_Link, 0, BIT(T_Mark), 0, NO_WORD},
    {"Liking", T_Likes, BIT(T_Plain), 0, BIT(T_Mark), NO_WORD},
    {"Owing", T_Owes, BIT(T_Plain), 0, BIT(T_Mark), NO_WORD},
    {"Touching", T_Touches, BIT(T_Plain), 0, 0, ONCE},
    {"Spouses", T_Married, 0, 0, BIT(T_Lit), BOTH_WAYS},
    {"Downward", T_Bone, 0, 0, BIT(T_Mark), PARENTS_FIRST},
    {"Upward", T_Bone, 0, 0, 0, CHILDREN_FIRST},
    {"Neighbours", T_Near, 0, 0, 0, ONCE},
};

static bool matches(const naive_entity *e, eg_entity pin, uint32_t has, uint32_t lacks) {
    uint32_t visible = e->has & ~e->disabled;
    return !e->inactive && (pin == EG_ANY || pin == e->id) && (visible & has) == has && !(visible & lacks);
}

static bool add_if_matches(naive_world *w, const call *loop, fact pair, facts *rows) {
    const query_rules *query = &queries[loop->choice];
    if (!matches(naive_find(w, pair.from), loop->a, query->a_has, query->a_lacks)) return false;
    if (!matches(naive_find(w, pair.to), loop->b, 0, query->b_lacks)) return false;
    facts_add(rows, pair);
    return true;
}

/* The entity whose component a row points to, or EG_NONE. Only Link is shared. */
static eg_entity holder_of(naive_world *w, type_index type, eg_entity entity) {
    while (type == T_Link && entity && !(naive_find(w, entity)->has & BIT(type)))
        entity = naive_parent(w, T_Bone, entity);
    return entity;
}

static void entity_rows(naive_world *w, const call *loop, facts *rows) {
    const query_rules *query = &queries[loop->choice];
    bool paired[MAX_SLOTS] = {0};
    EACH_NAIVE_PAIR(w, p) {
        if (query->word == LIKES_ANY && p->type == T_Likes) paired[(uint32_t)p->from] = true;
        if (query->word == NO_BONES && p->type == T_Bone) paired[(uint32_t)p->to] = true;
    }
    EACH_NAIVE_ENTITY(w, e) {
        if (e->alive && paired[(uint32_t)e->id] == (query->word == LIKES_ANY) &&
            matches(e, loop->a, query->a_has, query->a_lacks) && holder_of(w, query->type, e->id))
            facts_add(rows, (fact){.type = query->type, .from = e->id});
    }
}

static void query_rows(naive_world *w, const call *loop, facts *rows) {
    const query_rules *query = &queries[loop->choice];
    EACH_NAIVE_PAIR(w, p) {
        if (p->type != query->type) continue;
        bool added = add_if_matches(w, loop, fact_of(p, EG_ADDED), rows);
        if (p->from != p->to && (query->word == BOTH_WAYS || (query->word == ONCE && !added)))
            add_if_matches(w, loop, fact_turned(fact_of(p, EG_ADDED)), rows);
    }
}

static void pair_rows(naive_world *w, call wanted, facts *rows) {
    if (wanted.verb == EACH_TARGET) wanted.b = EG_ANY;
    if (wanted.verb == EACH_SOURCE || wanted.verb == EACH_CHILD) wanted.a = EG_ANY;
    EACH_NAIVE_PAIR(w, p) {
        if (naive_fits(p, &wanted, false))
            facts_add(rows, fact_of(p, EG_ADDED));
        else if (naive_fits(p, &wanted, true))
            facts_add(rows, fact_turned(fact_of(p, EG_ADDED)));
    }
}

static void component_rows(naive_world *w, const naive_entity *e, facts *rows) {
    for (type_index type = 0; type < COMPONENT_COUNT; type++)
        if (e->has & BIT(type)) facts_add(rows, (fact){.type = type, .from = e->id});
    EACH_NAIVE_PAIR(w, p) {
        if (p->type == T_TAG && p->from == e->id) facts_add(rows, fact_of(p, EG_ADDED));
    }
}

void naive_rows(naive_world *w, const call *loop, facts *rows) {
    static family subtree;
    switch (loop->verb) {
    case EACH_ENTITY:
        EACH_NAIVE_ENTITY(w, e) {
            if (e->alive) facts_add(rows, (fact){.from = e->id});
        }
        break;
    case EACH_COMPONENT:
        if (naive_find(w, loop->a)) component_rows(w, naive_find(w, loop->a), rows);
        break;
    case EACH_ANCESTOR:
        for (eg_entity e = loop->a; (e = naive_parent(w, loop->type, e));) facts_add(rows, (fact){.from = e});
        break;
    case EACH_DESCENDANT:
        naive_family(w, loop->a, BIT(loop->type), &subtree);
        for (size_t i = 1; i < subtree.count; i++) facts_add(rows, (fact){.from = subtree.ids[i]});
        break;
    case EACH_ROW: (is_component(loop->type) ? entity_rows : query_rows)(w, loop, rows); break;
    default: pair_rows(w, *loop, rows);
    }
}

value naive_row_value(naive_world *w, const call *loop, const fact *row) {
    value none = {.number = 0};
    if ((loop->verb != EACH_ROW && loop->verb != EACH_PAIR) || !calls_of[row->type].size) return none;
    if (is_component(row->type) && naive_find(w, row->from)->disabled & BIT(row->type)) return none;
    const value *found = naive_value(w, row->type, holder_of(w, row->type, row->from), row->to);
    return found ? *found : none;
}
