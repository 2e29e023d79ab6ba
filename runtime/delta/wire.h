/* Bytes on their way out and in. Numbers are little-endian, or varints: seven bits a byte, the low ones
 * first. */
#ifndef EG_DELTA_WIRE_H
#define EG_DELTA_WIRE_H

#include <ecsgen/detail/deltas.h>

#include <string.h>

/* Grows in the memory of `world`. After a failure it takes no more. */
typedef struct {
    const eg_world *world;
    char *bytes;
    size_t size, capacity;
    bool failed;
} eg_wire_out;

/* Adds `size` bytes for the caller to fill in, or returns NULL. */
void *eg_wire_extend(eg_wire_out *out, size_t size);
void eg_wire_put(eg_wire_out *out, const void *bytes, size_t size);
void eg_wire_put_number(eg_wire_out *out, uint64_t number, size_t size);
void eg_wire_put_varint(eg_wire_out *out, uint64_t number);
void eg_wire_free(eg_wire_out *out);

/* After a failure it gives zeros and NULL. */
typedef struct {
    const char *next;
    size_t left;
    bool failed;
} eg_wire_in;

const char *eg_wire_take(eg_wire_in *in, uint64_t size);
uint64_t eg_wire_take_number(eg_wire_in *in, size_t size);
uint64_t eg_wire_take_varint(eg_wire_in *in);

static inline bool eg_is_little_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

static inline uint64_t eg_wire_number(const char *bytes, size_t size) {
    uint64_t number = 0;
    if (eg_is_little_endian())
        memcpy(&number, bytes, size);
    else
        while (size--) number = number << 8 | (unsigned char)bytes[size];
    return number;
}

/* One-to-one in each argument, so that one damaged word always shows. It is no defence against forgery. */
static inline uint64_t eg_wire_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 29;
}

EG_INLINE uint64_t eg_wire_mix_bytes(uint64_t hash, const char *bytes, size_t size) {
    hash = eg_wire_mix(hash, size);
    for (; size >= 8; bytes += 8, size -= 8) hash = eg_wire_mix(hash, eg_wire_number(bytes, 8));
    uint64_t rest = size & 4 ? eg_wire_number(bytes, 4) : 0;
    for (size_t i = size & 4; i < size; i++) rest = rest << 8 | (unsigned char)bytes[i];
    return eg_wire_mix(hash, rest);
}

#endif
