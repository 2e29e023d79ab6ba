/* Applies forged deltas to a replica in the middle of a game. It must stay valid, and a refusal must change
 * nothing. */
#include "delta/common.h"

#include <string.h>

enum { HEADER_SIZE = 12, MEMORY_CAP = 8 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void *allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    return size > MEMORY_CAP ? NULL
                             : aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *memory, size_t size, void *context) {
    (void)size, (void)context;
    free(memory);
}

static void say_nothing(eg_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static eg_world *base, *replica;
    static Delta real;
    if (!base) {
        eg_world *now = quiet_arena();
        base = quiet_arena();
        replica = eg_world_new(
            &(eg_world_options){.on_error = say_nothing, .allocate = allocate, .release = release});
        play(base, 1, 150);
        if (arena_register(replica) || eg_world_copy(now, base) || eg_world_copy(replica, base)) abort();
        play(now, 2, 150);
        if (eg_delta_write(now, base, &real.bytes, &real.size)) abort();
        eg_world_free(now);
    }
    /* The input goes over a real delta, at the place that its first two bytes name. */
    if (size < 2) return 0;
    size_t at = HEADER_SIZE + (size_t)(data[0] << 8 | data[1]) % (real.size - HEADER_SIZE - 8),
           end = at + size - 2;
    Delta forged = {NULL, data[0] & 0x80 && end + 8 < real.size ? real.size : end + 8};
    forged.bytes = calloc(forged.size, 1);
    memcpy(forged.bytes, real.bytes, forged.size < real.size ? forged.size : real.size);
    memcpy((char *)forged.bytes + at, data + 2, size - 2);
    forge_checksum(forged);

    eg_status status = eg_delta_apply(replica, forged.bytes, forged.size);
    if (!eg_world_validate(replica) || (status && eg_world_diff(replica, base, stderr))) abort();
    if (!status && eg_world_copy(replica, base)) abort();
    free(forged.bytes);
    return 0;
}
