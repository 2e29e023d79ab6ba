/* What each change means. */
#include "naive.h"

#include <string.h>

static bool listed(const call *c, eg_entity id) {
    for (size_t i = 0; i < c->count; i++)
        if (c->list[i] == id) return true;
    return false;
}

static bool relates(const call *c) {
    return (c->verb == ADD || c->verb == SET) && !is_component(c->type) && c->type != T_TAG;
}

static bool dead(naive_world *w, eg_entity id) {
    return id != EG_ANY && !naive_find(w, id);
}

bool naive_names_dead(naive_world *w, const call *c) {
    switch (c->verb) {
    case CREATE:
    case SPAWN:
    case SPAWN_MANY:
    case SET_RESOURCE:
    case SEND: return false;
    case SPAWN_CHILD: return dead(w, c->b) || (c->type == T_KIND && dead(w, c->kind));
    case ADD:
    case SET:
    case REMOVE:
        if ((c->type == T_KIND || c->type == T_TAG) && dead(w, c->kind)) return true;
        return dead(w, c->a) || (!is_component(c->type) && c->type != T_TAG && dead(w, c->b));
    default:
        for (size_t i = 0; lists_children(c->verb) && i < c->count; i++)
            if (dead(w, c->list[i])) return true;
        return dead(w, c->a);
    }
}

static bool closes_cycle(naive_world *w, type_index type, eg_entity from, eg_entity to) {
    static family below;
    if (!has_option(type, EG_OPTION_ACYCLIC)) return false;
    naive_family(w, from, BIT(type), &below);
    return in_family(&below, to);
}

static bool is_required(naive_world *w, const naive_entity *e, type_index type) {
    uint32_t required = 0;
    for (type_index other = 0; other < COMPONENT_COUNT; other++)
        if (e->has & BIT(other)) required |= rules_of[other].required;
    EACH_NAIVE_PAIR(w, p) {
        if (p->from == e->id || (p->to == e->id && has_option(p->type, EG_OPTION_SYMMETRIC)))
            required |= rules_of[p->type].required;
    }
    return (required & BIT(type)) != 0;
}

eg_status naive_verdict(naive_world *w, const call *c) {
    const naive_entity *e = naive_find(w, c->a);
    if (c->verb == ENABLE && !(e->has & BIT(c->type))) return EG_ERR_INVALID;
    if (c->verb == REMOVE && is_component(c->type) && is_required(w, e, c->type)) return EG_ERR_REQUIRED;
    if (relates(c) && closes_cycle(w, c->type, c->a, c->b)) return EG_ERR_CYCLE;
    for (size_t i = 0; adopts(c) && i < c->count; i++)
        if (closes_cycle(w, c->type, c->list[i], c->a)) return EG_ERR_CYCLE;
    return EG_OK;
}

/* Each bundle of a call has a number of its own. */
static value nth_value(const call *c, size_t i) {
    return (value){c->value.number + (int32_t)i, c->value.link, false};
}

void naive_refuse(const call *c) {
    if (c->verb == SET) naive_drop(c->type, c->value);
    if (c->verb == SET_RESOURCE) naive_drop(T_Owned, c->value);
    if (c->verb == INSERT) naive_drop(bundles[c->choice].second, c->value);
    if (c->verb == SPAWN || c->verb == SPAWN_CHILD || c->verb == SPAWN_MANY)
        for (size_t i = 0; i < c->count; i++) naive_drop(bundles[c->choice].second, nth_value(c, i));
}

/* Whether a new pair from a to b replaces this one. */
static bool displaces(const naive_pair *p, eg_entity a, eg_entity b) {
    if (!has_option(p->type, EG_OPTION_EXCLUSIVE) || (p->from == a && p->to == b)) return false;
    if (!has_option(p->type, EG_OPTION_SYMMETRIC)) return p->from == a;
    if (p->from == b && p->to == a) return false;
    return p->from == a || p->to == a || p->from == b || p->to == b;
}

static bool loses_pair(const call *c, const naive_pair *p, const family *dying) {
    if (dying->count)
        return in_family(dying, p->from) || in_family(dying, p->kind) || in_family(dying, p->to);
    if (c->verb == REMOVE) return naive_fits(p, c, false) || naive_fits(p, c, true);
    if (p->type != c->type) return false;
    if (relates(c)) return displaces(p, c->a, c->b);

    if (!lists_children(c->verb)) return false;
    if (p->to != c->a) return adopts(c) && listed(c, p->from);
    if (c->verb == REMOVE_CHILDREN) return listed(c, p->from);
    return (c->verb == REPLACE_CHILDREN || c->verb == CLEAR_CHILDREN) && !listed(c, p->from);
}

static void list_components(const naive_entity *e, uint32_t types, facts *lost) {
    for (type_index type = 0; type < COMPONENT_COUNT; type++)
        if (e->has & types & BIT(type))
            facts_add(lost, (fact){.event = EG_REMOVED, .type = type, .from = e->id});
}

/* These go, and so does whatever cascades from any of them. */
static void mark_dying(naive_world *w, const eg_entity *roots, size_t count, family *dying) {
    static family dependants;
    naive_family(w, EG_NONE, 0, dying);
    for (size_t i = 0; i < count; i++) {
        if (in_family(dying, roots[i])) continue;
        naive_family(w, roots[i], cascading_types(), &dependants);
        for (size_t j = 0; j < dependants.count; j++) join_family(dying, dependants.ids[j]);
    }
}

/* A DESTROY with a list destroys those together. */
void naive_losses(naive_world *w, const call *c, facts *lost, family *dying) {
    dying->count = 0;
    if (c->verb == DESTROY && !c->count) naive_family(w, c->a, cascading_types(), dying);
    if (c->verb == DESTROY && c->count) mark_dying(w, c->list, c->count, dying);
    if (c->verb == DESTROY_SUBTREE) {
        static family subtree;
        naive_family(w, c->a, BIT(c->type), &subtree);
        mark_dying(w, subtree.ids, subtree.count, dying);
    }
    for (size_t i = 0; i < dying->count; i++) list_components(naive_find(w, dying->ids[i]), ~0U, lost);
    if (c->verb == REMOVE && is_component(c->type)) list_components(naive_find(w, c->a), BIT(c->type), lost);
    if (!dying->count && is_component(c->type)) return;
    EACH_NAIVE_PAIR(w, p) {
        if (loses_pair(c, p, dying)) facts_add(lost, fact_of(p, EG_REMOVED));
    }
}

static naive_pair take_out(naive_world *w, naive_pair *p) {
    naive_pair taken = *p;
    memmove(p, p + 1, (size_t)(w->pairs + --w->pair_count - p) * sizeof *p);
    return taken;
}

void naive_lose(naive_world *w, const facts *lost, const family *dying) {
    for (const fact *f = lost->items; f != facts_end(lost); f++) {
        if (!is_component(f->type)) {
            naive_drop(f->type, take_out(w, naive_pair_of(w, f->type, f->from, f->kind, f->to)).value);
            continue;
        }
        naive_entity *e = naive_find(w, f->from);
        naive_drop(f->type, e->values[f->type]);
        e->has &= ~BIT(f->type);
        e->disabled &= ~BIT(f->type);
    }
    for (size_t i = 0; i < dying->count; i++) naive_find(w, dying->ids[i])->alive = false;
    w->entity_count -= dying->count;
}

static void add_defaults(naive_entity *e, uint32_t types, facts *events) {
    for (type_index type = 0; type < COMPONENT_COUNT; type++)
        if (types & BIT(type)) types |= rules_of[type].required;
    for (type_index type = 0; type < COMPONENT_COUNT; type++) {
        if (!(types & ~e->has & BIT(type))) continue;
        e->has |= BIT(type);
        e->values[type] = (value){.number = rules_of[type].initial};
        facts_add(events, (fact){.event = EG_ADDED, .type = type, .from = e->id});
    }
}

static void replace(type_index type, value *place, value given) {
    naive_drop(type, *place);
    *place = stored_as(type, given);
}

static void set_components(naive_entity *e, uint32_t types, uint32_t tags, value given, facts *events) {
    uint32_t had = e->has;
    add_defaults(e, types | tags, events);
    for (type_index type = 0; type < COMPONENT_COUNT; type++) {
        if (!(types & BIT(type))) continue;
        if (had & BIT(type)) facts_add(events, (fact){.event = EG_SET, .type = type, .from = e->id});
        replace(type, &e->values[type], given);
    }
}

static void insert_bundle(naive_entity *e, const call *c, size_t nth, facts *events) {
    const bundle_rules *bundle = &bundles[c->choice];
    set_components(e, BIT(bundle->first) | BIT(bundle->second), bundle->tags, nth_value(c, nth), events);
}

static void relate(naive_world *w, naive_pair pair, const value *given, const facts *lost, facts *events) {
    bool symmetric = has_option(pair.type, EG_OPTION_SYMMETRIC);
    naive_pair *old = naive_pair_of(w, pair.type, pair.from, pair.kind, pair.to);
    if (old) {
        old->from = pair.from;
        old->to = pair.to;
        if (given) replace(pair.type, &old->value, *given);
        if (given) facts_add(events, fact_of(old, EG_SET));
        return;
    }
    pair.value = given ? stored_as(pair.type, *given) : (value){.number = rules_of[pair.type].initial};
    naive_append(w, pair);
    add_defaults(naive_find(w, pair.from), rules_of[pair.type].required, events);
    if (symmetric) add_defaults(naive_find(w, pair.to), rules_of[pair.type].required, events);
    facts_add(events, fact_of(&pair, EG_ADDED));
    for (const fact *f = lost->items; f != facts_end(lost); f++) {
        if (symmetric || f->from != pair.from) continue;
        fact moved = fact_of(&pair, EG_MOVED);
        moved.previous = f->to;
        facts_add(events, moved);
    }
}

/* Puts the listed children at the end, and then, behind them, the others from the index on. */
static void adopt(naive_world *w, const call *c, const facts *lost, facts *events) {
    for (size_t i = 0; i < c->count; i++) {
        relate(w, (naive_pair){.type = c->type, .from = c->list[i], .to = c->a}, NULL, lost, events);
        naive_append(w, take_out(w, naive_pair_of(w, c->type, c->list[i], EG_NONE, c->a)));
    }
    if (c->verb != INSERT_CHILDREN) return;
    facts children = {0};
    naive_rows(w, &(call){.verb = EACH_CHILD, .type = c->type, .b = c->a}, &children);
    for (size_t i = c->choice; i + c->count < children.count; i++)
        naive_append(w, take_out(w, naive_pair_of(w, c->type, children.items[i].from, EG_NONE, c->a)));
    facts_free(&children);
}

static void set_active(naive_world *w, const call *c) {
    static family subtree;
    naive_family(w, c->a, cascading_types(), &subtree);
    for (size_t i = 0; i < subtree.count; i++) {
        naive_entity *e = naive_find(w, subtree.ids[i]);
        if (e->inactive && c->on) e->values[T_Link].seen = false;
        e->inactive = !c->on;
    }
}

void naive_gain(naive_world *w, const call *c, const facts *lost, facts *events) {
    naive_entity *e = naive_find(w, c->a);
    naive_pair pair = {.type = c->type, .from = c->a, .kind = c->kind, .to = c->b};
    switch (c->verb) {
    case SPAWN:
    case SPAWN_CHILD: /* its pair is a change of its own */
    case SPAWN_MANY:
        for (size_t i = 0; i < c->count; i++) insert_bundle(naive_find(w, c->list[i]), c, i, events);

        break;
    case INSERT: insert_bundle(e, c, 0, events); break;
    case ADD:
        if (is_component(c->type)) add_defaults(e, BIT(c->type), events);
        if (!is_component(c->type)) relate(w, pair, NULL, lost, events);
        break;
    case SET:
        if (is_component(c->type)) set_components(e, BIT(c->type), 0, c->value, events);
        if (!is_component(c->type)) relate(w, pair, &c->value, lost, events);
        break;
    case ENABLE:
        if (c->on && e->disabled & BIT(c->type)) e->values[c->type].seen = false;
        e->disabled = c->on ? e->disabled & ~BIT(c->type) : e->disabled | BIT(c->type);
        break;
    case SET_ACTIVE: set_active(w, c); break;
    case SEND: naive_send(w, c->value.number); break;
    case SET_NAME: e->name = c->choice; break;
    case SET_RESOURCE:
        naive_drop(T_Owned, (value){.number = w->score});
        w->score = c->value.number;
        break;
    default:
        if (adopts(c)) adopt(w, c, lost, events);
    }
}
