/* Making many entities of one bundle. A queued change holds `count` values, and after them their ids if `id`
 * is not 0. */
#include "storage/rows.h"
#include "world/bundles.h"
#include "world/observers.h"
#include "world/queue.h"

/* Rows are written a block at a time, so that the values are read from memory only once. */
enum { BLOCK_ROWS = 512 };

/* A pointer of the caller's, which may lead into the very archetype that is about to grow. */
typedef struct {
    char *const *base;
    size_t offset;
} anchor;

static anchor anchor_in(const eg_archetype *archetype, const void *pointer) {
    for (uint32_t i = 0; i < archetype->stored_count; i++) {
        const eg_column *column = archetype->stored[i];
        size_t offset = (uintptr_t)pointer - (uintptr_t)column->data;
        if (offset < archetype->count * column->size) return (anchor){&column->data, offset};
    }
    return (anchor){0};
}

EG_INLINE void scatter(char *to, const char *from, size_t size, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) memcpy(to + i * size, from + i * stride, size);
}

static void write_member(const eg_column *column, uint32_t row, const char *from, size_t stride,
                         size_t count) {
    char *to = eg_column_value(column, row);
    switch (column->size) {
    case 4: scatter(to, from, 4, stride, count); break;
    case 8: scatter(to, from, 8, stride, count); break;
    case 12: scatter(to, from, 12, stride, count); break;
    case 16: scatter(to, from, 16, stride, count); break;
    default: scatter(to, from, column->size, stride, count);
    }
}

static void write_values(const eg_edge *edge, const eg_bundle *bundle, const char *values, size_t count) {
    for (size_t done = 0; done < count; done += BLOCK_ROWS) {
        size_t rows = count - done < BLOCK_ROWS ? count - done : BLOCK_ROWS;
        uint32_t first = edge->to->count + (uint32_t)done;
        for (uint32_t i = 0; i < edge->member_count; i++)
            write_member(edge->members[i].column, first,
                         values + done * bundle->size + edge->members[i].offset, bundle->size, rows);
        for (uint32_t i = 0; edge->implied_count && i < rows; i++)
            eg_row_initialize(edge, first + i, edge->implied_count);
    }
}

static eg_entity *ids_of(const eg_change *change) {
    if (!change->id) return NULL;
    return (eg_entity *)((char *)change->value +
                         eg_align_up(change->count * change->bundle->size, sizeof(eg_entity)));
}

static void discard_many(eg_world *world, const eg_change *change) {
    eg_bundle_drop(change->bundle, change->value, change->count);
    const eg_entity *ids = ids_of(change);
    for (size_t i = 0; ids && i < change->count; i++) eg_record_free(&world->storage, eg_index_of(ids[i]));
}

static eg_status spawn(eg_world *world, eg_change change, eg_entity *ids_out) {
    eg_storage *storage = &world->storage;
    const eg_entity *made = ids_of(&change);
    eg_status status = made ? EG_OK : eg_records_reserve(storage, change.count);
    const eg_edge *edge =
        status ? NULL : eg_bundle_edge(storage, eg_archetype_at(storage, EG_BARE), change.bundle);
    if (edge) {
        anchor values = anchor_in(edge->to, change.value);
        anchor ids = anchor_in(edge->to, ids_out);
        if (!eg_archetype_reserve(storage, edge->to, change.count)) edge = NULL;
        if (values.base) change.value = *values.base + values.offset;
        if (ids.base) ids_out = (eg_entity *)(*ids.base + ids.offset);
    }
    if (!edge) {
        discard_many(world, &change);
        return eg_fail_new_entities(world, status ? status : EG_ERR_MEMORY, change.call, change.count);
    }

    eg_archetype *archetype = edge->to;
    uint32_t first = archetype->count;
    write_values(edge, change.bundle, change.value, change.count);
    for (size_t i = 0; i < change.count; i++)
        eg_row_append(storage, archetype, made ? made[i] : eg_record_new(storage));
    if (ids_out) memcpy(ids_out, archetype->entities + first, change.count * sizeof(eg_entity));
    for (size_t i = 0; world->observer_count && i < change.count; i++)
        eg_tell_components(world, EG_ADDED, eg_index_of(archetype->entities[first + i]));
    return EG_OK;
}

static eg_status apply_many(eg_world *world, const eg_change *change) {
    return spawn(world, *change, NULL);
}

static const eg_change_kind many_kind = {apply_many, discard_many};

static eg_status enqueue(eg_world *world, eg_change change, eg_entity *ids_out) {
    eg_context *context = eg_current(world);
    size_t size = change.count * change.bundle->size;
    size_t size_with_ids =
        eg_align_up(size, sizeof(eg_entity)) + (ids_out ? change.count * sizeof(eg_entity) : 0);
    size_t alignment =
        change.bundle->alignment < sizeof(eg_entity) ? sizeof(eg_entity) : change.bundle->alignment;
    eg_status status = ids_out ? eg_records_reserve(&world->storage, change.count) : EG_OK;
    void *copy =
        status ? NULL
               : eg_arena_allocate(eg_allocator_of(world), &context->queue.arena, size_with_ids, alignment);
    eg_change *queued = copy ? eg_enqueue(context, &change, 0, 1) : NULL;
    if (!queued) {
        discard_many(world, &change);
        return eg_fail_new_entities(world, status ? status : EG_ERR_MEMORY, change.call, change.count);
    }
    queued->value = memcpy(copy, change.value, size);
    queued->id = ids_out != NULL;
    for (size_t i = 0; ids_out && i < change.count; i++)
        ids_out[i] = ids_of(queued)[i] = eg_record_new(&world->storage);
    return EG_OK;
}

eg_status eg_bundle_spawn_many(eg_world *world, const eg_bundle *bundle, size_t count, const void *values,
                               eg_entity *ids_or_null) {
    eg_change change = {.kind = &many_kind,
                        .call = {bundle->name, "spawn_many"},
                        .bundle = bundle,
                        .value = values,
                        .count = count};
    size_t size = 0;
    /* No such array can exist, so there is nothing to drop. */
    if (count > EG_MAX_ENTITIES || !eg_size_of(count, bundle->size + sizeof(eg_entity), &size))
        return eg_fail_new_entities(world, EG_ERR_LIMIT, change.call, count);
    if (count && !values) return eg_fail(world, EG_ERR_INVALID, change.call, "the array of values is NULL");

    eg_status status = eg_require_bundle(world, change.call, bundle);
    if (!status && count && ids_or_null) status = eg_require_creates(world, change.call);
    if (status) eg_bundle_drop(bundle, values, count);
    if (status || !count) return status;
    if (world->main.depth) return enqueue(world, change, ids_or_null);
    status = spawn(world, change, ids_or_null);
    eg_settle(world);
    return status;
}
