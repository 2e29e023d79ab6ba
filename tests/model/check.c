/* Replays a trace on the model. Each entry must be one that the model allows at that moment. */
#include "driver.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_QUEUED = 256 };

typedef struct {
    driver *d;
    naive_world *w;
    size_t at; /* the next entry */
    int open;  /* loops, observers and defers */
    call queue[MAX_QUEUED];
    size_t queued;
} checker;

static void check_call(checker *k);

static const entry *peek(const checker *k, entry_kind kind) {
    const trace *t = &k->d->trace;
    return k->at < t->count && t->entries[k->at].kind == kind ? &t->entries[k->at] : NULL;
}

static bool take_error(checker *k, eg_status status) {
    const entry *e = peek(k, ERROR);
    if (!e || e->answer != status) return false;
    expect(status != EG_ERR_MEMORY || k->d->allocator.refusals, "EG_ERR_MEMORY, but nothing was refused");
    k->at++;
    return true;
}

static void check_body(checker *k, size_t end) {
    k->open++;
    while (k->at < end) check_call(k);
    k->open--;
}

_Noreturn static void differ_on(const char *what, const fact *f) {
    print_fact(what, f);
    differ("see the line above");
}

static fact *take_fact(facts *expected, fact shown, bool either_way, const char *complaint) {
    fact *found = facts_find(expected, shown);
    if (!found && either_way && has_option(shown.type, EG_OPTION_SYMMETRIC))
        found = facts_find(expected, fact_turned(shown));
    if (!found || found->taken) differ_on(complaint, &shown);
    found->taken = true;
    return found;
}

static void expect_value(const entry *e, value wanted) {
    if (e->value.number != wanted.number || e->value.link != wanted.link) differ_on("wrong value:", &e->fact);
}

/* The observed ones of `all` come next, in any order but that EG_MOVED follows its EG_ADDED. */
static void check_told(checker *k, facts *all) {
    uint32_t observed = k->d->here->observed;
    if (!observed) return;
    facts_sort(all);
    for (const fact *f = all->items; f != facts_end(all); f++) {
        if (!(observed & BIT(f->type))) continue;
        const entry *e = peek(k, EVENT);
        for (const fact *missing = all->items; !e && missing != facts_end(all); missing++)
            if (!missing->taken && observed & BIT(missing->type)) differ_on("missing event:", missing);
        fact added = *take_fact(all, e->fact, true, "unexpected event:");
        added.event = EG_ADDED, added.previous = EG_NONE;
        if (e->fact.event == EG_MOVED && !facts_find(all, added)->taken) differ_on("early:", &e->fact);
        expect_value(e, *naive_value(k->w, e->fact.type, e->fact.from, e->fact.to));
        k->at++;
        check_body(k, e->end);
    }
}

/* Of the events since `start`, those of a child's components come before its parent's. Cascades may form a
 * cycle, and then one of them has to give way. */
static void check_children_first(checker *k, size_t start, const call *c, const family *dying) {
    static size_t first[MAX_SLOTS], last[MAX_SLOTS];
    static family below;
    uint32_t types = cascading_types() | (c->verb == DESTROY_SUBTREE ? BIT(c->type) : 0);
    for (size_t i = 0; i < dying->count; i++)
        first[(uint32_t)dying->ids[i]] = SIZE_MAX, last[(uint32_t)dying->ids[i]] = 0;
    for (size_t at = start; at < k->at; at = k->d->trace.entries[at].end) {
        const fact *f = &k->d->trace.entries[at].fact;
        if (!is_component(f->type)) continue;
        if (at < first[(uint32_t)f->from]) first[(uint32_t)f->from] = at;
        last[(uint32_t)f->from] = at;
    }
    EACH_NAIVE_PAIR(k->w, p) {
        if (p->type != T_ChildOf || !in_family(dying, p->to)) continue;
        if (last[(uint32_t)p->from] < first[(uint32_t)p->to]) continue;
        naive_family(k->w, p->from, types, &below);
        fact pair = fact_of(p, EG_REMOVED);
        if (!in_family(&below, p->to)) differ_on("parent told before its child:", &pair);
    }
}

static void apply(checker *k, const call *c) {
    static family dying;
    facts lost = {0}, events = {0};
    call adoption = {.verb = ADD, .type = c->type, .a = c->list[0], .kind = c->kind, .b = c->b};
    if (c->verb == SPAWN_CHILD) {
        naive_gain(k->w, c, &lost, &events);
        c = &adoption;
    }
    naive_losses(k->w, c, &lost, &dying);
    size_t start = k->at;
    check_told(k, &lost);
    if (dying.count > 1 && k->at > start) check_children_first(k, start, c, &dying);
    naive_lose(k->w, &lost, &dying);
    if (c->verb == CLONE)
        naive_transplant(k->w, k->w, c->a, &k->d->map, c->on ? INSTANTIATED : CLONED, &events);
    naive_gain(k->w, c, &lost, &events);
    check_told(k, &events);
    facts_free(&lost);
    facts_free(&events);
}

static void destroy_if_alive(checker *k, eg_entity entity) {
    if (naive_find(k->w, entity)) apply(k, &(call){.verb = DESTROY, .a = entity});
}

/* The turn of a change that names an entity which has died since. It is dropped, though a child is still
 * spawned; and what it would have tied to a dead target by a cascade follows that target. */
static void apply_late(checker *k, call c) {
    bool cascades = has_option(c.type, EG_OPTION_CASCADE);
    if (c.verb == SPAWN_CHILD) {
        c.verb = SPAWN;
        apply(k, &c);
    } else {
        naive_refuse(&c);
    }
    if (cascades && (c.verb == ADD || c.verb == SET)) destroy_if_alive(k, c.a);
    if (!cascades || !(c.verb == SPAWN || adopts(&c))) return;
    for (size_t i = 0; i < c.count; i++)
        if (!naive_find(k->w, c.list[i])) return;
    c.verb = DESTROY;
    if (c.count) apply(k, &c);
}

/* A queued call that gets no memory at its turn takes back the entities that it made, but for a clone. */
static void take_back(checker *k, const call *c) {
    for (size_t i = 0; makes_entities(c->verb) && c->verb != CLONE && i < c->count; i++) {
        naive_find(k->w, c->list[i])->alive = false;
        k->w->entity_count--;
    }
}

static eg_status take_turn(checker *k, const call *c) {
    if (naive_names_dead(k->w, c)) {
        apply_late(k, *c);
        return EG_OK;
    }
    eg_status status = take_error(k, EG_ERR_MEMORY) ? EG_ERR_MEMORY : naive_verdict(k->w, c);
    if (status == EG_OK)
        apply(k, c);
    else
        naive_refuse(c);
    if (status == EG_ERR_MEMORY)
        take_back(k, c);
    else if (status != EG_OK)
        expect(take_error(k, status), "a queued change should fail with %s", eg_status_name(status));
    return status;
}

/* Applies the queue if nothing is open, and returns its first failure. */
static eg_status flush(checker *k) {
    eg_status first = EG_OK;
    if (k->open) return first;
    for (size_t i = 0; i < k->queued; i++) {
        eg_status status = take_turn(k, &k->queue[i]);
        if (first == EG_OK) first = status;
    }
    k->queued = 0;
    return first;
}

static void expect_answer(const entry *e, uint64_t wanted) {
    if (e->answer == wanted) return;
    print_call(&e->call);
    differ("that call gave %#" PRIx64 ", not %#" PRIx64, e->answer, wanted);
}

static void check_change(checker *k, const entry *e) {
    const call *c = &e->call;
    bool returns_id = makes_entities(c->verb) && c->verb != SPAWN_MANY;
    bool failed = returns_id ? !c->list[0] : e->answer != EG_OK;
    bool starved = failed && take_error(k, EG_ERR_MEMORY);
    eg_status status = naive_names_dead(k->w, c) ? EG_ERR_DEAD : EG_OK;
    if (status == EG_OK && !k->open) status = naive_verdict(k->w, c);
    if (!returns_id) expect_answer(e, starved ? EG_ERR_MEMORY : status);
    if (starved || status != EG_OK) {
        expect(failed && (starved || take_error(k, status)), "expected %s", eg_status_name(status));
        naive_refuse(c);
        return;
    }
    for (size_t i = 0; makes_entities(c->verb) && i < c->count; i++) naive_create(k->w, c->list[i]);
    if (!k->open) {
        apply(k, c);
        flush(k);
    } else {
        k->queue[k->queued++] = *c;
    }
}

/* With `parents first`, the row of a row's parent has come already; with `children first`, not yet. */
static void check_tree_order(const facts *rows, const call *loop, const fact *row) {
    if (loop->verb != EACH_ROW || queries[loop->choice].word < PARENTS_FIRST) return;
    const fact *parent = facts_find_from(rows, row->to);
    if (parent && parent->taken != (queries[loop->choice].word == PARENTS_FIRST))
        differ_on("row out of order:", row);
}

static void check_loop(checker *k, const entry *loop) {
    const call *c = &loop->call;
    bool ordered = c->verb == EACH_CHILD || c->verb == EACH_ANCESTOR || c->verb == EACH_DESCENDANT;
    bool either_way = c->verb == EACH_PAIR && c->a == EG_ANY && c->b == EG_ANY;
    facts rows = {0};
    naive_rows(k->w, c, &rows);
    if (!ordered) facts_sort(&rows);
    for (size_t i = 0; i < loop->answer; i++) {
        const entry *e = peek(k, ROW);
        expect(e, "something happened between the rows of a loop");
        if (ordered && (i >= rows.count || fact_order(&rows.items[i], &e->fact)))
            differ_on("row out of order:", &e->fact);
        if (!ordered) check_tree_order(&rows, c, take_fact(&rows, e->fact, either_way, "unexpected row:"));
        expect_value(e, naive_row_value(k->w, c, &e->fact));
        k->at++;
        check_body(k, e->end);
    }
    if (!take_error(k, EG_ERR_MEMORY) && !loop->left_early) expect_answer(loop, rows.count);
    facts_free(&rows);
    flush(k);
}

static void check_call(checker *k) {
    const entry *e = &k->d->trace.entries[k->at++];
    if (e->kind == ERROR) differ("unexpected %s", eg_status_name((eg_status)e->answer));
    if (e->kind != CALLED) differ_on("unexpected event:", &e->fact);
    const call *c = &e->call;
    if (c->verb == DEFER) {
        check_body(k, e->end);
        expect_answer(e, flush(k));
    } else if (is_loop(c->verb)) {
        check_loop(k, e);
    } else if (is_question(c->verb)) {
        if (!take_error(k, EG_ERR_MEMORY)) expect_answer(e, naive_answer(k->w, c, e->answer));
    } else if (c->verb == WRITE) {
        value *place = naive_value(k->w, c->type, c->a, c->b);
        expect_answer(e, value_answer(place));
        if (place) *place = stored_as(c->type, c->value);
    } else {
        check_change(k, e);
    }
}

void check_events(driver *d, facts *events) {
    static checker k;
    k.d = d, k.w = &d->here->naive, k.at = 0;
    check_told(&k, events);
    flush(&k);
    while (k.at < d->trace.count) check_call(&k);
    d->trace.count = 0;
}

void check_trace(driver *d) {
    check_events(d, &(facts){0});
}
