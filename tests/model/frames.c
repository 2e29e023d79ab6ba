/* What a frame asks of a world: messages, and what is new since the last look. */
#include "driver.h"
#include "spy.ecs.h"

#include <stdio.h>
#include <string.h>

static uint64_t heard;
static bool has_listened;

uint64_t read_shouts(eg_world *world) {
    uint64_t hash = 0;
    Shout_each(world, shout) hash = with_message(hash, shout->number);
    return hash;
}

void listen_to_shouts(eg_world *world) {
    heard = read_shouts(world);
    has_listened = true;
}

/* A turn uses its messages up even if its loop got no memory. */
static void receive(driver *d) {
    has_listened = false;
    eg_run(d->here->world);
    bool failed = d->trace.count != 0;
    expect(!failed || (d->allocator.refusals && d->trace.entries->answer == EG_ERR_MEMORY), "a run failed");
    expect(has_listened || failed, "a system did not run");
    d->trace.count = 0;
    if (has_listened)
        expect(naive_receive(&d->here->naive) == heard || failed, "other messages were received");
}

void frame_step(driver *d) {
    bool ends = !random_one_in(&d->random, 4);
    if (d->plan.verbose) puts(ends ? "  the frame ends" : "  the receiver has its turn");
    d->calls++;
    if (ends) {
        eg_frame_end(d->here->world);
        naive_end_frame(&d->here->naive);
    } else {
        receive(d);
    }
}

static bool has_link(const naive_entity *e) {
    return e && e->alive && e->has & BIT(T_Link);
}

/* No entity before the one that is found has the key, since each of them is asked about too. */
void compare_keys(side *s) {
    EACH_NAIVE_ENTITY(&s->naive, e) {
        eg_entity key = has_link(e) ? e->values[T_Link].link : e->id, found = Link_find(s->world, key);
        const naive_entity *first = naive_find(&s->naive, found);
        expect(!found || (has_link(first) && first->values[T_Link].link == key), "a key found a stranger");
        expect(!has_link(e) || (first && first <= e), "the key of entity %u was missed", (unsigned)e->id);
    }
}

static void compare_tracked(side *s) {
    static bool given[MAX_SLOTS];
    naive_world *w = &s->naive;
    memset(given, 0, w->slot_count);
    Relinked_each(s->world, row) given[(uint32_t)row.self] = true;
    EACH_NAIVE_ENTITY(w, e) {
        naive_look *last = &w->looks[e - w->entities];
        value now = e->values[T_Link];
        eg_entity visible = has_link(e) && !e->inactive ? e->id : EG_NONE;
        bool differs =
            visible != last->linked || now.number != last->link.number || now.link != last->link.link;
        expect(given[e - w->entities] ? visible && !now.seen : !visible || !differs,
               "`tracked` is wrong about entity %u", (unsigned)e->id);
        last->linked = visible;
        last->link = now;
    }
}

static void compare_watched(side *s) {
    static struct { eg_entity now, entered, left; } slots[MAX_SLOTS];
    naive_world *w = &s->naive;
    facts rows = {0};
    memset(slots, 0, w->slot_count * sizeof *slots);
    naive_rows(w, &(call){.verb = EACH_ROW, .type = T_Plain, .choice = ADMIRERS, .a = EG_ANY}, &rows);
    for (size_t i = 0; i < rows.count; i++) slots[(uint32_t)rows.items[i].from].now = rows.items[i].from;
    facts_free(&rows);
    Fans_entered(s->world, row) slots[(uint32_t)row.self].entered += row.self;
    Fans_left(s->world, entity) slots[(uint32_t)entity].left += entity;
    for (size_t i = 0; i < w->slot_count; i++) {
        eg_entity before = w->looks[i].fan, now = slots[i].now;
        expect(slots[i].entered == (before == now ? EG_NONE : now) &&
                   slots[i].left == (before == now ? EG_NONE : before),
               "`watched` is wrong about entity %zu", i);
        w->looks[i].fan = now;
    }
}

void compare_looks(side *s) {
    compare_tracked(s);
    compare_watched(s);
}
