/* Making many entities of one bundle. */
#include "storage/rows.h"
#include "world/bundles.h"
#include "world/observers.h"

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

typedef struct {
    const void *values;
    size_t count;
    const eg_entity *ids; /* that a queued call has handed out, or NULL */
} many_command;

static eg_call call_of(const eg_bundle *bundle) {
    return (eg_call){bundle->name, "spawn_many"};
}

static void discard(eg_world *world, const eg_bundle *bundle, const many_command *many) {
    eg_bundle_drop(bundle, many->values, many->count);
    for (size_t i = 0; many->ids && i < many->count; i++)
        eg_record_free(&world->storage, eg_index_of(many->ids[i]));
}

static eg_status refuse(eg_world *world, const eg_bundle *bundle, const many_command *many,
                        eg_status status) {
    discard(world, bundle, many);
    return eg_fail_new_entities(world, status ? status : EG_ERR_MEMORY, call_of(bundle), many->count);
}

static eg_status spawn(eg_world *world, const eg_bundle *bundle, many_command many, eg_entity *ids_out) {
    eg_storage *storage = &world->storage;
    eg_status status = many.ids ? EG_OK : eg_records_reserve(storage, many.count);
    const eg_edge *edge = status ? NULL : eg_bundle_edge(storage, eg_archetype_at(storage, EG_BARE), bundle);
    if (edge) {
        anchor values = anchor_in(edge->to, many.values);
        anchor ids = anchor_in(edge->to, ids_out);
        if (!eg_archetype_reserve(storage, edge->to, many.count) ||
            !eg_edge_reserve_sparse(storage, edge, many.count))
            edge = NULL;
        if (values.base) many.values = *values.base + values.offset;
        if (ids.base) ids_out = (eg_entity *)(*ids.base + ids.offset);
    }
    if (!edge) return refuse(world, bundle, &many, status);

    eg_archetype *archetype = edge->to;
    uint32_t first = archetype->count;
    write_values(edge, bundle, many.values, many.count);
    for (size_t i = 0; i < many.count; i++)
        eg_row_append(storage, archetype, many.ids ? many.ids[i] : eg_record_new(storage));
    for (size_t i = 0; edge->sparse_count && i < many.count; i++)
        eg_edge_give_sparse(storage, edge, eg_index_of(archetype->entities[first + i]),
                            (const char *)many.values + i * bundle->size);
    if (ids_out) memcpy(ids_out, archetype->entities + first, many.count * sizeof(eg_entity));
    for (size_t i = 0; (archetype->observed || edge->sparse_count) && i < many.count; i++)
        eg_notify_components(world, EG_ADDED, eg_index_of(archetype->entities[first + i]));
    return EG_OK;
}

static void apply_many(eg_world *world, eg_batch *batch) {
    for (const many_command *many; (many = eg_take_command(batch));) spawn(world, batch->bundle, *many, NULL);
}

static void discard_many(eg_world *world, const eg_batch *batch, const void *command) {
    discard(world, batch->bundle, command);
}

static const eg_change_kind many_kind = {"spawn_many", apply_many, discard_many, false};

static eg_status enqueue(eg_world *world, const eg_bundle *bundle, many_command many, eg_entity *ids_out) {
    size_t size = many.count * bundle->size;
    eg_status status = ids_out ? eg_records_reserve(&world->storage, many.count) : EG_OK;
    void *values = status ? NULL : eg_queue_allocate(world, size, bundle->alignment);
    eg_entity *ids =
        values && ids_out ? eg_queue_allocate(world, many.count * sizeof *ids, sizeof *ids) : NULL;
    eg_request request = {.kind = &many_kind, .subject = bundle, .size = sizeof many};
    many_command *command = values && (ids || !ids_out) ? eg_enqueue(world, request) : NULL;
    if (!command) return refuse(world, bundle, &many, status);
    *command = (many_command){memcpy(values, many.values, size), many.count, ids};
    for (size_t i = 0; ids && i < many.count; i++) ids_out[i] = ids[i] = eg_record_new(&world->storage);
    return EG_OK;
}

eg_status eg_bundle_spawn_many(eg_world *world, const eg_bundle *bundle, size_t count, const void *values,
                               eg_entity *ids_or_null) {
    eg_call call = call_of(bundle);
    size_t size = 0;
    /* No such array can exist, so there is nothing to drop. */
    if (count > EG_MAX_ENTITIES || !eg_size_of(count, bundle->size + sizeof(eg_entity), &size))
        return eg_fail_new_entities(world, EG_ERR_LIMIT, call, count);
    if (count && !values) return eg_fail(world, EG_ERR_INVALID, call, "the array of values is NULL");
    if (!eg_knows_bundle(world, bundle)) return eg_refuse_bundle(world, call, bundle, values, count);
    if (!count) return EG_OK;

    eg_status status = ids_or_null ? eg_require_creates(world, call) : EG_OK;
    if (status) {
        eg_bundle_drop(bundle, values, count);
        return status;
    }
    many_command many = {values, count, NULL};
    return world->main.depth ? enqueue(world, bundle, many, ids_or_null)
                             : eg_finish_call(world, spawn(world, bundle, many, ids_or_null));
}
