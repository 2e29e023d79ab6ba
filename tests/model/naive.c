#include "naive.h"

#include "support/random.h"

#include <string.h>

uint64_t naive_balance;

void naive_drop(type_index type, value dropped) {
    if (rules_of[type].owned) naive_balance -= random_mix((uint64_t)dropped.number);
}

void naive_create(naive_world *w, eg_entity id) {
    uint32_t slot = (uint32_t)id;
    expect(id != EG_NONE, "a new entity has no id");
    expect(slot < MAX_SLOTS, "indices are not recycled");
    while (w->slot_count <= slot) w->entities[w->slot_count++] = (naive_entity){0};
    expect(!w->entities[slot].alive && w->entities[slot].id < id, "a new id was in use before");
    w->entities[slot] = (naive_entity){.id = id, .alive = true};
    w->entity_count++;
}

void naive_append(naive_world *w, naive_pair pair) {
    expect(w->pair_count < MAX_PAIRS, "the model is full");
    w->pairs[w->pair_count++] = pair;
}

void naive_clear(naive_world *w) {
    EACH_NAIVE_PAIR(w, p) naive_drop(p->type, p->value);
    EACH_NAIVE_ENTITY(w, e) {
        if (e->alive && e->has & BIT(T_Owned)) naive_drop(T_Owned, e->values[T_Owned]);
    }
    naive_drop(T_Owned, (value){.number = w->score});
    memset(w->looks, 0, w->slot_count * sizeof *w->looks);
    w->slot_count = w->entity_count = w->pair_count = w->message_count = 0;
    w->score = 0;
}

uint64_t with_message(uint64_t hash, int32_t number) {
    return random_mix(hash + (uint64_t)number);
}

void naive_send(naive_world *w, int32_t number) {
    expect(w->message_count < MAX_MESSAGES, "the model is full");
    w->messages[w->message_count++] = (naive_message){.number = number};
}

uint64_t naive_receive(naive_world *w) {
    uint64_t hash = 0;
    for (naive_message *m = w->messages; m < w->messages + w->message_count; m++) {
        if (!m->received) hash = with_message(hash, m->number);
        m->received = true;
    }
    return hash;
}

void naive_end_frame(naive_world *w) {
    size_t kept = 0;
    for (naive_message *m = w->messages; m < w->messages + w->message_count; m++)
        if (++m->age <= SHOUT_FRAMES) w->messages[kept++] = *m;
    w->message_count = kept;
}

static uint64_t answer_messages(const naive_world *w) {
    uint64_t hash = 0;
    for (const naive_message *m = w->messages; m < w->messages + w->message_count; m++)
        if (!m->age) hash = with_message(hash, m->number);
    return hash;
}

static bool fits(eg_entity id, eg_entity wanted) {
    return id == wanted || wanted == EG_ANY;
}

bool naive_fits(const naive_pair *p, const call *c, bool turned) {
    if (c->type == T_ANY ? p->type == T_TAG : p->type != c->type || p->kind != c->kind) return false;
    if (!turned) return fits(p->from, c->a) && fits(p->to, c->b);
    return has_option(p->type, EG_OPTION_SYMMETRIC) && fits(p->to, c->a) && fits(p->from, c->b);
}

static size_t count_pairs(naive_world *w, const call *c) {
    size_t count = 0;
    EACH_NAIVE_PAIR(w, p) count += naive_fits(p, c, false) || naive_fits(p, c, true);
    return count;
}

naive_pair *naive_pair_of(naive_world *w, type_index type, eg_entity from, eg_entity kind, eg_entity to) {
    bool symmetric = has_option(type, EG_OPTION_SYMMETRIC);
    EACH_NAIVE_PAIR(w, p) {
        if (p->type != type || p->kind != kind) continue;
        if ((p->from == from && p->to == to) || (symmetric && p->from == to && p->to == from)) return p;
    }
    return NULL;
}

value *naive_value(naive_world *w, type_index type, eg_entity a, eg_entity b) {
    if (is_component(type)) {
        naive_entity *e = naive_find(w, a);
        return e && e->has & BIT(type) ? &e->values[type] : NULL;
    }
    naive_pair *p = naive_pair_of(w, type, a, EG_NONE, b);
    return p ? &p->value : NULL;
}

eg_entity naive_parent(naive_world *w, type_index type, eg_entity child) {
    EACH_NAIVE_PAIR(w, p) {
        if (p->from == child && p->type == type) return p->to;
    }
    return EG_NONE;
}

uint32_t cascading_types(void) {
    return BIT(T_Inside) | BIT(T_ChildOf) | BIT(T_Feeds) | BIT(T_Haunts);
}

void join_family(family *f, eg_entity id) {
    if (in_family(f, id)) return;
    f->member[(uint32_t)id] = true;
    f->ids[f->count++] = id;
}

void naive_family(naive_world *w, eg_entity root, uint32_t types, family *found) {
    memset(found->member, 0, sizeof found->member);
    found->count = 0;
    if (naive_find(w, root)) join_family(found, root);
    for (size_t i = 0; i < found->count; i++) {
        EACH_NAIVE_PAIR(w, p) {
            if (p->to == found->ids[i] && types & BIT(p->type)) join_family(found, p->from);
        }
    }
}

static uint64_t answer_ancestry(naive_world *w, const call *c) {
    eg_entity root = naive_find(w, c->a) ? c->a : EG_NONE, parent;
    uint64_t depth = 0;
    for (; (parent = naive_parent(w, c->type, root)); depth++) root = parent;
    return c->verb == ASK_ROOT ? root : depth;
}

static uint64_t answer_target(naive_world *w, const call *c, eg_entity given) {
    if (naive_pair_of(w, c->type, c->a, EG_NONE, given)) return given;
    return count_pairs(w, &(call){.type = c->type, .a = c->a, .b = EG_ANY}) ? EG_ANY : EG_NONE;
}

static uint64_t answer_lookup(naive_world *w, unsigned name, eg_entity given) {
    eg_entity found = EG_NONE;
    EACH_NAIVE_ENTITY(w, e) {
        if (e->alive && e->name == name && (!found || e->id == given)) found = e->id;
    }
    return found;
}

static uint64_t answer_query_count(naive_world *w, call loop) {
    facts rows = {0};
    loop.verb = EACH_ROW;
    naive_rows(w, &loop, &rows);
    size_t count = rows.count;
    facts_free(&rows);
    return count;
}

uint64_t naive_answer(naive_world *w, const call *c, uint64_t given) {
    const naive_entity *e = naive_find(w, c->a);
    const naive_pair *p;
    switch (c->verb) {
    case ASK_ALIVE: return e != NULL;
    case ASK_COUNT: return w->entity_count;
    case ASK_HAS: return is_component(c->type) ? e && e->has & BIT(c->type) : count_pairs(w, c) > 0;
    case ASK_VALUE: return value_answer(naive_value(w, c->type, c->a, c->b));
    case ASK_ENABLED: return e && e->has & ~e->disabled & BIT(c->type);
    case ASK_TARGET: return answer_target(w, c, given);
    case ASK_TARGET_COUNT: return count_pairs(w, &(call){.type = c->type, .a = c->a, .b = EG_ANY});
    case ASK_SOURCE_COUNT: return count_pairs(w, &(call){.type = c->type, .a = EG_ANY, .b = c->b});
    case ASK_FLIPPED: return (p = naive_pair_of(w, c->type, c->a, EG_NONE, c->b)) && p->from != c->a;
    case ASK_ROOT:
    case ASK_DEPTH: return answer_ancestry(w, c);
    case ASK_NAME: return e ? e->name : 0;
    case ASK_LOOKUP: return answer_lookup(w, c->choice, given);
    case ASK_RESOURCE: return (uint64_t)w->score;
    case ASK_MESSAGES: return answer_messages(w);
    default: return answer_query_count(w, *c);
    }
}
