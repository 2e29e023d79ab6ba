#include "scene/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIST_ALIGNMENT = 16, FIRST_CAPACITY = 16 };

bool eg_job_fail(eg_job *job, eg_status status, const char *format, ...) {
    if (job->status) return false;
    job->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->reason, sizeof job->reason, format, arguments);
    va_end(arguments);
    return false;
}

bool eg_job_fail_memory(eg_job *job) {
    return eg_job_fail(job, EG_ERR_MEMORY, "out of memory");
}

bool eg_job_allow_size(eg_job *job, uint64_t size) {
    if (size <= EG_MAX_SCENE_SIZE && size <= PTRDIFF_MAX) return true;
    return eg_job_fail(job, EG_ERR_LIMIT, "%.300s is larger than EG_MAX_SCENE_SIZE, %u MiB",
                       job->path ? job->path : "the scene", (unsigned)(EG_MAX_SCENE_SIZE >> 20));
}

eg_status eg_job_end(const eg_job *job) {
    return job->reason[0] ? eg_access_fail(job->world, job->status, job->verb, job->reason) : job->status;
}

bool eg_job_grow_list(eg_job *job, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    if (grown < needed) grown = needed;
    if (grown > PTRDIFF_MAX / item_size) return eg_job_fail_memory(job);
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = eg_access_resize(job->world, memory, *capacity * item_size, grown * item_size, LIST_ALIGNMENT);
    if (!memory) return eg_job_fail_memory(job);
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

void *eg_zeros_in(eg_job *job, eg_bytes *scratch, size_t size, size_t alignment) {
    if (!eg_list_reserve(job, scratch, size + alignment)) return NULL;
    return memset(scratch->items + ((0 - (uintptr_t)scratch->items) & (alignment - 1)), 0, size);
}

void eg_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    for (size_t i = 1; i < count; i++) {
        if (compare((char *)items + (i - 1) * size, (char *)items + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}
