/* An allocator that counts, checks what it is given back, and fails on request. Thread-safe. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <ecsgen/world.h>

/* All zeros is an allocator that never fails. */
typedef struct {
    size_t fail_at;    /* refuse the call with this number, counting from 1 */
    bool keep_failing; /* and every call after it */
    size_t cap;        /* refuse to have more bytes than this in use */

    _Atomic size_t calls;    /* to allocate and reallocate, refused ones too */
    _Atomic size_t refusals; /* calls that returned NULL */
    _Atomic size_t bytes;    /* in use */
    _Atomic size_t misuses;  /* releases with the wrong size, and impossible alignments */
} test_allocator;

/* Options whose three hooks use the allocator. Their context is the allocator, so a struct that starts with
 * one can serve on_error too. Memory comes filled with garbage, and no better aligned than was asked. */
eg_world_options test_allocator_options(test_allocator *allocator);

/* Refuses the nth call from now, 1 being the next. */
static inline void test_allocator_fail_after(test_allocator *allocator, size_t nth) {
    allocator->fail_at = allocator->calls + nth;
    allocator->keep_failing = false;
}

/* Refuses every call from now, or stops refusing. */
static inline void test_allocator_refuse(test_allocator *allocator, bool refuse) {
    allocator->fail_at = refuse ? allocator->calls + 1 : 0;
    allocator->keep_failing = refuse;
}

#endif
