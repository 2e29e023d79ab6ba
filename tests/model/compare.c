/* Compares the whole of a world with its model. */
#include "driver.h"
#include "spy.ecs.h"

#include <string.h>

static bool same(value a, value b) {
    return a.number == b.number && a.link == b.link;
}

static void compare_components(eg_world *world, const naive_entity *e, size_t tag_count) {
    size_t count = 0;
    eg_each_component(world, e->id, id) count++;
    expect(count == tag_count + (size_t)__builtin_popcount(e->has), "entity %u has other ids",
           (unsigned)e->id);
    for (type_index type = 0; type < COMPONENT_COUNT; type++) {
        const type_calls *typed = &calls_of[type];
        if (!(e->has & BIT(type))) continue;
        expect(typed->has(world, e->id, EG_NONE), "entity %u has no %s", (unsigned)e->id, typed->name);
        expect(!typed->get || same(decode(type, typed->get(world, e->id, EG_NONE)), e->values[type]),
               "entity %u has another %s", (unsigned)e->id, typed->name);
    }
    uint32_t enabled =
        (Switch_enabled(world, e->id) ? BIT(T_Switch) : 0) | (Lit_enabled(world, e->id) ? BIT(T_Lit) : 0);
    expect(enabled == (e->has & ~e->disabled & (BIT(T_Switch) | BIT(T_Lit))), "entity %u has other switches",
           (unsigned)e->id);
    expect(perform(world, &(call){.verb = ASK_NAME, .a = e->id}) == e->name, "entity %u has another name",
           (unsigned)e->id);
}

static void compare_entities(eg_world *world, naive_world *w) {
    static uint16_t tag_counts[MAX_SLOTS];
    memset(tag_counts, 0, w->slot_count * sizeof *tag_counts);
    EACH_NAIVE_PAIR(w, p) tag_counts[(uint32_t)p->from] += p->type == T_TAG;
    size_t active = 0;
    EACH_NAIVE_ENTITY(w, e) {
        expect(eg_alive(world, e->id) == e->alive, "entity %u is alive in only one", (unsigned)e->id);
        if (e->alive) compare_components(world, e, tag_counts[(uint32_t)e->id]);
        active += e->alive && !e->inactive;
    }
    Everyone_each(world, row) {
        expect(naive_find(w, row.self) && !naive_find(w, row.self)->inactive, "a query saw too much");
        active--;
    }
    expect(active == 0, "a query missed an active entity");
    expect(eg_count(world) == w->entity_count, "%zu entities, not %zu", eg_count(world), w->entity_count);
}

static bool has_pair(eg_world *world, const naive_pair *p) {
    call c = {.verb = ASK_HAS, .type = p->type, .a = p->from, .kind = p->kind, .b = p->to};
    if (!calls_of[p->type].get) return perform(world, &c);
    const void *bytes = calls_of[p->type].get(world, p->from, p->to);
    c.verb = ASK_FLIPPED;
    if (has_option(p->type, EG_OPTION_SYMMETRIC) && perform(world, &c)) return false;
    return bytes && same(decode(p->type, bytes), p->value);
}

static void compare_pairs(eg_world *world, naive_world *w) {
    size_t count = 0, found = 0;
    EACH_NAIVE_PAIR(w, p) {
        count += p->type != T_TAG;
        expect(has_pair(world, p), "the %s of %u and %u is missing or other", calls_of[p->type].name,
               (unsigned)p->from, (unsigned)p->to);
    }
    eg_each_pair(world, pair, EG_ANY, EG_ANY, EG_ANY) found++;
    expect(found == count, "%zu pairs, not %zu", found, count);
    expect(eg_world_stats(world).pairs == count, "the statistics count other pairs");
}

static void compare_children(eg_world *world, naive_world *w, type_index tree) {
    static eg_entity first[MAX_SLOTS], next[MAX_SLOTS];
    memset(first, 0, w->slot_count * sizeof *first);
    for (size_t i = w->pair_count; i-- > 0;) {
        const naive_pair *p = &w->pairs[i];
        if (p->type != tree) continue;
        next[(uint32_t)p->from] = first[(uint32_t)p->to];
        first[(uint32_t)p->to] = p->from;
    }
    EACH_NAIVE_ENTITY(w, e) {
        eg_entity wanted = first[e - w->entities];
        bool in_order = true;
        if (wanted && tree == T_Bone) {
            Bone_each_child(world, e->id, child) in_order &= child == wanted, wanted = next[(uint32_t)wanted];
        } else if (wanted) {
            ChildOf_each_child(world, e->id, child) in_order &= child == wanted,
                wanted = next[(uint32_t)wanted];
        }
        expect(in_order && !wanted, "the children of %u are in another order", (unsigned)e->id);
    }
}

void compare_side(side *s) {
    expect(eg_world_validate(s->world), "the world is not valid");
    compare_entities(s->world, &s->naive);
    compare_pairs(s->world, &s->naive);
    compare_children(s->world, &s->naive, T_Bone);
    compare_children(s->world, &s->naive, T_ChildOf);
    compare_keys(s);
    expect(Score_get(s->world)->number == s->naive.score, "the resource has another value");
}

static void expect_noticed(const bool *noticed, naive_world *w, type_index type, eg_entity id) {
    expect(noticed[(uint32_t)id] || naive_find(w, id)->inactive, "`changed` missed the %s of entity %u",
           calls_of[type].name, (unsigned)id);
}

void compare_changes(side *s) {
    const uint32_t spied =
        BIT(T_Needy) | BIT(T_Switch) | BIT(T_Likes) | BIT(T_Touches) | BIT(T_Bone) | BIT(T_Owes);
    static bool noticed[MAX_SLOTS];
    naive_world *w = &s->naive;
    compare_looks(s);
    memset(noticed, 0, w->slot_count);
    Touched_each(s->world, row) noticed[(uint32_t)row.self] = true;
    Touched_each(s->world, row) differ("`changed` woke though nothing was written");
    EACH_NAIVE_ENTITY(w, e) {
        for (type_index type = 0; e->alive && type < COMPONENT_COUNT; type++) {
            if (e->has & ~e->disabled & spied & BIT(type) && !e->values[type].seen)
                expect_noticed(noticed, w, type, e->id);
            e->values[type].seen = true;
        }
    }
    EACH_NAIVE_PAIR(w, p) {
        if (!(spied & BIT(p->type)) || p->value.seen) continue;
        expect_noticed(noticed, w, p->type, p->from);
        if (has_option(p->type, EG_OPTION_SYMMETRIC)) expect_noticed(noticed, w, p->type, p->to);
        p->value.seen = true;
    }
}
