#include "driver.h"
#include "spy.ecs.h"

#include <stdio.h>
#include <string.h>

enum { COMPARE_EVERY = 100, MAX_DEPTH = 3, FUEL = 12, STEPS_AFTER_FAILURE = 8 };

plan plan_for(uint64_t seed) {
    static const size_t populations[] = {3, 4, 6, 6, 8, 8, 12, 12, 16, 24, 32, 48, 80, 160};
    test_random random = {seed};
    size_t population = populations[random_below(&random, sizeof populations / sizeof *populations)];
    if (seed % 128 == 1) population = 1000;
    return (plan){.seed = seed,
                  .population = population,
                  .step_count = 600 + 12 * population,
                  .starved = seed % 8 == 0,
                  .inquisitive = seed % 16 == 3};
}

entry *record(driver *d, entry_kind kind) {
    expect(d->trace.count < MAX_ENTRIES, "the step does not end");
    entry *e = &d->trace.entries[d->trace.count++];
    e->kind = kind;
    e->end = d->trace.count;
    e->answer = 0;
    e->left_early = false;
    return e;
}

static bool say(const driver *d) {
    if (d->plan.verbose) printf("%*s", 2 + 2 * d->depth, "");
    return d->plan.verbose;
}

static void on_error(eg_status status, const char *message, void *context) {
    driver *d = context;
    if (say(d)) printf("%s: %s\n", eg_status_name(status), message);
    record(d, ERROR)->answer = status;
}

/* In a starved run a failure must belong to one known call, so only a DEFER has a body, of one call. */
static void run_body(driver *d, entry *owner, unsigned calls) {
    if (d->plan.starved) calls = owner->kind == CALLED && d->depth == 0;
    d->depth++;
    for (; calls && d->fuel > 0 && d->depth <= MAX_DEPTH; calls--) {
        d->fuel--;
        act(d, choose_call(d));
    }
    d->depth--;
    owner->end = d->trace.count;
}

static void show(driver *d, entry_kind kind, fact shown, const void *bytes) {
    if (say(d)) print_fact(kind == ROW ? "row" : "event", &shown);
    entry *e = record(d, kind);
    e->fact = shown;
    d->order = random_mix(d->order + shown.from * 31 + shown.to) + shown.type;
    e->value = decode(shown.type, bytes);
    d->fresh = shown.to && random_one_in(&d->random, 2) ? shown.to : shown.from;
    run_body(d, e, random_one_in(&d->random, 4) ? 1 + random_below(&d->random, 3) : 0);
}

void on_event(driver *d, eg_world *world, fact event, const void *bytes) {
    expect(world == d->here->world, "an observer ran in the wrong world");
    show(d, EVENT, event, bytes);
}

bool on_row(driver *d, entry *loop, fact row, const void *bytes) {
    expect(!loop->left_early, "a loop went on after it was left");
    loop->answer++;
    show(d, ROW, row, bytes);
    loop->left_early = loop->answer == (uint64_t)loop->call.value.number % 16;
    return !loop->left_early;
}

entry *act(driver *d, call c) {
    if (say(d)) print_call(&c);
    entry *e = record(d, CALLED);
    e->call = c;
    d->calls++;
    if (c.verb == DEFER) {
        eg_defer_begin(d->here->world);
        run_body(d, e, 1 + random_below(&d->random, 8));
        e->answer = eg_defer_end(d->here->world);
    } else if (is_loop(c.verb)) {
        perform_loop(d, e);
    } else {
        e->answer = perform(d->here->world, &e->call);
        if (makes_entities(c.verb) && c.count) d->fresh = e->call.list[0];
        if (makes_entities(c.verb) && say(d)) print_call(&e->call);
    }
    return e;
}

/* Half of the time nothing is observed, as that takes the runtime's fastest paths. */
static void change_observers(driver *d) {
    uint32_t wanted = random_one_in(&d->random, 2) ? 0 : ~0U;
    if (random_one_in(&d->random, 2)) wanted &= (uint32_t)random_next(&d->random);
    for (type_index type = 0; type < T_KIND; type++) {
        if (!((wanted ^ d->here->observed) & BIT(type))) continue;
        eg_status status = calls_of[type].observe(d->here->world, wanted & BIT(type), d);
        if (status == EG_OK) d->here->observed ^= BIT(type);
        expect(status == EG_OK || (status == EG_ERR_MEMORY && d->allocator.refusals), "cannot observe");
    }
    d->trace.count = 0;
}

static void compare_unstarved(driver *d, void (*compare)(side *s), side *s) {
    size_t fail_at = d->allocator.fail_at, calls = d->allocator.calls;
    d->allocator.fail_at = 0;
    compare(s);
    expect(!d->trace.count, "a read failed");
    d->allocator.fail_at = fail_at;
    d->allocator.calls = calls;
}

static void take_step(driver *d, size_t step) {
    d->random.state = random_mix(d->plan.seed) + random_mix(step);
    d->fuel = FUEL;
    d->fresh = EG_NONE;
    bool elsewhere = random_one_in(&d->random, 8);
    d->here = &d->sides[elsewhere];
    d->there = &d->sides[!elsewhere];
    if (d->plan.verbose) printf("step %zu, in world %d\n", step, elsewhere);
    if (d->plan.starved && !d->plan.fail_at)
        test_allocator_fail_after(&d->allocator, 1 + random_below(&d->random, 1U << step % 8));

    if (step < 2 || random_one_in(&d->random, 200)) {
        change_observers(d);
    } else if (random_one_in(&d->random, 60 + 2 * (uint32_t)d->plan.population)) {
        whole_world_step(d);
    } else if (random_one_in(&d->random, 16)) {
        frame_step(d);
    } else {
        act(d, choose_call(d));
        check_trace(d);
    }
    expect(real_balance == naive_balance, "other values were dropped or copied");
    if (d->spied && random_one_in(&d->random, 2 + (uint32_t)d->plan.population / 4))
        compare_unstarved(d, compare_changes, d->here);
}

static void compare_sides(driver *d) {
    for (int i = 0; i < 2; i++) compare_unstarved(d, compare_side, &d->sides[i]);
}

static void start(driver *d, const plan *p) {
    test_random random = {~p->seed};
    memset(&d->allocator, 0, sizeof d->allocator);
    d->plan = *p;
    d->calls = d->order = 0;
    d->types = ~0U;
    d->verbs = ~UINT64_C(0);
    for (unsigned i = random_below(&random, 4); i > 0; i--) d->types &= (uint32_t)random_next(&random);
    if (random_one_in(&random, 2)) d->verbs = random_next(&random) | BIT(CREATE) | BIT(ADD);

    d->spied = random_one_in(&random, 2);

    eg_world_options options = test_allocator_options(&d->allocator);
    options.on_error = on_error;
    if (random_one_in(&random, 2)) options.reallocate = NULL;
    for (side *s = d->sides; s < d->sides + 2; s++) {
        s->world = eg_world_new(&options);
        s->observed = 0;
        expect(s->world && toy_register(s->world) == EG_OK, "cannot make a world");
        expect(!d->spied || spy_register(s->world) == EG_OK, "cannot register a second module");
    }
    if (p->fail_at) test_allocator_fail_after(&d->allocator, p->fail_at);
}

static void finish(driver *d) {
    compare_sides(d);
    for (side *s = d->sides; s < d->sides + 2; s++) {
        eg_world_free(s->world);
        naive_clear(&s->naive);
    }
    expect(!d->trace.count, "freeing a world called an observer or the error handler");
    expect(real_balance == naive_balance, "freeing a world dropped other values");
    expect(!d->allocator.bytes && !d->allocator.misuses, "memory was lost, or given back wrongly");
}

outcome run_plan(const plan *p) {
    static driver d;
    start(&d, p);
    size_t largest = 0, end = p->step_count;
    uint64_t compared = 0;
    for (size_t step = 0; step < end; step++) {
        if (p->skip && p->skip[step]) continue;
        size_t refusals = d.allocator.refusals;
        take_step(&d, step);
        for (unsigned query = 0; p->inquisitive && query < QUERY_COUNT; query++)
            count_rows(d.here->world, &(call){.choice = query, .a = EG_ANY, .b = EG_ANY});
        bool failed = p->fail_at && d.allocator.refusals > refusals;
        if (failed && step + STEPS_AFTER_FAILURE < end) end = step + STEPS_AFTER_FAILURE;
        if (d.here->naive.entity_count > largest) largest = d.here->naive.entity_count;
        if (failed || (!p->fail_at && d.calls - compared >= COMPARE_EVERY)) {
            compare_sides(&d);
            compared = d.calls;
        }
    }
    finish(&d);
    return (outcome){d.calls, d.order, d.allocator.refusals, largest};
}
