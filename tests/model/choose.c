/* Picks calls at random, leaning towards those that have something to act on. */
#include "driver.h"

enum { HUB_COUNT = 3, TRIES = 8 };

static const uint8_t weights[VERB_COUNT] = {
    [CREATE] = 8,
    [SPAWN] = 4,
    [SPAWN_CHILD] = 5,
    [SPAWN_MANY] = 2,
    [DESTROY] = 3,
    [DESTROY_SUBTREE] = 1,
    [INSERT] = 3,
    [ADD] = 26,
    [SET] = 22,
    [REMOVE] = 20,
    [ENABLE] = 5,
    [ADD_CHILDREN] = 2,
    [INSERT_CHILDREN] = 3,
    [REPLACE_CHILDREN] = 2,
    [REMOVE_CHILDREN] = 1,
    [CLEAR_CHILDREN] = 1,
    [SET_ACTIVE] = 2,
    [SET_NAME] = 2,
    [SET_RESOURCE] = 1,
    [SEND] = 4,
    [WRITE] = 3,
    [ASK_ALIVE] = 1,
    [ASK_COUNT] = 1,
    [ASK_HAS] = 5,
    [ASK_VALUE] = 3,
    [ASK_ENABLED] = 1,
    [ASK_TARGET] = 1,
    [ASK_TARGET_COUNT] = 1,
    [ASK_SOURCE_COUNT] = 1,
    [ASK_FLIPPED] = 1,
    [ASK_ROOT] = 1,
    [ASK_DEPTH] = 1,
    [ASK_NAME] = 1,
    [ASK_LOOKUP] = 1,
    [ASK_RESOURCE] = 1,
    [ASK_MESSAGES] = 2,
    [ASK_QUERY_COUNT] = 2,
    [EACH_ENTITY] = 1,
    [EACH_COMPONENT] = 1,
    [EACH_PAIR] = 2,
    [EACH_TARGET] = 1,
    [EACH_SOURCE] = 1,
    [EACH_CHILD] = 1,
    [EACH_ANCESTOR] = 1,
    [EACH_DESCENDANT] = 1,
    [EACH_ROW] = 7,
    [DEFER] = 5,
};

static bool one_in(driver *d, uint32_t times) {
    return random_one_in(&d->random, times);
}

static verb choose_verb(driver *d) {
    for (;;) {
        verb v = random_below(&d->random, VERB_COUNT);
        if (random_below(&d->random, 26) < weights[v] && d->verbs >> v & 1) return v;
    }
}

eg_entity choose_entity(driver *d) {
    naive_world *w = &d->here->naive;
    if (d->fresh && one_in(d, 3)) return d->fresh;
    if (!w->slot_count) return EG_NONE;
    const naive_entity *e = NULL;
    for (int tries = one_in(d, 24) ? 1 : TRIES; tries > 0 && !(e && e->alive); tries--)
        e = &w->entities[random_below(&d->random, w->slot_count)];
    return e->id;
}

/* A few entities take a large share of the pairs, and serve as the tags and kinds. */
static eg_entity choose_hub(driver *d) {
    const naive_entity *e = &d->here->naive.entities[random_below(&d->random, HUB_COUNT + 1)];
    return d->here->naive.slot_count > HUB_COUNT && e->id ? e->id : choose_entity(d);
}

static eg_entity choose_end(driver *d) {
    return one_in(d, 4) ? choose_hub(d) : choose_entity(d);
}

static uint32_t types_for(verb v) {
    const uint32_t components = BIT(T_Origin) - 1, relations = BIT(T_KIND) - BIT(COMPONENT_COUNT);
    const uint32_t data = (BIT(T_Mark) - 1) | (BIT(T_ChildOf) - BIT(COMPONENT_COUNT));
    switch (v) {
    case ADD: return components | relations | BIT(T_KIND) | BIT(T_TAG);
    case REMOVE:
    case ASK_HAS: return components | relations | BIT(T_KIND) | BIT(T_TAG) | BIT(T_ANY);
    case SET:
    case WRITE:
    case ASK_VALUE: return data;
    case ENABLE:
    case ASK_ENABLED: return BIT(T_Switch) | BIT(T_Lit);
    case SPAWN_CHILD: return relations | BIT(T_KIND);
    case EACH_PAIR: return relations | BIT(T_KIND) | BIT(T_ANY);
    case ASK_TARGET:
    case ASK_TARGET_COUNT:
    case ASK_SOURCE_COUNT:
    case EACH_TARGET:
    case EACH_SOURCE: return relations;
    case ASK_FLIPPED: return BIT(T_Touches) | BIT(T_Near) | BIT(T_Married);
    case DESTROY_SUBTREE:
    case ASK_ROOT:
    case ASK_DEPTH:
    case EACH_CHILD:
    case EACH_ANCESTOR:
    case EACH_DESCENDANT: return BIT(T_Bone) | BIT(T_ChildOf);
    default: return lists_children(v) ? BIT(T_Bone) | BIT(T_ChildOf) : BIT(T_Plain);
    }
}

static type_index choose_type(driver *d, uint32_t allowed) {
    if (allowed & d->types) allowed &= d->types;
    for (uint32_t skip = random_below(&d->random, (uint64_t)__builtin_popcount(allowed)); skip > 0; skip--)
        allowed &= allowed - 1;
    return (type_index)__builtin_ctz(allowed);
}

static void choose_ends(driver *d, call *c) {
    const naive_world *w = &d->here->naive;
    c->b = choose_end(d);
    c->a = choose_end(d);
    if (c->type == T_KIND || c->type == T_TAG) c->kind = choose_end(d);
    bool adds = c->verb == ADD || c->verb == SET;
    for (int tries = w->pair_count && one_in(d, adds ? 8 : 2) ? TRIES : 0; tries > 0; tries--) {
        const naive_pair *p = &w->pairs[random_below(&d->random, w->pair_count)];
        if (p->type != c->type) continue;
        bool turn = p->to && one_in(d, 4);
        c->a = turn ? p->to : p->from;
        c->b = turn ? p->from : p->to;
        c->kind = p->kind;
    }
    if (c->type == T_TAG) {
        c->b = EG_NONE;
    } else if (c->verb == REMOVE || c->verb == ASK_HAS || c->verb == EACH_PAIR) {
        uint32_t rarity = c->verb == REMOVE ? 8 + (uint32_t)d->plan.population / 8 : 2;
        if (one_in(d, rarity)) c->a = EG_ANY;
        if (one_in(d, rarity)) c->b = EG_ANY;
    }
}

static void choose_children(driver *d, call *c) {
    const naive_world *w = &d->here->naive;
    if (one_in(d, 2)) c->a = c->b;
    c->b = EG_NONE;
    c->choice = random_below(&d->random, 5);
    for (unsigned n = c->verb == CLEAR_CHILDREN ? 0 : random_below(&d->random, MAX_LIST + 1); n > 0; n--) {
        eg_entity child = choose_entity(d);
        for (size_t i = one_in(d, 2) ? random_below(&d->random, w->pair_count) : SIZE_MAX; i < w->pair_count;
             i++)
            if (w->pairs[i].to == c->a && w->pairs[i].type == c->type)
                child = w->pairs[i].from, i = SIZE_MAX - 1;
        bool repeated = false;
        for (size_t i = 0; i < c->count; i++) repeated |= c->list[i] == child;
        if (!repeated) c->list[c->count++] = child;
    }
}

static void choose_query(driver *d, call *c) {
    /* Whether a loop sees an entity that is still waiting for its place is left open. */
    unsigned first = d->depth > 0;
    c->choice = first + random_below(&d->random, QUERY_COUNT - first);
    c->type = queries[c->choice].type;
    if (!is_component(c->type)) choose_ends(d, c);
    if (!one_in(d, 3)) c->a = EG_ANY;
    if (!one_in(d, 3) || is_component(c->type)) c->b = EG_ANY;
}

/* Keeps the world near its population. */
static verb steer(driver *d, verb v) {
    const naive_world *w = &d->here->naive;
    size_t population = d->plan.population;
    if (makes_entities(v) && w->entity_count >= population) return DESTROY;
    if ((v == DESTROY || v == DESTROY_SUBTREE) && w->entity_count < population && population > 100)
        return SPAWN;
    if (w->entity_count < population * 3 / 4 && one_in(d, 6)) return one_in(d, 2) ? CREATE : SPAWN_CHILD;
    if ((v == ADD || v == SET) && w->pair_count > 2 * population + 200) return REMOVE;
    return v == EACH_ENTITY && d->depth > 0 ? EACH_COMPONENT : v;
}

static call fill_in(driver *d, verb v) {
    call c = {.verb = v, .type = choose_type(d, types_for(v)), .on = one_in(d, 2)};
    c.value.number = FIRST_NUMBER + (int32_t)random_below(&d->random, 1U << 30);
    c.value.link = choose_entity(d);
    if (is_component(c.type))
        c.a = choose_entity(d);
    else
        choose_ends(d, &c);
    if (makes_entities(v))
        c.a = EG_NONE, c.count = v == SPAWN_MANY ? random_below(&d->random, MAX_LIST + 1) : 1;
    if (makes_entities(v) || v == INSERT) c.choice = one_in(d, 3);
    if (lists_children(v)) choose_children(d, &c);
    if (v == SET_ACTIVE) c.on = !one_in(d, 4);
    if (v == SET_NAME || v == ASK_LOOKUP) c.choice = 1 + random_below(&d->random, NAME_COUNT - 1);
    if (v == EACH_ROW || v == ASK_QUERY_COUNT) choose_query(d, &c);
    return c;
}

call choose_call(driver *d) {
    return fill_in(d, steer(d, choose_verb(d)));
}

call choose_change(driver *d) {
    for (;;) {
        verb v = choose_verb(d);
        if (!makes_entities(v) && v < WRITE) return fill_in(d, v);
    }
}
