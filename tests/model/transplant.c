/* What clone, merge, load and copy mean. */
#include "naive.h"

#include "support/random.h"

#include <string.h>

typedef struct {
    naive_world *to, *from;
    family members;
    const id_map *map;
    passage how;
} move;

static bool copies(const move *m) {
    return m->how == CLONED || m->how == INSTANTIATED;
}

static void note_copy(type_index type, value copied) {
    if (rules_of[type].owned) naive_balance += random_mix((uint64_t)copied.number);
}

static bool moves(const move *m, eg_entity id) {
    return naive_find(m->from, id) && in_family(&m->members, id);
}

static eg_entity rewritten(const move *m, eg_entity id) {
    if (moves(m, id)) return m->map->now[(uint32_t)id];
    return m->to == m->from ? id : EG_NONE;
}

static value carried(const move *m, type_index type, value v) {
    if (copies(m)) note_copy(type, v);
    return (value){v.number, rewritten(m, v.link), false};
}

static void move_entity(const move *m, eg_entity id, bool is_root, facts *events) {
    naive_entity e = *naive_find(m->from, id);
    e.id = rewritten(m, id);
    e.inactive = e.inactive && !copies(m);
    if (!is_root || !copies(m)) naive_create(m->to, e.id);
    if (is_root && m->how == INSTANTIATED) {
        if (!(e.has & BIT(T_Plain))) e.values[T_Plain] = (value){.number = 0};
        e.has = (e.has & ~BIT(T_Link)) | BIT(T_Plain);
        e.name = 0;
    }
    for (type_index type = 0; type < COMPONENT_COUNT; type++) {
        if (!(e.has & BIT(type))) continue;
        e.values[type] = carried(m, type, e.values[type]);
        facts_add(events, (fact){.event = EG_ADDED, .type = type, .from = e.id});
    }
    expect(naive_find(m->to, e.id), "the root of a clone is not the entity that was returned");
    *naive_find(m->to, e.id) = e;
}

static void move_pair(const move *m, naive_pair old, facts *events) {
    bool symmetric = has_option(old.type, EG_OPTION_SYMMETRIC);
    bool from_moves = moves(m, old.from), to_moves = moves(m, old.to);
    if (m->how == INSTANTIATED && old.type == T_Bone && old.from == m->members.ids[0]) return;
    if (!from_moves && !(symmetric && to_moves)) return;
    if (symmetric && has_option(old.type, EG_OPTION_EXCLUSIVE) && from_moves != to_moves) return;
    naive_pair pair = {old.type, rewritten(m, old.from), rewritten(m, old.kind), rewritten(m, old.to), {0}};
    if (!pair.from || (old.kind && !pair.kind) || (old.to && !pair.to)) return;
    pair.value = carried(m, old.type, old.value);
    naive_append(m->to, pair);
    facts_add(events, fact_of(&pair, EG_ADDED));
}

void naive_transplant(naive_world *to, naive_world *from, eg_entity root_or_none, const id_map *map,
                      passage how, facts *events) {
    static move m;
    m.to = to, m.from = from, m.map = map, m.how = how;
    naive_family(from, root_or_none, cascading_types(), &m.members);
    EACH_NAIVE_ENTITY(from, e) {
        if (e->alive && !root_or_none) join_family(&m.members, e->id);
    }
    for (size_t i = 0; i < m.members.count; i++) move_entity(&m, m.members.ids[i], i == 0, events);
    for (size_t i = 0, count = from->pair_count; i < count; i++) move_pair(&m, from->pairs[i], events);
    if (how == INSTANTIATED) {
        naive_pair is_a = {.type = T_Bone, .from = rewritten(&m, root_or_none), .to = root_or_none};
        naive_append(to, is_a);
        facts_add(events, fact_of(&is_a, EG_ADDED));
    }

    if (how == LOADED && !root_or_none) {
        naive_drop(T_Owned, (value){.number = to->score});
        to->score = from->score;
    }
    if (how == MERGED) {
        EACH_NAIVE_ENTITY(from, e) e->alive = false;
        from->entity_count = from->pair_count = 0;
    }
}

void naive_copy(naive_world *to, naive_world *from) {
    naive_clear(to);
    EACH_NAIVE_ENTITY(from, e) {
        to->entities[to->slot_count++] = *e;
        if (e->alive && e->has & BIT(T_Owned)) note_copy(T_Owned, e->values[T_Owned]);
    }
    EACH_NAIVE_PAIR(from, p) {
        naive_append(to, *p);
        note_copy(p->type, p->value);
    }
    memcpy(to->looks, from->looks, from->slot_count * sizeof *from->looks);
    memcpy(to->messages, from->messages, from->message_count * sizeof *from->messages);
    to->message_count = from->message_count;
    to->entity_count = from->entity_count;
    to->score = from->score;
    note_copy(T_Owned, (value){.number = from->score});
}
