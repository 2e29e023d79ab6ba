/* Writing a delta. */
#include "delta/format.h"

#include <ecsgen/delta.h>

#include <stdlib.h>

#define WRITE_VERB "delta_write"

/* Equal bytes that cost less to repeat than to skip. */
enum { SHORT_GAP = 3 };

typedef struct {
    eg_wire_out out, patch;
    eg_wire_out type_ids; /* of the types so far, by their numbers */
    eg_value_encoder before, after;
    const eg_type *type; /* of the last value */

    /* Of the last step, so that the next need not repeat them. */
    unsigned heading;
    eg_entity heading_id;
    uint32_t index;
} delta_writer;

static void put_reference(delta_writer *writer, const eg_difference *step) {
    eg_wire_out *out = &writer->out;
    if (!step->type) {
        eg_wire_put_varint(out, EG_ENTITY_REFERENCE);
        eg_wire_put_varint(out, (uint32_t)step->id);
        return;
    }
    for (size_t at = 0; at < writer->type_ids.size; at += sizeof(eg_entity)) {
        if (memcmp(writer->type_ids.bytes + at, &step->id, sizeof(eg_entity)) != 0) continue;
        eg_wire_put_varint(out, EG_FIRST_KNOWN_TYPE + at / sizeof(eg_entity));
        return;
    }
    eg_wire_put(&writer->type_ids, &step->id, sizeof(eg_entity));
    eg_wire_put_varint(out, EG_NEW_TYPE_REFERENCE);
    eg_wire_put_number(out, step->id, 8);
    eg_wire_put_number(out, eg_layout_hash(step->type), 8);
}

static void put_step_start(delta_writer *writer, const eg_difference *step, unsigned heading) {
    bool has_heading = heading != writer->heading || step->id != writer->heading_id;
    uint64_t index = (uint32_t)step->entity, last = writer->index;
    uint64_t zigzag = index >= last ? 2 * (index - last) : 2 * (last - index) - 1;
    eg_wire_put_varint(&writer->out, 2 * zigzag + has_heading);
    if (has_heading) eg_wire_put_number(&writer->out, heading, 1);
    if (has_heading && eg_step_has_id(step->kind)) put_reference(writer, step);
    writer->heading = heading;
    writer->heading_id = step->id;
    writer->index = (uint32_t)index;
}

static void make_patch(eg_wire_out *patch, const char *before, const char *after, size_t size) {
    patch->size = 0;
    for (size_t at = 0; at < size;) {
        size_t begin = at;
        while (begin < size && before[begin] == after[begin]) begin++;
        size_t end = begin;
        for (size_t i = begin; i < size && i < end + SHORT_GAP; i++)
            if (before[i] != after[i]) end = i + 1;
        eg_wire_put_varint(patch, begin - at);
        eg_wire_put_varint(patch, end - begin);
        eg_wire_put(patch, after + begin, end - begin);
        at = end;
    }
}

static bool put_value_step(delta_writer *writer, const eg_difference *step) {
    const eg_wire_out *before = &writer->before.out, *after = &writer->after.out, *sent = after;
    writer->type = step->type;
    if (!eg_encode_value(&writer->after, step->type, step->after)) return false;
    if (step->before && !eg_encode_value(&writer->before, step->type, step->before)) return false;
    if (step->before && before->size == after->size) {
        if (!after->size || memcmp(before->bytes, after->bytes, after->size) == 0) return true;
        make_patch(&writer->patch, before->bytes, after->bytes, after->size);
        if (2 * writer->patch.size < after->size) sent = &writer->patch;
    }
    put_step_start(writer, step, step->kind | (sent == after ? 0U : EG_PATCHED));
    if (eg_step_has_target(step->kind)) eg_wire_put_varint(&writer->out, (uint32_t)step->target);
    eg_wire_put(&writer->out, sent->bytes, sent->size);
    return true;
}

static bool put_step(void *context, const eg_difference *step) {
    delta_writer *writer = context;
    if (step->is_implied) return true;
    if (eg_step_has_value(step->kind, step->type)) return put_value_step(writer, step);
    put_step_start(writer, step, step->kind);
    if (eg_step_has_target(step->kind)) eg_wire_put_varint(&writer->out, (uint32_t)step->target);
    if (step->kind == EG_DIFF_CREATED) eg_wire_put_varint(&writer->out, step->entity >> 32);
    if (step->kind == EG_DIFF_NAMED) {
        size_t size = step->after ? strlen(step->after) + 1 : 0;
        eg_wire_put_varint(&writer->out, size);
        eg_wire_put(&writer->out, step->after, size);
    }
    return true;
}

static eg_status put_delta(delta_writer *writer, const eg_world *now, const eg_world *base) {
    eg_wire_out *out = &writer->out;
    eg_wire_put(out, EG_DELTA_MAGIC, EG_DELTA_MAGIC_SIZE);
    eg_wire_put_number(out, base != NULL, 1);
    if (base) {
        eg_digest digest = eg_digest_of(base);
        if (digest.encoder.status) return eg_fail_encoding(now, WRITE_VERB, digest.type, &digest.encoder);
        eg_wire_put_number(out, digest.sum, 8);
    }
    if (!eg_access_compare(base, now, false, put_step, writer))
        return eg_fail_encoding(now, WRITE_VERB, writer->type,
                                writer->after.status ? &writer->after : &writer->before);
    if (!out->failed) eg_wire_put_number(out, eg_wire_mix_bytes(0, out->bytes, out->size), 8);
    if (out->failed || writer->patch.failed || writer->type_ids.failed)
        return eg_access_fail(now, EG_ERR_MEMORY, WRITE_VERB, "out of memory");
    return EG_OK;
}

eg_status eg_delta_write(eg_world *now, eg_world *base_or_null, void **bytes, size_t *size) {
    if (bytes) *bytes = NULL;
    if (size) *size = 0;
    if (!now || !bytes || !size)
        return eg_access_fail(now, EG_ERR_INVALID, WRITE_VERB,
                              "the world, `bytes` and `size` must not be NULL");
    const eg_type *clash = base_or_null ? eg_access_layout_clash(base_or_null, now) : NULL;
    if (clash)
        return eg_fail_encoding(
            now, WRITE_VERB, clash,
            &(eg_value_encoder){.obstacle = "has another layout in the base", .status = EG_ERR_INVALID});

    const eg_wire_out empty = {.world = now};
    delta_writer writer = {.out = empty,
                           .patch = empty,
                           .type_ids = empty,
                           .before.out = empty,
                           .after.out = empty,
                           .heading = EG_DIFF_KIND_COUNT};
    eg_status status = put_delta(&writer, now, base_or_null);
    char *result = status ? NULL : malloc(writer.out.size);
    if (result) {
        *bytes = memcpy(result, writer.out.bytes, writer.out.size);
        *size = writer.out.size;
    }
    eg_wire_out *buffers[] = {&writer.out, &writer.patch, &writer.type_ids, &writer.before.out,
                              &writer.after.out};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) eg_wire_free(buffers[i]);
    return status || result ? status : eg_access_fail(now, EG_ERR_MEMORY, WRITE_VERB, "out of memory");
}
