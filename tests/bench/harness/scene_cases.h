/* What the drivers that save and load a forest have in common. */
#ifndef BENCH_SCENE_CASES_H
#define BENCH_SCENE_CASES_H

#include "inputs.h"

/* The time an entity, or with PEAK how far the peak of resident memory rose, an entity. */
static inline Result scene_result(uint32_t size, int how, double peak_rise, uint64_t checksum) {
    return how & PEAK ? (Result){peak_rise / size, checksum} : per_operation(size, checksum);
}

// clang-format off
#define SCENE_CASES(size, save, load) \
    {"save_" size, "json", save, 0}, {"memory_save_" size, "json", save, PEAK}, \
    {"load_" size, "json", load, 0}, {"memory_load_" size, "json", load, PEAK}
// clang-format on

#endif
