#include "delta/wire.h"

enum { WIRE_ALIGNMENT = 16, LEAST_WIRE_CAPACITY = 256 };

void *eg_wire_extend(eg_wire_out *out, size_t size) {
    if (!out->failed && (size > out->capacity - out->size || !out->bytes)) {
        size_t capacity = 2 * (out->size + size) + LEAST_WIRE_CAPACITY;
        char *grown = size < SIZE_MAX / 8 && out->size < SIZE_MAX / 8
                          ? eg_access_resize(out->world, out->bytes, out->capacity, capacity, WIRE_ALIGNMENT)
                          : NULL;
        out->failed = !grown;
        if (!grown) return NULL;
        out->bytes = grown;
        out->capacity = capacity;
    }
    if (out->failed) return NULL;
    out->size += size;
    return out->bytes + out->size - size;
}

void eg_wire_put(eg_wire_out *out, const void *bytes, size_t size) {
    char *room = size ? eg_wire_extend(out, size) : NULL;
    if (room) memcpy(room, bytes, size);
}

void eg_wire_put_number(eg_wire_out *out, uint64_t number, size_t size) {
    unsigned char *room = eg_wire_extend(out, size);
    for (size_t i = 0; room && i < size; i++, number >>= 8) room[i] = (unsigned char)number;
}

void eg_wire_put_varint(eg_wire_out *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) eg_wire_put_number(out, number | 0x80, 1);
    eg_wire_put_number(out, number, 1);
}

void eg_wire_free(eg_wire_out *out) {
    if (out->bytes) eg_access_resize(out->world, out->bytes, out->capacity, 0, WIRE_ALIGNMENT);
    *out = (eg_wire_out){.world = out->world};
}

const char *eg_wire_take(eg_wire_in *in, uint64_t size) {
    if (size > in->left) in->failed = true;
    if (in->failed) return NULL;
    const char *bytes = in->next;
    if (size) in->next += size;
    in->left -= (size_t)size;
    return bytes;
}

uint64_t eg_wire_take_number(eg_wire_in *in, size_t size) {
    const char *bytes = eg_wire_take(in, size);
    return bytes ? eg_wire_number(bytes, size) : 0;
}

uint64_t eg_wire_take_varint(eg_wire_in *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = eg_wire_take_number(in, 1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
    in->failed = true;
    return 0;
}
