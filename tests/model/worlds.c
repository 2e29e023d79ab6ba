/* Steps that bring many entities into `here` at once. */
#include "driver.h"

#include <ecsgen/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void note_move(eg_entity was, eg_entity now, void *context) {
    id_map *map = context;
    expect((uint32_t)was < MAX_SLOTS && !map->now[(uint32_t)was], "an entity moved twice");
    map->now[(uint32_t)was] = now;
}

/* Whether the call that just ran failed for want of memory. Nothing else may have happened then. */
static bool starved(driver *d, bool failed) {
    if (!failed) return false;
    const entry *first = d->trace.entries;
    expect(d->allocator.refusals && d->trace.count == 1 && first->kind == ERROR &&
               first->answer == EG_ERR_MEMORY,
           "a call on whole worlds failed");
    d->trace.count = 0;
    return true;
}

static void check_arrival(driver *d, side *source, eg_entity root, passage how) {
    facts events = {0};
    naive_transplant(&d->here->naive, &source->naive, root, &d->map, how, &events);
    check_events(d, &events);
    facts_free(&events);
}

/* Gives each entity of the family, or every entity, an Origin that holds its slot. False if that failed. */
static bool stamp(driver *d, side *source, eg_entity root_or_none) {
    static family members;
    side *here = d->here;
    bool stamped = true;
    naive_family(&source->naive, root_or_none, cascading_types(), &members);
    d->here = source;
    EACH_NAIVE_ENTITY(&source->naive, e) {
        if (!e->alive || (root_or_none && !in_family(&members, e->id))) continue;
        value origin = {.number = FIRST_NUMBER + (int32_t)(uint32_t)e->id};
        stamped &=
            act(d, (call){.verb = SET, .type = T_Origin, .a = e->id, .value = origin})->answer == EG_OK;
        check_trace(d);
    }
    d->here = here;
    return stamped;
}

/* The copies are the entities that the model does not know yet. */
static void find_copies(driver *d) {
    size_t fail_at = d->allocator.fail_at;
    d->allocator.fail_at = 0;
    eg_each_entity(d->here->world, e) {
        const Origin *origin = Origin_get(d->here->world, e);
        if (origin && !naive_find(&d->here->naive, e))
            note_move((eg_entity)origin->number - FIRST_NUMBER, e, &d->map);
    }
    d->allocator.fail_at = fail_at;
}

static void clone_within(driver *d, eg_entity root) {
    bool queued = d->plan.population < 50 && random_one_in(&d->random, 2);
    call clone = {.verb = CLONE, .a = root, .on = random_one_in(&d->random, 2), .count = 1};
    if (!stamp(d, d->here, queued ? EG_NONE : root)) return;
    if (queued) {
        entry *defer = record(d, CALLED);
        defer->call = (call){.verb = DEFER};
        eg_defer_begin(d->here->world);
        for (unsigned n = d->plan.starved ? 0 : random_below(&d->random, 4); n > 0; n--)
            act(d, choose_change(d));
        act(d, clone);
        defer->end = d->trace.count;
        defer->answer = eg_defer_end(d->here->world);
    } else {
        act(d, clone);
    }
    find_copies(d);
    check_trace(d);
}

static void clone_across(driver *d, eg_entity root) {
    if (!stamp(d, d->there, root)) return;
    eg_entity copy = eg_clone(d->here->world, d->there->world, root);
    if (starved(d, !copy)) return;
    find_copies(d);
    naive_create(&d->here->naive, copy);
    check_arrival(d, d->there, root, CLONED);
}

static void merge(driver *d) {
    if (starved(d, eg_world_merge(d->here->world, d->there->world, note_move, &d->map) != EG_OK)) return;
    check_arrival(d, d->there, EG_NONE, MERGED);
}

static void copy(driver *d) {
    if (starved(d, eg_world_copy(d->here->world, d->there->world) != EG_OK)) return;
    expect(!d->trace.count, "a copy called an observer");
    naive_copy(&d->here->naive, &d->there->naive);
    expect(eg_world_hash(d->here->world) == eg_world_hash(d->there->world), "a copy has another hash");
}

static void save_and_load(driver *d, eg_entity root_or_none) {
    eg_scene_options saving = {.root = root_or_none}, loading = {.moved = note_move, .context = &d->map};
    char *text = NULL;
    size_t size = 0;
    if (starved(d, eg_scene_write(d->there->world, &text, &size, &saving) != EG_OK)) return;
    eg_status status = eg_scene_read(d->here->world, text, size, &loading);
    free(text);
    if (!starved(d, status != EG_OK))
        check_arrival(d, d->there, root_or_none, LOADED);
    else
        naive_balance = real_balance; /* a load that fails drops what it had read, however much that was */
}

static eg_entity live_root(driver *d, side *source) {
    side *here = d->here;
    d->here = source;
    eg_entity root = choose_entity(d);
    d->here = here;
    return naive_find(&source->naive, root) ? root : EG_NONE;
}

void whole_world_step(driver *d) {
    enum { CLONE_WITHIN, CLONE_ACROSS = 4, MERGE = 6, COPY, LOAD, LOAD_ROOT, CHOICES };
    unsigned choice = random_below(&d->random, CHOICES);
    side *source = choice < CLONE_ACROSS ? d->here : d->there;
    eg_entity root = live_root(d, source);
    bool crowded =
        d->here->naive.entity_count > d->plan.population || d->here->naive.pair_count > MAX_PAIRS / 8;
    /* Only the main world of a large run is large, and it would be a pity to overwrite it. */
    if (choice == COPY ? d->plan.population > 100 && d->here == d->sides : crowded) return;
    if (d->plan.verbose) printf("  whole worlds, choice %u, root %u\n", choice, (unsigned)root);
    memset(d->map.now, 0, source->naive.slot_count * sizeof *d->map.now);
    d->calls++;
    if (choice < MERGE) d->fuel = 0; /* the copies must still be there to be found */

    if (choice == MERGE) merge(d);
    if (choice == COPY) copy(d);
    if (choice == LOAD) save_and_load(d, EG_NONE);
    if (!root) return;
    if (choice == LOAD_ROOT) save_and_load(d, root);
    if (choice < CLONE_ACROSS) clone_within(d, root);
    if (choice >= CLONE_ACROSS && choice < MERGE) clone_across(d, root);
}
