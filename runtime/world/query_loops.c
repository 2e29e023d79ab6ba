/* Running queries: their loops, their ticks, and counting.
 *
 * A write is stamped with its context's clock. A query with `changed` matches stamps later than its last run.
 * It takes a tick for itself as it starts, stamps its own writes with that, and moves the clock past it, so
 * that everything but those writes wakes it next time. So does any loop that stamps, which lets trackers tell
 * its blocks from older ones. */
#include "world/loops.h"

#include <ecsgen/detail/join.h>

typedef enum {
    READING,   /* rows are only counted */
    WRITING,   /* rows are handed out */
    CONSUMING, /* and if the loop reaches its end, that is the query's last run */
} purpose;

/* A loop around this one may still write what it stamped earlier, so that must stay ahead of this run. */
static void note_run(eg_open_loop *loop) {
    uint64_t tick = loop->walk.tick;
    for (const eg_open_loop *outer = loop->context->open_loops; outer; outer = outer->next)
        if (outer != loop && outer->walk.stamps && outer->walk.tick <= tick) tick = outer->walk.tick - 1;
    uint64_t *last_run = &loop->context->last_runs->words[loop->walk.cache->changed_index];
    if (tick > *last_run) *last_run = tick;
    const eg_query_cache *cache = loop->walk.cache;
    if (cache->tracked && !eg_is_share(loop->context))
        cache->tracked->end(loop->context->world, *loop->context->trackers, cache->query, loop->walk.tick,
                            false);
}

/* Stands in front of the walk's own `fill`, which may have set cursor->fill to NULL. */
static size_t fill_and_stamp(eg_cursor *cursor, size_t (*self)(eg_cursor *cursor)) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    if (loop->end_batch) loop->end_batch(loop);
    size_t count = loop->batch_count = loop->fill_rows ? loop->fill_rows(cursor) : 0;
    if (cursor->fill != self) loop->fill_rows = cursor->fill;
    cursor->fill = self;
    if (count && loop->walk.stamps && loop->shape == EG_SHAPE_JOINED) eg_stamp_joined(&loop->walk, count);
    return count;
}

static size_t fill_writing(eg_cursor *cursor) {
    return fill_and_stamp(cursor, fill_writing);
}

static size_t fill_consuming(eg_cursor *cursor) {
    size_t count = fill_and_stamp(cursor, fill_consuming);
    if (!count && !eg_walk_of(cursor)->failed) note_run((eg_open_loop *)cursor);
    return count;
}

static bool recall_last_run(eg_open_loop *loop, bool consumes) {
    eg_context *context = loop->context;
    const eg_query_cache *cache = loop->walk.cache;
    eg_last_run *since = &loop->walk.since;
    since->tick = eg_word_at(context->last_runs, cache->changed_index);
    if (consumes && cache->tracked && !eg_is_share(context) &&
        !cache->tracked->begin(context->world, context->trackers, cache->query, since->tick, false))
        return false;
    for (eg_tracker *tracker = *context->trackers; tracker && !consumes && !eg_is_share(context);
         tracker = tracker->next)
        if (tracker->query == cache->query->id) tracker->has_changed_blocks = false;
    since->trackers = cache->tracked ? *context->trackers : NULL;
    while (since->trackers && since->trackers->query != cache->query->id)
        since->trackers = since->trackers->next;
    return !consumes || eg_words_cover(eg_allocator_of(context->world), context->last_runs,
                                       64 * (size_t)context->world->changed_query_count);
}

/* Tells trackers that the loop can write. A loop over one entity marks just that, which spares them a search
 * for its block. A look-up by key within the loop compares the current batch, so that is kept short. */
static void note_opening(eg_open_loop *loop, const eg_entity *pins) {
    eg_walk *walk = &loop->walk;
    const eg_query *query = walk->cache->query;
    bool is_of_one =
        pins && pins[0] && pins[0] != EG_ANY && query->subject_count == 1 && !eg_is_share(loop->context);
    walk->most_rows = 0;
    for (const eg_query_field *field = query->fields; field < query->fields + query->field_count; field++) {
        if (!field->writes || !(field->type->internal.key || field->type->internal.tracked)) continue;
        eg_registered *registered = eg_registered_as(walk->relations->storage, field->type->id);
        if (is_of_one)
            eg_track_value(registered, eg_index_of(pins[0]));
        else
            eg_track_opening(registered, walk->tick);
        if (field->type->internal.key) walk->most_rows = 64;
    }
}

static bool start_ticks(eg_open_loop *loop, eg_shape shape, const eg_entity *pins, purpose why) {
    eg_walk *walk = &loop->walk;
    bool has_changed = walk->cache->changed_index != EG_NO_CHANGED_INDEX,
         consumes = has_changed && why == CONSUMING;
    walk->stamps = walk->cache->stamps && why != READING;
    loop->shape = shape;
    loop->end_batch = NULL;
    loop->batch_count = 0;
    if (walk->stamps || consumes) {
        walk->tick = *loop->context->clock + 1;
        *loop->context->clock += 2;
    }
    if (has_changed && !recall_last_run(loop, consumes)) return false;
    if (walk->stamps) note_opening(loop, pins);
    return true;
}

EG_COLD static eg_cursor *refuse(const eg_world *world, eg_call call) {
    if (world)
        eg_fail(world, EG_ERR_INVALID, call,
                "the query is not registered; call its module's _register first");
    else
        eg_fail_no_world(call);
    return NULL;
}

static eg_cursor *open_query(eg_world *world, const eg_query *query, const char *verb, eg_shape shape,
                             const eg_entity *pins, eg_share share, purpose why) {
    eg_call call = {query->name, verb};
    eg_query_cache *cache = world ? eg_map_pointer(&world->caches_by_id, query->id) : NULL;
    if (EG_UNLIKELY(!cache)) return refuse(world, call);
    eg_open_loop *loop = eg_begin_loop(eg_current(world), call);
    if (EG_UNLIKELY(!loop)) return NULL;

    const eg_system *system = loop->context->system;
    bool is_checked = system && (world->storage.head.checks_access || world->overlapping ||
                                 system->options & EG_SYSTEM_PARALLEL);
    if (EG_UNLIKELY(loop->context->in_condition) && why == CONSUMING) why = WRITING;

    eg_walk *walk = &loop->walk;
    walk->cache = cache;
    walk->share = share;
    walk->only_counts = why == READING;
    bool has_ticks = cache->stamps || cache->changed_index != EG_NO_CHANGED_INDEX;
    if (EG_UNLIKELY((is_checked && !world->system_hooks->admit_loop(loop, pins != NULL)) ||
                    (has_ticks && !start_ticks(loop, shape, pins, why)) ||
                    !eg_walk_query(walk, shape, pins))) {
        walk->failed = true;
        walk->cursor.fill = NULL;
    } else if (EG_UNLIKELY(has_ticks) && why != READING) {
        loop->fill_rows = walk->cursor.fill;
        walk->cursor.fill =
            why == CONSUMING && cache->changed_index != EG_NO_CHANGED_INDEX ? fill_consuming : fill_writing;
    }
    return &walk->cursor;
}

/* NULL if nothing is pinned after all. */
static const eg_entity *real_pins(const eg_query *query, const eg_entity *pins) {
    for (uint32_t i = 0; pins && i < query->variable_count; i++)
        if (pins[i] != EG_ANY) return pins;
    return NULL;
}

eg_cursor *eg_open_query(eg_world *world, const eg_query *query, const eg_entity *pins) {
    pins = real_pins(query, pins);
    return open_query(world, query, pins ? "where" : "each", query->shape, pins, EG_WHOLE,
                      pins ? WRITING : CONSUMING);
}

eg_cursor *eg_open_share(eg_world *world, const eg_query *query, eg_share share) {
    if (share.index < share.count)
        return open_query(world, query, "share", query->shape, NULL, share, CONSUMING);
    eg_fail(world, EG_ERR_INVALID, (eg_call){query->name, "share"}, "there is no share %u of %u", share.index,
            share.count);
    return NULL;
}

eg_cursor *eg_open_batches(eg_world *world, const eg_query *query) {
    return open_query(world, query, "batches",
                      query->shape == EG_SHAPE_JOINED ? EG_SHAPE_JOINED : EG_SHAPE_SLICES, NULL, EG_WHOLE,
                      CONSUMING);
}

eg_cursor *eg_open_row(eg_world *world, const eg_query *query, uint32_t variable, eg_entity entity) {
    eg_entity pins[EG_MAX_VARIABLES];
    for (uint32_t i = 0; i < query->variable_count; i++) pins[i] = EG_ANY;
    pins[variable] = entity == EG_ANY ? EG_NONE : entity;
    return open_query(world, query, "get", query->shape, query->variable_count ? pins : NULL, EG_WHOLE,
                      WRITING);
}

size_t eg_query_count(eg_world *world, const eg_query *query, const eg_entity *pins) {
    eg_cursor *cursor =
        open_query(world, query, "count", query->shape, real_pins(query, pins), EG_WHOLE, READING);
    if (!cursor) return 0;
    size_t total = 0;
    for (size_t count; cursor->fill && (count = cursor->fill(cursor));) {
        if (query->shape != EG_SHAPE_MASKED) total += count;
        for (size_t i = 0; query->shape == EG_SHAPE_MASKED && i < count; i++)
            total += eg_bit_count(cursor->mask[i]);
    }
    eg_close_cursor(cursor);
    return total;
}

eg_open_loop *eg_open_unpinned(eg_world *world, const eg_query *query, const char *verb,
                               bool hands_out_rows) {
    eg_entity nobody = EG_NONE;
    return (eg_open_loop *)open_query(world, query, verb, query->shape, &nobody, EG_WHOLE,
                                      hands_out_rows ? WRITING : READING);
}

size_t eg_fill_pinned(eg_open_loop *loop, eg_entity entity) {
    eg_walk *walk = &loop->walk;
    if (!walk->stamps) loop->end_batch = NULL;
    if (loop->end_batch) loop->end_batch(loop);
    loop->batch_count = 0;
    walk->failed = !eg_walk_query(walk, walk->cache->query->shape, &entity);
    loop->fill_rows = walk->cursor.fill;
    return walk->failed ? 0 : fill_writing(&walk->cursor);
}
